"""Hands a document over: into a new file, or to standard output."""

from pathlib import Path

from companion.cli.console import Console
from companion.core.text import verbatim
from companion.records import say
from companion.replies import report
from companion.store.files import create_file, shown


def deliver(console: Console, content: bytes, target: str | None) -> int:
    """The content is UTF-8, and stays so whatever the terminal's encoding. Never overwrites."""
    if target and target != "-":
        path = Path(target)
        create_file(path, content)
        return console.reply(report(say("transcript.written", file=shown(path)), {"file": shown(path)}))
    if console.json:
        return console.reply(report(verbatim(""), {"text": content.decode()}))
    console.write(content)
    return 0
