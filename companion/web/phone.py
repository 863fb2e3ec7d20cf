"""One phone: its seat, the sheets that it has open, and what each of its messages does.

It outlasts its connection, so that a reload or a sleep loses neither an instruction nor half a throw.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any, NamedTuple

from pydantic import BaseModel

from companion.core.errors import CompanionError, StoreError
from companion.core.names import fold
from companion.core.text import LANGUAGES, Text
from companion.seat.enquiry import Enquiry, pose
from companion.seat.seat import Seat
from companion.seat.thinking import think
from companion.table import OUTDATED, Table
from companion.web import say
from companion.web.room import MOMENT_SECONDS, Room
from companion.web.seats import THEMES, Place, seats_at
from companion.web.setup import SetupForm, new_form, startable_games

_SHEETS = ("menu", "more", "ask", "rule", "board", "briefing", "summary", "line", "seats")
_MOST_SHEETS = 8


class Tap(BaseModel):
    """All that a page can say. `id` is only ever looked up among what the server offered."""

    do: str
    id: str = ""
    seen: int = 0
    text: str = ""
    fields: dict[str, list[str]] = {}
    once: str = ""
    """Differs from tap to tap, and is the same in one that is sent again."""


class Sheet(NamedTuple):
    kind: str
    about: str = ""


class Phone:
    def __init__(self, room: Room, place: Place) -> None:
        self.room = room
        self.place = place
        self.changed = asyncio.Event()
        self.seat: Seat | None = None
        self.sheets: list[Sheet] = []
        self.question = ""
        self.refused_line = ""
        self.enquiry = Enquiry()
        self.form: SetupForm | None = None
        self.remark: Text | str = ""
        """Why the last tap did nothing."""
        self.trouble: Text | None = None
        """Why it has no seat."""
        self._at = room.table
        self._last_tap = ""
        self._posed: object = None
        self._asking = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self.seat:
            self.seat.table.close()
        self.seat, self.question, self.enquiry, self._posed = None, "", Enquiry(), None

    def go_to(self, place: Place) -> None:
        if place.seat != self.place.seat:
            self.leave()
            self.sheets = []
        self.place = place
        if self.seat:
            self.seat.lang = place.lang

    def catch_up(self) -> None:
        """Follows the room to its game, takes in the others' moves, and starts what slow work there is."""
        table = self.room.table
        if table is not self._at:
            self.leave()
            self._at, self.form = table, None
            self.sheets = [Sheet("briefing")] if table and not table.seq else []
        if table is None:
            self.form = self.form or new_form(next(iter(startable_games())))
        elif self.seat is None:
            self._sit(table)
        if self.seat:
            self.seat.refresh()
            self._spawn(think(self.seat, self.changed.set))
        if Sheet("ask") in self.sheets[-1:] and self._posed != self._to_pose():
            self._posed = self._to_pose()
            self._spawn(self._answer(self._posed))

    def _sit(self, table: Table) -> None:
        self.trouble, seats, wanted = None, seats_at(table), fold(self.place.seat)
        named = [(seat.id, seat) for seat in seats] + [(str(seat.label), seat) for seat in seats]
        chosen = next((seat for name, seat in named if len(seats) == 1 or fold(name) == wanted), None)
        if chosen is None:
            return
        try:
            self.seat = Seat(self.room.another_table(), chosen.name, self.place.lang)
        except StoreError as error:
            self.trouble = error.message  # tried again at the page's next ping
            return
        self.seat.table.journal.patience = MOMENT_SECONDS  # the room does the longer waiting
        self.place = self.place._replace(seat=chosen.id)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _to_pose(self) -> object:
        return self.question, self.place.lang, self.seat and self.seat.table.seq

    async def _answer(self, posed: object) -> None:
        async with self._asking:
            if posed != self._posed:  # more was typed meanwhile
                return
            work, shown = pose(self.question, self.seat, self.place.lang, typing=True)
            self.enquiry = shown(await asyncio.to_thread(work)) if self.question.strip() else Enquiry()
            self.changed.set()

    def saw(self, seen: int) -> None:
        """The page will send nothing more from views before this one."""
        if self.seat:
            self.seat.forget(seen, but=self.enquiry.seq)

    async def obey(self, tap: Tap) -> None:
        if tap.do == "ping" or (tap.once and tap.once == self._last_tap):
            return
        self._last_tap, self.remark = tap.once, ""
        if tap.do in ("act", "enter"):
            await self.room.unlocked()
        if self._at is not self.room.table:  # it was meant for the game before
            self.remark = OUTDATED.message
            return
        try:
            await self._obey(tap)
        except CompanionError as error:
            self.remark = error.message
        self.room.look()

    async def _obey(self, tap: Tap) -> None:
        match tap.do:
            case "act" if self.seat:
                if self.seat.act(tap.id, tap.seen, tap.text):
                    self.sheets = []
                else:
                    self.remark = self.seat.view().alert or say("page.once")
            case "enter" if self.seat:
                self.refused_line = "" if self.seat.enter(tap.text).kind.allowed else tap.text
                self.sheets = []
            case "why" if self.seat:
                self._open(Sheet("rule", " ".join(rule.id for rule in self.seat.view().notice.rules)))
            case "question":
                self.question = tap.text
            case "back":
                self._back()
            case "sit":
                self.go_to(self.place._replace(seat=tap.id[:100]))
                self.sheets = []
            case "lang" if tap.id in LANGUAGES:
                self.go_to(self.place._replace(lang=tap.id))
            case "theme" if tap.id in ("", *THEMES):
                self.go_to(self.place._replace(theme=tap.id))
            case "sequel":
                self._play_on(tap.id)
            case "game" if self.form and tap.id in startable_games():
                self.form = await asyncio.to_thread(new_form, tap.id)  # it reads the records
            case "setup":
                games = list(startable_games())
                game = self._at.game.id if self._at and self._at.game.id in games else games[0]
                self.form = await asyncio.to_thread(new_form, game)
                self._open(Sheet("setup"))
            case "fill" | "start" if self.form and (Sheet("setup") in self.sheets or not self._at):
                self.form.fill(tap.fields, tap.id)
                if tap.do == "start":
                    self.room.start(self.form.game, self.form.starting_state())
            case kind if kind in _SHEETS:
                self._open(Sheet(kind, tap.id))
            case _:
                self.remark = OUTDATED.message

    def _open(self, sheet: Sheet) -> None:
        if sheet.kind == "ask":
            self.question, self.enquiry = "", Enquiry()
        below = [each for each in self.sheets if each != sheet and each.kind != "menu"]
        self.sheets = [*below, sheet][-_MOST_SHEETS:]

    def _back(self) -> None:
        if self.sheets:
            self.sheets.pop()
        elif self.seat and (view := self.seat.view()).prompt:
            self.seat.act(view.prompt.cancel.id, view.seq)

    def _play_on(self, sequel_id: str) -> None:
        table = self.room.table
        sequel = next((each for each in self.room.sequels if each.id == sequel_id), None)
        if table and table.state.outcome and sequel:
            self.room.start(table.game.id, sequel.begin())
        else:
            self.remark = OUTDATED.message
