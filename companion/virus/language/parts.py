"""What follows a line's verb, and the move that it makes."""

from dataclasses import dataclass, field
from typing import cast

from companion.core.errors import InputError
from companion.core.names import whole_number
from companion.virus import say
from companion.virus.language.moves import Move, Shape
from companion.virus.language.validation import check_shape
from companion.virus.language.vocabulary import vocabulary


@dataclass
class Parts:
    """What follows the verb, sorted by kind."""

    words: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    ammo: list[str] = field(default_factory=list)
    at: list[str] = field(default_factory=list)
    on: list[str] = field(default_factory=list)
    took: list[str] = field(default_factory=list)


def shaped(verb: str, shape: Shape, parts: Parts, largest_zombie: int) -> Move:
    """Raises InputError unless the parts are what the verb takes."""
    if shape.takes_sizes and "on" not in shape.clauses and "" not in parts.on:
        parts.numbers, parts.on = parts.numbers + parts.on, []  # "húz 2-es"
    on, ammo, took = ([word for word in clause if word] for clause in (parts.on, parts.ammo, parts.took))
    # The numbers are read once it is known that they belong.
    move = Move(
        verb,
        words=tuple(parts.words),
        cards=tuple(parts.cards),
        numbers=cast(tuple[int, ...], tuple(parts.numbers)),
        ammo=0 if parts.ammo else None,
        at=tuple(dict.fromkeys(parts.at)),
        on=(0,) * len(parts.on),
        took=() if parts.took else None,
    )
    check_shape(move, shape)
    if parts.took and not took:
        raise InputError(say("read.sizes_taken"))
    if (parts.on and not on) or (parts.ammo and len(ammo) != 1):
        clause = "on" if parts.on and not on else "ammo"
        raise InputError(say("read.number_after", word=vocabulary().in_words("words", clause)))
    return move._replace(
        numbers=tuple(whole_number(word, *shape.bounds(largest_zombie)) for word in parts.numbers),
        ammo=whole_number(ammo[0], 0, 99) if ammo else None,
        on=tuple(whole_number(word, 1, largest_zombie) for word in on),
        took=tuple(whole_number(word, 1, largest_zombie) for word in took if word != "none")
        if took
        else None,
    )
