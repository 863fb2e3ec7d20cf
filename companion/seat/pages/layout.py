"""What a page shows. A screen draws it, and sends back the id of a button, or of a field with its value.

A label is a `Text` or a plain string. `keys` are for a keyboard, with spaces between; the first is shown.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

if TYPE_CHECKING:
    from companion.records.statistics import Rate
    from companion.records.summary import Summary

Tone = Literal["", "strong", "quiet", "accent", "good", "warning", "bad", "steps"]
"""`steps`: lines of instructions, where one that ends in a colon heads those after it."""


class Permission(Flag):
    """What a screen may do beyond playing, and adding to the records."""

    DELETE = auto()
    FILES = auto()
    """Read or write a file that the user names."""
    CORRECT = auto()
    """Change cards, missions and settings."""


GUEST = Permission(0)
OWNER = ~GUEST


@dataclass(frozen=True)
class Button:
    """Among the rows it is a line of a list, and its keys only go to that line."""

    kind: ClassVar = "button"
    id: str
    label: object
    run: Callable[[], object]
    keys: str = ""
    detail: object = ""
    tone: Tone = ""
    """Of the detail. At a page's foot, `strong` marks the main button."""
    needs: Permission = GUEST
    extras: Sequence["Button"] = ()
    """What else can be done with this line."""


@dataclass(frozen=True)
class ButtonRow:
    kind: ClassVar = "buttons"
    buttons: Sequence[Button]


@dataclass(frozen=True)
class TextBox:
    kind: ClassVar = "text"
    id: str
    label: object
    value: str
    change: Callable[[str], object]
    hint: object = ""
    placeholder: object = ""
    numeric: bool = False
    limit: int = 500
    complete: Callable[[str], str | None] | None = None
    """Gives the whole value for one that is begun."""
    picks_file: bool = False
    """The value is the name of a file from the device's own picker."""


@dataclass(frozen=True)
class Tick:
    kind: ClassVar = "tick"
    id: str
    label: object
    value: bool
    change: Callable[[bool], object]
    keys: str = ""
    hint: object = ""
    detail: object = ""
    beside: TextBox | None = None


class Alternative(NamedTuple):
    value: str
    label: object
    detail: object = ""
    tone: Tone = ""


@dataclass(frozen=True)
class Selector:
    """One of several: side by side, or `listed` with a line for each."""

    kind: ClassVar = "selector"
    id: str
    label: object
    value: str
    change: Callable[[str], object]
    alternatives: Sequence[Alternative]
    keys: str = ""
    hint: object = ""
    listed: bool = False


@dataclass(frozen=True)
class Heading:
    kind: ClassVar = "heading"
    text: object
    detail: object = ""


@dataclass(frozen=True)
class Paragraph:
    kind: ClassVar = "paragraph"
    text: object
    tone: Tone = ""


@dataclass(frozen=True)
class CourseChart:
    kind: ClassVar = "course"
    summary: "Summary"


@dataclass(frozen=True)
class RatesChart:
    kind: ClassVar = "rates"
    rates: Sequence["Rate"]


FormField = TextBox | Tick | Selector
Control = Button | FormField
PageRow = Control | ButtonRow | Heading | Paragraph | CourseChart | RatesChart


@dataclass(frozen=True)
class Layout:
    title: object
    rows: Sequence[PageRow]
    buttons: Sequence[Button] = ()
    """At the foot, always in sight."""
    status: Sequence[Paragraph] = ()
    """Just above them."""
    aside: Sequence[Paragraph] = ()
    """What the fields come to: beside them, where there is room."""
    aside_title: object = ""
    tabs: Selector | None = None
    focus: str = ""
    """The id of the row to begin at."""
    searchable: bool = False
    """Typing narrows the list, so no letter can be a key."""

    def controls(self) -> Iterator[Control]:
        for each in (*self.rows, *self.buttons, self.tabs):
            if isinstance(each, ButtonRow):
                yield from each.buttons
            elif isinstance(each, Control):
                yield each
            if isinstance(each, Button):
                yield from each.extras
            elif isinstance(each, Tick) and each.beside:
                yield each.beside


class PageView(NamedTuple):
    serial: int
    """Differs from page to page. It goes back with an id, so that a late tap cannot land on the next page."""
    layout: Layout
    remarks: Sequence[Paragraph]
    """The layout's status, and the reply to the last thing that was done."""
    wrong: str
    """The id of the field that the reply finds fault with."""
    can_leave: bool
