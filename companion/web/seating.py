"""The seats that one phone holds in one game: its holder's own, or every player's on a tablet."""

from companion.core.errors import StoreError
from companion.core.text import Text
from companion.seat.seat import Seat
from companion.table import Table
from companion.web.holder import Holder
from companion.web.painting import has_template
from companion.web.room import Room
from companion.web.seats import WHOLE_TABLE, SeatChoice, line_up


class Seating:
    def __init__(self, room: Room, shared: Table) -> None:
        self.shared = shared
        """The room's table, for telling whether the room is still at this game."""
        self.table = room.copy_of(shared)
        self.line_up = line_up(self.table)
        self.held: tuple[str, ...] = ()
        self.seats: dict[str, Seat] = {}
        self.active = ""
        """The seat that sheets and typed lines are for."""
        self.side_by_side = False
        self.first_views: dict[str, tuple[int, int]] = {}
        """For each seat, the number of its first view and the journal's length then."""
        self.trouble: Text | None = None
        """Why the holder could not be seated."""
        self._room = room

    @property
    def seat(self) -> Seat | None:
        return self.seats.get(self.active)

    def choice(self, seat_id: str) -> SeatChoice:
        return next(each for each in self.line_up.seats if each.id == seat_id)

    def catch_up(self, holder: Holder, lang: str, columns: int) -> Holder:
        """Seats the holder where they belong, and takes in the others' moves. Gives the holder as seated."""
        for seat in self.seats.values():
            seat.refresh()
        self.table = self.seat.table if self.seat else self._room.copy_of(self.shared)
        before, self.line_up = self.line_up, line_up(self.table)
        if before.key != self.line_up.key and len(self.held) == 1 < len(before.seats):  # a new name
            holder = holder.known_as(self.choice(self.held[0]).person, before)
        self.held = holder.seats_in(self.line_up)
        if self._room.alone and not self.held:  # the whole table's seat, or the only one
            self.held = (self.line_up.seats[-1].id,)
        try:
            self._fill(holder, lang, columns)
            self.trouble = None
        except StoreError as error:  # tried again at the page's next ping
            self.seats, self.active, self.side_by_side, self.trouble = {}, "", False, error.message
        for seat in self.seats.values():
            if seat.lang != lang:
                seat.lang = lang
        # To sit at the only seat of a game says nothing about who one is.
        return holder.seated(self.line_up, self.held) if self.held and self.line_up.seats[1:] else holder

    def _fill(self, holder: Holder, lang: str, columns: int) -> None:
        everyone = tuple(seat.id for seat in self.line_up.seats if seat.name)
        boards = everyone if self.held == (WHOLE_TABLE.id,) else self.held
        board_each = has_template(f"{self.table.game.id}/neighbour.html")
        self.side_by_side = board_each and 1 < len(boards) <= columns
        wanted = boards if self.side_by_side else self.held
        self.seats = {each: self.seats.get(each) or self._sit(each, holder, lang) for each in wanted}
        self.active = holder.selected if holder.selected in self.seats else next(iter(self.seats), "")
        if self.side_by_side:  # a list that one player has opened covers the others' boards too
            covering = [each for each, seat in self.seats.items() if has_sheet(seat)]
            self.active = covering[0] if covering and self.active not in covering else self.active

    def _sit(self, seat_id: str, holder: Holder, lang: str) -> Seat:
        seat = Seat(self._room.copy_of(self.shared), self.choice(seat_id).name, lang)
        seat.controls.tips = holder.tips
        if seat_id == WHOLE_TABLE.id:
            selecting = (action for action in seat.view().actions if action.group == "select")
            for action, choice in zip(selecting, self.line_up.seats, strict=False):
                if choice.id == holder.selected:
                    seat.act(action.id, seat.view().seq)
        self.first_views[seat_id] = seat.view().seq, seat.table.seq
        return seat

    @property
    def acting(self) -> SeatChoice | None:
        """The player whom the buttons act for."""
        speaker = self.seat and self.seat.controls.speaker
        return next((each for each in self.line_up.seats if speaker and each.name == speaker), None)


def has_sheet(seat: Seat) -> bool:
    prompt = seat.view().prompt
    return prompt is not None and prompt.kind != "keys"
