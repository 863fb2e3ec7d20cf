"""What a mission can say. A game keeps its own copy, so editing a mission never changes one under way."""

from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from companion.core.game import Model, Wording
from companion.core.text import Text
from companion.core.typed_files import read_model
from companion.virus.cards import OwnCard

MISSION_FORMAT = 1
FREE_PLAY = "free"

Count = Annotated[int, Field(ge=1, le=999)]
ZombieCount = Annotated[int, Field(ge=0, le=14)]
LARGEST_ZOMBIE_CARD = 9
ZombieCard = Annotated[int, Field(ge=1, le=LARGEST_ZOMBIE_CARD)]
Moment = Literal["always", "setup", "round", "reshuffle", "save", "scout", "prepare", "kill", "wound"]

CardGroup = Literal[
    "weapon", "person", "animal", "shooting", "melee", "throwing", "trap", "vehicle",
    "facility", "training", "equipment", "armor", "medical",
]  # fmt: skip


class Goal(Model):
    """One part of each player's goal. All parts must hold at the end of one round."""

    kind: Literal["saved", "prepared", "kills", "wave", "rounds", "text"]
    count: Count = 1
    types: tuple[CardGroup, ...] = ()
    cards: tuple[str, ...] = ()
    """With `types`, the cards that count, as prepared or as saved; any if both are empty."""
    text: Wording = Field(default_factory=Wording)
    unconfirmed: bool = False


class Failure(Model):
    """All lose when round `count` ends unwon, or one player reaches `count` waves or wounds, or
    destroys one of `cards`. To save a card is not to lose it."""

    kind: Literal["rounds", "wave", "wounds", "lost", "text"]
    count: Count = 1
    cards: tuple[str, ...] = ()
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
    add_to_area: tuple[str, ...] = ()
    """Own cards that the mission brings."""
    zombies_in_area: tuple[ZombieCard, ...] = ()
    extra_zombies: tuple[ZombieCard, ...] = Field(default=(), max_length=10)
    """More cards in each zombie pile."""
    wounds: tuple[Literal["leg", "arm"], ...] = ()


CARD_LISTS = tuple(
    key for key, field in MissionSetup.model_fields.items() if field.annotation == tuple[str, ...]
)


class Saving(Model):
    most_per_safe_house: Count | None = None
    destroys_weapon: bool = False
    free_card: bool = True


class Reminder(Model):
    when: Moment = "always"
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
    own_cards: tuple[OwnCard, ...] = ()
    """Those that its own file describes."""

    @property
    def named_cards(self) -> list[str]:
        lists = [getattr(self.setup, key) for key in CARD_LISTS] + [goal.cards for goal in self.goals]
        return [
            *chain(*lists),
            *self.banned_cards,
            *sorted(self.vital),
            *(card.name for card in self.own_cards),
        ]

    @property
    def vital(self) -> set[str]:
        """The cards that must not be destroyed."""
        return {name for failure in self.failures for name in failure.cards}

    @property
    def rules_in_words(self) -> list[Text]:
        """What may bear on play, and is only text. A note beside a doubt is about that doubt."""
        texts = [each.text for each in self.reminders if each.when != "setup"]
        texts += [each.text for each in self.failures]
        doubted = self.unconfirmed or any(goal.unconfirmed for goal in self.goals)
        return [each.text for each in (*texts, *[self.note] * (not doubted)) if each]

    def zombies_for(self, players: int) -> int:
        if isinstance(self.starting_zombies, tuple):
            return self.starting_zombies[players - 1]
        return players if self.starting_zombies is None else self.starting_zombies

    def reminders_at(self, *moments: Moment) -> list[Text]:
        return [reminder.text.text for reminder in self.reminders if reminder.when in moments]


def shipped_folder() -> Path:
    """Inside the package when installed from a wheel; at the top of a checkout."""
    packaged = Path(__file__).parent / "shipped_missions"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "missions"


def shipped_missions() -> list[Mission]:
    return [read_model(path, Mission) for path in sorted(shipped_folder().glob("*.toml"))]
