"""Answers a question in everyday words: by the referee, from the table or the card list, or with a rule."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from companion import rulebook
from companion.core.asking import say
from companion.core.asking.finding import Finding
from companion.core.asking.rulings import Ruling, agree, in_words, rule_on
from companion.core.errors import InputError
from companion.core.text import Joined, Text
from companion.core.verdict import Offer
from companion.games import game_ids, game_part, has_part, load_game
from companion.replies import Report, as_matches, report, rules_in_words

if TYPE_CHECKING:
    from companion.core.game import Game


_MOST_RULES = 3


@dataclass(frozen=True)
class Answer:
    text: Text | None = None
    """For a move: yes, no or "only if", and why. For the table or the card list: a sentence."""
    rulings: tuple[Ruling, ...] = ()
    """The move as it was understood; several if it could be any of them."""
    rules: tuple[str, ...] = ()
    """The matches, best first."""
    entries: tuple[rulebook.Entry, ...] = ()
    """The same, as they are to be shown."""
    offers: tuple[Offer, ...] = ()
    """What takes too long to work out at every key, such as a way to survive."""
    notes: Mapping[str, Text] = field(default_factory=dict)
    """What the user has corrected about a match, by its rule."""
    plain: bool = False
    """It is about this table beyond doubt, so its rules matter less than its text."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further keys for the JSON reply."""


def _as_shipped(game_id: str) -> "Game[Any]":
    return load_game(game_id, {})


def ask(
    question: str,
    game: "Game[Any] | None" = None,
    state: Any = None,
    *,
    about: str | None = None,
    speaker: str | None = None,
    typing: bool = False,
    load: "Callable[[str], Game[Any]]" = _as_shipped,
) -> Answer:
    """`speaker` is who "I" is. With `typing`, the last word may be unfinished.

    `load` gives a game that is asked about but not open. Raises InputError if the question is too long.
    """
    if len(question) > rulebook.MAX_QUESTION_LENGTH:
        raise InputError(say("too_long", limit=rulebook.MAX_QUESTION_LENGTH))
    if game is None or about not in (None, game.id):
        return _with_no_table(question, about, load, typing=typing)
    finding = _consult(question, game, state, speaker)
    answer = _from_the_table(game, state, finding, typing=typing)
    if finding.plain and answer != Answer():
        return _with_matches(replace(answer, plain=True), [], game)
    only = about or (None if has_part(game.id, "asking") else game.id)
    searched = finding.searched[-rulebook.MAX_QUESTION_LENGTH :]  # a name may be longer than its nickname
    return _with_matches(answer, rulebook.search(searched, only, prefer=game.id, typing=typing), game)


def _consult(question: str, game: "Game[Any]", state: Any, speaker: str | None) -> Finding:
    if not has_part(game.id, "asking"):
        return Finding(question)
    finding: Finding = game_part(game.id, "asking").consult(question, game, state, speaker)
    return finding


def _with_no_table(
    question: str, about: str | None, load: "Callable[[str], Game[Any]]", *, typing: bool
) -> Answer:
    """The game that the best rule belongs to may still answer from its cards."""
    found = rulebook.search(question, about, typing=typing)
    game = load(about or (found[0].game if found else game_ids()[0]))
    finding = _consult(question, game, None, None)
    return _with_matches(Answer(finding.text, rules=finding.rules), found, game)


def _from_the_table(game: "Game[Any]", state: Any, finding: Finding, *, typing: bool) -> Answer:
    if (request := finding.request) and typing:
        return Answer(offers=(Offer(game.describe_move(state, request), request.line, request),))
    if request:
        verdict = game.judge(state, request, asking=True)
        text = Joined([finding.text or "", verdict.message])
        return Answer(text, rules=verdict.rules, offers=verdict.offers, data=verdict.data)
    judged = [ruling for ways in finding.moves if (ruling := rule_on(game, state, ways))]
    if finding.refusal:
        judged = [ruling._replace(verdict=finding.refusal) for ruling in judged]
    if rulings := tuple(each for each in judged if not (finding.partial and each.verdict.kind.allowed)):
        cited = tuple(rule for ruling in rulings for rule in ruling.verdict.rules)
        return Answer(in_words(rulings), rulings, cited)
    return Answer(finding.text, rules=finding.rules)


def _with_matches(answer: Answer, found: list[rulebook.Entry], game: "Game[Any]") -> Answer:
    """What the search found goes before the rules behind the answer, as the question may be a story."""
    searched = {entry.id: entry for entry in found}
    rules = tuple(dict.fromkeys([*searched, *answer.rules]))[:_MOST_RULES]
    entries = tuple(searched.get(rule) or rulebook.entry(rule) for rule in rules)
    notes = {rule: note for rule in rules if (note := game.note_on_rule(rule))}
    return replace(answer, rules=rules, entries=entries, notes=notes)


def as_report(answer: Answer) -> Report:
    """The answer as plain text, and as the public JSON."""
    data = {"matches": as_matches(answer.entries, answer.notes), **answer.data}
    if answer.rulings:
        if agree(answer.rulings):
            data |= _ruling_json(answer.rulings[0])
        if answer.rulings[1:]:
            data["readings"] = [_ruling_json(ruling) for ruling in answer.rulings]
    elif answer.text:
        data["answer"] = answer.text
    return report(Joined(_lines(answer), "\n"), data)


def _ruling_json(ruling: Ruling) -> dict[str, Any]:
    return {
        "line": ruling.move.line,
        "verdict": ruling.verdict.kind.value,
        "rules": list(ruling.verdict.rules),
        "message": ruling.text,
        "understood": ruling.understood,
    }


def _lines(answer: Answer) -> Iterator[Text]:
    if answer.text:
        yield answer.text
    if answer.rulings and agree(answer.rulings):
        yield say("understood", move=answer.rulings[0].understood)
    if not answer.text or (answer.entries and not answer.plain):
        yield rules_in_words(answer.entries, answer.notes)
