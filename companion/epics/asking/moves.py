"""The moves that a question about a hero or the dice may mean."""

from collections.abc import Iterator

from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.epics.abilities import uses
from companion.epics.asking.faces import faces_in
from companion.epics.dice import FACES, picks
from companion.epics.moves import Move, Way
from companion.epics.state import State

__all__ = ["meant_moves"]

_OWN_VERB = 2
_ABILITIES = ("heal", "stand", "add", "remove", "flip", "shift", "turn", "use", "borrow")
_KINDS = {"add": "resize", "remove": "resize"}


def meant_moves(focus: Focus, state: State, cues: Cues) -> list[Move]:
    """Any one of them would do. There are none if it asks about heroes in general."""
    return list(_Reading(focus, state).moves(cues))


class _Reading:
    def __init__(self, focus: Focus, state: State) -> None:
        self._focus = focus
        self._state = state
        self._faces = faces_in(focus, state.lying)
        heroes = [hero.name for hero in state.heroes]
        self._mentions = [(name, word) for word in focus.words if (name := word.one_of(heroes))]
        self._earlier = focus.question.named(
            heroes, (word for clause in focus.context for word in clause.words)
        )
        self._actor = self._subject()
        self._others = [name for name, _ in self._mentions if name != self._actor]

    def _subject(self) -> str | None:
        state, verb = self._state, self._focus.verb
        for name, word in self._mentions:
            if self._focus.question.lang == "en":
                acts = verb is None or word.span < verb.span
            else:
                acts = not word.has("object", "dative", "onto", "near") and not word.precedes("ability")
            if acts:
                return name
        if self._focus.has("he", "she") or (
            self._focus.question.lang == "hu" and not self._focus.has("our", "my")
        ):
            return state.hero if state.hero in self._earlier else next(iter(self._earlier), state.hero)
        return state.hero

    def moves(self, cues: Cues) -> Iterator[Move]:
        focus, state, faces = self._focus, self._state, self._faces
        marks = {"@face": faces.named, "@aim": faces.aim, "@other": self._others, "@earlier": self._earlier}
        tags = focus.tags | {mark for mark, holds in marks.items() if holds}
        verb = focus.verb.tags - {"act"} if focus.verb else set()
        best = max(
            cues.fitting(tags), key=lambda cue: cue.weight + _OWN_VERB * cue.rests_on(verb), default=None
        )
        if best is None or (focus.has("character", "you", "anyone") and not self._mentions):
            return
        act = best.meaning
        if act == "episode":
            yield from self._episodes()
        elif act == "hero":
            picked = self._others[-1:] if self._actor == state.hero else []
            yield Move("hero", name=next(iter(picked), self._actor))
        elif not state.episode:
            return  # with no game under way, it is about the rules
        elif act == "solved":
            yield Move(
                "solved",
                name=self._mentions[-1][0]
                if self._mentions and focus.has("life", "reward", "give")
                else None,
            )
        elif self._actor not in (None, state.hero) and not self._is_lender():
            if state.hero or not state.named(self._actor or "").standing:
                yield Move("hero", name=self._actor)  # the turn is not theirs to act in
        elif act in _ABILITIES:
            yield from self._uses(act)
        else:
            yield from self._throws(act)

    def _is_lender(self) -> bool:
        """The name is only that of the ability that River is to use."""
        active = self._state.active
        owns = any(
            word.has("owner") or word.precedes("ability")
            for name, word in self._mentions
            if name == self._actor
        )
        return bool(active and active.ability.kind == "borrow" and owns)

    def _episodes(self) -> Iterator[Move]:
        state = self._state
        named = [each.name for each in state.episodes if self._focus.has(f"Episode {each.name}")]
        named = [name for name in named if name != state.episode] or named
        for name in named or [each.name for each in state.unsolved if each.name != state.episode]:
            yield Move("episode", name=name)

    def _throws(self, act: str) -> Iterator[Move]:
        state, (named, count, _) = self._state, self._faces
        if act in ("rest", "open"):
            opened = act == "open" and state.to_throw and not state.dice
            # Dice in hand are simply thrown, with faces that nobody knows yet.
            yield from () if opened else (Move("rest") if act == "rest" else Move("open"),)
        elif act == "keep" and not named:
            yield (
                Move("keep", tuple(state.thrown[:count]))
                if count and state.thrown
                else Move("keep", way="all")
            )
        else:
            yield Move("keep" if act == "keep" else "reroll", named or (state.lying or FACES)[: count or 1])

    def _uses(self, act: str) -> Iterator[Move]:
        state, user = self._state, self._state.active
        if user is None:
            yield Move("use")
            return
        lender = self._lender(act)
        owner = state.named(lender) if lender else user
        kind = _KINDS.get(act, act)
        if owner.ability.kind == "borrow" and not lender:
            fitting = [hero for hero in state.lenders(user) if kind in (hero.ability.kind, "use", "borrow")]
            yield from (
                move._replace(lender=hero.name) for hero in fitting for move in self._shaped(act, hero.name)
            )
        else:
            yield from (move._replace(lender=lender) for move in self._shaped(act, owner.name))

    def _lender(self, act: str) -> str | None:
        active = self._state.hero
        for name, word in self._mentions:
            lends = word.has("owner") or word.precedes("ability") or word.follows("borrow", "i_am", "than")
            if name != active and (
                act == "borrow"
                or (lends and act not in ("heal", "stand"))
                or word.precedes("ability")
                or word.follows("borrow")
            ):
                return name
        return None

    def _shaped(self, act: str, owner: str) -> Iterator[Move]:
        """The act as a use of that hero's ability, whether or not it allows it."""
        state, (named, count, aim) = self._state, self._faces
        ability = state.named(owner).ability
        if act in ("heal", "stand") or (ability.helps and act in ("use", "borrow")):
            yield from self._helping(act, owner)
        elif act == "add":
            yield Move("use", way="add")
        elif act in ("use", "borrow") and not named:
            yield from (use for use in uses(state, state.named(owner), state.lying) if not use.lender)
            yield Move("use", state.lying[:1], way="add" if ability.kind == "resize" else None)
        else:
            for faces in (
                [named]
                if named
                else [pick for pick in picks(state.lying, count or 1) if len(pick) == (count or 1)]
                or [FACES[:1]]
            ):
                yield self._changing(act, owner, faces, aim)

    def _changing(self, act: str, owner: str, faces: tuple[int, ...], aim: int | None) -> Move:
        """A change of face is put in the terms of the ability, where that can bring it about."""
        focus, kind = self._focus, self._state.named(owner).ability.kind
        way: Way | None = (
            "remove"
            if act == "remove"
            else "up"
            if focus.has("raise")
            else "down"
            if focus.has("lower")
            else None
        )
        step = (aim or 0) - faces[0]
        if act == "remove":
            return Move("use", faces, way=way)
        if kind == "shift" and (abs(step) == 1 if aim else way):
            return Move(
                "use", tuple(dict.fromkeys(faces)), way=("up" if step > 0 else "down") if aim else way
            )
        if kind == "flip" and (aim == 7 - faces[0] if aim else not way):
            return Move("use", faces)
        if kind == "turn" and not aim:
            natural = 7 - faces[0] if act == "flip" else faces[0] + {"up": 1, "down": -1}.get(way or "", 0)
            aim = natural if natural != faces[0] and natural in FACES else None
            if not (aim or self._state.named(owner).ability.to):
                aim = faces[0] % len(FACES) + 1
            return Move("use", faces, to=aim)
        return Move("use", faces, to=aim or (None if way else 7 - faces[0]), way=None if aim else way)

    def _helping(self, act: str, owner: str) -> Iterator[Move]:
        state, ability = self._state, self._state.named(owner).ability
        if ability.helps and act in ("heal", "stand") and act != ability.kind:
            yield Move("use", way="up")  # the other kind of help, which no move can say
            return
        helped = [name for name in self._others if name != owner] or [
            name for name in self._earlier if name not in (owner, state.hero)
        ]
        if self._focus.has("self"):
            helped = [state.hero or owner]
        needy = [hero.name for hero in state.in_need(ability, state.named(state.hero or owner))]
        anyone = [hero.name for hero in state.heroes if hero.name != state.hero][:1]
        yield from (Move("use", self._faces.named, name=name) for name in helped[-1:] or needy or anyone)
