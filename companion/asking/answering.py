"""Answers a question in everyday words: by the referee, from the table or the card list, or with a rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion import rulebook
from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.facts import Fitted, Told
from companion.asking.features import concepts, kinds, model
from companion.asking.plans import is_sure, readings_of
from companion.asking.question import Inquiry
from companion.asking.reading import Reading
from companion.asking.words import has_vocabulary, vocabulary_for
from companion.core.errors import InputError
from companion.core.text import Joined, Text
from companion.core.verdict import Offer
from companion.games import game_ids, game_part, has_part, load_game
from companion.replies import Report, as_matches, report, rules_in_words
from companion.rulebook.book import RuleEntry, entry_in
from companion.rulebook.searching import MAX_QUESTION_LENGTH, MOST_RULES

if TYPE_CHECKING:
    from companion.core.game import Game

_MOST_READINGS = 2
_MOVE_CHANCE = 0.4
_PLAIN_CHANCE = 0.9
_NOTE_WORDS = 5


@dataclass(frozen=True)
class QuestionReply:
    text: Text | None = None
    """A sentence from the table or the card list."""
    ruling: Reading | None = None
    """The plan that was asked about, played to its end or to the move that is refused."""
    readings: tuple[Reading, ...] = ()
    """What may have been meant, where there is no ruling."""
    rules: tuple[str, ...] = ()
    """The matches, best first."""
    entries: tuple[RuleEntry, ...] = ()
    """The same, as they are to be shown."""
    offers: tuple[Offer, ...] = ()
    """What the player may want next, or what takes too long to work out at every key."""
    notes: Mapping[str, Text] = field(default_factory=dict)
    """What the user has corrected about a match, by its rule."""
    plain: bool = False
    """It is about this table beyond doubt, so its rules matter less than its text."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further keys for the JSON reply."""


def _as_shipped(game_id: str) -> "Game[Any]":
    return load_game(game_id, {})


def ask(
    typed: str,
    game: "Game[Any] | None" = None,
    state: Any = None,
    *,
    about: str | None = None,
    speaker: str | None = None,
    typing: bool = False,
    load: "Callable[[str], Game[Any]]" = _as_shipped,
) -> QuestionReply:
    """`speaker` is who "I" is. With `typing`, the last word may be unfinished.

    `load` gives a game that is asked about but not open. Raises InputError if the question is too long.
    """
    if len(typed) > MAX_QUESTION_LENGTH:
        raise InputError(say("too_long", limit=MAX_QUESTION_LENGTH))
    if game is None or about not in (None, game.id):
        found = rulebook.search(typed, about, typing=typing)
        game, state = load(about or (found[0].game if found else game_ids()[0])), None
        about = game.id
    if not has_vocabulary(game.id):
        return _with_matches(QuestionReply(), rulebook.search(typed, game.id, typing=typing), game)
    question = read(typed, game, state)
    own: list[str] = []
    if has_part(game.id, "own", layer="asking"):
        part = game_part(game.id, "own", layer="asking")
        if whole := part.beyond_the_game(question, game):
            game, state, question = whole, None, read(typed, whole, None)
        own = part.rules_named(question, game)
    answer = _answer(question, game, state, speaker, typing=typing)
    if answer is None:
        return _with_matches(QuestionReply(), [], game, own)
    search = partial(
        rulebook.search, typed, about, prefer=game.id, typing=typing, concepts=concepts(question)
    )
    return _with_matches(answer, [] if answer.plain else search(), game, [] if answer.plain else own)


def read(typed: str, game: "Game[Any]", state: Any) -> Inquiry:
    names = game_part(game.id, "names", layer="asking").names(game, state)
    return Inquiry(typed, *vocabulary_for(game.id, names).read(typed))


