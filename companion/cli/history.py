"""`stats`, `summary`, `export` and `import`, and the way in for the other commands on the records."""

import argparse
import shutil
from pathlib import Path

from companion import cli
from companion.cli.commands import Commands, open_table
from companion.cli.console import Console
from companion.cli.documents import deliver
from companion.cli.records import backup, box, campaign, results
from companion.cli.records.choosing import gathered
from companion.core.text import DEFAULT_LANGUAGE, Joined, verbatim
from companion.records import say
from companion.replies import report
from companion.store.files import shown
from companion.store.shelf import remember_game

_WIDEST = 100


def register(commands: Commands) -> None:
    for part in (campaign, results, backup, box):
        part.register(commands)
    parser = commands.add("stats", cli.say("help_records.stats"), stats)
    parser.add_argument("--csv", metavar="FILE", help=commands.help(cli.say("help_records.csv")))
    commands.add("summary", cli.say("help_records.summary"), summary)
    parser = commands.add("export", cli.say("help_records.export"), export)
    parser.add_argument(
        "target", nargs="?", metavar="FILE", help=commands.help(cli.say("help_records.target"))
    )
    commands.add("import", cli.say("help_records.import"), import_file).add_argument(
        "file", type=Path, metavar="FILE"
    )


def _width() -> int:
    return max(40, min(_WIDEST, shutil.get_terminal_size().columns - 1))


def stats(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.charts import as_text, statistics_rows
    from companion.records.statistics import as_csv, csv_file, win_rates

    games = gathered(console, arguments.game).results
    if arguments.csv == "-":  # a script gets commas whatever the locale, unless it names a language
        return deliver(console, as_csv(games, arguments.lang or DEFAULT_LANGUAGE).encode(), "-")
    if arguments.csv:
        return deliver(console, csv_file(games, console.lang), arguments.csv)
    breakdowns = win_rates(games)
    rates = [
        {"game": game, "by": by, "key": rate.key, "won": rate.won, "played": rate.played}
        for game, by, rates in breakdowns
        for rate in rates
    ]
    table = as_text(statistics_rows(breakdowns, console.lang, _width()))
    return console.reply(report(verbatim(table) if table else say("statistics.none"), {"rates": rates}))


def summary(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.charts import as_text, summary_rows
    from companion.records.summary import summarise

    with open_table(arguments, console) as table:
        course = summarise(table)
    chart = as_text(summary_rows(course, console.lang, _width()))
    data = {key: getattr(course, key) for key in ("title", "outcome", "step", "first", "series", "notes")}
    return console.reply(report(Joined([course.title, course.caption, *course.notes, chart], "\n"), data))


def export(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.transcript import export_game

    with open_table(arguments, console) as table:
        return deliver(console, export_game(table, console.lang).encode(), arguments.target)


def import_file(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.transcript import import_game

    path = import_game(arguments.file, arguments.game)
    remember_game(path)
    gathered(console, path)
    return console.reply(report(say("transcript.imported", file=shown(path)), {"file": shown(path)}))
