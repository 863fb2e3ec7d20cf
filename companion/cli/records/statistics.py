"""`stats` and `summary`."""

import argparse
import shutil

from companion import cli
from companion.cli.commands import Commands, open_table
from companion.cli.console import Console
from companion.cli.records.choosing import gathered
from companion.core.text import DEFAULT_LANGUAGE, Joined, verbatim
from companion.records import say
from companion.replies import report

_WIDEST = 100


def register(commands: Commands) -> None:
    parser = commands.add("stats", cli.say("help_records.stats"), stats)
    parser.add_argument("--csv", metavar="FILE", help=commands.help(cli.say("help_records.csv")))
    commands.add("summary", cli.say("help_records.summary"), summary)


def _width() -> int:
    return max(40, min(_WIDEST, shutil.get_terminal_size().columns - 1))


def stats(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.charts import as_text, statistics_rows
    from companion.records.statistics import as_csv, csv_file, win_rates

    games = gathered(console, arguments.game).results
    if arguments.csv == "-":  # a script gets commas whatever the locale, unless it names a language
        return console.deliver(as_csv(games, arguments.lang or DEFAULT_LANGUAGE).encode(), "-")
    if arguments.csv:
        return console.deliver(csv_file(games, console.lang), arguments.csv)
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
