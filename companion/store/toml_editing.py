"""Changes a TOML file that people also type, and keeps their comments, order and spelling."""

import contextlib
from collections import Counter
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from companion.core.loose_toml import comments_in, mended_toml
from companion.core.names import Names


def edited(
    text: str,
    document: Mapping[str, Any],
    *,
    implied: Mapping[str, Any] | None = None,
    aliases: Mapping[str, str] | None = None,
) -> str:
    """The text, changed so that it says what the document does. Raises ValueError if it is no TOML.

    What is `implied` goes without saying, and stays only where the text has it. `aliases` are other
    names for keys. The comment on a value that is gone moves to the end.
    """
    text = mended_toml(text)
    plain = tomli.loads(text)
    _update(plain, document, implied or {}, aliases or {})
    new = tomlkit.dumps(plain)
    with contextlib.suppress(TOMLKitError, ValueError):
        typed = tomlkit.parse(text)
        _update(typed, document, implied or {}, aliases or {})
        if tomli.loads(in_place := typed.as_string()) == plain:  # a scattered table can defeat tomlkit
            new = in_place
    return with_comments_of(text, new)


def with_comments_of(old: str, new: str) -> str:
    """The new text, followed by those comments of the old one that it lacks."""
    lost = Counter(comments_in(old)) - Counter(comments_in(new))
    return "\n".join([new.rstrip("\n"), "", *lost.elements(), ""]) if lost else new


def _update(
    table: MutableMapping[str, Any],
    wanted: Mapping[str, Any],
    implied: Mapping[str, Any],
    aliases: Mapping[str, str],
) -> None:
    values = {key: value for key, value in {**implied, **wanted}.items() if value is not None}
    known = Names({key: key for key in values} | dict(aliases))
    unwritten = dict(values)
    for spelled in list(table):
        key = spelled if spelled in values else known.get(spelled)
        if key is None or key not in unwritten:
            del table[spelled]
        elif not _update_within(table[spelled], value := unwritten.pop(key), implied.get(key), key in wanted):
            table[spelled] = _on_one_line(value) if _is_one_line(table[spelled]) else value
    for key, value in unwritten.items():
        if key in wanted:
            table[key] = _on_one_line(value) if isinstance(table, InlineTable) else value


def _update_within(old: Any, new: Any, implied: Any, is_wanted: bool) -> bool:
    """False if the old value has to be replaced whole."""
    if isinstance(old, MutableMapping) and isinstance(new, Mapping):
        _update(old, new if is_wanted else {}, implied or {}, {})
        return True
    if isinstance(old, list) and isinstance(new, list) and _all_tables(old) and _all_tables(new):
        del old[len(new) :]
        for table, wanted, all_values in zip(old, new, implied or new, strict=False):
            _update(table, wanted, all_values, {})
        for wanted in new[len(old) :]:
            old.append(wanted)
        return True
    return bool(old == new)


def _all_tables(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, Mapping) for item in items)


def _is_one_line(old: Any) -> bool:
    return isinstance(old, InlineTable) or not isinstance(old, Mapping | AoT)


def _on_one_line(value: Any) -> Any:
    """So that it stays where the old value stood."""
    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table
