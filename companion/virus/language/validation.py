"""Holds a move that was built in code to what a line could have said."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from companion.core.errors import InputError
from companion.core.names import one_of, printable, whole_number
from companion.virus import say
from companion.virus.cards import Box, printed_box
from companion.virus.language.moves import SHAPES, Move, Shape
from companion.virus.language.vocabulary import vocabulary
from companion.virus.state import State

_MOST_AMMO = 99


def validated(box: Box, state: State, move: Move) -> Move:
    """The move, with its player named in a solo game. Raises InputError."""
    if not (isinstance(move, Move) and isinstance(move.verb, str) and move.verb in SHAPES):
        raise InputError(say("read.unknown_verb", word=_shown(getattr(move, "verb", move))))
    shape, seated = SHAPES[move.verb], [player.name for player in state.players]
    move = move._replace(**{part: _as_tuple(move, part) for part in _SEVERAL})
    if move.took is not None:
        move = move._replace(took=_as_tuple(move, "took"))
    for name in (*([] if move.player is None else [move.player]), *move.at):
        if name not in seated:
            raise InputError(say("read.not_playing", name=_shown(name), seated=one_of(seated)))
    _check_known(move.words, shape.words)
    _check_known(move.cards, box.card)
    check_shape(move, shape)
    for numbers, bounds in (
        (move.numbers, shape.bounds(state.largest_zombie)),
        ((*move.on, *(move.took or ())), (1, state.largest_zombie)),
        ([] if move.ammo is None else [move.ammo], (0, _MOST_AMMO)),
    ):
        for number in numbers:
            whole_number(repr(number), *bounds)
    if not shape.needs_player or move.words == ("round",):
        return move._replace(player=None)
    if move.player is None and len(seated) > 1:
        raise InputError(say("read.whose"))
    return move._replace(player=move.player or seated[0])


_SEVERAL = tuple(part for part, default in Move._field_defaults.items() if default == ())


def _shown(value: object) -> str:
    return printable(str(value)[:40])


def _as_tuple(move: Move, part: str) -> Any:
    """A move that has been through JSON has lists."""
    value = getattr(move, part)
    if not isinstance(value, tuple | list):
        raise InputError(say("read.out_of_place", word=_shown(value), verb=move.verb))
    return tuple(value)


def _check_known(given: Iterable[object], known: Collection[str]) -> None:
    for word in given:
        if not (isinstance(word, str) and word in known):
            raise InputError(say("read.unknown_word", word=_shown(word)))


def check_shape(move: Move, shape: Shape) -> None:
    """Raises InputError unless the move has the parts that its verb takes, and so many of each."""
    verb, word = vocabulary().in_words("verbs", move.verb), partial(vocabulary().in_words, "words")
    for clause in ("at", "on", "ammo", "took"):
        if getattr(move, clause) != Move._field_defaults[clause] and clause not in shape.clauses:
            raise InputError(say("read.out_of_place", word=word(clause), verb=verb))
    if stray := next((each for each in move.words if each not in shape.words), None):
        raise InputError(say("read.out_of_place", word=word(stray), verb=verb))
    for kind, given, (fewest, most) in (
        ("word", move.words, shape.word_count),
        ("card", move.cards, shape.cards),
        ("number", move.numbers, shape.numbers),
    ):
        if len(given) < fewest:
            raise InputError(say(f"read.needs_{kind}", verb=verb, choices=one_of(map(word, shape.words))))
        if len(given) > most:
            extra = _shown(given[most])
            named = printed_box().card[extra].label if extra in printed_box().card else word(extra)
            raise InputError(say("read.out_of_place", word=named, verb=verb))
