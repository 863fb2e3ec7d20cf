"""Hands a saved game of After the Virus to the coach, to look back at."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from companion.move_log.timeline import standing_turns
from companion.table import Table
from companion.virus.game import Rules
from companion.virus.language.moves import Move
from companion.virus.state import State

if TYPE_CHECKING:
    from companion.virus.coach.review import Review


def review_steps(table: Table) -> Iterator["Review"]:
    """Reads the game at once. Each step after that is a slice of thought, which any thread may take."""
    assert isinstance(table.game, Rules)
    box, history = table.game.box, _history(table)

    def steps() -> Iterator["Review"]:
        from companion.virus.coach.review import reviewing  # loaded on request, and off the keys' thread

        yield from reviewing(box, history)

    return steps()


def _history(table: Table) -> list[tuple[State, Move]]:
    """Each move that stands, with the table that it was made on."""
    course = table.course()
    before = {
        turn.entry.seq: state
        for turn, state in zip(standing_turns(table.journal.entries()), course, strict=False)
    }
    return [(before[each.seq], each.move) for each in table.moves() if isinstance(each.move, Move)]
