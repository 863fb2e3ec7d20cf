"""An entry as lines of plain text."""

from companion.core.text import Joined, Text
from companion.rulebook import book, say
from companion.rulebook.model import Entry


def plain_lines(entry: Entry) -> Text:
    lines = [entry.answer, entry.detail, say("example", text=entry.example)]
    if entry.ruling:
        lines.append(say("ruling", text=entry.ruling))
    if entry.unconfirmed:
        lines.append(say("unconfirmed", text=entry.unconfirmed))
    lines.append(say("related", titles=Joined((book.entry(other).title for other in entry.related), "; ")))
    if entry.pages:
        pages = Joined((say("page", n=page) for page in entry.pages), ", ")
        lines.append(say("pages", n=len(entry.pages), pages=pages))
    return Joined(lines, "\n")
