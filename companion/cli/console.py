"""Standard input and output for one run of a command."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from companion.core.errors import CompanionError
from companion.core.names import MAX_LINE_LENGTH
from companion.core.text import Text
from companion.core.typed_files import decode
from companion.core.verdict import Kind, Verdict
from companion.replies import EXIT_STATUS, as_json, spoken
from companion.store.settings import Settings

_MAX_LINE_BYTES = 4 * MAX_LINE_LENGTH + 8


class Console:
    def __init__(self, settings: Settings, lang: str) -> None:
        self.settings = settings
        self.lang = lang
        self.json = False
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")

    def reply(self, reply: Verdict[Any], *, one_line: bool = False) -> int:
        """Prints a reply at once, and returns its exit status. `one_line` is for a stream of replies."""
        if self.json:
            ascii_only = codecs.lookup(sys.stdout.encoding or "ascii").name != "utf-8"
            print(json.dumps(as_json(reply, self.lang), ensure_ascii=ascii_only), flush=True)
        elif one_line:
            lines = spoken(reply).render(self.lang).splitlines()
            print(" | ".join(line.strip() for line in lines if line), flush=True)
        else:
            stream = sys.stderr if reply.kind is Kind.ERROR else sys.stdout
            print(spoken(reply).render(self.lang), file=stream, flush=True)
        return EXIT_STATUS[reply.kind]

    def fail(self, error: CompanionError, *, one_line: bool = False) -> int:
        return self.reply(Verdict(Kind.ERROR, error.message), one_line=one_line)

    def warn(self, message: Text) -> None:
        print(message.render(self.lang), file=sys.stderr, flush=True)


def input_lines() -> Iterator[str]:
    """The non-blank lines of standard input as they arrive. One past the limit is cut, and still too long."""
    stream = sys.stdin.buffer
    first = stream.readline(_MAX_LINE_BYTES)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # a file saved by PowerShell
        yield from filter(str.strip, decode(first + stream.read()).splitlines())
        return
    raw = first
    while raw:
        if (line := decode(raw).rstrip("\r\n")).strip():
            yield line
        while len(raw) == _MAX_LINE_BYTES and not raw.endswith(b"\n"):
            raw = stream.readline(_MAX_LINE_BYTES)
        raw = stream.readline(_MAX_LINE_BYTES)
