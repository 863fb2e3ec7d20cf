"""The cards and characters in the box, as data."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal

import tomli
from pydantic import Field

from companion.core.errors import InputError
from companion.core.game import Model, Wording
from companion.core.names import Names, one_of, printable
from companion.core.text import Localized, Text
from companion.virus import say
from companion.virus.effects import EFFECTS, NO_EFFECT, EffectKind, EffectTraits

DATA = Path(__file__).parent / "data"

# The rulebook itself names these two. Any other card is known only by its data.
SURVIVOR = "Survivor"
SAFE_HOUSE = "Safe House"

CardType = Literal[
    "event", "person", "animal", "shooting", "melee", "throwing", "trap", "vehicle",
    "facility", "training", "equipment", "armor", "medical", "unknown",
]  # fmt: skip
WEAPON_TYPES = ("shooting", "melee", "throwing")

Payment = Literal["ammo", "card", "discard", "destroy", "area"]
"""One ammo; any card from the hand; or the card itself, discarded, destroyed or put into the area deck."""

Fact = Literal["type", "retrieve", "prepare", "effect"]


class Effect(Model):
    kind: EffectKind
    amount: int = Field(default=1, ge=1)
    reach: Literal["attacking", "discard", "either"] = "attacking"
    per: CardType | None = None
    """The type of card that the effect counts, or applies to."""


class Card(Model):
    name: str
    hungarian: str
    accusative: str = ""
    """The Hungarian name as the object of a sentence."""
    own_translation: bool = False
    type: CardType
    copies: int = 1
    retrieve: int = Field(ge=0)
    prepare: int = Field(default=0, ge=0)
    prepare_with: str | None = None
    """The named card that pays for preparing it."""
    ammo: int | Literal["any"] = 0
    """Ammo loaded on preparing."""
    reloadable: bool = False
    pay: tuple[Payment, ...] = ()
    """Ways to pay for one use; the first that is possible is the usual one."""
    effect: Effect | None = None
    once_per_round: bool = False
    also_on_preparing: bool = False
    reacts_to: Literal["save", "weapon", "trap"] | None = None
    needs_legs: bool = False
    needs_calm: bool = False
    """Usable only while no zombie attacks its player."""
    saved_as: int = 0
    unconfirmed: tuple[Fact, ...] = ()
    text: Wording = Field(default_factory=Wording)
    """What the other fields cannot say. The players carry it out by hand."""

    @property
    def spellings(self) -> dict[str, str]:
        """Its names, by field."""
        names = {"name": self.name, "hungarian": self.hungarian, "accusative": self.accusative}
        return {field: name for field, name in names.items() if name}

    @property
    def label(self) -> Text:
        return Localized({"en": self.name, "hu": self.hungarian})

    @property
    def as_object(self) -> Text:
        return Localized({"en": self.name, "hu": self.accusative or self.hungarian})

    @property
    def rule(self) -> str:
        return f"virus.card.{self.name.lower().replace(' ', '-')}"

    def is_a(self, group: str) -> bool:
        """A group is a card type, or "weapon"."""
        return self.type == group or (group == "weapon" and self.type in WEAPON_TYPES)

    @property
    def traits(self) -> EffectTraits:
        return EFFECTS[self.effect.kind] if self.effect else NO_EFFECT

    def can_act_on(self, other: "Card") -> bool:
        """For an effect that takes further cards."""
        return not self.traits.groups or any(map(other.is_a, self.traits.groups))

    def does(self, kind: EffectKind) -> bool:
        return self.effect is not None and self.effect.kind == kind

    @property
    def leaves_play(self) -> bool:
        """Whether ordinary use takes it out of the play area."""
        return bool(self.saved_as or self.does("ammo") or {"discard", "destroy", "area"} & set(self.pay))


class Character(Model):
    name: str
    in_play: str
    deck: tuple[str, ...] = Field(min_length=9, max_length=9)
    unconfirmed: tuple[str, ...] = ()
    """Cards whose place or number in the deck is not confirmed."""


_Few = Annotated[int, Field(ge=0, le=9)]


class OwnCard(Card):
    """One that the owner has entered."""

    set: str = ""
    """A ticked set puts its cards into each area deck."""
    copies: int = Field(default=1, ge=1, le=9)
    retrieve: _Few
    prepare: _Few = 0
    ammo: _Few | Literal["any"] = 0
    saved_as: _Few = 0


class OwnCharacter(Character):
    set: str = ""


class OwnContent(Model):
    cards: tuple[OwnCard, ...] = ()
    characters: tuple[OwnCharacter, ...] = ()


class Box(Model):
    cards: tuple[Card, ...]
    characters: tuple[Character, ...]

    @cached_property
    def card(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def character(self) -> dict[str, Character]:
        return {character.name: character for character in self.characters}

    @cached_property
    def card_names(self) -> Names[str]:
        return Names({name: card.name for card in self.cards for name in (card.name, card.hungarian)})

    @cached_property
    def card_objects(self) -> Names[str]:
        """The accusatives, some of which change the stem: Élelmet, Lövészárkot."""
        return Names({card.accusative: card.name for card in self.cards if card.accusative})

    @cached_property
    def character_names(self) -> Names[str]:
        return Names({name: name for name in self.character})

    @cached_property
    def own(self) -> OwnContent:
        return OwnContent(
            cards=tuple(card for card in self.cards if isinstance(card, OwnCard)),
            characters=tuple(each for each in self.characters if isinstance(each, OwnCharacter)),
        )

    @cached_property
    def sets(self) -> Names[str]:
        return Names({card.set: card.set for card in reversed(self.own.cards) if card.set})

    @property
    def set_names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.sets.get(card.set) for card in self.own.cards))))

    def cards_of_sets(self, typed: Iterable[str]) -> list[str]:
        """Raises InputError."""
        for name in (wanted := list(typed)):
            if not self.sets.get(name):
                key = "own.unknown_set" if self.set_names else "own.no_sets"
                raise InputError(say(key, name=printable(name[:40]), known=one_of(self.set_names)))
        return [card.name for card in self.own.cards if self.sets.get(card.set) in map(self.sets.get, wanted)]

    def plus(self, own: OwnContent) -> "Box":
        """With these too. Each takes the place of any of its name."""
        if not (own.cards or own.characters):
            return self
        cards = self.card | {card.name: card for card in own.cards}
        characters = self.character | {each.name: each for each in own.characters}
        return Box(cards=tuple(cards.values()), characters=tuple(characters.values()))

    def without_own(self) -> "Box":
        return Box(
            cards=tuple(card for card in self.cards if not isinstance(card, OwnCard)),
            characters=tuple(each for each in self.characters if not isinstance(each, OwnCharacter)),
        )

    def card_that(self, kind: EffectKind, on: Card | None = None) -> Card | None:
        """The first with this effect; with `on`, of those whose effect applies to that card."""
        fitting = (card for card in self.cards if card.does(kind))
        return next(
            (card for card in fitting if not on or (card.effect and card.effect.per == on.type)), None
        )


@cache
def printed_box() -> Box:
    """The box as shipped, without the user's corrections."""
    return Box.model_validate(tomli.loads((DATA / "box.toml").read_text(encoding="utf-8")))
