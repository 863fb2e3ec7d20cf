"""The mission editor: a form on the left, and on the right what it would have the players lay out."""

from collections.abc import Sequence
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Input, Label, Static

from companion.core.errors import CompanionError, InputError
from companion.core.text import LANGUAGES, Joined
from companion.records import say as records_text
from companion.records.mission_files import CARD_LISTS
from companion.records.mission_form import SECTIONS, Field, FieldError, MissionForm
from companion.records.missions import SAMPLE_SEATS, preview, save_mission
from companion.tui import say as app_text
from companion.tui.host import host_of
from companion.tui.missions import say
from companion.tui.missions.field_row import FieldRow
from companion.tui.screens.picker import MenuItem, pick_action
from companion.tui.translated import language, plain
from companion.tui.widgets.key_bar import Key, KeyBar
from companion.virus.mission import Mission
from companion.virus.setup import Seat, mission_title

_OWN_CARDS = {f"setup.{key}" for key in (*CARD_LISTS, "no_starting_card")}
_SCROLL_LINES = 5


class MissionEditor(Screen[Mission | None]):
    """Its result is the mission that it saved. A `copy` starts from the mission, and leaves it as it is."""

    DEFAULT_CSS = """
    MissionEditor .title-bar { padding: 0 1; text-style: bold; }
    MissionEditor #panes { height: 1fr; }
    MissionEditor #fields { width: 1fr; max-width: 64; padding: 0 1; scrollbar-size-vertical: 1; }
    MissionEditor .heading { margin-top: 1; color: $text-accent; text-style: bold; }
    MissionEditor .heading:first-child { margin-top: 0; }
    MissionEditor FieldRow { height: 1; }
    MissionEditor FieldRow Label { width: 16; }
    MissionEditor FieldRow:focus-within Label { text-style: bold reverse; }
    MissionEditor FieldRow.wrong Label { color: $text-error; }
    MissionEditor FieldRow Input { width: 1fr; }
    MissionEditor FieldRow Input:focus { background: $primary 30%; }
    MissionEditor FieldRow Checkbox { background: transparent; }
    MissionEditor #preview {
        width: 1fr; padding: 0 1; scrollbar-size-vertical: 1;
        border: round $secondary 60%; border-title-color: $foreground;
    }
    MissionEditor #hint { height: auto; padding: 0 1; color: $text-primary; }
    MissionEditor #trouble { dock: top; padding-bottom: 1; color: $text-error; text-style: bold; }
    MissionEditor.-narrow #panes { layout: vertical; }
    MissionEditor.-narrow #preview { height: 8; }
    MissionEditor.-narrow #fields { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s,f2", "save", show=False, priority=True),
        Binding("ctrl+t,f4", "next_language", show=False, priority=True),
        Binding("escape", "leave", show=False),
        Binding("down,enter", "step(1)", show=False, priority=True),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("pagedown", "section(1)", show=False, priority=True),
        Binding("pageup", "section(-1)", show=False, priority=True),
        Binding("ctrl+r,f5", "read_on", show=False, priority=True),  # some terminals send no Shift+arrows
        Binding("shift+down", "scroll_preview(1)", show=False, priority=True),
        Binding("shift+up", "scroll_preview(-1)", show=False, priority=True),
    ]
    AUTO_FOCUS = "Input"

    def __init__(
        self, mission: Mission | None = None, *, copy: bool = False, seats: Sequence[Seat] = ()
    ) -> None:
        super().__init__()
        self._replacing = mission.id if mission and not copy else ""
        self._heading = (
            Joined([say("copy_of" if copy else "edit"), mission_title(mission)], ": ")
            if mission
            else say("new")
        )
        self._seats = seats or SAMPLE_SEATS
        self._text_lang = language()
        self._form = MissionForm(
            mission.model_copy(update={"id": ""}) if mission and copy else mission, language()
        )
        self._untouched = self._form.contents()

    @property
    def _rows(self) -> list[FieldRow]:
        return list(self.query(FieldRow))

    def _row_of(self, field: Field) -> FieldRow:
        return next(row for row in self._rows if row.field is field)

    def compose(self) -> ComposeResult:
        yield Static(plain(self._heading), classes="title-bar")
        with Horizontal(id="panes"):
            with VerticalScroll(id="fields", can_focus=False):
                for section, keys in SECTIONS.items():
                    yield Label(plain(records_text(f"section.{section}")), classes="heading")
                    yield from (
                        FieldRow(each, self._text_lang) for each in self._form.fields if each.key in keys
                    )
            with VerticalScroll(id="preview", can_focus=False) as pane:
                pane.border_title = plain(say("preview", n=len(self._seats)))
                pane.border_subtitle = plain(say("read_on"))
                yield Static(id="trouble")
                yield Static(id="layout")
        yield Static(id="hint")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_keys()
        self._preview()

    def on_resize(self) -> None:
        self.query_one(KeyBar).styles.height = 1 if self.size.width >= 80 else 3

    def _show_keys(self) -> None:
        self.query_one(KeyBar).show(
            [
                Key("^s", say("key.save"), self.action_save),
                Key("↑↓", say("key.field"), lambda: self.action_step(1)),
                Key("PgDn", say("key.section"), lambda: self.action_section(1)),
                Key("^t", say(f"key.texts_{self._text_lang}"), self.action_next_language),
                Key("escape", app_text("key.back"), self.action_leave),
            ]
        )

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(row := event.widget.parent, FieldRow):
            self.query_one("#hint", Static).update(plain(row.field.hint))
            # The players' own cards come last in the preview.
            pane = self.query_one("#preview")
            pane.scroll_to(y=pane.max_scroll_y * (row.field.key in _OWN_CARDS), animate=False)

    def action_scroll_preview(self, step: int) -> None:
        self.query_one("#preview").scroll_relative(y=step * _SCROLL_LINES, animate=False)

    def action_read_on(self) -> None:
        """A page down the preview, and from its end back to the top."""
        pane = self.query_one("#preview")
        at_end = pane.scroll_y >= pane.max_scroll_y
        pane.scroll_to(y=0 if at_end else pane.scroll_y + pane.size.height - 2, animate=False)

    def _position(self) -> int:
        return next((index for index, row in enumerate(self._rows) if row.entry is self.focused), 0)

    def action_step(self, step: int) -> None:
        rows = self._rows
        self.set_focus(rows[(self._position() + step) % len(rows)].entry)

    def action_section(self, step: int) -> None:
        sections, key = list(SECTIONS.values()), self._rows[self._position()].field.key
        here = next(index for index, keys in enumerate(sections) if key in keys)
        row = self._row_of(self._form.first(next(iter(sections[(here + step) % len(sections)]))))
        self.set_focus(row.entry, scroll_visible=False)
        fields = self.query_one("#fields")
        fields.scroll_to(y=row.virtual_region.y - 1, animate=False)  # with its heading

    def action_next_language(self) -> None:
        self._text_lang = LANGUAGES[(LANGUAGES.index(self._text_lang) + 1) % len(LANGUAGES)]
        for row in self._rows:
            row.type_in(self._text_lang)
        self._show_keys()

    async def on_input_changed(self, event: Input.Changed) -> None:
        row = cast(FieldRow, event.input.parent)
        row.keep()
        if added := self._form.grow(row.field):
            above = self._form.fields[self._form.fields.index(added) - 1]
            await self.query_one("#fields").mount(FieldRow(added, self._text_lang), after=self._row_of(above))
        self._preview()

    def on_checkbox_changed(self) -> None:
        self._keep_all()
        self._preview()

    def _keep_all(self) -> None:
        for row in self._rows:
            row.keep()

    def _preview(self) -> None:
        """While the form has a fault, the last sound preview stays below it."""
        try:
            layout = preview(self._form.mission(draft=True), self._seats)
        except InputError as error:
            self._show_trouble(error)
        else:
            self._show_trouble(None)
            self.query_one("#layout", Static).update(plain(layout))

    def _show_trouble(self, error: CompanionError | None) -> None:
        trouble = self.query_one("#trouble", Static)
        if error or trouble.display:
            trouble.display = bool(error)
            trouble.update(plain(error.message if error else ""))
            for row in self._rows:
                row.set_class(isinstance(error, FieldError) and row.field is error.field, "wrong")

    def action_save(self) -> None:
        if self.app.screen is not self:
            return
        self._keep_all()
        try:
            mission = self._form.mission()
            save_mission(mission, self._replacing)
        except CompanionError as error:
            self._show_trouble(error)
            field = error.field if isinstance(error, FieldError) else self._form.first("id")
            self.set_focus(self._row_of(field).entry)
        else:
            host_of(self).inform(say("saved", mission=mission_title(mission)))
            self.dismiss(mission)

    def action_leave(self) -> None:
        if self.app.screen is not self:
            return
        self._keep_all()
        if self._form.contents() == self._untouched:
            self.dismiss(None)
            return
        items = [
            MenuItem(say("leave.stay"), lambda: None),
            MenuItem(say("leave.save"), lambda: self.call_later(self.action_save)),
            MenuItem(say("leave.discard"), lambda: self.call_later(self._discard)),
        ]
        pick_action(host_of(self), say("leave.title"), items)

    def _discard(self) -> None:
        self.dismiss(None)
