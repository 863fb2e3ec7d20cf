"""TOML files as people type and save them, checked against a model, with errors that name the fix."""

import contextlib
import math
import re
import types
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from companion.core import say
from companion.core.errors import InputError, cause_of
from companion.core.loose_toml import parse_typed_toml
from companion.core.names import Names, fold, nearest, one_of, printable
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Joined, Text

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails

MAX_FILE_BYTES = 256 * 1024
LINE_ENCODINGS = ("utf_8", "utf_16", "cp1250", "iso8859_2")  # the last takes any bytes
_FILE_ENCODINGS = (*LINE_ENCODINGS, "utf_16_le", "utf_16_be")  # a word alone could pass for these

M = TypeVar("M", bound="BaseModel")
Key = tuple[str | int, ...]

_YES = ("true", "yes", "on", "1", "igen", "igaz")
_NO = ("false", "no", "off", "0", "nem", "hamis")


class KeyValueError(InputError, ValueError):
    """One key or its value is wrong. The cause is a sentence that says how to mend it."""

    def __init__(self, key: Key, cause: Text) -> None:
        super().__init__(cause)
        self.key = key

    def under(self, *tables: str) -> "KeyValueError":
        return KeyValueError((*tables, *self.key), self.message)

    def in_file(self, path: Path) -> InputError:
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{quoted(step)}" for step in self.key)
        key = "".join(steps).removeprefix(".")
        return InputError(say("file.bad_value", file=printable(path.name), key=key, cause=self.message))


def quoted(value: object) -> str:
    """The start of something typed, safe to show."""
    text = str(value)
    return printable(text[:40]) + "…" * (len(text) > 40)


def suggestion(typed: str, known: Iterable[str]) -> Text:
    """The nearest of the known words, or else all of them."""
    known = list(known)
    meant = nearest(typed[:40], known)
    return say("file.meant", word=meant) if meant else say("file.choose", words=one_of(known))


