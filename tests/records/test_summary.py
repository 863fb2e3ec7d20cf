import pytest

from companion.records.charts import as_text, summary_rows
from companion.records.summary import summarise
from companion.table import Table


def test_the_series_hold_each_rounds_end_without_what_was_undone(new_virus_game):
    lines = ["save", "wound leg", "round", "reshuffle", "heal leg", "round", "save 3", "undo", "undo", "save"]
    with Table(new_virus_game("Adam", lines=lines)) as table:
        summary = summarise(table)
    assert summary.series == {"Adam": {"wave": [1, 2], "saved": [1, 2], "wounds": [1, 0]}}
    assert as_text(summary_rows(summary, "en", 30, bar_height=1)).splitlines()[1:] == [
        "wave 2",
        "▃▃▃▃ ▅▅▅▅",
        "saved 2",
        "▃▃▃▃ ▅▅▅▅",
        "wounds 0 (peak 1)",
        "▃▃▃▃ ____",
        "1    2",
    ]


@pytest.mark.parametrize("width", [30, 76])
def test_a_long_game_fits_the_width(new_virus_game, width):
    with Table(new_virus_game(lines=["round"] * 40)) as table:
        chart = as_text(summary_rows(summarise(table), "hu", width))
    assert max(map(len, chart.splitlines())) <= width
    assert all(name in chart for name in ("Jennie", "Adam", "Ruth"))
