"""Parses TOML within a limit on nesting, and mends the slips that people make in typing it."""

import re
from itertools import accumulate
from typing import Any

import tomli

from companion.core import say
from companion.core.errors import InputError
from companion.core.names import printable

MAX_NESTING = 16
"""Of the parts of a dotted key, and of brackets."""

_LONGEST_MENDED_LINE = 1000  # mending takes time by the square of a line's length
# A sound string or a comment, which stay as they are; else one of the slips that `_mended` knows.
_TOKENS = r"""(?mx)
    (?P<sound> \"{3}[\s\S]*?\"{3} | '{3}[\s\S]*?'{3} | \#.*
        | "(?:[^"\\\n]|\\.)*" | '[^'\n]*' )
  | ^[^\S\n]* (?P<open>\[\[?) (?P<heading>[\w\u0300-\u036f .-]+) (?=\]\]?[^\S\n]*(?:\#|$))
  | ^[^\S\n]* (?P<key>\w[\w\u0300-\u036f .-]*) (?==)
  | ["“”„] (?P<curly>[^\n]*?) ["“”] (?=[^\S\n]*(?:[,\]}\#]|$))
  | ['‘’‚] (?P<single>[^\n]*?) ['‘’] (?=[^\S\n]*(?:[,\]}\#]|$))
  | (?<==) [^\S\n]* (?P<bare>\w[^\n\#"'=,\[\]{}“”„]*) (?=[\#}]|$|,[^\S\n]*\w+[^\S\n]*=)
  | (?<==) [^\S\n]* (?P<prose>\w(?:[^\n\#"=\[\]{}]|"[^\n\#"]*")*+) (?=\#|$)
  | (?:(?<=[\[,])|^) [^\S\n]* (?P<item>\w[^\n\#"'=,\[\]{}“”„]*) (?=,|\s*\])
  | (?P<space>[^\S\n]|[\u200b\ufeff\x1a]|^`{3}\w*$)
"""
_STRINGS_AND_COMMENTS = r"""(?x)
    "{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5} | '{3}(?:[^']|'(?!''))*+'{0,5}
  | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#.*
"""


class _TooDeepError(InputError, ValueError):
    pass


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError. Deep nesting is refused first: tomli pays for a dotted key by its square."""
    bare = re.sub(_STRINGS_AND_COMMENTS, "s", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    dotted = re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}", bare)
    if dotted or any(depth > MAX_NESTING for depth in depths):
        raise _TooDeepError(say("file.too_deep", limit=MAX_NESTING))
    return tomli.loads(text)


def parse_typed_toml(text: str) -> dict[str, Any]:
    """Raises ValueError if it is no TOML even when mended, and InputError if it is ambiguous."""
    try:
        return parse_toml(text)
    except tomli.TOMLDecodeError:
        return parse_toml(mended_toml(text))


def mended_toml(text: str) -> str:
    """Sound TOML stays as it is. Raises as `parse_typed_toml` does."""
    try:
        parse_toml(text)
    except tomli.TOMLDecodeError:
        if max(map(len, text.split("\n"))) > _LONGEST_MENDED_LINE:
            raise
        return re.sub(_TOKENS, _mended, text)
    return text


def comments_in(text: str) -> list[str]:
    return [found.rstrip() for found in re.findall(_STRINGS_AND_COMMENTS, text) if found.startswith("#")]


def _mended(token: re.Match[str]) -> str:
    """Straightens a word processor's quotes and spaces, drops a code fence, and quotes what is bare."""
    if token["sound"]:
        return token["sound"]
    if token["space"]:
        return " "
    before, after = " " * token[0][0].isspace(), " " * token[0][-1].isspace()
    return before + _quoted(token) + after


def _quoted(token: re.Match[str]) -> str:
    if dotted := token["heading"] or token["key"]:
        parts = (part.strip() for part in dotted.split("."))
        keys = (part if re.fullmatch("[A-Za-z0-9_-]+", part) else f'"{part}"' for part in parts)
        return (token["open"] or "") + ".".join(keys)
    bare = token["bare"] or token["prose"]
    text = token["curly"] or token["single"] or (bare or token["item"] or "").strip()
    if (bare or token["item"]) and re.fullmatch(r"true|false|0|[1-9][0-9]*", text):
        return text
    rest = token.string[token.end() : token.end() + 80].partition("\n")[0] if bare else ""
    # Only a # that stands apart, before words, is plainly a comment: not so in "Room #4" or "C# major".
    if rest.startswith("#") and not (bare[-1].isspace() and re.match(r"#+(\s*$|\s+[^\d\s])", rest)):
        line = token.string.count("\n", 0, token.start()) + 1
        raise InputError(say("file.hash", line=line, value=printable(bare + rest), start=printable(text)))
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