def decode(raw: bytes, encodings: Iterable[str] = _FILE_ENCODINGS) -> str:
    """The likeliest reading, but UTF-8 wherever that makes text: "túléljük?" is likelier as cp1250."""
    if b"\0" not in raw:
        with contextlib.suppress(UnicodeDecodeError):
            return raw.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # most runs never need it

    readings = from_bytes(raw, cp_isolation=list(encodings), threshold=math.inf)
    return str(min(readings, key=lambda reading: reading.encoding != "utf_8" or "\0" in str(reading)))


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """With any kind of line end as a line feed. Raises InputError if the file is unreadable or too large."""
    name = printable(path.name or str(path))
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise InputError(say("file.unreadable", file=name, cause=cause)) from error
    if len(raw) > limit:
        raise InputError(say("file.too_large", file=name, limit=limit // 1024))
    return decode(raw).replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    """Raises InputError, naming the file, if it is unreadable, too large or not TOML.

    However `format` was typed, it comes back under that key and as a number, to be checked before the rest.
    """
    text = read_text(path)
    if not text.strip():
        raise InputError(say("file.empty", file=printable(path.name)))
    try:
        document = parse_typed_toml(text)
        repr(document)  # a number or a nesting too large to print could not be named in a message
    except InputError as error:
        raise InputError(say("file.in_file", file=printable(path.name), cause=error.message)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(_not_toml(path, text, str(error))) from error
    spellings = [key for key in document if fold(key) == "format"]
    if len(spellings) == 1:
        document["format"] = document.pop(spellings[0])
        with contextlib.suppress(KeyValueError):
            document["format"] = _number(document["format"], ())
    return document


def _not_toml(path: Path, text: str, complaint: str) -> Text:
    found = re.search(r"at line (\d+)", complaint)
    line = "".join(text.split("\n")[int(found[1]) - 1 :][:1]) if found else ""
    hint = say("file.line_reads", line=quoted(line.strip())) if line.strip() else ""
    cure = say("file.quote_text") if "=" in line or not found else ""
    return Joined(
        [say("file.not_toml", file=printable(path.name), cause=printable(complaint[:200])), hint, cure]
    )


def read_model(path: Path, model: type[M]) -> M:
    """Raises InputError, naming the file and the key, if the file does not fit the model."""
    try:
        return fit_model(read_toml(path), model)
    except KeyValueError as error:
        raise error.in_file(path) from error


def fit_model(document: Mapping[str, Any], model: type[M]) -> M:
    """Takes keys and values as they were plainly meant. Raises KeyValueError."""
    from pydantic import ValidationError  # commands that open no game start without pydantic

    try:
        return model.model_validate(_table(document, model, (), model))
    except ValidationError as error:
        raise _explained(error.errors()) from error


def fit_fields(table: Any, model: "type[BaseModel]", key: Key) -> dict[str, Any]:
    """Some of a model's fields, as they were plainly meant, and not yet validated. Raises KeyValueError."""
    return _table(table, model, key, model)


def fit_keys(table: Any, known: Mapping[str, str], key: Key = ()) -> dict[str, Any]:
    """The table with each key as `known` maps its spellings. Raises KeyValueError."""
    if not isinstance(table, Mapping):
        raise KeyValueError(key, say("file.not_table", keys=one_of([*dict.fromkeys(known.values())][:3])))
    names = Names(known)
    fitted: dict[str, Any] = {}
    for typed, value in table.items():
        if (name := names.get(typed)) is None:
            hint = suggestion(typed, dict.fromkeys(known.values()))
            raise KeyValueError((*key, typed), Joined([say("file.unknown_key"), hint]))
        if name in fitted:
            earlier = fitted[name]
            if not (isinstance(earlier, dict) and isinstance(value, dict)) or earlier.keys() & value.keys():
                raise KeyValueError((*key, typed), say("file.twice"))
            value = earlier | value  # [cards.Dog] and [card.Crowbar]
        fitted[name] = value
    return fitted


def _explained(errors: "list[ErrorDetails]") -> KeyValueError:
    # A union reports each member. The one that has the value's shape complains of more than its type.
    error = next((error for error in errors if not error["type"].endswith("_type")), errors[0])
    key = tuple(step for step in error["loc"] if isinstance(step, int) or step.isidentifier())
    bounds = error.get("ctx", {})
    causes = {
        "missing": say("file.missing"),
        "greater_than_equal": say("file.too_low", value=quoted(error["input"]), limit=bounds.get("ge")),
        "less_than_equal": say("file.too_high", value=quoted(error["input"]), limit=bounds.get("le")),
        "too_short": say("file.too_few", limit=bounds.get("min_length")),
        "too_long": say("file.too_many", limit=bounds.get("max_length")),
    }
    return KeyValueError(key, causes.get(error["type"], Joined([printable(error["msg"]), "."], "")))


def _shape(kind: Any) -> Any:
    return _shape(get_args(kind)[0]) if get_origin(kind) is Annotated else kind


def _value(value: Any, kind: Any, key: Key, root: "type[BaseModel]") -> Any:
    kind = _shape(kind)
    origin, members = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):
        if value in (None, "") and type(None) in members:
            return None
        lists = [member for member in members if get_origin(_shape(member)) in (tuple, list)]
        several = isinstance(value, list) or (isinstance(value, str) and "," in value)
        if isinstance(value, str) and not value.strip().isdigit():
            words = [word for member in members if get_origin(member) is Literal for word in get_args(member)]
            if word := _spelled(value, map(str, words)):
                return word
        return _value(value, lists[0] if lists and several else members[0], key, root)
    if origin in (tuple, list):
        if isinstance(value, str) and _shape(members[0]) is not str and not _is_model(members[0]):
            value = [part for part in value.split(",") if part.strip()]
        items = value if isinstance(value, list | tuple) else [value]
        if origin is tuple and members[-1] is not Ellipsis and len(items) != len(members):
            raise KeyValueError(key, say("file.exactly", n=len(members)))
        return [_value(item, members[0], (*key, index), root) for index, item in enumerate(items)]
    if _is_model(kind):
        return _table(value, kind, key, root)
    if origin is Literal and all(isinstance(member, str) for member in members):
        return _word(value, members, key)
    reader = {int: _number, bool: _flag, str: _text}.get(kind)
    return reader(value, key) if reader else value


def _is_model(kind: Any) -> bool:
    return hasattr(kind, "model_fields")


def _table(value: Any, model: "type[BaseModel]", key: Key, root: "type[BaseModel]") -> dict[str, Any]:
    fields = model.model_fields
    if tuple(fields) == LANGUAGES and not isinstance(value, Mapping):
        return {DEFAULT_LANGUAGE: _text(value, key)}
    if not isinstance(value, Mapping):
        raise KeyValueError(key, say("file.not_table", keys=one_of(fields)))
    fitted: dict[str, Any] = {}
    for typed, item in value.items():
        name = typed if typed in fields else _spelled(typed, fields)
        if name is None:
            # In TOML a key belongs to the heading above it, which surprises whoever adds a line at the end.
            misplaced = key and _spelled(typed, root.model_fields)
            hint = say("file.misplaced") if misplaced else suggestion(typed, fields)
            raise KeyValueError((*key, typed), Joined([say("file.unknown_key"), hint]))
        if name in fitted:
            raise KeyValueError((*key, typed), say("file.twice"))
        fitted[name] = _value(item, fields[name].annotation, (*key, name), root)
    return fitted


def _spelled(typed: str, words: Iterable[str]) -> str | None:
    return Names({word: word for word in words}).get(typed)


def _word(value: Any, words: tuple[str, ...], key: Key) -> str:
    if word := value if value in words else _spelled(str(value), words):
        return str(word)
    cause = Joined([say("file.unknown_word", value=quoted(value)), suggestion(str(value), words)])
    raise KeyValueError(key, cause)


def _number(value: Any, key: Key) -> int:
    if type(value) is int and abs(value) < 10**9:
        return value
    if isinstance(value, str | float) and (
        digits := re.fullmatch(r"([+-]?\d{1,9})(\.0)?", str(value).strip())
    ):
        return int(digits[1])
    raise KeyValueError(key, say("file.not_number", value=quoted(value)))


def _flag(value: Any, key: Key) -> bool:
    if (word := fold(str(value))) in _YES + _NO:
        return word in _YES
    raise KeyValueError(key, say("file.not_flag", value=quoted(value)))


def _text(value: Any, key: Key) -> str:
    if type(value) not in (str, int):
        raise KeyValueError(key, say("file.not_text"))
    return str(value).strip()
