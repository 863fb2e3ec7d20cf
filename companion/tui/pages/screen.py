"""Shows the lobby's top page, and turns keys and clicks into what it may be sent."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from companion.core.names import fold
from companion.core.text import Joined
from companion.seat.pages.layout import (
    Button,
    ButtonRow,
    Control,
    Heading,
    PageRow,
    PageView,
    Paragraph,
    Selector,
    TextBox,
    Tick,
)
from companion.seat.pages.lobby import Lobby
from companion.tui import say
from companion.tui.host import host_of
from companion.tui.pages.canvas import PageCanvas
from companion.tui.pages.rows import key_label, shown_key
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.picker import Choice, matching
from companion.tui.translated import plain, tr
from companion.tui.widgets.key_bar import Key, KeyBar

_LARGEST_FRAME = (96, 34)
_STEPS = {"down": 1, "up": -1, "tab": 1, "shift+tab": -1, "pagedown": 1, "pageup": -1, "right": 1, "left": -1}
_EDITING = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}


class _BoxSuggester(Suggester):
    def __init__(self, box: TextBox) -> None:
        super().__init__(case_sensitive=True)
        self._complete = box.complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value) if self._complete else None


class PageScreen(Dialog[None]):
    """A page with an aside fills the screen; any other is a dialog. One `Input` follows the cursor."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "app.ask", show=False),
        Binding("ctrl+c", "app.help_quit", show=False),
    ]

    def __init__(self, lobby: Lobby) -> None:
        super().__init__("")
        assert lobby.view
        self._lobby = lobby
        self.view: PageView = lobby.view
        self.canvas = PageCanvas(self._clicked, partial(self._draw, follow=False))
        self._input = Input(compact=True, select_on_focus=False)
        self._editing: tuple[int, str] | None = None
        self._box_value = ""
        self._places: dict[int, str] = {}
        """Where the cursor is on each page that has been shown."""
        self._typed = ""
        self.set_class(bool(self.view.layout.aside_title), "full")

    def body(self) -> Iterable[Widget]:
        yield self.canvas
        yield self._input

    def on_mount(self) -> None:
        self.show()

    def on_resize(self) -> None:
        self._draw()

    # What is shown

    def show(self, *, follow: bool = True) -> None:
        if (view := self._lobby.view) is None:
            return
        if view.serial != self.view.serial:
            self._typed, self.canvas.top, self.canvas.aside_top = "", 0, 0
        if view.wrong and follow:
            self._places[view.serial], self._editing = view.wrong, None
        self.view = view
        self._draw(follow=follow)

    def _rows(self) -> Sequence[PageRow]:
        rows = self.view.layout.rows
        if not self._typed:
            return rows
        named = [
            Choice(plain(Joined([row.label, row.detail])), row) for row in rows if isinstance(row, Button)
        ]
        return [each.value for each in matching(named, self._typed)] or [
            Paragraph(say("picker.nothing"), "quiet")
        ]

    def _stops(self) -> Iterator[Control]:
        for row in self._rows():
            if isinstance(row, ButtonRow):
                yield from (each for each in row.buttons if not each.keys)
            elif isinstance(row, Control):
                yield row
                if isinstance(row, Tick) and row.beside:
                    yield row.beside

    @property
    def cursor(self) -> Control | None:
        stops, wanted = list(self._stops()), self._places.get(self.view.serial, self.view.layout.focus)
        return next((each for each in stops if each.id == wanted), stops[0] if stops else None)

    def _draw(self, *, follow: bool = True) -> None:
        if not self.query(KeyBar):  # it is not built yet, or is being taken down
            return
        layout, (width, height), bar = self.view.layout, self.app.size, self.query_one(KeyBar)
        self.set_class(full := bool(layout.aside_title), "full")
        if not full:
            width, height = min(width, _LARGEST_FRAME[0]) - 4, min(height, _LARGEST_FRAME[1]) - 2
        self.retitle(layout.title)
        bar.styles.height = keys = min(3, len(bar.draw(max(width, 20), 0)))
        size = max(width, 12), height - keys
        self.canvas.lay_out(self.view, self._rows(), self.cursor, self._typed, size, follow=follow)
        self._place_input()

    def _place_input(self) -> None:
        box, region, entry = self.cursor, self.canvas.box, self._input
        entry.display = region is not None
        if not isinstance(box, TextBox):
            self._editing = None
            self.set_focus(None)
            return
        if region:
            entry.styles.offset, entry.styles.width = region.offset, region.width
            self.set_focus(entry, scroll_visible=False)
        # Slow work may redraw the page before it has heard of the last letter, which must then stay.
        rewritten, self._box_value = box.value not in (self._box_value, entry.value), box.value
        if self._editing != (self.view.serial, box.id) or rewritten:
            self._editing = self.view.serial, box.id
            entry.max_length, entry.suggester = box.limit, _BoxSuggester(box)
            entry.value, entry.placeholder = box.value, tr(box.placeholder)
            entry.select_all()

    def keys(self) -> Sequence[Key]:
        layout, cursor = self.view.layout, self.cursor

        def key(keys: str, label: object) -> Key:
            return Key(shown_key(keys), key_label(label), partial(self._obey, keys.partition(" ")[0]))

        def pressing(button: Button) -> Key:
            return key(button.keys, button.label)._replace(
                action=partial(self._press, button), lit=button.tone == "strong"
            )

        on_button = isinstance(cursor, Button)
        return [
            *[key("enter", say("key.pick"))] * on_button,
            *map(pressing, (*(cursor.extras if isinstance(cursor, Button) else ()), *layout.buttons)),
            *[key("space", say("key.tick"))] * isinstance(cursor, Tick),
            *[Key("→", say("key.complete"), self._input.action_cursor_right)]
            * bool(getattr(cursor, "complete", None)),
            *[key("tab", say("key.next_field"))] * (not on_button and len(list(self._stops())) > 1),
            *([key(layout.tabs.keys, layout.tabs.label)] if layout.tabs else []),
            key("escape", say("key.back" if self.view.can_leave else "key.menu")),
        ]

    # What is done

    def action_close(self) -> None:
        if self.app.screen is not self:
            return
        if self.view.can_leave:
            self._lobby.back()
            host_of(self).follow_lobby()
        else:
            host_of(self).action_menu()

    def _press(self, button: Button) -> None:
        if self.app.screen is self:
            host_of(self).follow_lobby(self._lobby.press(button.id, self.view.serial))

    def _fill(self, field: Control, value: str) -> None:
        self._lobby.fill(field.id, value, self.view.serial)
        host_of(self).follow_lobby()

    def _use(self, control: Control, value: str = "") -> None:
        if isinstance(control, Button):
            self._press(control)
        elif isinstance(control, Tick):
            self._fill(control, "" if control.value else "yes")
        elif isinstance(control, Selector):
            self._fill(control, value or _neighbour(control, 1, around=True) or "")

    def _clicked(self, control: Control, value: str) -> None:
        if any(each.id == control.id for each in self._stops()):
            self._go_to(control)
        self._use(control, value)

    def _go_to(self, control: Control) -> None:
        self._places[self.view.serial] = control.id
        self._draw()

    def on_input_changed(self) -> None:
        """Also for a paste, which does not come as keys."""
        if isinstance(box := self.cursor, TextBox) and self._input.value != box.value:
            self._fill(box, self._input.value)

    async def take_key(self, event: events.Key) -> bool:
        """Runs in the app's own loop, so that keys typed ahead keep their order."""
        self.on_input_changed()
        character = event.character if event.is_printable else None
        if isinstance(self.cursor, TextBox) and event.key != "enter" and (character or event.key in _EDITING):
            if character:
                self._input.replace(character, *self._input.selection)
            else:
                await self._input.run_action(_EDITING[event.key])
            self.on_input_changed()
            return True
        if self.view.layout.searchable and (character or event.key == "backspace"):
            self._typed = (self._typed + character).lstrip()[:80] if character else self._typed[:-1]
            self._places.pop(self.view.serial, None)
            self._draw()
            return True
        return self._obey(fold(character or "") or event.key)

    def _obey(self, key: str) -> bool:
        cursor, layout = self.cursor, self.view.layout
        others = (
            extra
            for row in layout.rows
            if isinstance(row, Button) and row is not cursor
            for extra in row.extras
        )
        out_of_reach = {each.id for each in others}
        keyed = (
            each for each in layout.controls() if not isinstance(each, TextBox) and key in each.keys.split()
        )
        control = next((each for each in keyed if each.id not in out_of_reach), None)
        if cursor and key == ("enter" if isinstance(cursor, Button) else "space"):
            self._use(cursor)
        elif isinstance(cursor, Selector) and key in (("up", "down") if cursor.listed else ("left", "right")):
            value = _neighbour(cursor, _STEPS[key], around=not cursor.listed)
            self._fill(cursor, value) if value else self._step(_STEPS[key])
        elif isinstance(control, Button) and any(row is control for row in layout.rows):
            self._go_to(control)  # Enter after a number is a habit
        elif control:
            self._use(control)
        elif isinstance(cursor, Selector) and not cursor.listed and (value := _by_initial(cursor, key)):
            self._fill(cursor, value)
        elif key == "escape" or (key in ("enter", "space") and not cursor):
            self.action_close()
        elif key in ("ctrl+r", "f5"):  # some terminals send no Shift+arrows
            self.canvas.read_on()
        elif key in ("shift+down", "shift+up"):
            self.canvas.move_by(5 * _STEPS[key.removeprefix("shift+")], aside=True)
        elif key in ("pagedown", "pageup"):
            self._turn(_STEPS[key])
        elif key in ("down", "up", "tab", "shift+tab", "enter"):
            self._step(_STEPS.get(key, 1), beside="tab" in key)
        else:
            return False
        return True

    def _step(self, step: int, *, beside: bool = False) -> None:
        """Only Tab stops at the box beside a tick."""
        stops, cursor = list(self._stops()), self.cursor
        if cursor is None:
            return self.canvas.move_by(step)
        passed = [] if beside else [each.beside for each in stops if isinstance(each, Tick)]
        place = stops.index(cursor)
        onward = (stops[(place + step * n) % len(stops)] for n in range(1, len(stops) + 1))
        return self._go_to(next(each for each in onward if each not in passed))

    def _turn(self, step: int) -> None:
        """To the next section, or else by a screenful."""
        stops, cursor, rows = list(self._stops()), self.cursor, self._rows()
        if cursor is None:
            return self.canvas.move_by(step * self.canvas.room)
        place = stops.index(cursor)
        firsts = [
            stops.index(row) for above, row in pairwise(rows) if isinstance(above, Heading) and row in stops
        ]
        onward = [each for each in firsts[::step] if (each - place) * step > 0]
        target = onward[0] if onward else max(0, min(place + step * self.canvas.room, len(stops) - 1))
        return self._go_to(stops[target])


def _by_initial(selector: Selector, letter: str) -> str | None:
    """The next alternative that begins with it."""
    fitting = [each.value for each in selector.alternatives if fold(tr(each.label))[:1] == letter]
    after = fitting.index(selector.value) + 1 if selector.value in fitting else 0
    return fitting[after % len(fitting)] if fitting else None


def _neighbour(selector: Selector, step: int, *, around: bool) -> str | None:
    values = [each.value for each in selector.alternatives]
    place = (values.index(selector.value) if selector.value in values else 0) + step
    return values[place % len(values)] if around or 0 <= place < len(values) else None
