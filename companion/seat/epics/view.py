"""The Firefly Epics table as a seat shows it."""

from dataclasses import dataclass
from typing import Literal

from companion.seat.view import Action

HeroStatus = Literal["active", "ready", "resting", "dead"]

DieStatus = Literal["lying", "marked", "kept", "typed", "to_throw"]
"""`kept`: set aside while others are thrown. `typed`: entered, in a throw that is not complete."""


@dataclass(frozen=True, slots=True)
class HeroView:
    name: str
    life: int
    full_life: int
    status: HeroStatus
    note: str
    """The status in words; empty for `ready`."""
    ability: str
    ability_short: str
    cost: str
    """Of one use of the ability."""
    owner: str
    """Empty for a shared hero."""
    owner_short: str
    mine: bool
    """This seat's own hero."""
    action: Action
    """Answers the open question, if that is about heroes; else takes the hero's turn."""


@dataclass(frozen=True, slots=True)
class GoalTiles:
    tiles: tuple[str, ...]
    """What each die must show: a face, faces as "1|3", "=" for alike, "?" for any; "" if `total` says."""
    total: str
    """What holds for all the dice together, such as "≥ 32"."""


@dataclass(frozen=True, slots=True)
class EventLine:
    status: Literal["solved", "current", "later"]
    preset: tuple[int, ...]
    """The faces that the dice are placed on; empty if they are thrown."""
    goals: tuple[GoalTiles, ...]
    """Any one of them will do."""
    words: str
    goal_words: str
    """Without the dice that it starts with."""


@dataclass(frozen=True, slots=True)
class EpisodeView:
    name: str
    status: Literal["solved", "current", "waiting"]
    events: tuple[EventLine, ...]
    summary: str
    """All its events in one short line of words."""
    action: Action
    """Picks it."""


@dataclass(frozen=True, slots=True)
class Die:
    face: int | None
    """None while it is still to be thrown."""
    status: DieStatus
    label: str
    """Its face and status in words."""
    action: Action | None
    """A tap: marks it where there is a choice to make, and otherwise asks for its face."""
    change: Action | None
    """Asks what it really shows, if it was entered wrongly."""


@dataclass(frozen=True, slots=True)
class EpicsBoard:
    turn: str
    """The active player and hero."""
    my_turn: bool
    """Always so for the whole table's seat."""
    place: str
    """The episode and the number of its event."""
    progress: str
    banner: str
    """How the game ended."""
    heroes: tuple[HeroView, ...]
    episode: EpisodeView | None
    """The one under way. With none, one of `episodes` is to be picked."""
    episodes: tuple[EpisodeView, ...]
    dice: tuple[Die, ...]
    faces: tuple[Action, ...]
    """The six faces while this seat has a throw to enter; else empty."""
    prompt: str
    """How the dice stand. What to do with them is the view's `todo`."""
    met: bool
    picking_hero: bool
    """This seat is to pick a hero now."""
    odds: tuple[str, ...]
    """Empty, never stale, while new ones are worked out. So is `sure`."""
    sure: str
    """The cheapest way to meet the event that needs no luck."""
