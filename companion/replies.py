"""Replies that are the same for every game: their JSON, their exit status, and rule look-ups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion import say
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict

if TYPE_CHECKING:
    from companion.rulebook.book import RuleEntry

EXIT_STATUS = {Kind.LEGAL: 0, Kind.DEPENDS: 0, Kind.ILLEGAL: 1, Kind.ERROR: 2}


@dataclass(frozen=True)
class Report(Verdict[Any]):
    """The reply to a line that is not a move, such as `show`. Its JSON is its `data` alone."""


def report(message: Text, data: Mapping[str, Any]) -> Report:
    return Report(Kind.LEGAL, message, data=data)


def as_json(reply: Verdict[Any], lang: str) -> dict[str, Any]:
    data = _in_language(dict(reply.data), lang)
    if isinstance(reply, Report):
        return dict(data)
    document = {
        "verdict": reply.kind.value,
        "rules": list(reply.rules),
        "message": reply.message.render(lang),
    }
    offers = {"offers": [offer.line for offer in reply.offers]} if reply.offers else {}
    return {**document, **offers, **({"forced": True} if reply.forced else {}), **data}


def _in_language(value: Any, lang: str) -> Any:
    if isinstance(value, dict):
        return {key: _in_language(item, lang) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_language(item, lang) for item in value]
    return value.render(lang) if isinstance(value, Text) else value


def as_matches(entries: "Sequence[RuleEntry]", notes: Mapping[str, Text]) -> list[dict[str, Any]]:
    """`notes` has what the user has corrected, by rule."""
    return [
        {"rule": entry.id, "text": Joined([notes.get(entry.id, ""), entry.answer, entry.detail])}
        for entry in entries
    ]


def rules_in_words(entries: "Sequence[RuleEntry]", notes: Mapping[str, Text]) -> Text:
    """The first rule whole, and a line for each of the others."""
    from companion import rulebook

    if not entries:
        return say("no_answer")
    others = [say("also", rule=entry.title, answer=entry.answer) for entry in entries[1:]]
    return Joined([notes.get(entries[0].id, ""), rulebook.as_text(entries[0]), *others], "\n")


def spoken(reply: Verdict[Any]) -> Text:
    """The reply as plain text: the verdict, the message and the rules."""
    if isinstance(reply, Report):
        return reply.message
    rules = f"[{', '.join(reply.rules)}]" if reply.rules else ""
    return Joined([Joined([say(f"verdict.{reply.kind}"), ":"], ""), reply.message, rules])
