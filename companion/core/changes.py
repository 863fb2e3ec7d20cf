"""What a move did, as the values in the state that it changed. Replaying these needs no rules."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Document = dict[str, Any]
"""A state as JSON."""


class Change(NamedTuple):
    path: tuple[str | int, ...]
    old: Any
    new: Any


def between(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """The smallest changes that turn one document into the other. Lists of plain values change whole."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from between(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and _holds_records(old):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from between(before, after, (*path, index))
    else:
        yield Change(path, old, new)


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
