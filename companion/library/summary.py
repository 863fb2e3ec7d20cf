"""How one game went, step by step, read from its journal alone."""

from typing import Any, NamedTuple

from companion.core.changes import applied
from companion.core.text import Joined, Text
from companion.library import say
from companion.library.results import events_solved
from companion.table import Table

Readings = dict[str, dict[str, int]]
"""For each player, the value of each measure."""


class Summary(NamedTuple):
    title: Text
    outcome: str | None
    facts: Text
    step: str
    """What the series count along: "round" or "event"."""
    first: int
    series: dict[str, dict[str, list[int]]]
    """For each player and measure, its value at the end of each step."""


def _virus_reading(state: Any) -> tuple[int, Readings]:
    return state.round, {
        player.label: {"wave": player.wave, "saved": player.saved, "wounds": len(player.wounds)}
        for player in state.players
    }


def _epics_reading(state: Any) -> tuple[int, Readings]:
    life, alive = sum(hero.life for hero in state.heroes), sum(hero.alive for hero in state.heroes)
    return events_solved(state), {"": {"life": life, "alive": alive}}


def summarise(table: Table) -> Summary:
    """Raises StoreError."""
    header = table.journal.header
    with table.journal.transaction():
        table.refresh()
        entries, standing = table.journal.entries(), table.journal.standing()
    step, read = ("round", _virus_reading) if header.game == "virus" else ("event", _epics_reading)
    document = header.start
    first, reading = read(table.game.state_type.model_validate(document))
    steps = [reading]
    for entry in entries:
        document = applied(document, entry.changes)
        number, reading = read(table.game.state_type.model_validate(document))
        index = max(0, number - first)
        # An undo cuts the later steps off; a corrected number repeats the last one up to it.
        steps = [*steps[:index], *steps[-1:] * (index - len(steps)), reading]
    series = {
        player: {measure: [each[player][measure] for each in steps] for measure in measures}
        for player, measures in reading.items()
    }
    forced = sum(entry.forced for entry in standing)
    facts = [say("summary.moves", n=len(standing)), say("summary.house_rules", n=forced) if forced else ""]
    title = table.game.title(table.state)
    return Summary(title, table.state.outcome, Joined(facts, " · "), step, first, series)
