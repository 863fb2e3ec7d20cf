"""What a move did, as the values in the state that it changed. Replaying these needs no rules."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Document = dict[str, Any]
"""A state as JSON."""


class Change(NamedTuple):
    path: tuple[str | int, ...]
    old: Any
    new: Any


def between(old: Any, new: Any, path: tuple[str | int, ...] = (), *, meaning: Any = None) -> Iterator[Change]:
    """The smallest changes that turn one document into the other. Lists of plain values change whole.

    `meaning` is `old` with the defaults of the fields that it lacks: a part that means the same is left.
    """
    if old == new or (meaning is not None and meaning == new):
        return
    steps: Iterable[str | int]
    if isinstance(old, dict) and isinstance(new, dict) and _gains_nothing(old, new, meaning):
        steps = old
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and _holds_records(old):
        steps = range(len(old))
    else:
        yield Change(path, old, new)
        return
    for step in steps:
        meant = meaning[step] if meaning and len(meaning) == len(new) else None
        yield from between(old[step], new[step], (*path, step), meaning=meant)


def _gains_nothing(old: Document, new: Document, meaning: Any) -> bool:
    """Whether each key that is new holds what its absence meant."""
    gained = new.keys() - old.keys()
    return old.keys() <= new.keys() and all(meaning and meaning.get(key, ...) == new[key] for key in gained)


def _holds_records(items: list[Any]) -> bool:
    return all(isinstance(item, dict) for item in items)


def inverse(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(Change(path, new, old) for path, old, new in changes)


def applied(document: Document, changes: Iterable[Change]) -> Document:
    """A new document; the given one is not touched. Raises ValueError if a change does not fit it."""
    for change in changes:
        document = _replaced(document, change, 0)
    return document


def _replaced(node: Any, change: Change, depth: int) -> Any:
    if depth == len(change.path):
        if node != change.old:
            raise ValueError(f"{change.path} is not as the change found it")
        return change.new
    step = change.path[depth]
    try:
        copy = node.copy()
        copy[step] = _replaced(node[step], change, depth + 1)
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"{change.path} is not in the state") from error
    return copy
