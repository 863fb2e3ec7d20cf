"""The words of the move language in every language, and names with Hungarian endings."""

import re
from functools import cache
from typing import Any

import tomli

from companion.core.names import Names, fold
from companion.core.text import LANGUAGES, Localized, Text
from companion.virus import say
from companion.virus.cards import DATA, printed_box
from companion.virus.language.moves import CORRECTABLE, SHAPES, UPDATES

CONTENT_VERBS = ("confirm", "correct", *UPDATES)
_CLAUSE_WORDS = ("on", "at", "with", "ammo", "took")


class Vocabulary:
    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        grammar = data["grammar"]
        shape_words = {word for shape in SHAPES.values() for word in shape.words}
        self.verbs = self._names("verbs", [*SHAPES, *CONTENT_VERBS])
        self.words = self._names(
            "words",
            [*sorted(shape_words), *_CLAUSE_WORDS, *CORRECTABLE, "any"],
            dict.fromkeys(grammar["same_as_at"], "at"),
        )
        self.shorthands = Names({word: line for line, words in data["shorthands"].items() for word in words})
        self.fillers = {fold(word) for word in grammar["fillers"]}
        self.after_a_size = {fold(word) for word in grammar["after_a_size"]}
        self.endings: list[str] = grammar["hungarian_endings"]

    def _names(self, table: str, english: list[str], extra: dict[str, str] | None = None) -> Names[str]:
        translated = {
            spelling: word
            for language in self._data[table].values()
            for word, spellings in language.items()
            for spelling in spellings
        }
        return Names({**{word: word for word in english}, **translated, **(extra or {})})

    def written(self, table: str, word: str, lang: str) -> str:
        """How the app writes one of the "verbs" or "words" in a language."""
        return str(self._data[table].get(lang, {}).get(word, [word])[0])

    def in_words(self, table: str, word: str) -> Text:
        return Localized({lang: self.written(table, word, lang) for lang in LANGUAGES})

    def suggestion(self, line: str) -> Text:
        """One of the app's own English lines, quoted, in each language."""
        names = "|".join(printed_box().card)

        def in_language(lang: str) -> str:
            table = "verbs"  # the first word that is not a name

            def translate(match: re.Match[str]) -> str:
                nonlocal table
                if match[0] in printed_box().card:
                    return printed_box().card[match[0]].label.render(lang)
                word, table = self.written(table, match[0], lang), "words"
                return word

            return re.sub(rf"\b(?:{names}|[a-z][a-z-]*)\b", translate, line)

        return say("read.quoted", line=Localized({lang: in_language(lang) for lang in LANGUAGES}))

    def inflected(self, names: Names[str], typed: str) -> str | None:
        """The thing named, with or without an ending: Futást, Ádámnak. "Dog on" is no such form."""
        stems = (typed.removesuffix(ending) for ending in ("", *self.endings) if typed.endswith(ending))
        return next((thing for stem in stems if stem == stem.rstrip() and (thing := names.get(stem))), None)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(tomli.loads((DATA / "words.toml").read_text(encoding="utf-8")))