def _answer(
    question: Inquiry, game: "Game[Any]", state: Any, speaker: str | None, *, typing: bool
) -> QuestionReply | None:
    """None if neither the rules nor the table answer. The kind rests on the words alone."""
    part = game_part(game.id, "reader", layer="asking")
    reader = part.PlanReader(question, game, state, speaker) if state else None
    me = reader.speaker if reader else None
    weighed = model("kind").weigh(kinds(question, game.id, model("kind").labels, seated=bool(me)))
    chances = {kind: chance for chance, kind in weighed}
    told = sum(chance for kind, chance in chances.items() if "." in kind)
    if chances["none"] > _PLAIN_CHANCE and question.focus.has("outside"):
        return None
    least = _MOVE_CHANCE if question.focus.has("wh") or told > _MOVE_CHANCE else _MOVE_CHANCE / 3
    if (
        len(question.clauses) == 1
        and question.words[0].has("inverts")
        and question.fits("may name|i act !wh")
    ):
        least /= 10
    if _is_a_note(question) and not Passage(question.having("act")).has("owner", "plural"):
        least /= 100
    if reader and chances["move"] >= least and not _is_general(question):
        readings = readings_of(question, reader, Reading(game, state))
        if readings or told <= _MOVE_CHANCE:
            return _judged(readings, plain=question.has("name") and chances["move"] > _PLAIN_CHANCE)
    in_general = question.fits(
        "amount may i !name !now|left|my", "amount does i draw !name !next|now", "how does name act !amount"
    )
    if in_general or told < max(chances["story"], chances["none"], chances["move"]):
        return QuestionReply()
    facts = game_part(game.id, "facts", layer="asking")
    topics = [kind.partition(".")[2] for chance, kind in weighed if "." in kind and chance > told / 8]
    fact: Told | None = facts.tell(topics, question, game, state, me)
    if fact is None:
        return QuestionReply()
    plain = state is not None and told > _PLAIN_CHANCE and not fact.of_the_cards
    if (request := fact.request) and typing:
        return QuestionReply(
            offers=(Offer(game.describe_move(state, request), request.line, request),), plain=True
        )
    if request:
        verdict = fact.work() if fact.work else game.judge(state, request, asking=True)
        text = Joined([fact.text, verdict.message])
        return QuestionReply(
            text,
            rules=verdict.rules,
            offers=verdict.offers,
            data={"message": text, **verdict.data},
            plain=True,
        )
    return QuestionReply(fact.text, rules=fact.rules, plain=plain)


def _is_a_note(question: Inquiry) -> bool:
    """As "ruth save?", "flip 2" and "nxt round?" are. A word with no question mark asks for its rule."""
    moves = question.fits(
        "act|at_once|again|next !wh !past !list !is !does !have !must !advice !chance !outside"
    )
    anchored = question.words[1:] or any(clause.asks for clause in question.clauses)
    return moves and bool(anchored) and len(question.words) < _NOTE_WORDS


def _is_general(question: Inquiry) -> bool:
    """It names no player, and speaks of "a weapon", "my friend" or "a leg wound" as the rulebook would."""
    asked = question.focus
    imagined = question.has("would") or question.fits("if past|wish")
    some = any(
        word.has("indefinite") and word.precedes("group", "sideways", "resting") for word in asked.words
    )
    cases = question.fits("wound|lame limb if|with|instrument !heal !take !let") and not imagined
    keyword = len(question.words) == 1 and not question.clauses[0].asks
    named = any(not word.precedes("opinion") for word in question.having("name"))  # not in "Ruth says I may"
    some |= question.fits("opinion name i")
    return not named and (keyword or some or cases or asked.fits("you|usually", "other !keep|roll|go|rest"))


def _judged(readings: list[Reading], *, plain: bool) -> QuestionReply:
    if not readings:
        return QuestionReply()
    if is_sure(readings):
        return QuestionReply(ruling=readings[0], rules=readings[0].rules, plain=plain)
    rival = [each for each in readings if each.refused != readings[0].refused] or readings[1:]
    return QuestionReply(readings=(readings[0], *rival)[:_MOST_READINGS], rules=readings[0].rules)


def _with_matches(
    answer: QuestionReply, found: list[RuleEntry], game: "Game[Any]", own: Sequence[str] = ()
) -> QuestionReply:
    """What the search found goes before the rules behind the answer, as the question may be a story.

    It cannot find the user's `own` rules, which come first if the question names their subject.
    """
    searched = {entry.id: entry for entry in found}
    known = (
        searched.get(rule) or entry_in(game, rule) for rule in dict.fromkeys([*own, *searched, *answer.rules])
    )
    entries = tuple(filter(None, known))[:MOST_RULES]
    rules = tuple(entry.id for entry in entries)
    notes = {rule: note for rule in rules if (note := game.note_on_rule(rule))}
    return replace(answer, rules=rules, entries=entries, notes=notes)


def as_report(answer: QuestionReply) -> Report:
    """The answer as plain text, and as the public JSON."""
    data = {"matches": as_matches(answer.entries, answer.notes), **answer.data}
    if answer.ruling:
        data |= _as_json(answer.ruling)
    elif answer.readings:
        data["readings"] = [_as_json(reading) for reading in answer.readings]
    elif answer.text:
        data["answer"] = Fitted([answer.text])
    return report(Joined(_lines(answer), "\n"), data)


def _as_json(trial: Reading) -> dict[str, Any]:
    return {
        "line": trial.lines[-1],
        "lines": trial.lines,
        "verdict": trial.kind.value,
        "rules": list(trial.rules),
        "message": trial.text,
        "understood": trial.understood,
    }


def _lines(answer: QuestionReply) -> Iterator[Text]:
    if answer.text:
        yield answer.text
    if answer.ruling:
        yield from (answer.ruling.text, say("understood", move=answer.ruling.understood))
    if answer.readings:
        yield say("unsure")
        yield from (say("one_reading", move=each.understood, answer=each.text) for each in answer.readings)
    if not answer.plain and (answer.entries or not (answer.text or answer.ruling or answer.readings)):
        yield rules_in_words(answer.entries, answer.notes)
