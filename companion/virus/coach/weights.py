"""The coach's weights, which were tuned by self-play. Their unit is about one card from the hand.

`weights.tsv` has a row for each weight, and a column for each circumstance: a trait of the mission, or of a
player's position. A weight is the sum of the columns that apply. A card's worth is a sum over its traits.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from companion.virus.coach.pieces import Piece, Terms

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
Columns = Mapping[str, Mapping[str, float]]
_LONG_GOAL = 10
_USES = ("ready", "owned", "using")


@cache
def tuned_columns() -> dict[str, dict[str, float]]:
    (_, *columns), *rows = (line.split("\t") for line in WEIGHTS_FILE.read_text("utf-8").splitlines())
    return {column: {row[0]: float(row[n]) for row in rows} for n, column in enumerate(columns, 1)}


def mission_traits(terms: Terms, players: int) -> list[str]:
    collected = sum(terms.prepared)
    traits = {
        "always": True,
        "team": players > 1,
        "no saves": not terms.saves,
        "only saves": terms.saves and not (collected or terms.save_destroys_weapon),
        "costly saves": terms.save_destroys_weapon,
        "long goal": collected + terms.saves >= _LONG_GOAL,
        "holding out": terms.rounds or terms.wave or terms.kills,
    }
    return [name for name, holds in traits.items() if holds]


def card_traits(card: Piece) -> Iterator[tuple[str, float]]:
    # An own card may be of a kind that nothing was tuned on. It takes the worth of the nearest.
    if card.reacts:
        yield "kill in answer" if card.fights else "heal in answer", 1
    elif card.clears and not card.blow:
        yield "remove from a discard pile", 1
    else:
        yield {"": "no effect", "remove": "kill"}.get(card.kind, card.kind), 1
    yield "fights" if (card.fights or card.clears) and not card.reacts else "supports", 1
    yield "person to save", card.saved_as
    yield "amount", (min(card.amount, 6) - 1) / 3 * (card.fights or card.clears)
    yield f"paid by {card.pay[0] if card.pay and card.kind else 'nothing'}", 1
    yield "or by itself", len(card.pay) > 1
    yield "once a round", card.once
    yield "reloadable", card.reloadable
    yield "counts cards", bool(card.acts_on)
    yield "on preparing", card.on_preparing
    yield "price", min(card.prepare, 4) / 2
    yield "event", card.event
    yield "weapon", card.group == "weapon"


class Weights:
    """Those for one mission, worked out for each set of circumstances as it first comes up."""

    def __init__(self, terms: Terms, players: int, columns: Columns) -> None:
        self._names, self._cards = list(columns["always"]), [*terms.pieces.values(), terms.cured]
        self._mission = mission_traits(terms, players)
        traits = [[(name, value) for name, value in card_traits(card) if value] for card in self._cards]
        sums = [[(f"{use}: {name}", value) for name, value in it] for use in _USES for it in traits]
        self._columns = {
            title: [column[name] for name in self._names]
            + [sum(column.get(name, 0) * value for name, value in parts) for parts in sums]
            for title, column in columns.items()
        }
        self.under = cache(self._under)

    def _under(self, circumstances: Sequence[str]) -> tuple[dict[str, float], ...]:
        """The weights by name; then by card's name, the worth of having it prepared, of owning it, and the
        cost of using it."""
        columns = (self._columns[title] for title in (*self._mission, *circumstances) if title)
        totals, cards = map(sum, zip(*columns, strict=True)), [card.name for card in self._cards]
        return tuple(dict(zip(keys, totals, strict=False)) for keys in (self._names, cards, cards, cards))
