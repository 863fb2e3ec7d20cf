"""The translation layer. A text is made without a language, and gets one when it is shown."""

import string
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import tomli

LANGUAGES = ("en", "hu")
DEFAULT_LANGUAGE = "en"


class Text(ABC):
    """Plain text, never markup, that can be put in any language."""

    @abstractmethod
    def render(self, lang: str) -> str: ...

    def in_all_languages(self) -> dict[str, str]:
        return {lang: self.render(lang) for lang in LANGUAGES}

    def __str__(self) -> str:
        return self.render(DEFAULT_LANGUAGE)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


def render(value: object, lang: str) -> str:
    if isinstance(value, str):  # by far the most common, and far quicker to tell
        return str(value)
    return value.render(lang) if isinstance(value, Text) else str(value)


class Localized(Text):
    """Text that came with its translations. A missing one falls back to English, then to any."""

    def __init__(self, versions: Mapping[str, str]) -> None:
        self._versions = versions

    def render(self, lang: str) -> str:
        versions = self._versions
        return (
            versions.get(lang) or versions.get(DEFAULT_LANGUAGE) or next(filter(None, versions.values()), "")
        )


def verbatim(text: str) -> Text:
    """The same words in every language, such as a name."""
    return Localized({DEFAULT_LANGUAGE: text})


class Joined(Text):
    """Parts in a row. `last` stands before the final part, as "and" does."""

    def __init__(self, parts: Iterable[object], separator: str = " ", last: Text | None = None) -> None:
        self._parts = list(parts)
        self._separator = separator
        self._last = last

    def render(self, lang: str) -> str:
        parts = [text for part in self._parts if (text := render(part, lang))]
        if self._last is None or len(parts) < 2:
            return self._separator.join(parts)
        return f"{self._separator.join(parts[:-1])} {self._last.render(lang)} {parts[-1]}"


class Sentences(Text):
    """Sentences in a row. One that follows itself is said once, with its count."""

    def __init__(self, parts: Iterable[object]) -> None:
        self._parts = list(parts)

    def render(self, lang: str) -> str:
        runs = groupby(text for part in self._parts if (text := render(part, lang)))
        counted = ((text, len(list(run))) for text, run in runs)
        return " ".join(text if n == 1 else f"{text.removesuffix('.')} (×{n})." for text, n in counted)


class _Formatter(string.Formatter):
    """Adds `{n:card|cards}` for plurals and `{name:a}` or `{name:A}` for the Hungarian article."""

    def __init__(self, lang: str) -> None:
        self._lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return singular if value == 1 else plural
        if format_spec in ("a", "A"):
            word = render(value, self._lang)
            return f"{format_spec}{'z' if _starts_with_vowel_sound(word) else ''} {word}"
        return format(value.render(self._lang) if isinstance(value, Text) else value, format_spec)


def _starts_with_vowel_sound(word: str) -> bool:
    digits = word[: len(word) - len(word.lstrip(string.digits))]
    if digits:  # egy, ezer, öt, ötven; but tíz, száz
        return digits[0] == "5" or (digits[0] == "1" and len(digits) % 3 == 1)
    if word.isupper() and word[:1] in "FLMNRSX":  # read letter by letter: az MC
        return True
    return word[:1].lower() in tuple("aáeéiíoóöőuúüű")


class Phrase(Text):
    """One entry of a catalog, with the values for its blanks."""

    def __init__(self, catalog: "Catalog", key: str, values: Mapping[str, object]) -> None:
        self._catalog = catalog
        self.key = key
        self._values = values

    def render(self, lang: str) -> str:
        template = self._catalog.entries(lang)[self.key]
        return _Formatter(lang).vformat(template, (), self._values) if "{" in template else template


class Catalog:
    """The texts in `texts/<language>.toml` beside a package's `__init__.py`, read on first use."""

    def __init__(self, package_file: str) -> None:
        self.folder = Path(package_file).parent / "texts"
        self._entries: dict[str, dict[str, str]] = {}
        self._fixed: dict[str, Phrase] = {}

    def __call__(self, key: str, /, **values: object) -> Phrase:
        """A phrase with no blanks is made once, so that what is built from it can be cached."""
        if values:
            return Phrase(self, key, values)
        return self._fixed.get(key) or self._fixed.setdefault(key, Phrase(self, key, values))

    def entries(self, lang: str) -> dict[str, str]:
        """Every text of one language by its dotted key."""
        if lang not in self._entries:
            document = tomli.loads((self.folder / f"{lang}.toml").read_text(encoding="utf-8"))
            self._entries[lang] = _flatten(document)
        return self._entries[lang]


def _flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        flat |= _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
