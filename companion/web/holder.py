"""Who holds a phone. The page stores this and hands it back, so it outlasts a tab, a game and the server."""

import secrets
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError

from companion.core.names import fold
from companion.web.seats import WHOLE_TABLE, LineUp

THEMES = ("", "companion-light", "companion-dark")
_GAMES_REMEMBERED = 8
_MOST_NAMES = 8


class SeatsHeld(NamedTuple):
    game: str
    line_up: str
    seats: tuple[str, ...]


class Holder(BaseModel, frozen=True, str_max_length=100):
    format: Literal[1] = 1
    device: str = Field(default_factory=lambda: secrets.token_hex(8))
    lang: str = ""
    """Empty until one is chosen."""
    theme: str = ""
    names: tuple[str, ...] = Field((), max_length=_MOST_NAMES)
    """Their own name. With several, the phone has stood in for others and no longer knows whose it is."""
    games: tuple[SeatsHeld, ...] = Field((), max_length=_GAMES_REMEMBERED)
    """The latest first."""
    selected: str = ""
    """Of several seats, the one that the buttons act for."""
    tips: bool = False

    @classmethod
    def stored_as(cls, text: str) -> Self:
        """A stranger, if the page has stored nothing that can be read."""
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            return cls()

    def but(self, **changed: object) -> Self:
        return self.model_copy(update=changed)

    @property
    def name(self) -> str:
        return self.names[0] if len(self.names) == 1 else ""

    def seats_in(self, line_up: LineUp) -> tuple[str, ...]:
        """Where they sit in a game. None if that is not clear, and they must be asked."""
        ids, latest = [seat.id for seat in line_up.seats], self.games[:1]
        same_game = (held for held in self.games if held.game == line_up.game)
        same_players = (held for held in latest if held.line_up == line_up.key)
        for held in (*same_game, *same_players):
            if held.seats and set(held.seats) <= set(ids):
                return held.seats
        if self.name and (own := line_up.of_person(self.name)):
            return own
        if len(ids) == 1:
            return () if self.names and line_up.seats[0].person else (ids[0],)
        in_the_middle = not self.names and any(held.seats == (WHOLE_TABLE.id,) for held in latest)
        return (WHOLE_TABLE.id,) if in_the_middle else ()

    def seated(self, line_up: LineUp, seats: tuple[str, ...]) -> Self:
        held = SeatsHeld(line_up.game, line_up.key, seats)
        earlier = (each for each in self.games if each.game != line_up.game)
        return self.but(games=(held, *earlier)[:_GAMES_REMEMBERED])

    def known_as(self, person: str, line_up: LineUp) -> Self:
        """After they picked this person's seat."""
        if not person:
            return self
        # Whoever passes over their own seat is somebody else. Whoever has none may only be helping.
        sure = fold(person) in map(fold, self.names) or all(map(line_up.of_person, self.names))
        return self.but(names=(person,) if sure else (*self.names, person)[-_MOST_NAMES:])
