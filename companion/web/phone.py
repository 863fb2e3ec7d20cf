"""One phone: its holder, the sheets that it has open, and what each of its messages does.

It outlasts its connection, so that a reload or a sleep loses neither an instruction nor half a throw.
It knows neither the network nor threads: slow work goes to a `Runner`.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from companion.core.errors import CompanionError
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, render, verbatim
from companion.seat.enquiry import Enquiry, cited, pose
from companion.seat.pages.layout import GUEST, OWNER
from companion.seat.pages.lobby import Lobby
from companion.seat.seat import Seat
from companion.table import OUTDATED
from companion.web import say
from companion.web.holder import THEMES, Holder
from companion.web.messages import Hello, Reply, Tap, first_language
from companion.web.room import Room
from companion.web.seating import Seating
from companion.web.seats import WHOLE_TABLE

Runner = Callable[[Callable[[], Any]], Future[Any]]
"""Has slow work done where no tap waits for it, as an executor's `submit` does."""

_MOST_SHEETS = 8
_REPLIES_KEPT = 32


class OpenSheet(NamedTuple):
    kind: str
    about: str = ""
    content: object = None
    """What is too dear to be worked out again after every move."""


class DroppedError(CompanionError):
    """The tap no longer means what it meant when it was made."""


class Phone:
    """`changed` is called, from any thread, when slow work is done and the phone should catch up."""

    def __init__(self, room: Room, hello: Hello, run: Runner, changed: Callable[[], object]) -> None:
        self.room = room
        self.holder = Holder.stored_as(hello.holder)
        self.seating: Seating | None = None
        self.sheets: list[OpenSheet] = []
        self.question = ""
        self.refused_line = ""
        self.enquiry = Enquiry()
        self.lobby = Lobby(OWNER if room.alone else GUEST, DEFAULT_LANGUAGE)
        self._run = run
        self._changed = changed
        self._seat_asked_for = ""
        self._caught_up = False
        self._made = 0
        self._replies: dict[str, Reply] = {}
        self._posed: object = None
        self._jobs: dict[Seat | Lobby | None, tuple[Future[Any], Callable[[Any], object]]] = {}
        """At most one for each seat, the page and the question, with what takes its result."""
        self.greet(hello)

    @property
    def seat(self) -> Seat | None:
        return self.seating.seat if self.seating else None

    @property
    def lang(self) -> str:
        return self.holder.lang if self.holder.lang in LANGUAGES else self._first_language

    @property
    def game(self) -> str:
        return self.seating.line_up.game if self.seating else ""

    def greet(self, hello: Hello) -> None:
        self._first_language = first_language(hello.languages)
        self._columns = hello.columns
        self._seat_asked_for = hello.seat or self._seat_asked_for
        if hello.lang in LANGUAGES:
            self.holder = self.holder.but(lang=hello.lang)
        if hello.theme in THEMES[1:]:
            self.holder = self.holder.but(theme=hello.theme)

    # Keeping up

    def catch_up(self) -> None:
        """Follows the room to its game, takes in the others' moves, and starts what slow work there is."""
        self._follow_room()
        if seating := self.seating:
            if self._seat_asked_for:
                self._sit(seating, self._seat_asked_for)
            self._seat_asked_for = ""
            self.holder = seating.catch_up(self.holder, self.lang, self._columns)
        elif not self.lobby.view:
            self.lobby.refresh()
        self.room.meet(self.holder)
        self._caught_up = True
        self._work()

    def _follow_room(self) -> None:
        table, self.lobby.desk.lang = self.room.table, self.lang
        if table is (self.seating.shared if self.seating else None):
            return
        self.seating, self.sheets = Seating(self.room, table) if table else None, []
        self.question, self.refused_line, self.enquiry, self._posed = "", "", Enquiry(), None
        self.lobby.arrive(
            self.room.arrival_at(table), briefing=bool(table and not table.seq and self._caught_up)
        )

    def _work(self) -> None:
        for owner, (job, then) in list(self._jobs.items()):
            if job.done():
                del self._jobs[owner]
                then(job.result())
        for seat in self.seating.seats.values() if self.seating else ():
            if seat not in self._jobs and (next_job := seat.next_job()):
                self._start(seat, next_job.think.work, partial(seat.finish, next_job))
        if self.lobby not in self._jobs and (step := self.lobby.next_job()):
            self._start(self.lobby, step, lambda _: self.lobby.refresh())
        posed = self.question, self.lang, self.seat, self.seat and self.seat.table.seq
        if OpenSheet("ask") in self.sheets[-1:] and posed != self._posed and None not in self._jobs:
            self._posed = posed
            if self.question.strip():
                work, shown = pose(self.question, self.seat, self.lang, typing=True)
                self._start(None, work, partial(self._show_answer, shown))
            else:
                self.enquiry = Enquiry()

    def _start(
        self, owner: Seat | Lobby | None, work: Callable[[], Any], then: Callable[[Any], object]
    ) -> None:
        self._jobs[owner] = (job := self._run(work)), then
        job.add_done_callback(lambda _: self._changed())

    def _show_answer(self, shown: Callable[[Any], Enquiry], answer: object) -> None:
        if self._posed:  # else the sheet was opened anew meanwhile
            self.enquiry = shown(answer)

    # Messages

    def obey(self, tap: Tap) -> Reply:
        """A tap that is sent again gets the same reply, and does nothing."""
        if tap.once in self._replies:
            return self._replies[tap.once]
        self._made = 0
        # Should a fault cut the tap short, the page sends it again, and must not meet it for ever.
        self._keep(
            tap, Reply(once=tap.once, made=0, dropped=False, remark=say("page.failed").render(self.lang))
        )
        try:
            remark, dropped = self._obey(tap), False
        except CompanionError as error:
            remark, dropped = error.message, isinstance(error, DroppedError)
        reply = Reply(once=tap.once, made=self._made, dropped=dropped, remark=render(remark or "", self.lang))
        self._keep(tap, reply)
        return reply

    def _keep(self, tap: Tap, reply: Reply) -> None:
        if tap.once and tap.do != "ping":
            self._replies = dict([*self._replies.items(), (tap.once, reply)][-_REPLIES_KEPT:])

    def _obey(self, tap: Tap) -> object:
        """Gives a remark, if there is one to make."""
        self._follow_room()
        seating = self.seating
        match tap.do:
            case "ping":  # the page will send nothing more from views before this one
                for seat in seating.seats.values() if seating else ():
                    seat.forget(tap.seen, but=self.enquiry.seq)
            case "lang" if tap.id in LANGUAGES:
                self.holder = self.holder.but(lang=tap.id)
            case "theme" if tap.id in THEMES:
                self.holder = self.holder.but(theme=tap.id)
            case "columns" if tap.id.isdecimal():
                self._columns = int(tap.id[:2])
            case _ if tap.game != self.game:
                raise DroppedError(say("dropped.other_game"))
            case "act" | "enter" if seating:
                return self._play(seating, tap)
            case "page" | "fill" | "press" | "sequel" | "take-back":
                return self._use_page(tap)
            case _:
                if seating and seating.side_by_side and tap.seat in seating.seats:
                    self._select(seating, tap.seat)
                self._browse(tap)
        return None

    def _select(self, seating: Seating, seat_id: str) -> None:
        self.holder, seating.active = self.holder.but(selected=seat_id), seat_id

    def _play(self, seating: Seating, tap: Tap) -> object:
        if tap.once and seating.table.journal.received(
            tap.once, tap.entries
        ):  # its reply was lost with the server
            self._made = 1
            return None
        if (seat := seating.seats.get(tap.seat)) is None:
            raise DroppedError(say("dropped.other_seat"))
        self._select(seating, tap.seat)
        made_before = seat.moves_made
        with seat.table.receipt(tap.once, after=tap.entries):
            if tap.do == "enter":
                self._enter(seat, tap.text)
            elif seat.act(tap.id, self._view_meant(seating, seat, tap), tap.text):
                self.sheets = []
            elif alert := seat.view().alert:
                raise DroppedError(verbatim(alert))
            else:
                return say("page.once")
        self._made = seat.moves_made - made_before
        self.holder = self.holder.but(tips=seat.controls.tips)
        if seating.acting:
            self.holder = self.holder.but(selected=seating.acting.id)
        return None

    def _view_meant(self, seating: Seating, seat: Seat, tap: Tap) -> int:
        """A common move that waited through a restart still holds, if nothing has happened since."""
        first, entries = seating.first_views[tap.seat]
        common = any(each.id == tap.id and each.group == "main" for each in seat.view().actions)
        return first if tap.seen < first and tap.entries == entries and common else tap.seen

    def _enter(self, seat: Seat, line: str) -> None:
        self.sheets, self.refused_line = [], ""
        if question := seat.question_in(line):
            self._open("ask")
            self.question = question
        elif not seat.enter(line).kind.allowed:
            self.refused_line = line

    def _browse(self, tap: Tap) -> None:
        seating, seat = self.seating, self.seat
        match tap.do:
            case "question":
                self.question = tap.text
            case "back":
                self._back()
            case "sit" if seating:
                self._sit(seating, tap.id)
                self.sheets = []
            case "also" if seating:
                self._hold_too(seating, tap.id)
            case "select" if seating and tap.id in seating.seats:
                self._select(seating, tap.id)
            case "why" if seat:
                self._open_rules([rule.id for rule in seat.view().notice.rules])
            case "rule":
                self._open_rules(tap.id.split())
            case "menu" | "ask":
                self._open(tap.do)
            case "seats" if seating:
                self._open(tap.do)
            case "more" | "board" | "line" if seat:
                self._open(tap.do, tap.id)
            case _:
                raise DroppedError(OUTDATED.message)

    def _use_page(self, tap: Tap) -> object:
        lobby, leaving = self.lobby, self.seating.shared if self.seating else None
        serial, _, control = tap.id.partition(":")
        if tap.do == "page":
            self.sheets = []
            lobby.show(tap.id)
        elif tap.do == "sequel":
            self.room.move_on(leaving, partial(lobby.play_on, tap.id))
        elif tap.do == "take-back":
            self.room.move_on(leaving, lobby.take_back)
        elif not (lobby.view and serial == str(lobby.view.serial)):
            raise DroppedError(OUTDATED.message)
        elif tap.do == "fill":
            lobby.fill(control, tap.text, lobby.view.serial)
        else:
            self.room.move_on(leaving, partial(lobby.press, control, lobby.view.serial))
        return lobby.desk.reply.text if lobby.desk.reply and not lobby.view else None

    def _sit(self, seating: Seating, wanted: str) -> None:
        """A person who plays two characters gets both."""
        line_up = seating.line_up
        if choice := line_up.named(wanted):
            holder = self.holder.seated(line_up, line_up.of_person(choice.person) or (choice.id,))
            selected = holder.selected if choice == WHOLE_TABLE else choice.id
            self.holder = holder.known_as(choice.person, line_up).but(selected=selected)

    def _hold_too(self, seating: Seating, seat_id: str) -> None:
        """Takes one more seat, or gives it up."""
        wanted = set(seating.held) ^ {seat_id}
        if seats := tuple(each.id for each in seating.line_up.seats if each.name and each.id in wanted):
            self.holder = self.holder.seated(seating.line_up, seats)

    def _open(self, kind: str, about: str = "", content: object = None) -> None:
        if kind == "ask":
            self.question, self.enquiry, self._posed = "", Enquiry(), None
        below = [each for each in self.sheets if each[:2] != (kind, about) and each.kind != "menu"]
        self.sheets = [*below, OpenSheet(kind, about, content)][-_MOST_SHEETS:]

    def _open_rules(self, rules: list[str]) -> None:
        try:
            found = cited(rules, self.seating.table.game if self.seating else None, self.lang)
        except KeyError as error:
            raise DroppedError(OUTDATED.message) from error
        self._open("rule", " ".join(rules), found.rules)

    def _back(self) -> None:
        if self.sheets:
            self.sheets.pop()
        elif self.lobby.view:
            self.lobby.back()
        elif self.seat and (view := self.seat.view()).prompt:
            self.seat.act(view.prompt.cancel.id, view.seq)
