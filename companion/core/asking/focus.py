"""Finds what is being asked, among all that a question says."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.core.asking.question import Clause, Question, Word, tags_of

__all__ = ["Focus", "Premises", "inquiry", "permission", "shorthand"]

# A question of more words than this is likely to be a story, and of twice as many, sure to be.
_LONG = 30
_LONGEST_SHORTHAND = 14
_FEW = 4
_STORY = 2


class Premises(NamedTuple):
    """What a question says is so, held against the table."""

    shown: int = 0
    untold: int = 0
    contradicted: bool = False


@dataclass
class Focus:
    question: Question
    clauses: list[Clause]
    """Those that say what is asked about. The others are its context."""

    @cached_property
    def words(self) -> list[Word]:
        return [word for clause in self.clauses for word in clause.words]

    @cached_property
    def tags(self) -> set[str]:
        return tags_of(self.words)

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    @cached_property
    def context(self) -> list[Clause]:
        return [clause for clause in self.question.clauses if clause not in self.clauses]

    @cached_property
    def verb(self) -> Word | None:
        """The word for the act itself: not "hurt" in "can he run with a hurt leg"."""
        acts = [word for word in self.words if word.has("act") and not word.follows("article", "whose")]
        return max(
            acts,
            key=lambda word: (word.has("may"), word.has("infinitive"), not word.has("past")),
            default=None,
        )

    @property
    def seeks_a_fact(self) -> bool:
        """It asks what is so, and not how or why a rule works. A bare statement asks for its rule."""
        if self.has("if") and not self.has("now", "foreseen"):
            return False
        if self.has("happens", "why") or (
            self.has("how") and self.has("may", "must", "i") and not self.has("well")
        ):
            return False
        opens = any(
            clause.asks or clause.opener.has("inverts", "does", "have", "is") for clause in self.clauses
        )
        terse = len(self.question.words) <= _FEW and not self.has("i", "my", "may")
        about_someone = self.has("name") and (terse or not self.has("past"))
        return opens or terse or about_someone or self.has("wh", "list", "anyone", "whether")

    @property
    def is_foreign(self) -> bool:
        """It asks about a thing that the game does not have."""
        counted = (word.after for word in self.words if word.has("amount") and word.after)
        sentences = {clause.sentence for clause in self.clauses}
        return any(word.has("unknown") for word in counted) or any(
            clause.has("outside") for clause in self.question.clauses if clause.sentence in sentences
        )

    def is_story(self, premises: Premises) -> bool:
        """It is about another time or table. Whatever this table shows of it speaks against that."""
        question = self.question
        supposes = any(clause.opener.has("if") for clause in self.context)
        if premises.contradicted or self.has("usually"):
            return True
        if premises.shown or (self.has("now") and self.has("name")):
            return supposes and premises.untold > premises.shown
        signs = (
            min(premises.untold, 1) * (1 + supposes) + len(question.words) // _LONG + question.has("opinion")
        )
        return question.has("bygone") or signs >= _STORY


def _seeks_a_fact(clause: Clause) -> bool:
    """It has a question word that is not a link, as "when" is in "when she is hurt"."""
    return any(
        word.has("wh")
        and not (word.has("when", "where", "what", "how") and word.precedes("he", "she", "i", "we"))
        for word in clause.words
    )


def _seeks_leave(clause: Clause, lang: str) -> bool:
    """It asks whether something may be done."""
    opener = clause.opener
    if opener.has("if") or not (clause.has("may") or _gets_to(clause) or _is_bare_ok(clause)):
        return False
    if _seeks_a_fact(clause):
        return (clause.has("why") and clause.has("not")) or clause.has("hindrance")
    refusal = next((word for word in clause.words if word.has("not")), None)
    if refusal and lang == "en":  # "can't he?" asks, while "he can't" and "can he not" do not
        return refusal is opener or clause.has("hindrance") or refusal.follows("or") or clause.asks
    return True


def _gets_to(clause: Clause) -> bool:
    """As in "does he get another swing?" and "do the rules let her?"."""
    return clause.opener.has("does", "inverts") and (clause.has("let") or {"take", "again"} <= clause.tags)


def _is_bare_ok(clause: Clause) -> bool:
    """As in "..., right?" and "Is correct?"."""
    return (
        len(clause.words) <= _FEW and clause.asks and clause.has("agreed") and not clause.has("content", "wh")
    )


def _last_asked(question: Question) -> list[Clause]:
    """The clauses of the last sentence that asks anything."""
    asking = [
        clause
        for clause in question.clauses
        if clause.asks or clause.opener.has("wh", "inverts", "list") or clause.has("may")
    ]
    last = (asking or question.clauses)[-1:]
    return [clause for clause in question.clauses if last and clause.sentence == last[0].sentence]


def permission(question: Question) -> Focus | None:
    """If it asks whether something may be done: the clauses that say what."""
    sentence = _last_asked(question)
    seeking = [clause for clause in sentence if _seeks_leave(clause, question.lang)]
    facts = [clause for clause in sentence if _seeks_a_fact(clause) and clause not in seeking]
    if not seeking or any(_outweighs(fact, seeking[-1], question) for fact in facts):
        return None
    # "He cannot run, so can he use the machete?" asks about the second.
    asked = max(reversed(seeking), key=lambda clause: (not clause.has("not"), _acts(clause)))
    if _acts(asked):
        return Focus(question, [asked])
    meant = _meant_by(asked, question.clauses)
    return Focus(question, [clause for clause in question.clauses if clause in (asked, meant)])


def _outweighs(fact: Clause, leave: Clause, question: Question) -> bool:
    """In "he can run, but where does the card go?" the first part is only said."""
    later = question.clauses.index(fact) > question.clauses.index(leave)
    if question.lang == "en":
        return fact.opener.has("wh") and not leave.opener.has("inverts") and later
    return not fact.opener.has("if") and not fact.has("or") and (later or leave.has("joint"))


def _acts(clause: Clause) -> bool:
    return any(word.has("act") and not word.has("past") for word in clause.words)


def _meant_by(asked: Clause, clauses: Sequence[Clause]) -> Clause | None:
    """What "is that allowed?" or "can she?" refers to."""
    place = clauses.index(asked)

    def fit(clause: Clause) -> tuple[bool, ...]:
        completes = clauses.index(clause) == place + 1 and clause.sentence == asked.sentence
        acts = _acts(clause)
        return (
            acts and completes,
            acts and clause.has("wish", "may"),
            acts,
            clause.has("thing"),
            clause.has("act"),
        )

    others = [clause for clause in reversed(clauses) if clause is not asked and not clause.has("instead")]
    best = max(others, key=fit, default=None)
    if best is None or not any(fit(best)):
        return None
    return best if _acts(best) or not asked.has("thing") else None


def shorthand(question: Question) -> Focus | None:
    """A move with no "can": "Adam's machete on Ruth's zombie?", "Ruth wants to reload"."""
    sentence = _last_asked(question)
    if not sentence or sum(len(each.words) for each in sentence) > _LONGEST_SHORTHAND:
        return None
    if any(
        each.has("wh", "if", "must", "need") or each.opener.has("is", "does", "have") for each in sentence
    ):
        return None
    clause = max(reversed(sentence), key=_acts)
    said = _acts(clause) or (clause.has("thing") and clause.has("zombie", "again"))
    return Focus(question, [clause]) if said and (clause.asks or clause.has("wish")) else None


def inquiry(question: Question) -> Focus:
    """The clauses that ask for a fact."""
    sentence = _last_asked(question)
    if sentence and not any(
        word.has("content") and not word.has("minor") for each in sentence for word in each.words
    ):
        # "Which cards?" completes the question before it.
        before = [
            each for each in question.clauses if each.asks and each.sentence == sentence[0].sentence - 1
        ]
        sentence = before + sentence
    seeking = [clause for clause in sentence if _seeks_a_fact(clause) or clause.opener.has("inverts", "list")]
    # "And who?" says too little alone.
    chosen = [clause for clause in seeking if len(clause.words) > 2] and seeking
    conditions = [clause for clause in sentence if clause.opener.has("if", "when", "than", "or")]
    return Focus(question, [each for each in sentence if not chosen or each in (*chosen, *conditions)])
