"""The rules of both games in English and Hungarian, and the search that finds them.

Each function imports what it needs when called, so a command that shows no rule pays for none.
"""

from companion.core.text import Catalog, Text
from companion.rulebook.model import GAMES, MAX_QUESTION_LENGTH, Entry, Topic

__all__ = ["GAMES", "MAX_QUESTION_LENGTH", "Entry", "Topic", "as_text", "entry", "say", "search", "topics"]

say = Catalog(__file__)


def entry(rule_id: str) -> Entry:
    """Raises KeyError if no rule has this id."""
    from companion.rulebook import book

    return book.entry(rule_id)


def topics(game: str) -> list[Topic]:
    """One game's whole rulebook in reading order. Raises KeyError for a game that is not in `GAMES`."""
    from companion.rulebook import book

    return book.topics(game)


def search(
    question: str, about: str | None = None, *, prefer: str | None = None, typing: bool = False
) -> list[Entry]:
    """At most three entries, best first; none if the rules do not answer. The question is in any language.

    `about` searches one game only. `prefer` keeps to that game unless the question names another. With
    `typing`, the last word may be unfinished. If the first entry has advice that the question calls for, that
    is its answer. Raises InputError if the question is longer than `MAX_QUESTION_LENGTH`.
    """
    from companion.rulebook.finder.answers import entries_for

    return entries_for(question, (about,) if about else GAMES, prefer, typing)


def as_text(shown: Entry) -> Text:
    """The whole entry as plain lines, the answer first."""
    from companion.rulebook.plain import plain_lines

    return plain_lines(shown)
