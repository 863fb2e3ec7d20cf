"""Charts and tables in characters. The command line prints them, and the dashboard colours them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from companion.core.text import render
from companion.records import say
from companion.records.results import game_name
from companion.records.statistics import Breakdown, Rate
from companion.records.summary import Summary

Row = list[tuple[str, str]]
"""Pieces of text, each with its role: a measure, "heading", "quiet", "won", or "" for none."""

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_NARROWEST_CHART = 20
_WIDEST_BAR = 5
_GAP = 2
_LEAST_TOP = 3


def _cells(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def padded(text: str, width: int) -> str:
    """Exactly that many cells."""
    if _cells(text) > width:
        while text and _cells(text) >= width:
            text = text[:-1]
        text += "…"
    return text + " " * (width - _cells(text))


def as_text(rows: Iterable[Row]) -> str:
    return "\n".join("".join(text for text, _ in row).rstrip() for row in rows)


def summary_rows(summary: Summary, lang: str, width: int, bar_height: int = 3) -> list[Row]:
    """A column of charts for each player, side by side as far as they fit, and all to one scale."""
    players = list(summary.series)
    across = max(1, min(len(players), (width + _GAP) // (_NARROWEST_CHART + _GAP)))
    each = (width + _GAP) // across - _GAP
    columns = [list(_column(summary, player, lang, each, bar_height)) for player in players]
    return [
        [piece for text, role in line for piece in ((padded(text, each), role), (" " * _GAP, ""))][:-1]
        for start in range(0, len(columns), across)
        for line in zip_longest(*columns[start : start + across], fillvalue=("", ""))
    ]


def _column(summary: Summary, player: str, lang: str, width: int, height: int) -> Iterator[tuple[str, str]]:
    measures = summary.series[player]
    count = len(next(iter(measures.values())))
    shown = min(count, width)
    picked = [(n + 1) * count // shown - 1 for n in range(shown)]
    bar = min(_WIDEST_BAR, width // shown)
    if player:
        yield f"{player} ".ljust(width, "─"), "heading"
    for measure, values in measures.items():
        top = max(_LEAST_TOP, *(max(other[measure]) for other in summary.series.values()))
        peak = say("summary.peak", n=max(values)) if max(values) > values[-1] else ""
        label, _ = summary.measures.get(measure, (measure, ""))
        yield f"{render(label, lang)} {values[-1]} {render(peak, lang)}", measure
        for line in _bars([values[index] for index in picked], top, bar, height):
            yield line, measure
    yield _axis([summary.first + index for index in picked], bar), "quiet"


def _bars(values: Sequence[int], top: int, bar: int, height: int) -> Iterator[str]:
    eighths = [max(1, round(8 * height * value / top)) if value > 0 else 0 for value in values]
    for level in reversed(range(height)):
        faces = (
            "_" if not (size or level) else _EIGHTHS[min(8, max(0, size - 8 * level))] for size in eighths
        )
        yield "".join((face * max(1, bar - 1)).ljust(bar) for face in faces)


def _axis(numbers: Sequence[int], bar: int) -> str:
    """As many of the numbers as fit, each under its bar."""
    axis = ""
    for index, number in enumerate(numbers):
        fits = index * bar + len(str(number)) <= max(len(numbers) * bar, 2)
        if fits and (not axis or len(axis) + (bar == 1) < index * bar):
            axis = axis.ljust(index * bar) + str(number)
    return axis


def statistics_rows(breakdowns: Iterable[Breakdown], lang: str, width: int) -> Iterator[Row]:
    for index, (game, by, rates) in enumerate(breakdowns):
        if by == "game":
            yield from [[]] * bool(index)
            yield [(f"{render(game_name(game), lang)} ".ljust(width, "─"), "heading")]
        else:
            yield [(render(say(f"statistics.by_{by}"), lang), "quiet")]
        yield from (rate_row(rate, lang, width) for rate in rates)


def rate_row(rate: Rate, lang: str, width: int) -> Row:
    figures = f" {rate.share:>4.0%} {f'{rate.won}/{rate.played}':>7}"
    label = min(34, (width - len(figures)) * 2 // 3)
    bar = max(0, width - len(figures) - label - 1)
    won = round(bar * rate.share)
    name = padded(f"  {render(rate.label, lang)}", label)
    return [(f"{name} ", ""), ("█" * won, "won"), ("░" * (bar - won), "quiet"), (figures, "")]
