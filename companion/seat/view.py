"""What a seat shows, in its own language. A screen draws it, and sends back the id of an action."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic_core import to_jsonable_python

_Board = TypeVar("_Board")

Group = Literal["main", "more", "select", "shortcut", "table", "unlisted"]
"""`main`: the common moves, always the same ones in the same order. `more`: the rarer ones. `select`: whose
board the others act on. `shortcut`: a key for what can be tapped on the board. `table`: undo and its like.
`unlisted`: a second key or place for what is shown elsewhere."""

PromptKind = Literal["keys", "list", "sheet", "text"]
"""`keys`: a few choices. `list`: many, to be filtered. `sheet`: rows to read, with their own actions.
`text`: its one choice takes typed text."""


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    label: str
    key: str = ""
    """On a keyboard: the character, or a name such as "enter"."""
    help: str = ""
    group: Group = "main"
    likely: bool = True
    """Worth showing where room is short."""
    enabled: bool = True
    """False if it only keeps its place. Taken all the same, it gets the referee's reason why not."""
    detail: str = ""
    mark: str = ""
    """The verdict that it would get, where that was asked for."""
    face: int | None = None
    """The die or numbered card that it stands for."""
    words: str = ""
    """Other names that a filter should find it by."""
    lit: bool = False
    """It takes the step that the view's `todo` speaks of."""


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    text: str = ""
    faces: tuple[int, ...] = ()
    share: float | None = None
    """From 0 to 1, for a bar."""
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    id: int
    """Stays the same for as long as this very question is open."""
    kind: PromptKind
    title: str
    choices: tuple[Action, ...]
    cancel: Action
    note: str = ""
    rows: tuple[Row, ...] = ()
    value: str = ""
    in_passing: bool = False
    """It wants no answer: the keys that it does not take work as ever."""


@dataclass(frozen=True, slots=True)
class RuleLink:
    id: str
    title: str


@dataclass(frozen=True, slots=True)
class Instruction:
    text: str
    expect: tuple[int, ...] = ()
    """What the pieces should show, as a check."""
    not_so: Action | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """The last reply: what happened, and what to do with the pieces."""

    kind: Literal["legal", "depends", "illegal", "error", "info", "won", "lost"]
    text: str
    steps: tuple[Instruction, ...] = ()
    condition: str = ""
    rules: tuple[RuleLink, ...] = ()
    offers: tuple[Action, ...] = ()
    only_checked: bool = False


@dataclass(frozen=True, slots=True)
class View(Generic[_Board]):
    seq: int
    """Goes back with an action, to say what the player saw."""
    game: str
    lang: str
    player: str | None
    """Whose seat it is; None for one that serves the whole table."""
    outcome: str | None
    board: _Board
    """The game's own data."""
    todo: str
    """What the table waits for from this seat, whatever was said last."""
    notice: Notice
    alert: str
    """Why the last action did nothing."""
    log: tuple[str, ...]
    """The moves before the notice, newest first."""
    prompt: Prompt | None
    actions: tuple[Action, ...]


def as_json(data: object) -> Any:
    """A view, or any part of one, as plain JSON values."""
    return to_jsonable_python(data)
