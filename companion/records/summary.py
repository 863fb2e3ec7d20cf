"""How one game went, step by step, read from its journal alone."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.text import Joined, Text, verbatim
from companion.records import say
from companion.records.results import notes_of, records_of
from companion.table import Table


class Summary(NamedTuple):
    title: Text
    outcome: str | None
    facts: Text
    step: str
    """What the series count along: "round" or "event"."""
    first: int
    series: dict[str, dict[str, list[int]]]
    """For each player and measure, its value at the end of each step."""
    step_label: Text = verbatim("")
    measures: Mapping[str, tuple[Text, str]] = {}
    """Each measure's label and colour."""
    notes: tuple[str, ...] = ()

    @property
    def caption(self) -> Text:
        return Joined([self.facts, self.step_label], " · ")


def summarise(table: Table) -> Summary:
    """Raises StoreError."""
    records = records_of(table.game.id)
    (first, reading), *later = map(records.reading, table.course())
    standing, notes = table.journal.standing(), tuple(notes_of(table))
    steps = [reading]
    for number, reading in [*later, records.reading(table.state)]:
        index = max(0, number - first)
        # A corrected number cuts the later steps off, or repeats the last one up to it.
        steps = [*steps[:index], *steps[-1:] * (index - len(steps)), reading]
    series = {
        # By place, since a player may have been renamed on the way.
        player: {measure: [list(each.values())[place][measure] for each in steps] for measure in measures}
        for place, (player, measures) in enumerate(reading.items())
    }
    forced = sum(entry.forced for entry in standing)
    facts = [say("summary.moves", n=len(standing)), say("summary.house_rules", n=forced) if forced else ""]
    title = table.game.title(table.state)
    return Summary(
        title,
        table.state.outcome,
        Joined(facts, " · "),
        records.STEP,
        first,
        series,
        records.STEP_LABEL,
        records.MEASURES,
        notes,
    )
