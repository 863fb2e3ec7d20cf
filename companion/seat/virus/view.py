"""The After the Virus table as a seat shows it."""

from dataclasses import dataclass
from typing import Literal

from companion.seat.view import Action

Tone = Literal["plain", "quiet", "good", "warning", "alarm"]
Place = Literal["hand", "deck", "sideways", "prepared", "used", "scouted"]


@dataclass(frozen=True, slots=True)
class Remark:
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
class AttackerView:
    size: int
    killed: int
    discarded: int
    left: int
    action: Action


@dataclass(frozen=True, slots=True)
class PileView:
    label: str
    cards: tuple[int, ...]
    """Zombie cards, top first."""
    action: Action
    note: Remark | None = None
    marked: int = 0
    """How many cards from the top the note speaks of."""
    unknown: str = ""
    """Stands in the place of the cards, where the app could only guess at them."""


@dataclass(frozen=True, slots=True)
class CardView:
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
    warning: Remark | None
    goal: Remark | None
    attack: PileView
    """The row that the attackers lie in. Its note stands there when there are none."""
    attackers: tuple[AttackerView, ...]
    zombie_pile: PileView
    shuffled_in: PileView | None
    area_deck: PileView | None
    draw_pile: PileView
    hand: Remark | None
    """The heading of the cards in hand, once they are entered."""
    cards: tuple[CardView, ...]
    all_cards: Action
    danger: Remark | None
    chances: tuple[Chance, ...]


@dataclass(frozen=True, slots=True)
class VirusTableView:
    round: str
    mission: str
    mission_short: str
    goal: str
    banner: str
    """How the game ended."""
    players: tuple[PlayerBoard, ...]
