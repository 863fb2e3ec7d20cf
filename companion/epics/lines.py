"""Reads a typed line, English or Hungarian, as a move."""

import re
from typing import NoReturn, cast, get_args

from companion.core.errors import InputError
from companion.core.names import Names, clean_line, fold, nearest, printable, whole_number
from companion.core.text import Text
from companion.epics import say
from companion.epics.dice import FACES, read_faces
from companion.epics.heroes import hero_names
from companion.epics.moves import HUNGARIAN, Move, Verb, Way
from companion.epics.state import State

_WORDS = {fold(word): english for english, words in HUNGARIAN.items() for word in (english, *words)}
_WORDS |= {"throw": "roll", "solve": "solved", "advice": "advise", "fix": "correct", "->": "to"}
_VERBS = {word: cast(Verb, meaning) for word, meaning in _WORDS.items() if meaning in get_args(Verb)}
_HUNGARIAN_TO = re.compile(r"\b([0-9])-?[a-z]{0,2}r[ae]\b")  # 5-re, 6-osra
_EXAMPLE_THROW = (6, 6, 5, 3, 2, 1)


class LineError(InputError):
    """A line that was not understood, with the nearest one that would be."""

    def __init__(self, cause: Text, instead: Move) -> None:
        super().__init__(say("line.try", cause=cause, line=instead.text))
        self.instead = instead


def read_line(state: State, line: str, player: int | None = None) -> Move:
    """`player` is who says it. Raises InputError, naming the cause and the nearest valid line."""
    first, _, rest = fold(clean_line(line)).partition(" ")
    verb = _VERBS.get(first)
    if verb is None:
        _unknown_verb(state, line, first, rest)
    if verb == "own" and rest[:1].isalpha():
        rest = f"{player or state.player} {rest}"
    return _Line(state, verb, rest).move()


def find_hero(typed: str) -> str:
    """Raises InputError, naming the nearest hero."""
    name = _find(hero_names(), typed)
    if name is None:
        raise InputError(say("setup.unknown_hero", name=printable(typed[:40]), nearest=_nearest_hero(typed)))
    return name


def _find(names: Names[str], typed: str) -> str | None:
    """By the whole name, or by a beginning that only one has."""
    begun = names.starting_with(typed)
    return names.get(typed) or (begun[0] if len(begun) == 1 else None)


def _nearest_hero(typed: str) -> str | None:
    return hero_names().nearest(typed, cutoff=0)


def _unknown_verb(state: State, line: str, first: str, rest: str) -> NoReturn:
    cause = say("line.unknown_verb", word=first[:40]) if first else say("line.empty")
    guesses = [f"{verb} {line}" for verb in ("roll", "hero", "episode")]
    if close := nearest(first, _VERBS):
        guesses.insert(0, f"{_VERBS[close]} {rest}")
    for guess in guesses:
        verb, _, words = guess.partition(" ")
        try:
            move = _Line(state, _VERBS[verb], fold(words)).move()
        except InputError:
            continue
        raise LineError(cause, move)
    raise LineError(cause, _example(state, _VERBS[close]) if close else Move("advise"))


def _example(state: State, verb: Verb) -> Move:
    """A well-formed line with this verb, as near to the table as it can cheaply be."""
    hero = next(iter(state.available()), state.heroes[0]).name
    match verb:
        case "episode":
            return Move(verb, name=(state.unsolved or state.episodes)[0].name)
        case "hero":
            return Move(verb, name=hero)
        case "own":
            return Move(verb, name=hero, player=state.player)
        case "roll":
            return Move(verb, (_EXAMPLE_THROW * 2)[: state.to_throw or len(FACES)])
        case "dice":
            return Move(verb, (*state.dice, *_EXAMPLE_THROW * 2)[: state.dice_count or len(FACES)])
        case "keep":
            return Move(verb, way="all")
        case "reroll":
            return Move(verb, state.lying[:1] or (1,))
        case "correct":
            return Move(verb, state.lying[:1] or (1,), to=FACES[-1])
        case "use" if state.active and state.lying:
            from companion.epics.abilities import uses

            return next(uses(state, state.active, state.lying), Move(verb))
    return Move(verb)


class _Line:
    """What follows the verb, already folded."""

    def __init__(self, state: State, verb: Verb, rest: str) -> None:
        self._state = state
        self._verb = verb
        self._rest = rest

    def move(self) -> Move:
        try:
            return self._read()
        except LineError:
            raise
        except InputError as error:
            raise LineError(error.message, _example(self._state, self._verb)) from error

    def _read(self) -> Move:
        verb, rest = self._verb, self._rest
        if verb in ("open", "rest", "advise"):
            if rest:
                raise InputError(say("line.extra", words=rest[:40]))
            return Move(verb)
        if verb == "use":
            return self._words()
        if verb == "correct":
            return self._correction()
        if not rest:
            if verb in ("solved", "met"):
                return Move(verb)
            raise InputError(say("line.incomplete"))
        if verb == "episode":
            return Move(verb, name=self._episode())
        if verb in ("hero", "solved", "met"):
            return Move(verb, name=self._hero(rest, Move(verb)))
        if verb == "own":
            seat, _, name = rest.partition(" ")
            player = whole_number(seat.rstrip("."), 1, self._state.players)
            return Move(verb, name=self._hero(name, Move(verb, player=player)), player=player)
        if verb == "keep" and _WORDS.get(rest) == "all":
            return Move(verb, way="all")
        if faces := read_faces(rest):
            return Move(verb, faces)
        raise InputError(say("line.incomplete"))

    def _hero(self, typed: str, move: Move) -> str:
        if name := _find(hero_names(), typed):
            return name
        raise LineError(say("line.unknown_hero", name=typed[:40]), move._replace(name=_nearest_hero(typed)))

    def _episode(self) -> str:
        dealt = Names({episode.name: episode.name for episode in self._state.episodes})
        if name := dealt.get(self._rest):
            return name
        from companion.epics.episodes import by_name, rulebook_episodes  # only a miss pays for the deck

        if undealt := by_name(rulebook_episodes()).get(self._rest):
            return undealt.name
        if name := _find(dealt, self._rest):
            return name
        instead = Move("episode", name=dealt.nearest(self._rest, cutoff=0))
        raise LineError(say("line.unknown_episode", name=self._rest[:40]), instead)

    def _correction(self) -> Move:
        move = self._words()
        if not move.to and len(move.faces) == 2:
            move = move._replace(faces=move.faces[:1], to=move.faces[1])
        if not (move.faces and move.to):
            raise InputError(say("line.incomplete"))
        return move

    def _words(self) -> Move:
        """Reads any ability's words. Whether they suit the hero is the referee's to say."""
        move = Move(self._verb)
        words = iter(_HUNGARIAN_TO.sub(r"to \1", self._rest).replace(",", " ").split())
        for word in words:
            meaning = _WORDS.get(word)
            if meaning == "as" and move == Move("use"):
                move = move._replace(lender=find_hero(next(words, "")))
            elif meaning == "to" and not move.to:
                move = move._replace(to=whole_number(next(words, ""), FACES[0], FACES[-1]))
            elif meaning in ("up", "down", "add", "remove", "aside") and not move.way:
                move = move._replace(way=cast(Way, meaning))
            elif word[0].isdigit():
                move = move._replace(faces=move.faces + read_faces(word))
            elif not move.name and not meaning:
                move = move._replace(name=find_hero(word))
            else:
                raise InputError(say("line.extra", words=word[:40]))
        return move
