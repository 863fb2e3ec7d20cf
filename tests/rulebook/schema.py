"""The shape of the shipped data files. The tests hold the files to it; the app reads them unchecked."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, RootModel

from companion.core.game import Model

Words = Annotated[str, Field(pattern=r"\S")]
RuleId = Annotated[str, Field(pattern=r"^[a-z]+(\.[a-z]+(-[a-z]+)*)+$")]
Concept = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
CardType = Literal[
    "animal", "armor", "equipment", "event", "facility", "medical", "melee",
    "person", "shooting", "throwing", "training", "trap", "unknown", "vehicle",
]  # fmt: skip
NamedCost = Literal["one_ammo", "any_ammo", "survivor", "safe_house", "unknown"]


class Bilingual(Model):
    en: Words
    hu: Words


class CardFacts(Model):
    type: CardType
    retrieve: PositiveInt
    prepare: NonNegativeInt | NamedCost | None = None
    own_translation: bool = False


class WrittenEntry(Model):
    title: Bilingual | None = None
    """Left out by the entry of a card or a hero, which is called by its name."""
    answer: Bilingual
    detail: Bilingual | None = None
    example: Bilingual
    ruling: Bilingual | None = None
    unconfirmed: Bilingual | None = None
    """On a card's entry it adds to what the card's own marks say, and goes when they do."""
    advice: dict[Concept, Bilingual] = Field(default_factory=dict)
    """By the need that a question must voice for the advice to come first."""
    related: Annotated[list[RuleId], Field(min_length=1)]
    pages: list[PositiveInt] = Field(default_factory=list)
    card: CardFacts | None = None


class ListedTopic(Model):
    title: Bilingual
    entries: list[RuleId]


class FactsSource(Model):
    file: str
    """A data file, by its path in the `companion` package."""
    entries: dict[str, str]
    """For a table of that file whose rows have entries: how their ids begin."""


class GameFile(Model):
    """`rules/<game>.toml`"""

    place: PositiveInt
    names: list[Words] = Field(default_factory=list)
    """How the words begin by which a question names this game, without case and accents."""
    characters: list[Words] = Field(default_factory=list)
    facts: FactsSource | None = None
    ambiguous: dict[Words, list[RuleId]] = Field(default_factory=dict)
    """For the pattern of a word that may mean several cards: their entries, which are shown together."""
    topics: dict[str, ListedTopic]


class ContentsFile(RootModel[dict[str, dict[str, ListedTopic]]]):
    """The topics of several games, by game."""


class TopicFile(RootModel[dict[RuleId, WrittenEntry]]):
    """`rules/<game>/<topic>.toml`"""
