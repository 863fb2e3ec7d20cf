"""Takes out of a line the steps that it can do without: the search tries any step that does no harm."""

from collections.abc import Iterator

from companion.virus.solver.fight import SETTLING, Fight, Origin, Position, Step, cost_of_stopping, is_busy

__all__ = ["trimmed"]

_Line = tuple[Step, ...]
_MOST_TRIES = 100
"""Positions looked at for each omission. A line that stays longer than it need be is still right."""


def trimmed(fight: Fight, line: _Line, cost: int) -> _Line:
    needed: set[tuple[Origin, ...]] = set()
    while True:
        model = [step.origin for step in line if step.origin.item != SETTLING]
        omission = next((each for each in _omissions(model) if each not in needed), None)
        if omission is None:
            return line
        for origin in omission:
            model.remove(origin)
        shorter = _replayed(fight, model, cost)
        if shorter is not None and _length(shorter) < _length(line):
            line = shorter
        else:
            needed.add(omission)


def _length(line: _Line) -> int:
    return sum(len(step.moves) for step in line)


def _omissions(model: list[Origin]) -> Iterator[tuple[Origin, ...]]:
    """All the steps with one card, the last card first; then single steps."""
    with_cards = [origin for origin in reversed(model) if origin.item >= 0]
    for origin in with_cards:
        yield tuple(other for other in model if other[:2] == origin[:2])
    yield from ((origin,) for origin in with_cards)


def _replayed(fight: Fight, model: list[Origin], cost: int) -> _Line | None:
    """A line of that cost which uses the model's cards in its order, aimed afresh."""
    tried: set[tuple[Position, int, int]] = set()

    def onward(position: Position, done: int, spent: int) -> _Line | None:
        if cost_of_stopping(position, spent) <= cost:
            return ()
        if spent > cost or (position, done, spent) in tried or len(tried) > _MOST_TRIES:
            return None
        tried.add((position, done, spent))
        steps = list(fight.steps(position)) if is_busy(position) else []
        while not steps and done < len(model):
            steps, done = list(fight.steps_like(position, model[done])), done + 1
        for step in steps:
            if (rest := onward(step.after, done, spent + step.cost)) is not None:
                return (step, *rest)
        return None

    return onward(fight.start, 0, 0)
