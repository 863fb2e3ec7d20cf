"""`campaign`, `stats`, `summary`, `export` and `import`."""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion import cli
from companion.cli.commands import Commands, open_table, start_game
from companion.cli.console import Console
from companion.cli.documents import deliver
from companion.core.errors import InputError
from companion.core.text import Joined, render, verbatim
from companion.library import say
from companion.replies import report
from companion.store.files import shown
from companion.store.shelf import remember_game

if TYPE_CHECKING:
    from companion.library.campaign import Campaign
    from companion.store.campaign import Result

_WIDEST = 100


def register(commands: Commands) -> None:
    campaign = commands.add("campaign", cli.say("library.campaign"), show_campaigns)
    campaign.set_defaults(players=None)
    for parser in (
        campaign,
        Commands(campaign, commands._lang).add("next", cli.say("library.next"), play_next),
    ):
        parser.add_argument(
            "--players",
            metavar="A,B",
            default=argparse.SUPPRESS,
            help=commands.help(cli.say("library.players")),
        )
    parser = commands.add("stats", cli.say("library.stats"), stats)
    parser.add_argument("--csv", metavar="FILE", help=commands.help(cli.say("library.csv")))
    commands.add("summary", cli.say("library.summary"), summary)
    parser = commands.add("export", cli.say("library.export"), export)
    parser.add_argument("target", nargs="?", metavar="FILE", help=commands.help(cli.say("library.target")))
    commands.add("import", cli.say("library.import"), import_file).add_argument(
        "file", type=Path, metavar="FILE"
    )


def _width() -> int:
    return max(40, min(_WIDEST, shutil.get_terminal_size().columns - 1))


def _results(console: Console, *also: Path | None) -> "list[Result]":
    from companion.library.results import gather

    results, trouble = gather(*filter(None, also))
    if trouble:
        console.warn(trouble.message)
    return results


def _campaigns(arguments: argparse.Namespace, console: Console) -> "list[Campaign]":
    from companion.library.campaign import campaign_of, campaigns
    from companion.library.missions import all_missions
    from companion.virus.setup import read_seats

    found = campaigns(_results(console, arguments.game), all_missions())
    if not (found and arguments.players):
        return found
    if chosen := campaign_of(found, read_seats(arguments.players)):
        return [chosen]
    raise InputError(say("campaign.no_such_group", groups="; ".join(campaign.group for campaign in found)))


def show_campaigns(arguments: argparse.Namespace, console: Console) -> int:
    found = _campaigns(arguments, console)
    if not found and not console.json:
        console.warn(say("campaign.none"))
    for campaign in found:
        console.reply(report(Joined(_campaign_lines(campaign, console.lang), "\n"), _campaign_json(campaign)))
    return 0


def _campaign_lines(campaign: "Campaign", lang: str) -> Iterator[object]:
    from companion.library.campaign import CHAPTERS, chapter_title
    from companion.library.charts import padded

    yield Joined([campaign.group, campaign.progress], " · ")
    for number in (*CHAPTERS, None):
        if stages := campaign.chapter(number):
            yield chapter_title(number)
            yield from (
                f"  {padded(render(each.title, lang), 36)} {render(each.record, lang)}" for each in stages
            )
        elif number:
            yield Joined([chapter_title(number), say("campaign.empty_chapter")], ": ")
    yield campaign.unknown
    yield campaign.outlook


def _campaign_json(campaign: "Campaign") -> dict[str, Any]:
    return {
        "players": [{"name": seat.character, "nickname": seat.nickname or None} for seat in campaign.seats],
        "next": mission.id if (mission := campaign.next) else None,
        "not_entered": campaign.missing,
        "missions": [
            {
                "id": stage.id,
                "name": str(stage.name.text),
                "chapter": stage.chapter,
                "playable": stage.mission is not None,
                "won": stage.won,
                "attempts": [
                    {"outcome": each.outcome, "rounds": each.length, "ended": each.updated.isoformat()}
                    for each in stage.attempts
                ],
            }
            for stage in (*campaign.story, *campaign.chapter(None))
        ],
    }


def play_next(arguments: argparse.Namespace, console: Console) -> int:
    if not (found := _campaigns(arguments, console)):
        raise InputError(say("campaign.none"))
    return start_game(arguments, console, "virus", found[0].start(found[0].next))


def stats(arguments: argparse.Namespace, console: Console) -> int:
    from companion.library.charts import as_text, statistics_rows
    from companion.library.statistics import as_csv, csv_file, win_rates

    results = _results(console, arguments.game)
    if arguments.csv:
        return deliver(
            console, as_csv(results).encode() if arguments.csv == "-" else csv_file(results), arguments.csv
        )
    breakdowns = win_rates(results)
    rates = [
        {"game": game, "by": by, "key": rate.key, "won": rate.won, "played": rate.played}
        for game, by, rates in breakdowns
        for rate in rates
    ]
    table = as_text(statistics_rows(breakdowns, console.lang, _width()))
    return console.reply(report(verbatim(table) if table else say("statistics.none"), {"rates": rates}))


def summary(arguments: argparse.Namespace, console: Console) -> int:
    from companion.library.charts import as_text, summary_rows
    from companion.library.summary import summarise

    with open_table(arguments, console) as table:
        course = summarise(table)
    chart = as_text(summary_rows(course, console.lang, _width()))
    data = {key: getattr(course, key) for key in ("title", "outcome", "step", "first", "series")}
    return console.reply(report(Joined([course.title, course.caption, chart], "\n"), data))


def export(arguments: argparse.Namespace, console: Console) -> int:
    from companion.library.transcript import export_game

    with open_table(arguments, console) as table:
        return deliver(console, export_game(table, console.lang).encode(), arguments.target)


def import_file(arguments: argparse.Namespace, console: Console) -> int:
    from companion.library.transcript import import_game

    path = import_game(arguments.file, arguments.game)
    remember_game(path)
    _results(console, path)
    return console.reply(report(say("transcript.imported", file=shown(path)), {"file": shown(path)}))
