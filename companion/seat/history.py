"""The log."""

from companion.seat import say
from companion.seat.controls import GameControls
from companion.seat.feed import Feed
from companion.seat.options import Option, Question, anything
from companion.table import told

__all__ = ["log"]


def log(controls: GameControls, feed: Feed) -> Question:
    table = controls.table
    entries = table.journal.entries(max(0, table.seq - 500))
    return Question(
        say("key.log"), [Option(str(e.seq), told(e), None) for e in entries[::-1]], "list", basis=anything
    )
