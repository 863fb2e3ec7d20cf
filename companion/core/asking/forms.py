"""The forms that a question takes, and the clauses that carry it in each."""

from collections.abc import Sequence
from itertools import pairwise

from companion.core.asking.focus import FEW_WORDS, Focus
from companion.core.asking.question import Clause, Question

__all__ = ["inquiry", "permission", "proposal"]

_LONGEST_PROPOSAL = 16
_ASIDES = ("instead", "before we|i")
_LESSER_HINTS = ("thing", "act", "next|new round", "same limb")
_GETTING = ("let", "take again", "have again fight", "works !wh|need|must")
_AFFORDING = (
    "enough card|hand thing !wh",
    "enough to|for|toward_case|infinitive act|thing !wh|win|lose|survive|tallied",
    "have card|ammo to act name|i|he|she inverts|does !wh|win|lose|survive|tallied|any|must",
)


def permission(question: Question) -> Focus | None:
    """If it asks whether something may be done: the clauses that say what."""
    sentence = _last_asked(question)
    seeking = [clause for clause in sentence if _seeks_leave(clause, sentence)]
    facts = [clause for clause in sentence if _seeks_a_fact(clause) and clause not in seeking]
    # "Can you list the traps?" asks for no leave.
    seeking = [clause for clause in seeking if not clause.fits("you list")]
    if not seeking or any(_outweighs(fact, seeking[-1], question) for fact in facts):
        return None
    asked = max(reversed(seeking), key=_asks_most)
    rest = [clause for clause in sentence[sentence.index(asked) + 1 :] if not clause.has("instead")]
    chosen = [asked, *(clause for clause in rest if clause.opener.has("with"))]
    if not _acts(asked):
        chosen += _meant_by(asked, question.clauses)
    elif asked.has("put", "pick") and not any(
        word.tags for word in asked.words[1:]
    ):  # „teheti?” stands for the verb
        chosen = _meant_by(asked, question.clauses) or chosen
    elif not asked.words[1:]:  # a verb alone repeats what was said
        chosen += [each for each in question.clauses if any(w.stem == asked.opener.stem for w in each.words)]
    elif asked.has("let"):
        chosen += rest[:1]
    for clause, then in pairwise(question.clauses):
        # "... instead of Ruth", "hagyná, hogy megharapja", "eldobhatja, hogy öljön vele?"
        goes_on = then.fits("instead name") or (then.words[0].has("purpose") and clause.has("let", "pays"))
        # "... slide it over so that it lies in Ruth's play area"
        goes_on |= then.fits("purpose name play_area|area|hand|front !zombie") and clause.has(
            "put", "unknown"
        )
        chosen += [then] * (clause in chosen and goes_on)
    return Focus(question, [clause for clause in question.clauses if clause in chosen])


def proposal(question: Question) -> Focus | None:
    """A move with no "can": "Adam's machete on Ruth's zombie?", "Ruth wants to reload"."""
    sentence = _last_asked(question)
    if not sentence or sum(len(clause.words) for clause in sentence) > _LONGEST_PROPOSAL:
        return None
    main = [clause for clause in sentence if not clause.words[0].has("without")] or sentence
    clause = max(reversed(main), key=lambda each: (_acts(each), each.has("thing"), each.has("name")))
    needs = any(each.has("must", "need") for each in sentence[sentence.index(clause) :])
    if needs or clause.has("have", "not") or any(each.has("wh", "if") for each in sentence):
        return None
    # A name and a card are enough in a note: "ruth medkit herself", "adam prep machete".
    noted = clause.fits("name !is|does|past")
    said = _acts(clause) or (clause.has("thing") and (noted or clause.has("zombie", "again")))
    said |= len(clause.words) < FEW_WORDS and clause.fits("next|new round")
    asked = noted or clause.asks or clause.has("wish", "proposes") or clause.opener.has("inverts")
    return Focus(question, [clause]) if said and asked else None


