"""Answers a question in everyday words: by the referee, from the table or the card list, or with a rule."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from companion import rulebook, say
from companion.core import asking
from companion.core.asking.finding import Finding
from companion.core.asking.rulings import Ruling, agree, in_words, rule_on
from companion.core.text import Joined, Text
from companion.core.verdict import Offer
from companion.games import load_game
from companion.replies import Report, report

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
    offers: tuple[Offer, ...] = ()
    """What takes too long to work out at every key, such as a way to survive."""
    notes: Mapping[str, Text] = field(default_factory=dict)
    """What the user has corrected about a match, by its rule."""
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
    finding = Finding(question)
    if game and state and about in (None, game.id) and (line := game.move_in_question(state, question)):
        finding = Finding(question, (game.read(state, line),), plain=True)
    rulings = tuple(filter(None, (rule_on(game, state, move) for move in finding.moves))) if game else ()
    found = rulebook.search(question, about, prefer=game.id if game else None, typing=typing)
    cited = [rule for ruling in rulings for rule in ruling.verdict.rules]
    rules = tuple(dict.fromkeys(cited or (entry.id for entry in found)))[:_MOST_RULES]
    notes = {rule: note for rule in rules if game and (note := game.note_on_rule(rule))}
    return Answer(in_words(rulings) if rulings else None, rulings, rules, notes=notes)


def as_report(answer: Answer) -> Report:
    """The answer as plain text, and as the public JSON."""
    entries = [rulebook.entry(rule) for rule in answer.rules]
    matches = [
        {"rule": entry.id, "text": Joined([answer.notes.get(entry.id, ""), entry.answer, entry.detail])}
        for entry in entries
    ]
    data = {"matches": matches, **answer.data}
    if answer.rulings:
        if agree(answer.rulings):
            data |= _ruling_json(answer.rulings[0])
        if answer.rulings[1:]:
            data["readings"] = [_ruling_json(ruling) for ruling in answer.rulings]
    elif answer.text:
        data["answer"] = answer.text
    return report(Joined(_lines(answer, entries), "\n"), data)


def _ruling_json(ruling: Ruling) -> dict[str, Any]:
    return {
        "line": ruling.move.line,
        "verdict": ruling.verdict.kind.value,
        "rules": list(ruling.verdict.rules),
        "message": ruling.text,
        "understood": ruling.understood,
    }


def _lines(answer: Answer, entries: list[rulebook.Entry]) -> Iterator[Text | str]:
    if answer.text:
        yield answer.text
        if answer.rulings and agree(answer.rulings):
            yield asking.say("understood", move=answer.rulings[0].understood)
        yield from (say("also", rule=entry.id, answer=entry.answer) for entry in entries[:1])
    elif entries:
        yield answer.notes.get(entries[0].id, "")
        yield rulebook.as_text(entries[0])
        yield from (say("also", rule=entry.id, answer=entry.answer) for entry in entries[1:])
    else:
        yield say("no_answer")
