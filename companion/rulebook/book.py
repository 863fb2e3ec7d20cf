"""The rule texts, read one topic at a time as they are asked for."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.core.text import Catalog, Joined, Localized, Phrase, Text
from companion.rulebook import files
from companion.rulebook.facts import Facts, facts_of
from companion.rulebook.files import say

if TYPE_CHECKING:
    from companion.core.game import Game


class RuleEntry(NamedTuple):
    id: str
    game: str
    topic: str
    title: Text
    answer: Text
    """One sentence."""
    detail: Text
    """The rest of the rule. It may render empty, and it may have several lines."""
    example: Text
    ruling: Text | None
    """What the project decided where the rulebook is silent."""
    unconfirmed: Text | None
    """What rests on a single source, or on sources that disagree."""
    related: tuple[str, ...]
    pages: tuple[int, ...]
    advice: tuple[tuple[str, Text], ...] = ()
    """The app's own advice, each piece with the need that it meets. `detail` ends with all of it."""


class Topic(NamedTuple):
    id: str
    title: Text
    entries: tuple[RuleEntry, ...]


class _Translations(Catalog):
    """One text of an entry as a catalog, so that its blanks are filled as every other text's are."""

    def __init__(self, versions: Mapping[str, str]) -> None:
        self._versions = versions

    def entries(self, lang: str) -> dict[str, str]:
        return {"": Localized(self._versions).render(lang)}


def entry(rule_id: str) -> RuleEntry:
    """Raises KeyError if no rule has this id."""
    return _entries(*_places()[rule_id])[rule_id]


def entry_in(game: "Game[Any] | None", rule_id: str) -> RuleEntry | None:
    """Also of one of the user's own cards."""
    if has_entry(rule_id):
        return entry(rule_id)
    if game is None or (own := game.own_rule(rule_id)) is None:
        return None
    return RuleEntry(rule_id, game.id, "", *own, Joined(()), Joined(()), None, None, (), ())


def has_entry(rule_id: str) -> bool:
    return rule_id in _places()


def topics(game: str) -> list[Topic]:
    """One game's whole rulebook in reading order. Raises KeyError for a game that has no rule texts."""
    return [
        Topic(topic, Localized(listed["title"]), tuple(map(entry, listed["entries"])))
        for topic, listed in files.contents()[game]["topics"].items()
    ]


def as_text(shown: RuleEntry) -> Text:
    """The whole entry as plain lines, the answer first."""
    if not shown.topic:  # an own card
        return shown.answer
    lines = [shown.answer, shown.detail, say("example", text=shown.example)]
    if shown.ruling:
        lines.append(say("ruling", text=shown.ruling))
    if shown.unconfirmed:
        lines.append(say("unconfirmed", text=shown.unconfirmed))
    lines.append(say("related", titles=Joined((entry(other).title for other in shown.related), "; ")))
    if shown.pages:
        pages = Joined((say("page", n=page) for page in shown.pages), ", ")
        lines.append(say("pages", n=len(shown.pages), pages=pages))
    return Joined(lines, "\n")


def advice_first(shown: RuleEntry, need: str) -> RuleEntry:
    """The entry for a player who needs its advice: the rule itself follows."""
    game, topic = _places()[shown.id]
    return _entry(shown.id, game, topic, _written(game, topic)[shown.id], need)


@cache
def _places() -> dict[str, tuple[str, str]]:
    return {
        rule_id: (game, topic)
        for game, contents in files.contents().items()
        for topic, listed in contents["topics"].items()
        for rule_id in listed["entries"]
    }


@cache
def _written(game: str, topic: str) -> dict[str, Any]:
    return files.read(f"rules/{game}/{topic}")


@cache
def _entries(game: str, topic: str) -> dict[str, RuleEntry]:
    return {rule_id: _entry(rule_id, game, topic, each) for rule_id, each in _written(game, topic).items()}


def _entry(rule_id: str, game: str, topic: str, written: dict[str, Any], need: str = "") -> RuleEntry:
    facts = facts_of(game)
    blanks = facts.blanks(rule_id)

    def filled(versions: Mapping[str, str]) -> Text:
        return Phrase(_Translations(versions), "", blanks)

    texts = {key: filled(written[key]) for key in ("title", "ruling", "unconfirmed") if key in written}
    answer = filled(written["answer"])
    detail = Joined([filled(written.get("detail", {})), facts.card_line(rule_id) or ""])
    advice: dict[str, Text] = {
        key: say("advice", text=filled(versions)) for key, versions in written.get("advice", {}).items()
    }
    if need:
        answer, detail = advice.pop(need), Joined([answer, detail])
    return RuleEntry(
        id=rule_id,
        game=game,
        topic=topic,
        title=texts.get("title") or facts.title(rule_id),
        answer=answer,
        detail=Joined([detail, *advice.values()], "\n"),
        example=filled(written["example"]),
        ruling=texts.get("ruling"),
        unconfirmed=_unconfirmed(rule_id, facts, texts.get("unconfirmed")),
        related=tuple(written["related"]),
        pages=tuple(written.get("pages", ())),
        advice=tuple(advice.items()),
    )


def _unconfirmed(rule_id: str, facts: Facts, note: Text | None) -> Text | None:
    if not facts.card_line(rule_id):
        return note
    doubts = facts.doubts(rule_id)
    return Joined([*doubts, note or ""]) if doubts else None
