"""One screen's way through the pages: what it is shown, and what its keys and taps do."""

import contextlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from companion.core.errors import CompanionError, InputError
from companion.core.text import Text
from companion.seat.pages import say
from companion.seat.pages.layout import (
    GUEST,
    Button,
    ButtonRow,
    Control,
    Layout,
    PageRow,
    PageView,
    Permission,
    Selector,
    TextBox,
    Tick,
)
from companion.seat.pages.page import Arrival, Desk, Page, WrongFieldError
from companion.store.saved_games import remember_game

_MOST_PAGES = 12


class MenuEntry(NamedTuple):
    id: str
    group: str
    opener: str
    """A page's class, or a function of the desk. It is imported only when it is chosen."""
    needs: Permission = GUEST

    @property
    def label(self) -> Text:
        return say(f"menu.{self.id}")


_ENTRIES = (
    MenuEntry("setup", "play", "setup:open_setup"),
    MenuEntry("games", "play", "games:SavedGames"),
    MenuEntry("briefing", "game", "games:Briefing"),
    MenuEntry("summary", "game", "summary:SummaryPage"),
    MenuEntry("note", "game", "results:note_this_game"),
    MenuEntry("export", "game", "files:export_this_game", Permission.FILES),
    MenuEntry("campaign", "records", "virus.campaign:CampaignPage"),
    MenuEntry("results", "records", "results:ResultsPage"),
    MenuEntry("statistics", "records", "results:StatisticsPage"),
    MenuEntry("rename", "records", "results:rename_a_player"),
    MenuEntry("missions", "box", "virus.missions:MissionsPage"),
    MenuEntry("own", "box", "virus.own:OwnContentPage", Permission.CORRECT),
    MenuEntry("box", "box", "virus.box_check:BoxCheck", Permission.CORRECT),
    MenuEntry("backup", "files", "files:make_backup", Permission.FILES),
    MenuEntry("restore", "files", "files:restore_backup", Permission.FILES),
    MenuEntry("import", "files", "files:import_a_game", Permission.FILES),
)


def _named(name: str) -> Callable[..., Any]:
    found: Callable[..., Any] = pkgutil.resolve_name(f"{__package__}.{name}")
    return found


