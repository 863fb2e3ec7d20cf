"""The forms that a question takes, and the clauses that carry it in each."""

from collections.abc import Sequence
from itertools import pairwise

from companion.core.asking.focus import FEW_WORDS, Focus
from companion.core.asking.question import Clause, Question

_LONGEST_PROPOSAL = 16
# These say what they ask about, whatever their verb.
_WHOLE = (
    "name thing|area|pile|ammo !dummy",
    "we|our next|new round",
    "unknown name|he|she|thing|zombie|limb may !dummy|agreed|there|beside",
)
_LACK = "not have !act|may"
_LESSER_HINTS = ("wish", "next|new round !past", "thing", "act", "same limb", "name onto number")
_NOTED = ("next|new round !name", "thing", "name")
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
    asked = max(reversed(seeking), key=lambda clause: _asks_most(clause, opens=clause is sentence[0]))
    if asked.fits("not act !inverts"):  # „futni nem tud, de lőni igen?” asks about the second
        later = sentence[sentence.index(asked) + 1 :]
        asked = next((each for each in later if each.fits("act agreed !not", "thing aside !not")), asked)
    rest = [clause for clause in sentence[sentence.index(asked) + 1 :] if not clause.strays]
    chosen = [asked, *(each for each in rest if each.opener.has("with") or each.echoes)]
    if not _acts(asked):
        chosen += _meant_by(asked, question.clauses) + [each for each in question.clauses if each.echoes]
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
        goes_on = then.fits("instead name !without") and not clause.has("self")
        goes_on |= then.fits("purpose without ammo")
        explains = clause.has("let", "pays", "pick") or then.fits("sideways|ready !name|thing|not")
        goes_on |= explains and then.words[0].has("purpose", *["if"] * clause.has("load"))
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
    main = [clause for clause in sentence if not clause.has("not")] or sentence
    clause = max(reversed(main), key=lambda each: (_acts(each), *map(each.fits, _NOTED)))
    needs = any(each.has("must", "need") for each in sentence[sentence.index(clause) :])
    if needs or clause.has("have", "not") or any(each.has("wh", "if") for each in sentence):
        return None
    # A name and a card are enough in a note: "ruth medkit herself", "adam prep machete".
    noted = clause.fits("name !is|does|past")
    said = _acts(clause) or (clause.has("thing") and (noted or clause.has("zombie", "again")))
    changes = any(w.has("to", "into") and w.follows("number") and w.precedes("number") for w in clause.words)
    said |= noted and (changes or clause.fits("limb again|same|wish"))
    said |= len(clause.words) < FEW_WORDS and clause.fits("next|new|proceed round")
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


def _asks_most(clause: Clause, *, opens: bool) -> tuple[bool, ...]:
    """In "he cannot run, so can he fight, and can he heal?" it is the second."""
    first = clause.words[0]
    results = first.has("purpose") and not (opens or clause.opener.has("inverts"))  # "... so Ruth can save"
    asks = not (clause.has("not") or first.has("granted", "or") or results)
    return asks, _acts(clause) or clause.fits(*_WHOLE), clause.opener.has("inverts"), not first.has("and")


def _gets_to(clause: Clause) -> bool:
    """As in "does he get another swing?", "do the rules let her?", "enough for the Car?", "reload time?"."""
    asks = clause.opener.has("does", "inverts")
    is_due = clause.words[-1].has("time") and clause.words[-1].follows("act", "thing")
    is_due |= clause.asks and clause.opener.has("again") and clause.opener.precedes("act")  # "one more shot?"
    return is_due or clause.fits(*_AFFORDING) or (asks and clause.fits(*_GETTING))


def _is_bare_ok(clause: Clause) -> bool:
    """As in "..., right?" and "Is that correct?"."""
    counts = clause.has("worth") and not clause.words[1:]  # „Ér?”
    return (
        len(clause.words) <= FEW_WORDS and clause.asks and (counts or clause.fits("agreed|works !content|wh"))
    )


def _outweighs(fact: Clause, leave: Clause, question: Question) -> bool:
    """In "he can run, but where does the card go?" the first part is only said."""
    if question.lang == "en":
        return fact.opener.has("wh") and not leave.opener.has("inverts")
    return not fact.opener.has("if")


def _acts(clause: Clause) -> bool:
    acts = [word for word in clause.words if word.has("act")]
    named = acts or [word for word in clause.words if word.has("bite")]  # not so in "he took his bite"
    return any(not (word.has("past") or word.is_attribute) for word in named)


def _meant_by(asked: Clause, clauses: Sequence[Clause]) -> list[Clause]:
    """What "is that allowed?" or "can she?" refers to, if anything."""

    def fit(clause: Clause) -> tuple[bool, ...]:
        acts, wanted = _acts(clause), clause.fits("wish thing !not")
        meant = wanted or (acts and not clause.fits("not may|does"))
        return meant, acts or wanted, *map(clause.fits, _LESSER_HINTS)

    if asked.fits(*_WHOLE):
        return []
    others = [each for each in reversed(clauses) if not (each is asked or each.strays or each.fits(_LACK))]
    others = [each for each in others if not each.words[-1].has("meanwhile")] or others
    best = max(others, key=fit, default=None)
    names_its_own = asked.fits("thing|limb|zombie|round|proceed", "unknown our")
    if best and best.fits("same !act"):  # "Jennie ran. Adam wants to do the same, ok?"
        return [best, *[each for each in others if each.has("act")][:1]]
    return [best] if best and any(fit(best)) and (fit(best)[0] or not names_its_own) else []
