"""Draws a seat, and sends it the action that is chosen."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from companion.seat.seat import Seat
from companion.seat.thinking import think
from companion.seat.view import Action, Prompt, View
from companion.table import Table
from companion.tui.host import Host, host_of
from companion.tui.keyboard import StrayKeys
from companion.tui.translated import language
from companion.tui.widgets.canvas import Canvas
from companion.tui.widgets.feed import FeedPanel
from companion.tui.widgets.key_bar import Key, KeyBar
from companion.tui.widgets.seat_canvas import SeatCanvas
from companion.tui.widgets.sheet import SheetPanel

POLL_SECONDS = 0.08
_KEY_BAR_ROWS = (2, 5)
_SCROLLING = (("up", -1), ("down", 1), ("pageup", -1), ("pagedown", 1))
_MARKS = {"legal": "✓", "illegal": "✗"}


class SeatScreen(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = "SeatScreen { layers: default sheet; }"

    def __init__(self, table: Table, feed: FeedPanel) -> None:
        super().__init__()
        self.table = table
        self.seat = Seat(table)
        self.feed = feed
        self.key_bar = KeyBar()
        self._sheet = SheetPanel()
        self._canvases: list[Canvas] = []
        self._dialog: tuple[int, Screen[Any]] | None = None
        self._keys: Sequence[Key] = ()
        """The live keys of the view that is on the screen."""
        self._moves_reported = 0
        self._stray_keys: StrayKeys | None = None
        self._shown: View[Any] | None = None

    @property
    def companion(self) -> Host:
        return host_of(self)

    @property
    def view(self) -> View[Any]:
        """As it is on the screen."""
        return self._shown or self.seat.view()

    # Drawing

    def board(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.board()
        yield self.feed
        yield self.key_bar
        yield self._sheet

    def on_mount(self) -> None:
        self.seat.lang = language()
        self.seat.controls.open_page = lambda page: self.companion.follow_lobby(self.companion.lobby.do(page))
        self._canvases = [canvas for canvas in self.query(Canvas) if canvas is not self.key_bar]
        self.set_interval(POLL_SECONDS, self._poll)
        self._update()

    def on_resize(self) -> None:
        self.show_keys()

    def _poll(self) -> None:
        if not self.app.screen.is_mounted:  # a dialog cannot be closed while it is being built
            return
        self.seat.refresh()
        if self.seat.view() is not self._shown:
            self._update()

    def _update(self) -> None:
        self.update_board()
        self.show_keys()
        self._follow_prompt()
        if self.seat.has_work():  # the key's own frame is painted first
            self.call_after_refresh(lambda: self.run_worker(think(self.seat, self._update)))
        if self._moves_reported != self.seat.moves_made:
            self._moves_reported = self.seat.moves_made
            self.companion.moved(self.table)

    def update_board(self) -> None:
        asked = self._shown and self._shown.prompt
        view = self._shown = self.seat.view()
        if asked and view.alert and not view.prompt:
            self._stray_keys = StrayKeys(asked)
        for canvas in self._canvases:
            canvas.show(view) if isinstance(canvas, SeatCanvas) else canvas.redraw()

    def show_keys(self) -> None:
        prompt, (width, height) = self._prompt("keys", "sheet"), self.size
        question = f"{prompt.title} {prompt.note}".strip() if prompt and prompt.kind == "keys" else ""
        self._keys = self.live_keys()
        self.key_bar.show(self._keys, question)
        rows = min(max(self.key_bar.height_for(width or 999), _KEY_BAR_ROWS[0]), _KEY_BAR_ROWS[1])
        self.key_bar.styles.height = rows
        self.share_rows(height - 1 - rows)
        if (sheet := bool(self._prompt("sheet"))) or self._sheet.display:
            self._sheet.display = sheet
            over_boards = height - 1 - rows - self.feed.size.height
            self._sheet.styles.height = min(
                height - 1 - rows, max(over_boards, self._sheet.height_for(width))
            )

    def share_rows(self, rows: int) -> None:
        """Shares out the rows between the title and the keys, where the style sheet does not."""

    def _prompt(self, *kinds: str) -> Prompt | None:
        prompt = self.view.prompt
        return prompt if prompt and prompt.kind in kinds else None

    def _follow_prompt(self) -> None:
        """Opens a dialog for a list or a text, and closes one whose question has lapsed."""
        prompt, seen = self._prompt("list", "text"), self.view.seq
        if self._dialog and not (prompt and prompt.id == self._dialog[0]):
            (_, lapsed), self._dialog = self._dialog, None
            if self.app.screen is lapsed:
                self.app.pop_screen()
        if not prompt or self._dialog:
            return
        from companion.tui.screens.prompts import dialog_for  # not needed for the first frame

        def closed(result: str | None) -> None:
            self._dialog = None
            if result is None:
                self.act(prompt.cancel.id, seen)
            else:
                self.act(prompt.choices[0].id if prompt.kind == "text" else result, seen, result)

        self._dialog = prompt.id, dialog_for(prompt)
        self.app.push_screen(self._dialog[1], closed)

    # Acting

    def all_keys(self) -> list[Key]:
        raise NotImplementedError

    def _key(self, action: Action, *, in_bar: bool | None = None) -> Key:
        listed = action.likely and action.group != "unlisted" if in_bar is None else in_bar
        act = partial(self.act, action.id, self.view.seq)
        return Key(
            action.key, action.label + _MARKS.get(action.mark, ""), act, action.help, listed, action.lit
        )

    def live_keys(self) -> Sequence[Key]:
        prompt = self._prompt("keys", "sheet")
        if prompt is None:
            return self.all_keys()
        on_rows = [self._key(action, in_bar=False) for row in prompt.rows for action in row.actions]
        scrolling = [Key(key, "", partial(self._sheet.turn, step), in_bar=False) for key, step in _SCROLLING]
        return [*on_rows, *scrolling, *map(self._key, prompt.choices), self._key(prompt.cancel)]

    def act(self, action: str, seen: int, text: str = "") -> None:
        self.seat.act(action, seen, text)
        self._update()

    def on_seat_canvas_chosen(self, event: SeatCanvas.Chosen) -> None:
        self.act(event.action, event.seen)

    def on_seat_canvas_briefing_wanted(self) -> None:
        self.companion.show_page("briefing")

    def take_offer(self) -> None:
        self.act("offer", self.view.seq)

    def show_log(self) -> None:
        self.act("log", self.view.seq)
