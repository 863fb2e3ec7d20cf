"""A rule and a topic, as the rest of the app sees them."""

from typing import NamedTuple

from companion.core.text import Text
from companion.rulebook.files import contents

GAMES = tuple(contents())
"""The games that have rule texts."""

MAX_QUESTION_LENGTH = 2000


class Entry(NamedTuple):
    id: str
    game: str
    topic: str
    title: Text
    answer: Text
    """One sentence."""
    detail: Text
    """The rest of the rule. It may render empty, and it may have several lines."""
    example: Text
    ruling: Text | None
    """What the project decided where the rulebook is silent."""
    unconfirmed: Text | None
    """What rests on a single source, or on sources that disagree."""
    related: tuple[str, ...]
    pages: tuple[int, ...]
    advice: tuple[tuple[str, Text], ...] = ()
    """The app's own advice, each piece with the need that it meets. `detail` ends with all of it."""


class Topic(NamedTuple):
    id: str
    title: Text
    entries: tuple[Entry, ...]
