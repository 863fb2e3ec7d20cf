"""The rule texts, read one topic at a time as they are asked for."""

from functools import cache
from typing import Any

from companion.core.text import Joined, Localized, Text
from companion.rulebook import files, say
from companion.rulebook.model import Entry, Topic


def entry(rule_id: str) -> Entry:
    return _entries(*_places()[rule_id])[rule_id]


def topics(game: str) -> list[Topic]:
    return [
        Topic(topic, Localized(listed["title"]), tuple(map(entry, listed["entries"])))
        for topic, listed in _contents()[game].items()
    ]


@cache
def _contents() -> dict[str, Any]:
    return files.read("rules/contents")


@cache
def _places() -> dict[str, tuple[str, str]]:
    return {
        rule_id: (game, topic)
        for game, game_topics in _contents().items()
        for topic, listed in game_topics.items()
        for rule_id in listed["entries"]
    }


@cache
def _entries(game: str, topic: str) -> dict[str, Entry]:
    return {
        rule_id: Entry(
            id=rule_id,
            game=game,
            topic=topic,
            title=Localized(written["title"]),
            answer=Localized(written["answer"]),
            detail=_detail(written),
            example=Localized(written["example"]),
            ruling=Localized(written["ruling"]) if "ruling" in written else None,
            unconfirmed=Localized(written["unconfirmed"]) if "unconfirmed" in written else None,
            related=tuple(written["related"]),
            pages=tuple(written.get("pages", ())),
        )
        for rule_id, written in files.read(f"rules/{game}/{topic}").items()
    }


def _detail(written: dict[str, Any]) -> Text:
    detail = Localized(written.get("detail", {}))
    if "card" not in written:
        return detail
    card, title = written["card"], written["title"]
    other_name = Localized({"en": title["hu"], "hu": title["en"]})
    return Joined(
        [
            detail,
            say("card.facts", type=say(f"type.{card['type']}"), retrieve=_cost(card["retrieve"])),
            say("card.prepare", cost=_cost(card["prepare"])) if "prepare" in card else "",
            say("card.own_name" if card.get("own_translation") else "card.printed_name", name=other_name),
        ]
    )


def _cost(cost: int | str) -> Text:
    if isinstance(cost, str):
        return say(f"cost.{cost}")
    return say("cost.cards", n=cost) if cost else say("cost.free")
