"""A rule and a topic, as the rest of the app sees them."""

from typing import NamedTuple

from companion.core.text import Text

GAMES = ("virus", "epics")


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


class Topic(NamedTuple):
    id: str
    title: Text
    entries: tuple[Entry, ...]
