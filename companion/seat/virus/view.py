"""The After the Virus table as a seat shows it."""

from dataclasses import dataclass
from typing import Literal

from companion.seat.view import Action

Tone = Literal["plain", "quiet", "good", "warning", "alarm"]
Place = Literal["hand", "sideways", "prepared", "used", "scouted"]


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    tone: Tone = "plain"
    action: Action | None = None


@dataclass(frozen=True, slots=True)
class Marker:
    label: str
    value: int
    target: int | None
    action: Action


@dataclass(frozen=True, slots=True)
class Wound:
    slot: str
    label: str
    taken: bool
    action: Action


@dataclass(frozen=True, slots=True)
class Attacker:
    size: int
    killed: int
    discarded: int
    left: int
    action: Action


@dataclass(frozen=True, slots=True)
class Pile:
    label: str
    cards: tuple[int, ...]
    """Zombie cards, top first."""
    action: Action
    note: Note | None = None
    marked: int = 0
    """How many cards from the top the note speaks of."""


@dataclass(frozen=True, slots=True)
class Card:
    label: str
    place: Place
    ammo: str
    action: Action
    """Its likely move. With a key, if this is the card that the key acts on."""


@dataclass(frozen=True, slots=True)
class Chance:
    zombies: str
    percent: str
    share: float


@dataclass(frozen=True, slots=True)
class PlayerBoard:
    name: str
    label: str
    heading: str
    selected: bool
    select: Action
    wave: Marker
    saved: Marker
    wounds: tuple[Wound, ...]
    warning: Note | None
    goal: Note | None
    attack: Pile
    """The row that the attackers lie in. Its note stands there when there are none."""
    attackers: tuple[Attacker, ...]
    zombie_pile: Pile
    shuffled_in: Pile
    area_deck: Pile | None
    draw_pile: Pile
    hand: Note | None
    """The heading of the cards in hand, once they are entered."""
    cards: tuple[Card, ...]
    all_cards: Action
    danger: Note | None
    chances: tuple[Chance, ...]


@dataclass(frozen=True, slots=True)
class Boards:
    round: str
    mission: str
    mission_short: str
    goal: str
    banner: str
    """How the game ended."""
    players: tuple[PlayerBoard, ...]