def inquiry(question: Question) -> Focus:
    """The clauses that ask for a fact."""
    sentence = _last_asked(question)
    if sentence and not any(
        word.has("content") and not word.has("minor") for each in sentence for word in each.words
    ):
        # "Which cards?" completes the question before it, and "Is he?" makes one of what was said.
        doubts = sentence[0].fits("he|she is") and not sentence[0].words[2:]
        previous = [clause for clause in question.clauses if clause.sentence == sentence[0].sentence - 1]
        sentence = [clause for clause in previous if clause.asks or doubts] + sentence
    seeking = [
        clause for clause in sentence if _seeks_a_fact(clause) or clause.opener.has("inverts", "does", "list")
    ]
    if all(
        clause.fits("wh|subject !content|need") for clause in seeking
    ):  # "and who?" or "is he?" says too little
        return Focus(question, sentence)
    adding = [each for each in sentence if each.opener.has("if", "when", "than", "or") or each.has("without")]
    return Focus(question, [each for each in sentence if each in seeking or each in adding])


def _last_asked(question: Question) -> list[Clause]:
    """The clauses of the last sentence that asks anything."""
    clauses = question.clauses
    opening = [each for each in clauses if each.opener.has("wh", "inverts", "list") or each.has("may")]
    last = [each for each in clauses if each.asks] or opening or clauses
    return [clause for clause in clauses if clause.sentence == last[-1].sentence]


def _seeks_a_fact(clause: Clause) -> bool:
    """It has a question word that is not a link, as "when" is in "when she is hurt"."""
    return any(
        word.has("wh")
        and not (word.has("when", "where", "what", "how") and word.precedes("he", "she", "i", "we"))
        for word in clause.words
    )


def _seeks_leave(clause: Clause, sentence: list[Clause]) -> bool:
    """It asks whether something may be done."""
    opener = clause.opener
    if not (clause.has("may") or _gets_to(clause) or _is_bare_ok(clause)):
        return False
    if opener.has("if") and not clause.words[0].has("may"):  # as in "tell me if he can"
        return clause is not sentence[0]
    if _seeks_a_fact(clause) and not opener.has("inverts"):
        return clause.fits("why not", "hindrance")
    # A yes to "can he not run?" could mean either.
    denied = any(word.has("not") and word.follows("name", "subject") for word in clause.words)
    return not (denied and opener.has("inverts"))


def _asks_most(clause: Clause) -> tuple[bool, ...]:
    """In "he cannot run, so can he fight, and can he heal?" it is the second."""
    first = clause.words[0]
    asks = not clause.has("not") and not first.has("granted")
    return asks, _acts(clause), clause.opener.has("inverts"), not first.has("and")


def _gets_to(clause: Clause) -> bool:
    """As in "does he get another swing?", "do the rules let her?", "enough for the Car?", "reload time?"."""
    asks = clause.opener.has("does", "inverts")
    is_due = clause.words[-1].has("time") and clause.words[-1].follows("act", "thing")
    is_due |= clause.asks and clause.opener.has("again") and clause.opener.precedes("act")  # "one more shot?"
    return is_due or clause.fits(*_AFFORDING) or (asks and clause.fits(*_GETTING))


def _is_bare_ok(clause: Clause) -> bool:
    """As in "..., right?" and "Is that correct?"."""
    return len(clause.words) <= FEW_WORDS and clause.asks and clause.fits("agreed|works !content|wh")


def _outweighs(fact: Clause, leave: Clause, question: Question) -> bool:
    """In "he can run, but where does the card go?" the first part is only said."""
    if question.lang == "en":
        return fact.opener.has("wh") and not leave.opener.has("inverts")
    return not fact.opener.has("if")


def _acts(clause: Clause) -> bool:
    return any(
        word.has("act", "bite") and not (word.has("past") or word.is_attribute) for word in clause.words
    )


def _meant_by(asked: Clause, clauses: Sequence[Clause]) -> list[Clause]:
    """What "is that allowed?" or "can she?" refers to, if anything."""

    def fit(clause: Clause) -> tuple[bool, ...]:
        acts = _acts(clause)
        return (
            acts,
            acts and not clause.fits("not may|does"),
            clause.has("wish"),
            *map(clause.fits, _LESSER_HINTS),
        )

    if asked.fits("name thing !dummy"):  # it says enough, whatever its verb
        return []
    others = [each for each in reversed(clauses) if each is not asked and not each.fits(*_ASIDES)]
    best = max(others, key=fit, default=None)
    names_its_own = asked.has("thing", "limb", "zombie", "round")
    return [best] if best and any(fit(best)) and (_acts(best) or not names_its_own) else []
