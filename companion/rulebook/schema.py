"""The shape of the shipped data files. The tests hold the files to it; the app reads them unchecked."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, RootModel

from companion.core.game import Model

Words = Annotated[str, Field(pattern=r"\S")]
RuleId = Annotated[str, Field(pattern=r"^(virus|virus\.card|epics)\.[a-z]+(-[a-z]+)*$")]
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
    title: Bilingual
    answer: Bilingual
    detail: Bilingual | None = None
    example: Bilingual
    ruling: Bilingual | None = None
    unconfirmed: Bilingual | None = None
    related: Annotated[list[RuleId], Field(min_length=1)]
    pages: list[PositiveInt] = Field(default_factory=list)
    card: CardFacts | None = None


class ListedTopic(Model):
    title: Bilingual
    entries: list[RuleId]


class ContentsFile(RootModel[dict[str, dict[str, ListedTopic]]]):
    """`rules/contents.toml`"""


class TopicFile(RootModel[dict[RuleId, WrittenEntry]]):
    """`rules/<game>/<topic>.toml`"""


class VocabularyFile(Model):
    """`finder/vocabulary/*.toml`"""

    filler: Bilingual
    concepts: dict[Concept, tuple[str, str]]
    light: dict[Concept, tuple[str, str]]
    broader: dict[Concept, Words]


class PhrasingsFile(Model):
    """`finder/phrasings/<game>.toml`"""

    asked_of_each_named: Words
    rules: dict[RuleId | Literal["unanswered"], Words]
    named: dict[RuleId, Words]
