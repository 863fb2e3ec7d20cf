"""Finds in a question's clauses what is supposed and what is asked, in order."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from companion.asking.clauses import Clause, Passage, clauses_in, has_verb, mark_denied
from companion.asking.lists import spread
from companion.asking.neighbours import mark_by_neighbours, punctuate
from companion.asking.words import Word

Role = Literal["asked", "either", "supposed", "done", "intended", "told"]
"""A move that is asked about, or an alternative to the one before; what follows "if", "after" or
"before"; the rest."""

_ASIDES = ("meanwhile", "granted", "instead", "without")
_MOST_STEPS = 8
_CONTEXT = 6


@dataclass(eq=False)
class PlanStep(Passage):
    """The words of one move or supposition, and what is said around it."""

    role: Role = "asked"
    earlier: list[Word] = field(default_factory=list)
    later: list[Word] = field(default_factory=list)
    to_come: list[Word] = field(default_factory=list)
    """Those of the later words that belong to further moves."""

    def zones(self) -> Iterator[tuple[str, Word]]:
        """Each word with where it stands. What is denied or set aside has a zone of its own."""
        for zone, words in (("own", self.words), ("earlier", self.earlier), ("later", self.later)):
            yield from ((zone + "-denied" * word.has("denied"), word) for word in words)

    def stray_verbs(
        self, deed: str, deeds_of: Mapping[str, Collection[str]], vague: Collection[str]
    ) -> list[str]:
        """Those whose tags this deed does not account for. A verb with a `vague` tag may mean anything."""
        verbs = (
            word
            for word in self.having(*deeds_of)
            if not word.has("describes", "denied", "past", "name", "card_name", *vague)
        )
        return [word.text for word in verbs if not any(deed in deeds_of.get(tag, ()) for tag in word.tags)]

    @cached_property
    def whole(self) -> Passage:
        return Passage([*self.earlier, *self.words, *self.later])


def _prominence(clause: Clause, before: Clause | None) -> float:
    """How likely it is to be the clause that asks for a move."""
    leave = bool(
        before and before.fits("may|proposes|wish !act|thing") and before.sentence == clause.sentence
    )
    opened = leave and clause.opens("if", "purpose", "joint") and not clause.opens(*_ASIDES)
    aim = (
        before
        and before.fits("may|wish content")
        and not before.denies
        and before.sentence == clause.sentence
    )
    aside = not opened and (
        clause.opens("if", "after", *_ASIDES) or bool(aim and clause.opens("purpose") and not clause.inverted)
    )
    wanted = 3 if clause.has("may") or opened else 2.5 * clause.has("wish")
    return (
        wanted
        + clause.asks
        + (clause.inverted and clause.has("may"))
        + 0.5 * clause.has("act")
        - 2.5 * (not clause.has("content", "number", "again", "unknown", "inverts"))
        + 0.2 * clause.opens("but")
        - 3.6 * clause.denies
        - 2 * clause.is_past
        - 3 * aside
        - clause.fits("is|have !may|wish")
        - 2 * clause.has("wh")
        - 3 * bool(before and clause.fits("may dummy !act !thing"))  # "is that ok with his wound?"
    )


class Inquiry(Passage):
    def __init__(self, lang: str, words: list[Word]) -> None:
        super().__init__(words)
        self.lang = lang
        mark_by_neighbours(words)
        punctuate(words, lang)
        self.clauses = clauses_in(words)
        said = [clause for clause in self.clauses if clause.asks and clause.fits("may content")]
        if lang == "hu" and said and said[-1].has("not"):  # „..., nem futhat el?”
            said[-1].tags.add("wish")
        self._main = self._main_clause()
        for at, clause in enumerate(self.clauses):
            if at != self._main or not clause.denies:
                mark_denied(clause)

    def _main_clause(self) -> int:
        def rank(at: int) -> tuple[float, int]:
            clause = self.clauses[at]
            says = clause.has("content", "number") or clause.fits("may name|unknown|again", "name")
            says &= not (at and clause.refers_back)
            return _prominence(clause, self.clauses[at - 1] if at else None) - 6 * (not says), at

        return max(range(len(self.clauses)), key=rank, default=0)

    @cached_property
    def focus(self) -> Passage:
        """The part that asks; all of it, if they say too little."""
        asking = [clause for clause in self.clauses if clause.asks] or self.clauses
        start = next(
            (at for at, clause in enumerate(asking) if clause.has("wh", "list") or clause.inverted), 0
        )
        onward = [
            *asking[start : start + 1],
            *(each for each in asking[start + 1 :] if each.has("content", "number")),
        ]
        parts = (Passage([word for clause in part for word in clause.words]) for part in (onward, asking))
        return next((part for part in parts if part.has("content")), self)

    def _follows(self, at: int) -> bool:
        """Whether the clause is a further move after the one before it."""
        clause, before = self.clauses[at], self.clauses[at - 1]
        if clause.sentence != before.sentence and not clause.opens("then", "and"):
            return False
        linked = clause.opens("and", "then", "or") or (before.words[-1].stop == "," and not clause.inverted)
        if clause.opens("or") and clause.inverted:  # "or should we end the round?"
            return clause.has("may")
        aside = clause.opens("but", "if", "after", "purpose", *_ASIDES)
        return linked and not aside and self._is_a_deed(clause)

    def _is_a_deed(self, clause: Clause) -> bool:
        states = clause.fits("is|have|does !may|wish") and not clause.fits("have ready|load !is")
        acts = has_verb(clause.having("act")) or clause.fits(
            "may thing|unknown", "again", "and|then unknown|card_name"
        )
        return acts and not (states or clause.denies or clause.is_past or clause.has("wh"))

    def _roles(self) -> list[Role]:
        clauses, first, last = self.clauses, self._main, self._main
        while last + 1 < len(clauses) and self._follows(last + 1):
            last += 1
        roles: list[Role] = []
        if (
            clauses
            and clauses[first].fits("is !may|wish|act")
            and not clauses[first].inverted
            and clauses[1:]
        ):
            return ["told"] * len(clauses)  # nothing is asked for
        for at, clause in enumerate(clauses):
            goes_on = at and clauses[at - 1].sentence == clause.sentence and not clause.opens("but", *_ASIDES)
            if first <= at <= last:
                roles.append("either" if at > first and clause.opens("or") else "asked")
            elif (
                clause.opens("if")
                or clause.fits("would !may|wish|inverts")
                or (clause.words[0].text in ("had", "were") and at < first)
            ):
                roles.append("supposed")
            elif clause.opens("after") or (
                clause.words[0].text in ("once", "when") and clause.has("act", "is", "have") and at < first
            ):
                roles.append("done")
            elif clause.opens("before") and has_verb(clause.having("act")):
                roles.append("intended")
            elif (
                goes_on and roles[-1] in ("supposed", "done") and (at < first or clause.opens("and", "then"))
            ):
                roles.append(roles[-1])
            else:
                roles.append("told")
        while first and roles[first - 1] == "told" and self._leads_to(first - 1):
            first -= 1
            offered = clauses[first].has("may", "wish") or clauses[first + 1].opens("or")
            roles[first] = "asked" if offered else "done"
            roles[first + 1] = "either" if clauses[first + 1].opens("or") else roles[first + 1]
        for at in range(first):
            goes_on = at > 0 and roles[at - 1] == "done"
            if roles[at] == "told" and self._narrates(clauses[at], goes_on=goes_on):
                roles[at] = "done"
        return roles

    def _narrates(self, clause: Clause, *, goes_on: bool) -> bool:
        """As "Adam scouts twice" does before "can he still buy it?"."""
        verbs = [word for word in clause.having("act") if not word.has("describes", "doing", "infinitive")]
        if not verbs or clause.has("wish", "not", "opinion", "usually") or not self._is_a_deed(clause):
            return False
        if self.lang == "hu" and clause.has("rest"):  # „pihen” is "is resting" too
            return False
        if clause.opens("purpose", *_ASIDES) and not clause.opens("but"):
            return False
        movers = [word for word in clause.having("name") if not word.has("owner", "owned", "dative", "near")]
        present = self.lang == "hu" or verbs[0].text.split()[0].endswith("s")
        return present and bool(movers or goes_on)

    def _leads_to(self, at: int) -> bool:
        """Whether a clause before the question is a move to be made first."""
        clause, following = self.clauses[at : at + 2]
        listed = clause.fits("card_name !is !have !not !past") and following.opens("then")
        if not ((self._is_a_deed(clause) and clause.has("act")) or listed) or clause.opens(*_ASIDES):
            return False
        in_order = (
            (clause.has("first") and not clause.has("time"))
            or following.has("then")
            or self.clauses[self._main].has("then")
        )
        if in_order or not self._follows(at + 1):
            return in_order
        if following.opens("and", "or") or clause.has("may"):
            return True
        return not following.has("name") and (self.lang == "en" or not following.has("may"))

    @cached_property
    def steps(self) -> list[PlanStep]:
        """What is told and supposed, and then what is asked."""
        steps, roles = [], self._roles()
        for at, (clause, role) in enumerate(zip(self.clauses, roles, strict=True)):
            earlier = [word for each in self.clauses[max(0, at - _CONTEXT) : at] for word in each.words]
            onward = range(at + 1, min(len(roles), at + _CONTEXT))
            later = [word for n in onward for word in self.clauses[n].words]
            to_come = [word for n in onward if roles[n] != "told" for word in self.clauses[n].words]
            lists = spread(clause.words) if role != "told" else [(None, clause.words)]
            for link, words in lists:
                steps.append(
                    PlanStep(words, link if link and role == "asked" else role, earlier, later, to_come)
                )
                earlier = [
                    *earlier,
                    *(word for word in words if word not in lists[-1][1] and not word.has("name")),
                ]
        moves = [step for step in steps if step.role != "told"][:_MOST_STEPS]
        asked = [step for step in moves if step.role in ("asked", "either")]
        # A condition that comes after several moves is on the last of them.
        first = [step for step in moves if step.role in ("supposed", "done")]
        late = [
            step
            for step in first
            if asked[1:] and moves.index(step) > moves.index(asked[-1]) and step.has("act")
        ]
        late = late if asked and asked[-1].role == "asked" else []
        ordered = [*(step for step in first if step not in late), *asked[:-1], *late, *asked[-1:]]
        return [
            *(step for step in steps if step.role == "told"),
            *ordered,
            *(step for step in moves if step.role == "intended"),
        ]