class Lobby:
    """Its methods read and write files, and may run on any one thread at a time. `view` costs nothing.

    Where one returns an `Arrival`, the screen moves the table there, and passes it to every lobby's `arrive`.
    """

    def __init__(self, permissions: Permission, lang: str) -> None:
        self.desk = Desk(permissions, lang)
        self.view: PageView | None = None
        """None while no page is open. A reply is then left in `desk.reply`."""
        self._top: Page | None = None
        self._wrong = ""
        self._before: tuple[list[Page], dict[str, Page]] = ([], {})

    def entries(self) -> dict[str, list[MenuEntry]]:
        """What a menu may offer, by group. A group's name is the text `menu_group.<id>`."""
        groups: dict[str, list[MenuEntry]] = {}
        for entry in _ENTRIES:
            if self.desk.may(entry.needs) and (self.desk.here.path or entry.group != "game"):
                groups.setdefault(entry.group, []).append(entry)
        return groups

    def arrive(self, arrival: Arrival, *, briefing: bool) -> None:
        """The table has moved. A start that is taken back brings back the pages that led to it."""
        desk = self.desk
        before, self._before = self._before, (desk.pages, desk.forms)
        desk.here, (desk.pages, desk.forms) = arrival, before if arrival.taken_back else ([], {})
        desk.pages = [page for page in desk.pages if not page.holds_work]

        def greet(desk: Desk) -> None:
            if briefing and not arrival.taken_back:
                desk.open(_named("games:Briefing")(desk))
            desk.pages += [page for page in self._before[0] if page.holds_work]

        self.do(greet)

    def show(self, entry_id: str) -> Arrival | None:
        def show(desk: Desk) -> None:
            offered = (each for group in self.entries().values() for each in group if each.id == entry_id)
            if (entry := next(offered, None)) is None:
                raise InputError(say("lapsed"))
            if isinstance(page := _named(entry.opener)(desk), Page):
                desk.open(page)

        return self.do(show)

    def play_on(self, sequel_id: str) -> Arrival | None:
        """Starts one of the games that may follow the one that has ended."""
        return self.do(lambda desk: _named("summary:play_on")(desk, sequel_id))

    def take_back(self) -> Arrival | None:
        """Undoes the game's start. Offer it if `desk.here.started`, until the first entry."""
        return self.do(_named("games:take_back"))

    def press(self, button_id: str, serial: int) -> Arrival | None:
        def press(_: Desk) -> None:
            if not isinstance(button := self._offered(button_id, serial), Button):
                raise InputError(say("lapsed"))
            button.run()

        return self.do(press)

    def fill(self, field_id: str, value: str, serial: int) -> None:
        """Any value but an empty one ticks a tick. What was not offered is passed over."""

        def fill(_: Desk) -> None:
            match self._offered(field_id, serial):
                case TextBox() as box:
                    box.change(value[: box.limit])
                case Tick() as tick if tick.value != bool(value):
                    tick.change(bool(value))
                case Selector() as selector if value in (each.value for each in selector.alternatives):
                    selector.change(value)

        self.do(fill)

    def back(self) -> None:
        if self.view and self.view.can_leave:
            self.do(lambda desk: desk.pages[-1].leave())

    def do(self, deed: Callable[[Desk], object]) -> Arrival | None:
        desk = self.desk
        desk.reply, desk.leaving_for, self._wrong = None, None, ""
        with self._shown_errors():
            deed(desk)
        if desk.leaving_for is None:
            self.refresh()
        elif desk.leaving_for.path:
            remember_game(desk.leaving_for.path, at_table=True)  # so that screens in other processes follow
        return desk.leaving_for

    def next_job(self) -> Callable[[], None] | None:
        """Slow work that the page waits for. Run it on another thread, and then call `refresh`."""
        if job := next((each for each in self.desk.wanted if each.idle), None):
            job.idle = False
            return job.step
        return None

    def refresh(self) -> None:
        """Lays the top page out again. One that cannot be read is closed, with the reason."""
        desk = self.desk
        if not (desk.pages or desk.here.path):
            _named("setup:open_setup")(desk)
        del desk.pages[1:-_MOST_PAGES]
        while desk.pages and (page := desk.pages[-1]) is not self._top:
            self._top = page
            with self._shown_errors(closing=page):
                page.load()
        desk.wanted = []
        if not desk.pages:
            self.view = self._top = None
            return
        layout, can_leave = self._permitted(desk.pages[-1].layout()), bool(desk.here.path or desk.pages[1:])
        remarks = {str(each.text): each for each in (*layout.status, desk.reply) if each}
        self.view = PageView(desk.pages[-1].serial, layout, list(remarks.values()), self._wrong, can_leave)

    @contextlib.contextmanager
    def _shown_errors(self, closing: Page | None = None) -> Iterator[None]:
        try:
            yield
        except CompanionError as error:
            self.desk.tell(error.message, "bad")
            self._wrong = error.field_id if isinstance(error, WrongFieldError) else ""
            if closing:
                self.desk.close(closing)

    def _offered(self, control_id: str, serial: int) -> Control | None:
        controls = self.view.layout.controls() if self.view and self.view.serial == serial else ()
        return next((each for each in controls if each.id == control_id), None)

    def _permitted(self, layout: Layout) -> Layout:
        """What is left out here can be neither seen nor pressed."""

        def only(buttons: Iterable[Button]) -> list[Button]:
            return [replace(each, extras=only(each.extras)) for each in buttons if self.desk.may(each.needs)]

        rows: list[PageRow] = []
        for row in layout.rows:
            if isinstance(row, Button):
                rows += only([row])
            else:
                rows.append(ButtonRow(only(row.buttons)) if isinstance(row, ButtonRow) else row)
        return replace(layout, rows=rows, buttons=only(layout.buttons))
