"""Reads a line as a move. A line that cannot be read gets its cause and the nearest valid line."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from companion.core.errors import InputError
from companion.core.names import Names, fold, nearest, one_of, whole_number
from companion.core.text import Text
from companion.virus import say
from companion.virus.cards import Box
from companion.virus.language.moves import SHAPES, Move, Shape
from companion.virus.language.parts import Parts, shaped
from companion.virus.language.vocabulary import CONTENT_VERBS, vocabulary
from companion.virus.state import SLOTS, State

LONGEST_NAME = 4
_SHORTEST_PREFIX = 3
_HUNGARIAN_SIZE = re.compile(r"([1-9])-?[aeo]s[a-z]*")  # 2-es, 3-asra
_TIMES = re.compile(r"(\d)x")


class MisreadError(InputError):
    """`meant` holds the lines that the player may have had in mind; `spare`, the next best ones."""

    def __init__(self, cause: Text, meant: Sequence[str] = (), spare: Sequence[str] = ()) -> None:
        super().__init__(cause)
        self.meant = list(meant)
        self.spare = list(spare)
        self.new_name: list[str] = []
        """The unknown words that stand where a card's name may."""


class _UnknownWordError(InputError):
    def __init__(self, cause: Text, word: str, instead: str | None) -> None:
        super().__init__(cause)
        self.word = word
        self.instead = instead


def tokens_of(line: str) -> list[str]:
    return re.sub(r"[,;:]|[.!?]+$", " ", fold(line)).split()


def longest(tokens: Sequence[str], find: Callable[[str], str | None]) -> tuple[str | None, int]:
    """What the longest run of leading tokens names, and how many tokens that is."""
    for length in range(min(LONGEST_NAME, len(tokens)), 0, -1):
        run = tokens[:length]
        # A lone dash or quote is no part of a name, though names are compared without them.
        if (length == 1 or any(map(str.isalnum, run[-1]))) and (thing := find(" ".join(run))):
            return thing, length
    return None, 0


class _PlayerNames(Names[str]):
    """A name spelled exactly wins. Failing that, a seated character's own name beats a nickname like it."""

    def __init__(self, box: Box, state: State) -> None:
        nicknames = {player.label: player.name for player in state.players}
        seated = {player.name: player.name for player in state.players}
        absent = {name: name for name in box.character if name not in seated}
        super().__init__(absent | nicknames | seated)
        self._exact = {fold(typed): name for typed, name in (nicknames | seated).items()}

    def get(self, typed: str) -> str | None:
        return self._exact.get(fold(typed)) or super().get(typed)


