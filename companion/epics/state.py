"""The books of one game."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Self

from pydantic import Field

from companion.core.game import GameState, Model
from companion.epics.dice import FACES, Dice
from companion.epics.events import Event
from companion.epics.heroes import Ability, Face, HeroCard, hero_cards
from companion.epics.notation import parse_event

OPENING_ROLL = "epics.opening-roll"


class Episode(Model):
    name: str
    events: list[str]
    """In the rulebook's notation."""

    def parsed(self) -> list[Event]:
        return [parse_event(event) for event in self.events]


class Hero(Model):
    name: str
    life: int = Field(ge=0)
    full_life: int
    resting: bool = False
    owner: int | None = None
    """The player who was said to own this hero, counted from 1."""

    @property
    def alive(self) -> bool:
        return self.life > 0

    @property
    def standing(self) -> bool:
        return self.life > 0 and not self.resting

    @property
    def wounded(self) -> bool:
        return 0 < self.life < self.full_life

    @property
    def card(self) -> HeroCard:
        return hero_cards()[self.name]

    @property
    def ability(self) -> Ability:
        return self.card.ability


class State(GameState):
    heroes: list[Hero]
    episodes: list[Episode]
    """A copy of those dealt, so that a later change to an episode file cannot break this game."""
    players: int = 1
    reward: bool = True
    episode_heal: bool = False

    solved: list[str] = Field(default_factory=list)
    episode: str | None = None
    event_index: int = 0
    player: int = 1
    hero: str | None = None
    """Whose turn it is. A hero who paid with the last life stays here until the act's dice have fallen."""
    may_open: bool = False
    """Nothing has been done yet in this turn."""

    dice: list[Face] = Field(default_factory=list)
    """Those that lie still."""
    thrown: list[Face] = Field(default_factory=list)
    """Those just thrown, of which some are yet to be set aside."""
    to_throw: int = 0
    throw_rule: str = OPENING_ROLL
    rethrows: bool = True
    """Whether dice of the throw under way may be thrown again."""
    final_throw: list[Face] = Field(default_factory=list)
    """The faces just thrown, if they left no choice. Keeping them is needless, but no fault."""

    def draft(self) -> Self:
        """A copy for the referee to write on. It never changes a list in place, so they are shared."""
        return self.model_copy(update={"heroes": [hero.model_copy() for hero in self.heroes]})

    def named(self, name: str) -> Hero:
        return next(hero for hero in self.heroes if hero.name == name)

    @property
    def active(self) -> Hero | None:
        return self.named(self.hero) if self.hero else None

    @property
    def unsolved(self) -> list[Episode]:
        return [episode for episode in self.episodes if episode.name not in self.solved]

    @property
    def current(self) -> Episode | None:
        return next((episode for episode in self.episodes if episode.name == self.episode), None)

    @property
    def event(self) -> Event | None:
        episode = self.current
        return parse_event(episode.events[self.event_index]) if episode else None

    @property
    def lying(self) -> Dice:
        """Every die that shows a face."""
        return (*self.dice, *self.thrown)

    @property
    def dice_count(self) -> int:
        return len(self.dice) + len(self.thrown) + self.to_throw

    @property
    def met(self) -> bool:
        event = self.event
        return event is not None and not self.to_throw and event.met_by(self.lying)

    @property
    def within_reach(self) -> bool:
        """Whether the dice in hand can fall so that the event is met."""
        event = self.event
        return event is not None and _can_meet(event, self.lying, self.to_throw)

    @property
    def can_open(self) -> bool:
        """Whether the dice that lie on the table may be picked up for an opening roll."""
        event = self.event
        return self.may_open and not self.to_throw and event is not None and not event.preset

    def available(self) -> list[Hero]:
        """The heroes that the active player may take, as far as the app was told."""
        return [hero for hero in self.heroes if hero.standing and hero.owner in (None, self.player)]

    def lenders(self, user: Hero) -> list[Hero]:
        """The heroes whose abilities the user can use: themselves, or for River all others alive."""
        if user.ability.kind != "borrow":
            return [user]
        return [hero for hero in self.heroes if hero.alive and hero is not user]

    def in_need(self, ability: Ability, user: Hero) -> list[Hero]:
        """The heroes whom the ability can stand up or heal."""
        others = [hero for hero in self.heroes if hero.alive and hero is not user]
        return [hero for hero in others if (hero.resting if ability.kind == "stand" else hero.wounded)]


@lru_cache(maxsize=64)
def _can_meet(event: Event, lying: Dice, in_hand: int) -> bool:
    if not lying:
        return event.dice_to_add(in_hand) == 0
    return any(event.met_by((*lying, *faces)) for faces in combinations_with_replacement(FACES, in_hand))
