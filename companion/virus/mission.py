"""What a mission can say. A game keeps its own copy, so editing a mission never changes one under way."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from companion.core.game import Model
from companion.core.text import Localized, Text
from companion.core.typed_files import read_model

MISSION_FORMAT = 1
FREE_PLAY = "free"

Count = Annotated[int, Field(ge=1, le=999)]
ZombieCount = Annotated[int, Field(ge=0, le=14)]

CardGroup = Literal[
    "weapon", "person", "animal", "shooting", "melee", "throwing", "trap", "vehicle",
    "facility", "training", "equipment", "armor", "medical",
]  # fmt: skip


class Wording(Model):
    """A text in either language, or both."""

    en: str = ""
    hu: str = ""

    @property
    def text(self) -> Text:
        return Localized({"en": self.en or self.hu, "hu": self.hu})

    def __bool__(self) -> bool:
        return bool(self.en or self.hu)


class Goal(Model):
    """One part of each player's goal. All parts must hold at the end of one round."""

    kind: Literal["saved", "prepared", "kills", "wave", "rounds", "text"]
    count: Count = 1
    types: tuple[CardGroup, ...] = ()
    cards: tuple[str, ...] = ()
    """With `types`, the prepared cards that count; any card if both are empty."""
    text: Wording = Field(default_factory=Wording)
    unconfirmed: bool = False


class Failure(Model):
    """All lose when round `count` ends unwon, or one player reaches `count` waves or wounds."""

    kind: Literal["rounds", "wave", "wounds", "text"]
    count: Count = 1
    text: Wording = Field(default_factory=Wording)


class MissionSetup(Model):
    """Changes to each player's set-up."""

    add_to_deck: tuple[str, ...] = ()
    remove_from_deck: tuple[str, ...] = ()
    in_play: tuple[str, ...] = ()
    prepared: tuple[str, ...] = ()
    no_starting_card: bool = False
    scouted: tuple[str, ...] = ()
    may_be_scouted: tuple[str, ...] = ()
    """Each player chooses which of these start scouted."""
    remove_from_area: tuple[str, ...] = ()
    zombies_in_area: tuple[Annotated[int, Field(ge=1, le=4)], ...] = ()


class Saving(Model):
    most_per_safe_house: Count | None = None
    destroys_weapon: bool = False
    free_card: bool = True


class Reminder(Model):
    when: Literal["setup", "round", "reshuffle", "save"]
    text: Wording


class Mission(Model):
    format: int = MISSION_FORMAT
    id: str
    name: Wording
    unofficial: bool = False
    wave: int = Field(default=1, ge=0, le=99)
    starting_zombies: ZombieCount | tuple[ZombieCount, ZombieCount, ZombieCount] | None = None
    """Zombie cards in each deck: fixed, or for one, two and three players. By default one per player."""
    banned_cards: tuple[str, ...] = ()
    unconfirmed: tuple[Literal["wave", "starting_zombies", "rules"], ...] = ()
    note: Wording = Field(default_factory=Wording)
    setup: MissionSetup = Field(default_factory=MissionSetup)
    saving: Saving = Field(default_factory=Saving)
    goals: tuple[Goal, ...] = Field(min_length=1)
    failures: tuple[Failure, ...] = ()
    reminders: tuple[Reminder, ...] = ()

    def zombies_for(self, players: int) -> int:
        if isinstance(self.starting_zombies, tuple):
            return self.starting_zombies[players - 1]
        return players if self.starting_zombies is None else self.starting_zombies

    def reminders_at(self, when: str) -> list[Text]:
        return [reminder.text.text for reminder in self.reminders if reminder.when == when]


def shipped_folder() -> Path:
    """Inside the package when installed from a wheel; at the top of a checkout."""
    packaged = Path(__file__).parent / "shipped_missions"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "missions"


def shipped_missions() -> list[Mission]:
    return [read_model(path, Mission) for path in sorted(shipped_folder().glob("*.toml"))]