class LineReader:
    def __init__(self, box: Box, state: State) -> None:
        self.box = box
        self.state = state
        self._words = vocabulary()
        self._seated = [player.name for player in state.players]
        self.players: Names[str] = _PlayerNames(box, state)

    def read(self, line: str, default_player: str | None = None) -> Move:
        """Raises MisreadError."""
        tokens = tokens_of(line)
        self._check_one_character(tokens)
        try:
            return self._read(tokens, default_player)
        except _UnknownWordError as error:
            meant = self._mended(tokens, error, default_player)
            misread = MisreadError(error.message, meant, _other_choices(meant))
            misread.new_name = self._new_name(tokens, error.word.split()[0])
            raise misread from None

    def _new_name(self, tokens: list[str], unknown: str) -> list[str]:
        verb, rest = self._verb(self._leading_player(tokens)[1])
        if (
            verb not in SHAPES
            or not SHAPES[verb].cards[1]
            or unknown not in rest
            or self.players.get(unknown)
        ):
            return []

        def is_known(word: str) -> object:
            return word[0].isdigit() or self._words.words.get(word) or self.players.get(word)

        start = rest.index(unknown)
        if start and self._words.words.get(rest[start - 1]) in ("at", "on"):
            return []
        if start == 1 and SHAPES[verb].cards[1] == 1 and self.box.card_names.get(rest[0]):  # "Dog Sled"
            start = 0
        more = takewhile(
            lambda word: not (is_known(word) or self.box.card_names.get(word)), rest[start + 1 :]
        )
        return [rest[start], *more][:LONGEST_NAME]

    def _check_one_character(self, tokens: list[str]) -> None:
        """Raises MisreadError if the line begins with someone who plays several."""
        sharing = [player for player in self.state.players if player.shares_name]
        person, length = longest(tokens, Names({each.nickname: each.nickname for each in sharing}).get)
        if person and self._verb(tokens[length:])[0]:
            meant = [" ".join([player.name, *tokens[length:]]) for player in sharing]
            raise MisreadError(say("read.whose"), meant)

    def _mended(self, tokens: list[str], error: _UnknownWordError, default_player: str | None) -> list[str]:
        """The line with each unknown word swapped for the nearest known one, else an example."""
        line = f" {' '.join(tokens)} "
        for _ in range(3):
            if not error.instead:
                break
            line = line.replace(f" {error.word} ", f" {fold(error.instead)} ", 1)
            try:
                return [self._read(tokens_of(line), default_player).line]
            except _UnknownWordError as next_error:
                error = next_error
            except MisreadError as misread:
                return misread.meant
        player, rest = self._leading_player(tokens)
        verb = longest(rest, self._words.verbs.get)[0] or "wound"
        return [self._example(verb, player or default_player)]

    def _example(self, verb: str, player: str | None) -> str:
        shape = SHAPES.get(verb, SHAPES["wound"])
        who = player if player in self._seated else self._seated[0]
        return f"{who} {shape.example}" if shape.needs_player else shape.example

    def _leading_player(self, tokens: list[str]) -> tuple[str | None, list[str]]:
        player, length = longest(tokens, self.players.get)
        rest = tokens[length:]
        # Someone nicknamed "Scout" must not swallow the verb of "scout Rifle".
        if player and self._verb(tokens)[0] and not self._verb(rest)[0]:
            return None, tokens
        return player, rest

    def _verb(self, tokens: list[str]) -> tuple[str | None, list[str]]:
        verb, length = longest(tokens, self._words.verbs.get)
        if verb is None and tokens and (line := self._words.shorthands.get(tokens[0])):
            return self._verb(tokens_of(line) + tokens[1:])
        return verb, tokens[length:]

    def _read(self, tokens: list[str], default_player: str | None) -> Move:
        player, tokens = self._leading_player(tokens)
        verb, rest = self._verb(tokens)
        if verb is None or verb in CONTENT_VERBS:
            raise self._no_verb(player, tokens)
        shape = SHAPES[verb]
        card_first = shape.cards[0] > 0 or (verb == "set" and any(map(self.box.card_names.get, rest[:1])))
        parts = self.sort(rest, shape.words, counted_cards=verb == "hand", card_first=card_first)
        try:
            move = shaped(verb, shape, parts, self.state.largest_zombie)._replace(
                player=player or default_player
            )
        except InputError as error:
            meant = [self._example(verb, player or default_player)]
            raise MisreadError(error.message, meant, _other_choices(meant)) from None
        for name in (player, *move.at):
            if name and name not in self._seated:
                cause = say("read.not_playing", name=name, seated=one_of(self._seated))
                raise _UnknownWordError(cause, fold(name), self._seated[0])
        return self._with_player(move, shape)

    def _with_player(self, move: Move, shape: Shape) -> Move:
        if not shape.needs_player or move.words == ("round",):
            return move._replace(player=None)
        if move.player:
            return move
        if len(self._seated) == 1:
            return move._replace(player=self._seated[0])
        raise MisreadError(say("read.whose"), [move._replace(player=name).line for name in self._seated])

    def _no_verb(self, player: str | None, tokens: list[str]) -> InputError:
        if not tokens:
            return MisreadError(say("read.no_verb"), [self._example("wound", player)])
        word = tokens[0]
        if player is None and self._verb(tokens[1:])[0]:
            cause = say("read.not_playing", name=word, seated=one_of(self._seated))
            return _UnknownWordError(cause, word, nearest(word, self._seated, 0))
        instead = self._words.verbs.nearest(word) or (None if player else nearest(word, self._seated))
        return _UnknownWordError(say("read.unknown_verb", word=word), word, instead)

    def sort(
        self,
        tokens: list[str],
        expected: Sequence[str],
        *,
        counted_cards: bool = False,
        card_first: bool = False,
    ) -> Parts:
        """Sorts tokens by kind. With `counted_cards`, "3 Run" is three cards. Raises InputError."""
        parts = Parts()
        numbers = parts.numbers
        zombies: list[str] = []  # in a hand, the sizes that follow the word
        for kind, value in self._scan(tokens, expected, card_first=card_first):
            if counted_cards and (kind, value) == ("word", "zombie"):
                if parts.numbers:
                    raise InputError(say("read.sizes_after"))
                parts.words += [value] * (value not in parts.words)
                numbers = zombies
            elif parts.took and (kind == "size" or (kind, value) == ("word", "none")):
                parts.took.append(value)
            elif kind == "word" and value in ("on", "ammo", "took"):
                numbers = getattr(parts, value)
                if value == "ammo" and parts.numbers:  # "2 ammo", "2 lőszerrel"
                    parts.ammo.append(parts.numbers.pop())
                numbers.append("")
            elif kind == "number":
                numbers.append(value)
            elif kind == "size":
                parts.on.append(value)
            elif kind == "card":
                if counted_cards and parts.numbers[1:]:  # "1 1 Run" may count cards or name zombies
                    raise InputError(say("read.sizes_after"))
                copies = whole_number(parts.numbers.pop(), 1, 9) if counted_cards and parts.numbers else 1
                parts.cards += [value] * copies
                numbers = parts.numbers if numbers is zombies else numbers
            elif kind == "player":
                parts.at.append(value)
                if parts.on == [""]:  # "on Adam"
                    parts.on.clear()
            elif value not in ("at", "with"):
                parts.words.append(value)
        if parts.on == [""] and parts.words:  # "on leg"
            parts.on.clear()
        parts.numbers += zombies
        return parts

    def _scan(
        self, tokens: list[str], expected: Sequence[str], *, card_first: bool
    ) -> Iterator[tuple[str, str]]:
        words, cards = self._words, self.box.card_names
        finders: list[tuple[str, Callable[[str], str | None]]] = [
            ("word", words.words.get),
            ("card", cards.get),
            ("player", self.players.get),
            ("card", lambda typed: words.inflected(cards, typed) or self.box.card_objects.get(typed)),
            ("player", lambda typed: words.inflected(self.players, typed)),
        ]
        after_at = False
        while tokens:
            token, length = tokens[0], 1
            if after_at and (named := longest(tokens, self.players.get))[0]:  # even one called Leg or Run
                length = named[1]
                yield "player", named[0]
            elif size := _HUNGARIAN_SIZE.fullmatch(token):
                yield "size", size[1]
                length += len(list(takewhile(words.after_a_size.__contains__, tokens[1:])))
            elif times := _TIMES.fullmatch(token):
                yield "number", times[1]
            elif token.lstrip("+-")[:1].isdigit():
                yield "number", token
            else:
                found = [(*longest(tokens, find), kind) for kind, find in finders]
                thing, length, kind = max(found, key=lambda match: match[1])
                if (
                    kind == "word"
                    and (card_first or thing not in expected)
                    and cards.get(token)
                    and length == 1
                ):
                    kind, thing = "card", cards.get(token)  # the Lab is spelled as the Hungarian for leg
                if thing:
                    card_first &= kind != "card" or self._takes_cards(thing)
                    yield kind, thing
                elif token in words.fillers:
                    length = 1
                else:
                    thing, length = longest(tokens, self._card_by_prefix)
                    if thing is None or self._misspelt_pair(tokens):
                        raise self._unknown(tokens, expected)
                    card_first &= self._takes_cards(thing)
                    yield "card", thing
            after_at, tokens = words.words.get(token) == "at", tokens[length:]

    def _takes_cards(self, name: str) -> bool:
        return self.box.card[name].traits.takes_cards

    def _card_by_prefix(self, typed: str) -> str | None:
        matches = self.box.card_names.starting_with(typed)
        return matches[0] if len(matches) == 1 and len(typed) >= _SHORTEST_PREFIX else None

    def _misspelt_pair(self, tokens: list[str]) -> str | None:
        """The card of two words that the first two tokens nearly spell, such as "safe hose"."""
        pair = " ".join(tokens[:2])
        if len(tokens) < 2 or self._card_by_prefix(pair) or self._words.words.get(tokens[1]):
            return None
        return nearest(pair, [name for name in self._card_spellings() if " " in name], 80)

    def _card_spellings(self) -> list[str]:
        return [name for card in self.box.cards for name in (card.name, card.hungarian)]

    def _unknown(self, tokens: list[str], expected: Sequence[str]) -> InputError:
        word = tokens[0]
        if instead := self._misspelt_pair(tokens):
            word = " ".join(tokens[:2])
        elif matches := self.box.card_names.starting_with(word):
            cards = one_of(self.box.card[name].label for name in matches)
            return _UnknownWordError(say("read.which_card", word=word, cards=cards), word, matches[0])
        else:
            instead = nearest(word, [*self._card_spellings(), *expected, *self._seated])
        return _UnknownWordError(say("read.unknown_word", word=word), word, instead)


def _other_choices(meant: Sequence[str]) -> list[str]:
    """The same lines with the wound elsewhere, the gravest last."""
    return [line.replace(" leg", f" {slot}") for line in meant if " leg" in line for slot in SLOTS[1:]]
