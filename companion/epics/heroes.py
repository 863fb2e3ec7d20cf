"""The hero cards, and the vocabulary of their abilities."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from companion.core.game import Model
from companion.core.names import Names
from companion.core.text import Text
from companion.core.typed_files import read_model
from companion.epics import say
from companion.epics.dice import FACES, Dice

DATA = Path(__file__).parent / "data"

Face = Annotated[int, Field(ge=1, le=6)]


class Ability(Model):
    """What one life buys.

    turn: one die to the face `to`, or to any face.    shift: all dice of one face up or down by one.
    flip: up to `dice` dice to the opposite face.      resize: add a die or take one away.
    stand, heal: help another hero, and reroll up to `dice` dice.
    borrow: the ability of another living hero.
    """

    model_config = ConfigDict(frozen=True)

    kind: Literal["turn", "shift", "flip", "resize", "stand", "heal", "borrow"]
    to: Face | None = None
    dice: int = Field(default=1, ge=1, le=3)

    @property
    def targets(self) -> Dice:
        """The faces that a die can be turned to."""
        return (self.to,) if self.to else FACES

    @property
    def helps(self) -> bool:
        return self.kind in ("stand", "heal")

    def in_words(self) -> Text:
        face = say(f"deed.to.{self.to}") if self.to else say("ability.any_face")
        return say(f"ability.{self.kind}", dice=self.dice, face=face)


class HeroCard(Model):
    name: str
    life: int = Field(ge=1)
    ability: Ability

    @property
    def rule(self) -> str:
        return f"epics.{self.name.lower()}"


class _HeroFile(Model):
    heroes: list[HeroCard]


@cache
def hero_cards() -> dict[str, HeroCard]:
    return {card.name: card for card in read_model(DATA / "heroes.toml", _HeroFile).heroes}


@cache
def hero_names() -> Names[str]:
    return Names({name: name for name in hero_cards()})
