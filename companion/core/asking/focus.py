"""What is being asked, among all that a question says."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.core.asking.question import Clause, Passage, Question, Word

__all__ = ["FEW_WORDS", "Focus", "Premises"]

FEW_WORDS = 4
_LONGEST_NOTE = 6
# Reaching each of these, in words, is one sign of a story.
_LENGTHS = (17, 40)
# So many words before a question that names nobody are what it is about.
_LONG_CONTEXT, _SHORT_CONTEXT = 12, 8
_SIGNS_OF_A_STORY = 2
_FEW_UNKNOWN = 2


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

    @cached_property
    def verb(self) -> Word | None:
        """The word for the act itself: not "loaded" in "can he fire the loaded gun", nor what only pays."""
        purposes = [
            word for clause in self.clauses if clause.words[0].has("purpose") for word in clause.words
        ]

        def rank(word: Word) -> tuple[bool, ...]:
            paid_for = self.has("pays") and not word.has("pays") and (word.follows("to") or word in purposes)
            return (
                paid_for,
                not word.has("let"),
                word.has("may"),
                word.has("infinitive"),
                not word.has("past"),
            )

        return max((word for word in self.words if word.is_verb), key=rank, default=None)

    @property
    def is_a_note(self) -> bool:
        """A few known words that ask how things stand: "ammo left?". One word alone is a look-up."""
        words = self.question.words
        if len(words) > _LONGEST_NOTE or self.has(
            "must", "if", "i", "you", "when", "why", "where", "unknown"
        ):
            return False
        asks = words[1:] or self.has("plural", "owner", "list") or any(clause.asks for clause in self.clauses)
        return (
            bool(asks)
            and not self.has("may", "happens", "limit")
            and (self.has("well") or not self.has("how"))
        )

    @property
    def seeks_a_fact(self) -> bool:
        """It asks what is so, and not how or why a rule works. A bare statement asks for its rule."""
        compares = sum(word.has("name") for word in self.words) > 1 and self.has("what", "amount")
        if (self.has("happens") and not compares) or (self.has("why") and not {"win", "not"} <= self.tags):
            return False
        told = sum(len(clause.words) for clause in self.context)
        room = (
            _LONG_CONTEXT
            if self.has("wh")
            else _SHORT_CONTEXT
            if self.has("need", "left", "have")
            else FEW_WORDS
        )
        counts = (
            self.has("amount")
            and self.has("it", "total", "left", "we")
            and not self.has("may", "must", "i", "you")
        )
        if told > room and not (self.has("name") or (self.has("wh") and self.is_about_someone) or counts):
            return False
        if self._supposes and not self.has("now", "foreseen", "who"):
            return False
        if self.has("how") and self.has("may", "must", "i") and not self.has("well"):
            return False
        opens = any(
            clause.asks or clause.opener.has("inverts", "does", "have", "any", "all", "everyone")
            for clause in self.clauses
        )
        terse = len(self.question.words) <= FEW_WORDS and not self.has("i", "my", "may")
        about_someone = self.has("name") and not self.has("past") and not self.question.clauses[2:]
        return (
            opens
            or terse
            or self.is_a_note
            or about_someone
            or self.has("wh", "list", "anyone", "whether", "total", "dear", "cheap")
        )

    @property
    def is_about_someone(self) -> bool:
        """It asks about a player, by name or as one who was named before."""
        if self.has("name") or not self.question.has("name"):
            return self.has("name")
        if self.question.lang == "en":
            return self.has("he", "she", "him", "his", "her")
        return not self.has("i", "my", "you", "infinitive") and self.has("left", "now", "again", "act")

    @property
    def _supposes(self) -> bool:
        """Its "if" imagines something, as "if we count only cards" beside a player's name does not."""
        words = [word for clause in self.clauses if clause.has("if") for word in clause.words]
        imagines = any(word.has("content", "unknown") and not word.has("minor") for word in words)
        return bool(words) and (imagines or not self.has("name"))

    @property
    def is_foreign(self) -> bool:
        """It asks about a thing that the game does not have, or mostly in words that it lacks."""
        sentences = {clause.sentence for clause in self.clauses}
        words = self.question.words
        unknown = sum(w.has("unknown") for w in words)
        if self.has("unknown") and unknown > max(_FEW_UNKNOWN, sum(w.has("content") for w in words)):
            return True
        return any(clause.has("outside") for clause in self.question.clauses if clause.sentence in sentences)

    def is_story(self, premises: Premises) -> bool:
        """It is about another time or table. Whatever this table shows of it speaks against that."""
        question = self.question
        supposes = any(clause.opener.has("if") for clause in self.context)
        if premises.contradicted or self.has("usually"):
            return True
        if premises.shown or (self.has("now") and self.has("name")):
            return supposes and premises.untold > premises.shown
        # "Is that allowed?" after something that has been done is about the rule.
        done = self.verb is not None and self.verb.has("past") and len(self.clauses) > 1
        untold = min(premises.untold, 1) * (1 + supposes)
        talk = sum(len(question.words) >= words for words in _LENGTHS) + question.has("opinion")
        if self.is_about_someone and not (done or self.has("i", "my")):
            talk = min(talk, 1)  # players chat
        return question.has("bygone") or untold + talk + done >= _SIGNS_OF_A_STORY
