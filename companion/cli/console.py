"""Standard input and output for one run of a command."""

import codecs
import contextlib
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from companion.cli import say
from companion.core.errors import CompanionError, cause_of
from companion.core.text import Text, verbatim
from companion.core.typed_files import LINE_ENCODINGS, decode
from companion.core.verdict import Kind, Verdict
from companion.records import say as records_text
from companion.replies import EXIT_STATUS, as_json, report, spoken
from companion.store.files import create_file, shown
from companion.store.settings import Settings

_MAX_LINE_BYTES = 16 * 1024  # well past the longest question, in any encoding


class OutputError(Exception):
    """Standard output is full or closed, so there is no use in going on. It has been reported."""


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
            self._print(json.dumps(as_json(reply, self.lang), ensure_ascii=ascii_only))
        elif one_line:
            lines = _plain(reply).render(self.lang).splitlines()
            self._print(" | ".join(line.strip() for line in lines if line))
        elif reply.kind is Kind.ERROR:
            self.warn(_plain(reply))
        else:
            self._print(_plain(reply).render(self.lang))
        return EXIT_STATUS[reply.kind]

    def fail(self, error: CompanionError, *, one_line: bool = False) -> int:
        return self.reply(Verdict(Kind.ERROR, error.message), one_line=one_line)

    def warn(self, message: Text) -> None:
        try:
            print(message.render(self.lang), file=sys.stderr, flush=True)
        except OSError:
            _abandon(sys.stderr)

    def deliver(self, document: bytes, target: str | None) -> int:
        """Into a new file, or to standard output. It stays UTF-8 whatever the terminal's encoding."""
        if target and target != "-":
            create_file(path := Path(target), document)
            return self.reply(
                report(records_text("transcript.written", file=shown(path)), {"file": shown(path)})
            )
        if self.json:
            return self.reply(report(verbatim(""), {"text": document.decode()}))
        self._write(document)
        return 0

    def _write(self, content: bytes) -> None:
        with self._writing():
            while content:  # an unbuffered stream may take only a part
                content = content[sys.stdout.buffer.write(content) :]
            sys.stdout.buffer.flush()

    def flush(self) -> None:
        with self._writing():
            sys.stdout.flush()

    def _print(self, text: str) -> None:
        with self._writing():
            print(text, flush=True)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            _abandon(sys.stdout)
            if not isinstance(error, BrokenPipeError):  # a reader such as `head` leaves on purpose
                self.warn(say("no_output", cause=cause_of(error)))
            raise OutputError from error


def _plain(reply: Verdict[Any]) -> Text:
    """A line that only asks gets no verdict: "Legal" must not stand before "No way out"."""
    only_asked = reply.kind.allowed and reply.after is None and reply.data
    return reply.message if only_asked else spoken(reply)


def _abandon(stream: TextIO) -> None:
    """Or Python would try what is left in it again, and complain, while it shuts down."""
    with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def input_lines() -> Iterator[str]:
    """The non-blank lines of standard input as they arrive. One past the limit is cut, and still too long."""
    stream = sys.stdin.buffer
    chunks = iter(partial(getattr(stream, "read1", stream.read), _MAX_LINE_BYTES), b"")
    first = next(chunks, b"")
    # UTF-16, as PowerShell saves a file, cannot be parted into lines before it is read.
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or first[:4].count(0) == 2:
        lines = iter(re.split("[\r\n]", decode(first + stream.read())))
    else:
        lines = (_decoded(line) for line in _raw_lines(chain([first], chunks)))
    return (line for line in lines if line.strip(" \t\xa0\ufeff\x1a") and not line.isspace())


def _decoded(line: bytes) -> str:
    """As Python would read it, unless it is plainly a file's: UTF-8, or not in that encoding at all."""
    for encoding in ("utf-8-sig", sys.stdin.encoding):
        with contextlib.suppress(UnicodeDecodeError):
            return line.decode(encoding)
    return decode(line, LINE_ENCODINGS)


def _raw_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    begun = b""
    for chunk in chunks:
        *whole, begun = re.split(b"[\r\n]", begun + chunk)
        yield from whole
        begun = begun[:_MAX_LINE_BYTES]
    yield begun
