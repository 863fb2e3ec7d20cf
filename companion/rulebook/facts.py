"""What a game's own data file says of its cards and heroes, as the values for the blanks in rule texts.

In a text, `{dog.retrieve}` is a fact of the row named Dog, `{retrieve}` one of the entry's own row, and
`{trap}` lists the cards of that type.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import tomli

from companion.core.names import all_of
from companion.core.text import LANGUAGES, Joined, Localized, Text
from companion.rulebook import files
from companion.rulebook.files import say

_Row = dict[str, Any]


class _Number(int):
    """`{n.word}` spells it out, and `{n.face}` names the side of a die that shows it."""

    @property
    def word(self) -> Text:
        return self._among("numbers.words")

    @property
    def face(self) -> Text:
        return self._among("numbers.faces")

    def _among(self, key: str) -> Text:
        listed = {lang: dict(enumerate(say(key).render(lang).split())) for lang in LANGUAGES}
        return Localized({lang: listed[lang].get(self, str(self)) for lang in LANGUAGES})


class _Named:
    """Another row's values as attributes. They are worked out only if a text has such a blank."""

    def __init__(self, values: Callable[[], dict[str, object]]) -> None:
        self._values = values

    def __getattr__(self, fact: str) -> object:
        try:
            return self._values()[fact]
        except KeyError:
            raise AttributeError(fact) from None


class Facts:
    def __init__(self, tables: dict[str, list[_Row]], id_starts: dict[str, str]) -> None:
        self._rows = {row["name"]: row for rows in tables.values() for row in rows}
        self._by_entry = {
            f"{start}.{_slug(row['name'], '-')}": row
            for table, start in id_starts.items()
            for row in tables[table]
        }
        by_type = defaultdict(list)
        for name, row in self._rows.items():
            if "type" in row:
                by_type[row["type"]].append(self._name(name))
        self._shared = {kind: all_of(names) for kind, names in by_type.items()} | {
            _slug(name, "_"): _Named(partial(self._values, row)) for name, row in self._rows.items()
        }

    def blanks(self, rule_id: str) -> dict[str, object]:
        return self._shared | (self._values(row) if (row := self._by_entry.get(rule_id)) else {})

    def title(self, rule_id: str) -> Text:
        return self._name(self._by_entry[rule_id]["name"])

    def card_line(self, rule_id: str) -> Text | None:
        """The type, the costs and the name in the other language. None if the entry is not a card's."""
        card = self._by_entry.get(rule_id, {})
        if "type" not in card:
            return None
        other_name = Localized({"en": card["hungarian"], "hu": card["name"]})
        return Joined(
            [
                say("card.facts", type=say(f"type.{card['type']}"), retrieve=self._cost(card, "retrieve")),
                "" if card["type"] == "event" else say("card.prepare", cost=self._cost(card, "prepare")),
                say("card.own_name" if card.get("own_translation") else "card.printed_name", name=other_name),
            ]
        )

    def doubts(self, rule_id: str) -> list[Text]:
        """A sentence for each fact of the entry's card that is marked as unconfirmed."""
        card = self._by_entry.get(rule_id, {})
        return [say(f"doubt.{fact}", cost=self._cost(card, fact)) for fact in card.get("unconfirmed", ())]

    def _values(self, row: _Row) -> dict[str, object]:
        given = {"amount": 1, "copies": 1, **row, **row.get("effect", {}), **row.get("ability", {})}
        values = {key: _Number(value) if type(value) is int else value for key, value in given.items()}
        values |= {key: self._name(row[key]) for key in ("name", "in_play", "prepare_with") if key in row}
        if "retrieve" in row:
            values |= {fact: self._cost(row, fact) for fact in ("retrieve", "prepare")}
        if "pay" in row:
            values["pay"] = say(f"pay.{row['pay'][-1]}")
        if "deck" in row:
            values["deck"] = self._counted(row["deck"])
            values["unconfirmed"] = self._counted(row.get("unconfirmed", ()))
        return values

    def _name(self, name: str) -> Text:
        return Localized({"en": name, "hu": self._rows[name].get("hungarian", name)})

    def _counted(self, names: Iterable[str]) -> Text:
        counts = Counter(names).items()
        return Joined((Joined([n if n > 1 else "", self._name(name)]) for name, n in counts), ", ")

    def _cost(self, card: _Row, fact: str) -> Text:
        if fact == "prepare" and "prepare_with" in card:
            return say("cost.named", name=self._name(card["prepare_with"]))
        if fact == "prepare" and (ammo := card.get("ammo")):
            return say("cost.any_ammo") if ammo == "any" else say("cost.ammo", n=ammo)
        if fact not in card and fact in card.get("unconfirmed", ()):
            return say("cost.unknown")
        return say("cost.cards", n=card[fact]) if card.get(fact) else say("cost.free")


@cache
def facts_of(game: str) -> Facts:
    if not (source := files.contents()[game].get("facts")):
        return Facts({}, {})
    written = (files.FOLDER.parent / source["file"]).read_text(encoding="utf-8")
    return Facts(tomli.loads(written), source["entries"])


def _slug(name: str, joint: str) -> str:
    return name.lower().replace(" ", joint)
