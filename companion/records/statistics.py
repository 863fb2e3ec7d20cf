"""Win rates across finished games of both kinds, and the same games as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion.core.names import fold
from companion.core.text import DEFAULT_LANGUAGE, Joined, Localized, Text, verbatim
from companion.games import game_ids
from companion.records import say
from companion.store.results import Result

CSV_COLUMNS = (
    "game", "started", "ended", "outcome", "mission", "mission_name", "episodes", "difficulty",
    "players", "characters", "names", "length", "house_rules",
)  # fmt: skip
_NO_CODE = "free"  # the id of a mission that has only a name
# A spreadsheet set to another separator starts a cell after that one too, quotes or not.
_FORMULA_START = re.compile(r"""(^|[;,\t])(?=[\s"]*[=+\-@＝＋－＠])""")


class Rate(NamedTuple):
    key: str
    label: Text
    won: int
    played: int

    @property
    def share(self) -> float:
        return self.won / self.played


class Breakdown(NamedTuple):
    game: str
    by: str
    rates: list[Rate]


Labels = Callable[[Result], Iterable[tuple[str, Text]]]


def finished(results: Iterable[Result]) -> list[Result]:
    return [result for result in results if result.outcome != "unfinished"]


def mission_name(result: Result) -> Text:
    return Localized({"en": result.mission_en or result.mission_hu, "hu": result.mission_hu})


def mission_label(result: Result) -> Text:
    return Joined(["" if result.mission == _NO_CODE else result.mission, mission_name(result)])


_BREAKDOWNS: dict[str, Labels] = {
    "game": lambda result: [(result.game, say("statistics.all"))],
    "mission": lambda result: [(result.mission, mission_label(result))] if result.mission else [],
    "deal": lambda result: [(str(n), say("statistics.dealt", n=n))] if (n := len(result.episodes)) else [],
    "episode": lambda result: [(name, verbatim(name)) for name in result.episodes],
    "character": lambda result: [(name, verbatim(name)) for name in result.characters],
    "players": lambda result: [(str(result.players), say("statistics.players", n=result.players))],
}


def win_rates(results: Iterable[Result]) -> list[Breakdown]:
    games = finished(results)
    return [
        Breakdown(game, by, rates)
        for game in game_ids()
        for by, labels in _BREAKDOWNS.items()
        if (rates := _rates([result for result in games if result.game == game], labels))
    ]


def _rates(results: Sequence[Result], labels: Labels) -> list[Rate]:
    rates: dict[str, Rate] = {}
    for result in results:
        for key, label in labels(result):
            _, _, won, played = rates.get(fold(key), (key, label, 0, 0))
            rates[fold(key)] = Rate(key, label, won + (result.outcome == "won"), played + 1)
    return [rates[key] for key in sorted(rates, key=lambda key: key.zfill(4) if key.isdigit() else key)]


def inert(cell: object) -> str:
    """The cell with an apostrophe before anything that a spreadsheet could take for a formula."""
    return _FORMULA_START.sub(r"\1'", str(cell))


def as_csv(results: Iterable[Result], lang: str = DEFAULT_LANGUAGE) -> str:
    """One row for each finished game, with the separator that a spreadsheet in this language expects."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=say("statistics.separator").render(lang))
    writer.writerow(CSV_COLUMNS)
    for result in finished(results):
        cells = result.model_dump() | {
            "started": result.started.isoformat(timespec="seconds"),
            "ended": result.updated.isoformat(timespec="seconds"),
            "length": "" if result.by_hand and not result.length else result.length,
            "mission_name": mission_name(result),
            **{
                key: " / ".join(filter(None, getattr(result, key)))
                for key in ("episodes", "characters", "names")
            },
        }
        writer.writerow(inert(cells[column]) for column in CSV_COLUMNS)
    return out.getvalue()


def csv_file(results: Iterable[Result], lang: str = DEFAULT_LANGUAGE) -> bytes:
    """With the byte-order mark that Excel needs to read accents."""
    return as_csv(results, lang).encode("utf-8-sig")
