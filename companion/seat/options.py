"""What lies behind an action. A game's controls only describe effects; the seat carries them out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from companion.core.verdict import Verdict
from companion.move_log.striking import Strike
from companion.seat.view import Group, PromptKind

Basis = Callable[[Any], object]
"""The part of a state that an action rests on. Once that has changed, the action is stale."""


EXHAUSTED = object()


def anything(_state: object) -> None:
    """The basis of what no move can spoil."""


class Play(NamedTuple):
    move: Any
    then: "Effect" = None
    """Follows if the move was made and asks nothing itself."""
    only_check: bool = False
    line: str = ""
    """As it was typed."""
    answered: bool = False
    """Whatever the move asks, `then` has the answer."""
    force: bool = False


class Anyway(NamedTuple):
    """As a move's `then`, it follows even if the move is refused."""

    effect: "Effect"


class Tell(NamedTuple):
    """Shows a reply that records nothing."""

    reply: Verdict[Any]
    then: "Effect" = None
    again: "Effect" = None
    """Works the reply out anew, when another seat moves while it is shown."""


class Think(NamedTuple):
    """Work for another thread. Its result is dropped if the basis has changed meanwhile."""

    work: Callable[[], Any]
    then: "Callable[[Any], Effect]"
    basis: Basis | None = None
    again: "Effect" = None
    """Starts it anew in that case."""
    sliced: bool = False

    @classmethod
    def in_slices(cls, answers: Iterator[Any], then: "Callable[[Any], Effect]", basis: Basis) -> "Think":
        """Long work, of which each step is a job of its own, so that it needs no thread and stops when the
        player acts. `then` is given each answer but None."""
        return cls(partial(next, answers, EXHAUSTED), then, basis, sliced=True)


class Option(NamedTuple):
    """An action with its effect. The other fields are as in `Action`, with texts in no language yet."""

    id: str
    label: object
    effect: "Effect"
    key: str = ""
    help: object = ""
    group: Group = "main"
    likely: bool = True
    enabled: bool = True
    detail: object = ""
    mark: str = ""
    face: int | None = None
    words: str = ""
    basis: Basis | None = None
    """By default the controls say, from the move that it makes."""
    piece: str = ""
    """What it picks on the board. While a question is about such pieces, a tap on one is the answer."""
    lit: bool = False


class SheetRow(NamedTuple):
    """A row of a sheet."""

    label: object
    text: object = ""
    faces: Sequence[int] = ()
    share: float | None = None
    options: Sequence[Option] = ()


@dataclass(frozen=True, eq=False)
class Question:
    """Open until any action is taken, or until its basis changes."""

    title: object
    options: Sequence[Option] = ()
    kind: PromptKind = "keys"
    note: object = ""
    lines: Sequence[SheetRow] = ()
    value: object = ""
    typed: "Callable[[str], Effect] | None" = None
    """For the kind `text`."""
    back: "Effect" = None
    """What cancelling leads to."""
    again: "Effect" = None
    """Asks it anew when its basis has changed."""
    basis: Basis | None = None
    in_passing: bool = False


Effect: TypeAlias = "Play | Strike | Anyway | Tell | Think | Question | Callable[[], Effect] | None"
"""A callable may change what is half entered, and says what follows."""
