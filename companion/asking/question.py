"""Parts a question into clauses, and finds in them what is supposed and what is asked, in order."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from companion.asking.words import Word

Role = Literal["asked", "either", "supposed", "done", "intended", "told"]
"""A move that is asked about, or an alternative to the one before; what follows "if", "after" or
"before"; the rest."""

_LINKS = ("joint", "if", "and", "or", "then", "after", "but")
_ASIDES = ("meanwhile", "granted", "instead", "without")
_MOST_STEPS = 8
_CONTEXT = 6


@dataclass(eq=False)
class Passage:
    words: list[Word]

    @cached_property
    def tags(self) -> set[str]:
        return {tag for word in self.words for tag in word.tags}

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def fits(self, *patterns: str) -> bool:
        """Any of them. "amount left|total !may" wants amount, one of left and total, and no may."""
        return any(
            all(self.has(*term.lstrip("!").split("|")) != term.startswith("!") for term in pattern.split())
            for pattern in patterns
        )

    def having(self, *tags: str) -> list[Word]:
        return [word for word in self.words if word.has(*tags)]

    def names(self, kind: str = "name") -> list[str]:
        return list(dict.fromkeys(word.name for word in self.having(kind) if word.name))


@dataclass(eq=False)
class Clause(Passage):
    sentence: int = 0
    asks: bool = False
    """Its sentence ends in a question mark."""

    def opens(self, *tags: str) -> bool:
        """By one of its linking words: "and then", "even if"."""
        return any(word.has(*tags) for word in self.words[: 1 + _links_at(self.words, 0)])

    @property
    def inverted(self) -> bool:
        """As "can he" and "is it" are."""
        return any(word.has("inverts") for word in self.words[: 1 + _links_at(self.words, 0)])

    @property
    def denies(self) -> bool:
        """As "he cannot run" does, and "can't he run?" and „nem futhatna?” do not."""
        nots = [word for word in self.having("not") if not word.has("without")]
        if not nots or self.inverted or self.has("hindrance") or self.fits("may wish|would"):
            return False
        verbs = self.having("may", "wish", "act")
        return not verbs or self.words.index(nots[0]) <= self.words.index(verbs[0])

    @property
    def is_past(self) -> bool:
        verbs = [word for word in self.having("act", "is", "have") if not word.follows("article", "whose")]
        return bool(verbs) and verbs[0].has("past") and not self.has("may", "wish")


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


def _links_at(words: list[Word], at: int) -> int:
    """How many linking words stand in a row from there."""
    rest = words[at:]
    return next((n for n, word in enumerate(rest) if not word.has(*_LINKS, "aside")), len(rest))


def _has_verb(words: Iterable[Word]) -> bool:
    return any(
        word.has("act", "have", "wish", "is", "may", "does") and not word.has("inverts", "describes")
        for word in words
    ) or any(word.has("is", "have") and word.follows("noun", "subject") for word in words)


def _breaks_before(word: Word, begun: list[Word]) -> bool:
    if begun[-1].stop:
        return True
    if _links_at(begun, 0) == len(begun):
        return False
    if word.has("inverts") and word.precedes("name", "subject", "dummy") and not word.has("have"):
        return _has_verb(begun) and not word.follows("wh") and not Passage(begun).fits("wh !if")
    if word.has("then") and Passage(begun).fits("may !act"):  # "can he then run?"
        return False
    return word.has(*_LINKS) and not (word.has("postposition") or word.text == "s")


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    begun: list[Word] = []
    for word in words:
        if begun and _breaks_before(word, begun):
            yield begun
            begun = []
        begun.append(word)
    yield from [begun] if begun else []


def _continues(clause: list[Word], run: list[Word]) -> bool:
    """Whether the run only adds to a list: "Adam and Ruth", "the Dog, the Pistol and a Survivor"."""
    listed = run[0].has("and", "or", "then") or clause[-1].stop == ","
    if not listed or clause[-1].stop.strip(",") or Passage(run).has("not", "if", "but") or run[0].has("wh"):
        return False
    if _has_verb(clause) and not _has_verb(run):
        return Passage(run).has("thing", "name", "number", "limb") and not Passage(run).has(
            "inverts", "again"
        )
    names = clause[-1].has("thing", "name", "number") and run[0].has("and", "or")
    return names and not _has_verb(clause) and not Passage(run[1:2]).has("inverts")


def _clauses(words: list[Word]) -> list[Clause]:
    groups: list[list[Word]] = []
    for run in _runs(words):
        if groups and _continues(groups[-1], run):
            run[0].tags |= {"listed"}
            groups[-1] += run
        elif groups and groups[-1][-1].has("without", "instead") and run[0].has("purpose"):
            groups.append([groups[-1].pop(), *run])  # „anélkül, hogy”
        else:
            groups.append(run)
    clauses, sentence = [], 0
    for group in filter(None, groups):
        clauses.append(Clause(group, sentence))
        group[0].before = group[-1].after = None
        if set(group[-1].stop) & set(".?!\n"):
            for clause in clauses:
                clause.asks |= clause.sentence == sentence and "?" in group[-1].stop
            sentence += 1
    return clauses


def _begins(word: Word) -> bool:
    return word.before is None or bool(word.before.stop)


def _mark(words: list[Word]) -> None:
    """Adds what a word means only by its neighbours."""
    for word, following in pairwise(words):
        word.after, following.before = following, word
    for word in words:
        if (
            word.text == "meg"
            and word.follows("thing", "name", "number")
            and word.precedes("article", "name")
        ):
            word.tags |= {"and"} if word.before and word.before.has("object", "sized") else set()
        if word.text == "ki" and word.before and not (word.before.stop or word.follows(*_LINKS, "aside")):
            word.tags.clear()  # a prefix, and not "who"
        if (
            word.has("event_card")
            and word.follows(
                "article", "whose", "number", "with", "owner", *["both"] * word.text.endswith("s")
            )
            and not _begins(word)
        ):
            word.tags -= {"act"}
        elif word.has("card_name") and word.has("act") and not word.has("event_card"):
            _tell_noun_from_verb(word)
        subject = (
            word.follows("name", "subject")
            and not word.follows("owner")
            and not (word.before and word.before.stop)
        )
        if (
            subject
            and word.has("card_name")
            and word.precedes("article", "whose", "owner", "it", "both")
            and word.text.isascii()
            and not word.has("object", "instrument", "owned")
            and not word.stop
        ):
            word.tags |= {"act", "noun_verb"}  # "can he chainsaw the zombie?"
        participle = word.has("past") and word.follows("article", "whose", "owner") and word.precedes("noun")
        possible = word.text.endswith(("hato", "heto")) and word.precedes("noun") and not word.stop
        if word.has("act") and (participle or possible or word.has("without")):
            word.tags = word.tags & {"without", "not", "content", "past"} | {"describes"}
        if word.has("past") and not word.has("act", "is", "have", "does") and word.has("object"):
            word.tags -= {"past"}  # the same ending makes a noun an object
        if word.text == "hat" and word.follows("article") and word.precedes("content"):
            word.tags -= {"may", "aside"}  # six, and not „hát”
        plural = word.after and word.after.text.endswith("s") and word.precedes("zombie", "person", "ammo")
        if word.text in ("to", "too") and word.follows("act") and plural:
            word.tags = {"number", "2"}  # as dictation writes it
        if word.has("number") and not word.has("sized") and _is_the_whole(word):
            word.tags.add("among")


def _is_the_whole(number: Word) -> bool:
    """It says how many there are to choose from: "one of the three", „egyet a három zombiból”."""
    lead, noun = (
        (number.before.lead if number.before and number.follows("owner") else number.lead),
        number.after,
    )
    if not number.follows("article", "whose", "owner") or number.number == 1:
        return False
    if lead and lead.has("of") and not (number.has("digits") and not number.precedes("noun", "sized")):
        return lead.follows("number", "any")
    chosen = noun and noun.after and noun.after.text.startswith("egyik")
    return bool(chosen or number.has("from") or (noun and noun.has("from") and noun.has("content")))


def _tell_noun_from_verb(word: Word) -> None:
    """ "Scout" and "Cure" are cards, and things to do."""
    follows = word.follows("article", "whose", "owner", "act", "with") and not _begins(word)
    if (follows or word.precedes("card")) and not word.has("doing", "past"):
        word.tags &= {"card_name", "thing", "noun", "content", "owner", "object", "instrument"}
    else:
        word.tags, word.name = word.tags - {"card_name", "thing", "noun"}, ""


def _mark_denied(clause: Clause) -> None:
    denied = clause.denies or clause.opens("instead", "without")
    for word in clause.words:
        near = [each for each in (word.before, word.before and word.before.before) if each]
        ruled_out = word.has("thing") and any(each.has("not") and not each.has("may") for each in near)
        ruled_out &= not word.has("act", "may") and not Passage(near).has("is", "does")
        replaced = (
            word.precedes("postposition") and word.precedes("without", "behalf") and not word.has("name")
        )
        replaced |= word.has("act", "round") and word.precedes("postposition") and not word.has("may")
        if denied or ruled_out or replaced:
            word.tags.add("denied")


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
        _mark(words)
        self.clauses = _clauses(words)
        self._main = self._main_clause()
        for at, clause in enumerate(self.clauses):
            if at != self._main or not clause.denies:
                _mark_denied(clause)

    def _main_clause(self) -> int:
        def rank(at: int) -> tuple[float, int]:
            clause = self.clauses[at]
            says = clause.has("content", "number") or clause.fits("may name|unknown|again", "name")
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
        acts = _has_verb(clause.having("act")) or clause.fits(
            "may thing|unknown", "again", "and|then unknown"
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
                clause.words[0].text in ("once", "when") and clause.has("act", "is") and at < first
            ):
                roles.append("done")
            elif clause.opens("before") and _has_verb(clause.having("act")):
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
        return roles

    def _leads_to(self, at: int) -> bool:
        """Whether a clause before the question is a move to be made first."""
        clause, following = self.clauses[at : at + 2]
        if not (self._is_a_deed(clause) and clause.has("act")) or clause.opens(*_ASIDES):
            return False
        in_order = clause.has("first") or following.has("then") or self.clauses[self._main].has("then")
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
            lists = _spread(clause.words) if role != "told" else [(role, clause.words)]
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


def _spread(words: list[Word]) -> list[tuple[Role | None, list[Word]]]:
    """ "Play the Dog and the Pistol" is "play the Dog" and "play the Pistol"."""
    for at, link in enumerate(words):
        if link.has("listed") and (halves := _halves(words, at)):
            link.tags.discard("listed")
            (_, second), *rest = _spread(halves[1])
            return [_spread(halves[0])[0], ("either" if link.has("or") else None, second), *rest]
    return [(None, words)]


def _halves(words: list[Word], at: int) -> tuple[list[Word], list[Word]] | None:
    """The clause with only the item before the link at this place, and with only the item after it."""
    both = [word for word in words[:at] if word.has("both") and word.precedes("article")]  # "both the A and"
    words, at = [word for word in words if word not in both], at - len(both)
    rest = words[at + words[at].has("and", "or") :]
    price = Passage(words[max(0, at - 3) : at])
    if words[at].has("and") and price.fits("with|instrument|reason") and Passage(words).has("cost", "get"):
        return None  # one payment, of several cards
    for kind in ("card_name", "name"):
        own = [
            n
            for n in range(at)
            if kind == "name" and words[n].has("whose") and words[n].precedes("zombie", "self")
        ]
        lefts = [n for n in range(max(0, at - 3), at) if words[n].has(kind)] or own
        rights = [n for n in range(at, min(len(words), at + 7)) if words[n].has(kind)]
        if lefts and rights and words[lefts[-1]].name != words[rights[0]].name:
            left = lefts[-1]
            start = left - (left > 0 and words[left - 1].has("number", "both", "article"))
            return [*words[:at], *words[rights[0] + 1 :]], [*words[:start], *rest]
    if Passage(words[at : at + 2]).has("then"):  # "flip the ones, and then the 2"
        return words[:at], [*(word for word in words[:at] if not word.has("number", "all", "limb")), *rest]
    return None
