"""What is being asked, among all that a question says."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.core.asking.question import Clause, Passage, Question, Word

FEW_WORDS = 4
# Reaching each of these, in words, is one sign of a story.
_LENGTHS = (17, 40)
# So many words before a question that names nobody are what it is about.
_LONG_CONTEXT, _SHORT_CONTEXT = 12, 8
_SIGNS_OF_A_STORY = 2
_FEW_UNKNOWN = 2
_QUALIFYING = ("if", "when", "inside", "toward", "with", "purpose", "outside", "without")
_ASKING_NOTES = (
    "name|most|least|left|all|any|list|position|now|total|we|type",
    "card group|heal",
    "what round",
)
_NOTES_ON_RULES = (
    "may|must|if|i|my|you|when|why|how|happens|limit|unknown",
    "is|does|not|wh !name|position|round",
)
# These ask about the table, however much is said before them.
_ANCHORS = (
    "name",
    "amount it|total|left|we",
    "total|list content !if|it|past",
    "who|anyone have|is|done|most|least|nearest|worst|now|left !what|may|must|if|it|dummy|unknown",
    "what|amount thing cost|type|card is|does !may|must|if|it|i|my|we|you|past|unknown",
)


class Premises(NamedTuple):
    """What a question says is so, held against the table."""

    shown: int = 0
    untold: int = 0
    contradicted: bool = False


@dataclass
class Focus(Passage):
    question: Question
    clauses: list[Clause]
    """Those that say what is asked about. The others are its context."""

    def __post_init__(self) -> None:
        self.words = [word for clause in self.clauses for word in clause.words]

    @cached_property
    def context(self) -> list[Clause]:
        return [clause for clause in self.question.clauses if clause not in self.clauses]

    @property
    def sentence(self) -> list[Clause]:
        """All of the one in which it ends."""
        return [clause for clause in self.question.clauses if clause.sentence == self.clauses[-1].sentence]

    @property
    def later(self) -> list[Clause]:
        clauses = self.question.clauses
        return clauses[clauses.index(self.clauses[-1]) + 1 :]

    @cached_property
    def verb(self) -> Word | None:
        """The word for the act itself: not "loaded" in "can he fire the loaded gun", nor what only pays."""

        def rank(word: Word) -> tuple[bool, ...]:
            paid_for = self.has("pays") and not word.has("pays")
            return (
                paid_for,
                not word.has("let"),
                word.has("may"),
                word.has("infinitive"),
                not word.has("past"),
            )

        return max((word for word in self.words if word.is_verb), key=rank, default=None)

    @property
    def wants_several(self) -> bool:
        """As in "... and then run" and "five times", where a yes to one move would mislead."""
        goes_on = any(each.words[0].has("then") and each.has("act") for each in self.later[:1])
        often = any((word.number or 0) > 2 and word.precedes("time") for word in self.words)
        return goes_on or often or self.fits("thrice may")

    @property
    def is_a_note(self) -> bool:
        """A few known words that ask how things stand, as "ammo left?" does and "leg wound" does not."""
        asks = self.fits(*_ASKING_NOTES) or any(each.asks for each in self.clauses)
        return asks and len(self.question.words) <= FEW_WORDS and not self.fits(*_NOTES_ON_RULES)

    @property
    def seeks_a_fact(self) -> bool:
        """It asks what is so, and not how or why a rule works. A bare statement asks for its rule."""
        compares = sum(word.has("name") for word in self.words) > 1
        if (self.has("happens") and not compares) or self.fits(
            "why !win|done|met", "why !not", "how may|must|i !well"
        ):
            return False
        told = sum(len(clause.words) for clause in self.context)
        room = (
            _LONG_CONTEXT if self.has("wh") else _SHORT_CONTEXT if self.fits("need|left|have") else FEW_WORDS
        )
        anchored = self.fits(*_ANCHORS) or (self.has("wh") and self.is_about_someone)
        if (told > room and not anchored) or (
            self._supposes and not self.has("now", "foreseen", "who", "total")
        ):
            return False
        opens = any(
            clause.asks or clause.opener.has("inverts", "does", "have", "any", "all", "everyone")
            for clause in self.clauses
        )
        terse = len(self.question.words) <= FEW_WORDS and not self.has("i", "my", "may")
        return opens or terse or self.fits("name !past", "wh|list|anyone|whether|total|dear|cheap")

    @property
    def is_about_someone(self) -> bool:
        """It asks about a player, by name or as one who was named before."""
        if self.has("name") or not self.question.has("name"):
            return self.has("name")
        return self.fits("he|she|him|his|her" if self.question.lang == "en" else "left|now|again|act !i|my")

    @property
    def _supposes(self) -> bool:
        """Its "if" imagines something, as "if we count only cards" does not."""
        words = [word for clause in self.clauses if clause.has("if") for word in clause.words]
        return any(word.has("content", "unknown") and not word.has("minor") for word in words)

    @property
    def is_foreign(self) -> bool:
        """It asks about a thing that the game does not have, or mostly in words that it lacks."""
        sentences = {clause.sentence for clause in self.clauses}
        words = self.question.words
        unknown = sum(w.has("unknown") for w in words)
        if self.has("unknown") and unknown > max(_FEW_UNKNOWN, sum(w.has("content") for w in words)):
            return True
        near = [clause for clause in self.question.clauses if clause.sentence in sentences]
        # In "the pizza is here, can Adam run?" it is only talk, and in "if it is night, ..." it is not.
        if self.has("content") and (self.is_about_someone or self.fits(*_ANCHORS)):
            near = [each for each in near if each in self.clauses or each.words[0].has(*_QUALIFYING)]
        return any(clause.has("outside") for clause in near)

    def is_story(self, premises: Premises) -> bool:
        """It is about another time or table. Whatever this table shows of it speaks against that."""
        question = self.question
        supposes = any(clause.opener.has("if") for clause in self.context)
        if premises.contradicted or self.has("usually"):
            return True
        if premises.shown or self.fits("now name"):
            return supposes and premises.untold > premises.shown
        # "Is that allowed?" after something that has been done is about the rule.
        done = self.verb is not None and self.verb.has("past") and len(self.clauses) > 1
        done &= not self.fits("name luck")  # a draw can only be asked about afterwards
        untold = min(premises.untold, 1) * (1 + supposes)
        talk = sum(len(question.words) >= words for words in _LENGTHS) + question.has("opinion")
        if self.is_about_someone:
            talk = min(talk, 1)  # players chat
        # "I forgot how this goes" tells of no other table.
        bygone = question.has("bygone") and any(
            clause.fits("noun|foreseen past|bygone") for clause in question.clauses
        )
        return bygone or untold + talk + done >= _SIGNS_OF_A_STORY
