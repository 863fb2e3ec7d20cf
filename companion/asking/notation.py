"""A plan: what a question supposes and asks, step by step. docs/contributing/plans.md has the notation."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

EVERY = -1
"""As in "all of them"."""

NEXT_STEP = ";"
_LINKS = ("or", "told")
_PRONOUNS = ("me", "anyone", "everyone")
_COUNTS = ("count", "times", "size", "ammo", "cost", "every", "but", "to", "by", "lives")
_NAMINGS = ("at", "of", "pay", "with", "without", "like", "payer")
_FLAGS = (
    "pile", "attacking", "leg", "arm", "brain", "asis", "itself", "kept", "survive", "more", "marker", "card",
    "low", "high", "remaining", "only", "up", "down", "flip", "power",
)  # fmt: skip


class PlanStep(NamedTuple):
    verb: str
    who: str = ""
    things: tuple[str, ...] = ()
    """Cards or kinds of card, faces, or an episode."""
    details: tuple[tuple[str, str], ...] = ()
    link: str = ""

    def has(self, *keys: str) -> bool:
        return any(key in keys for key, _ in self.details)

    def has_more_than(self, *keys: str) -> bool:
        return any(key not in keys for key, _ in self.details)

    def values(self, wanted: str) -> list[str]:
        return [value for key, value in self.details if key == wanted]

    def number(self, key: str) -> int | None:
        return next((int(value) if value.isdigit() else EVERY for value in self.values(key)), None)

    def but(self, *keys: str, **new: object) -> "PlanStep":
        """Without these details, and with the new ones."""
        kept = [(key, value) for key, value in self.details if key not in (*keys, *new)]
        return self._replace(details=(*kept, *((key, str(value)) for key, value in new.items())))

    @property
    def symbols(self) -> list[str]:
        details = (symbol for detail in sorted(self.details) for symbol in detail)
        return [*filter(None, (self.link, self.who, self.verb, *self.things, *details))]


Plan = tuple[PlanStep, ...]


def as_symbol(name: str) -> str:
    """An owner's card may be called "count", so a name is marked."""
    return f"={name}"


def name_in(symbol: str) -> str:
    """Empty if it is not a name."""
    return symbol[1:] if symbol.startswith("=") else ""


def plan_of(symbols: Sequence[str]) -> Plan:
    """Raises ValueError if they are no plan."""
    runs = groupby(symbols, lambda symbol: symbol == NEXT_STEP)
    return tuple(_step(list(run)) for is_break, run in runs if not is_break)


def _step(symbols: list[str]) -> PlanStep:
    link = symbols.pop(0) if symbols[0] in _LINKS else ""
    who = symbols.pop(0) if symbols and (symbols[0] in _PRONOUNS or name_in(symbols[0])) else ""
    verb, *rest = symbols
    things, details, onward = [], [], iter(rest)
    for symbol in onward:
        if symbol in (*_COUNTS, *_NAMINGS):
            value = next(onward, "")
            if not value or (symbol in _COUNTS) != (value.isdigit() or value in ("all", "any")):
                raise ValueError(f"{symbol} {value}")
            details.append((symbol, value))
        elif symbol in _FLAGS:
            details.append((symbol, ""))
        else:
            things.append(symbol)
    return PlanStep(verb, who, tuple(things), tuple(details), link)
