"""What the records are made of. A fact never changes, so two sets of them are merged by their union."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from companion.core.game import Model
from companion.core.names import fold, printable

Shown = Annotated[str, AfterValidator(printable)]


class Party(Model):
    """Who plays which game, and at which difficulty."""

    game: Shown
    difficulty: Literal["easier", "normal", "harder"] = "normal"
    characters: tuple[Shown, ...] = ()
    names: tuple[Shown, ...] = ()
    """The players' own names, in the order of `characters`; empty where there is none."""

    @property
    def labels(self) -> list[str]:
        return [name or character for character, name in zip(self.characters, self.names, strict=False)]

    @property
    def people(self) -> list[str]:
        """Each once, though one may play several characters."""
        return list({fold(label): label for label in self.labels}.values())

    @property
    def group(self) -> tuple[str, frozenset[str]]:
        """Equal for the same people at the same game, whatever their seats and characters."""
        return self.game, frozenset(map(fold, self.labels))


class GameDetails(Party):
    game_id: Shown
    """The same for every copy of the game."""
    started: AwareDatetime
    updated: AwareDatetime
    entries: int = 0
    outcome: Literal["won", "lost", "unfinished"]
    mission: Shown = ""
    mission_en: Shown = ""
    mission_hu: Shown = ""
    episodes: tuple[Shown, ...] = ()
    players: int
    length: int = 0
    """Rounds played, or events solved; 0 if nobody said."""
    house_rules: int = 0
    casual: bool = False
    campaign: Shown = ""
    """Its `Run`. A group that has none has one campaign, of all its games."""


def new_id() -> str:
    return secrets.token_hex(8)


def this_moment() -> datetime:
    """As finely as a journal times its entries, so that the two can be put in order."""
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


class BaseFact(Model):
    id: Shown
    time: AwareDatetime


class GameFact(BaseFact, GameDetails):
    """A game's start, or one of its endings. The names are as they were at `time`."""

    kind: Literal["played"] = "played"
    result: Shown = ""
    """The same for an ending that is undone and made again."""
    follows: tuple[Shown, ...] = ()
    """The results that were taken back on the way to this one. Their notes pass to it."""


class ReleasedRow(BaseFact, GameDetails):
    """A result of format 1 or 2, as it stood in a file last written at `time`."""

    kind: Literal["row"] = "row"
    result: Shown
    notes: tuple[Shown, ...] = ()
    replaces_earlier: bool = False
    """Its game is gone, and cannot say which earlier endings it took back."""


class Noted(BaseFact):
    kind: Literal["noted"] = "noted"
    result: Shown
    note: Shown
    """The same wherever one note is repeated: after a redo, or for a later ending."""
    text: Shown


class TakenBack(BaseFact):
    kind: Literal["taken-back"] = "taken-back"
    fact: Shown
    """An ending or a note."""


class Removed(BaseFact):
    kind: Literal["removed"] = "removed"
    result: Shown
    """Formats 1 and 2 removed a whole game, by its id."""


class Renamed(BaseFact):
    """In all that was played before."""

    kind: Literal["renamed"] = "renamed"
    games: tuple[Shown, ...]
    """The kinds of game in which players have names."""
    old: Shown
    new: Shown


class Named(BaseFact):
    """In one game."""

    kind: Literal["named"] = "named"
    game_id: Shown
    seq: int
    character: Shown
    name: Shown
    echoes: Shown = ""
    """The fact that it only copied into the game. It counts where that fact is unknown."""


class Chosen(BaseFact, Party):
    """A campaign was started, changed, or picked for its group's next games."""

    kind: Literal["chosen"] = "chosen"
    run: Shown
    title: Shown = ""
    started: AwareDatetime
    chosen: AwareDatetime


class Dropped(BaseFact):
    kind: Literal["dropped"] = "dropped"
    run: Shown


Fact = Annotated[
    GameFact | ReleasedRow | Noted | TakenBack | Removed | Renamed | Named | Chosen | Dropped,
    Field(discriminator="kind"),
]


class SeenFile(Model):
    """What this computer last read in a saved game. It is no fact, and goes into no backup."""

    path: str
    stamp: str
    """Changes whenever the file does."""
    game_id: Shown
    result: Shown = ""
    played: AwareDatetime
