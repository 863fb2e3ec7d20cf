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

__all__ = ["Answer", "Ruling", "as_report", "ask"]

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
    if game and about not in (None, game.id):
        game = state = None
    if game and not has_part(game.id, "asking"):
        about = game.id
    subject, finding = _consult(question, game, state, about, speaker, load)
    found = rulebook.search(finding.searched, about, prefer=game.id if game else None, typing=typing)
    answer = _from_the_table(subject, state, finding, typing=typing) if subject else Answer()
    searched = {entry.id: entry for entry in found}
    plain = finding.plain and answer != Answer()
    rules = _matches(list(searched), answer.rules, plain=plain)
    entries = tuple(searched.get(rule) or rulebook.entry(rule) for rule in rules)
    notes = {rule: note for rule in rules if subject and (note := subject.note_on_rule(rule))}
    return replace(answer, rules=rules, entries=entries, notes=notes, plain=plain)


def _consult(
    question: str,
    game: "Game[Any] | None",
    state: Any,
    about: str | None,
    speaker: str | None,
    load: "Callable[[str], Game[Any]]",
) -> "tuple[Game[Any] | None, Finding]":
    """What the open game makes of the question; with none open, the first game that can answer it."""
    for game_id in [game.id] if game else [about] if about else game_ids():
        if has_part(game_id, "asking"):
            subject = game or load(game_id)
            finding: Finding = game_part(game_id, "asking").consult(question, subject, state, speaker)
            if game or finding.text:
                return subject, finding
    return game, Finding(question)


def _from_the_table(game: "Game[Any]", state: Any, finding: Finding, *, typing: bool) -> Answer:
    if (request := finding.request) and typing:
        return Answer(offers=(Offer(game.describe_move(state, request), request.line, request),))
    if request:
        verdict = game.judge(state, request, asking=True)
        return Answer(verdict.message, rules=verdict.rules, offers=verdict.offers, data=verdict.data)
    if rulings := tuple(filter(None, (rule_on(game, state, ways) for ways in finding.moves))):
        cited = tuple(rule for ruling in rulings for rule in ruling.verdict.rules)
        return Answer(in_words(rulings), rulings, cited)
    return Answer(finding.text, rules=finding.rules)


def _matches(searched: list[str], cited: tuple[str, ...], *, plain: bool) -> tuple[str, ...]:
    """A plain question about the table gets the rules behind its answer. In doubt the search goes first."""
    if plain:
        searched = [rule for rule in searched if rule in cited]
    return tuple(dict.fromkeys([*searched, *cited]))[:_MOST_RULES]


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
