"""`campaign` and its own commands."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from companion import cli
from companion.cli.commands import Commands, start_game
from companion.cli.console import Console
from companion.cli.records import say
from companion.cli.records.choosing import (
    add_campaign_options,
    chosen_campaign,
    chosen_party,
    matching_campaigns,
)
from companion.core.text import Joined, render
from companion.records import say as records_text
from companion.replies import report

if TYPE_CHECKING:
    from companion.records.virus.campaign import Campaign


def register(commands: Commands) -> None:
    listing = commands.add("campaign", cli.say("help_records.campaign"), show_campaigns)
    listing.set_defaults(players=None, campaign=None)
    own = commands.under(listing)
    next_mission = own.add("next", cli.say("help_records.next"), play_next)
    new, use = own.add("new", say("campaign.new"), _begin), own.add("use", say("campaign.use"), _use)
    use.add_argument("campaign", metavar="N|NAME")
    for parser in (new, use):
        parser.add_argument("--name", help=commands.help(say("campaign.name")))
    swap, join = own.add("swap", say("campaign.swap"), _swap), own.add("join", say("campaign.join"), _swap)
    swap.add_argument("leaving", metavar="OLD")
    swap.add_argument(
        "joining", metavar="NEW", nargs="?", default="", help=commands.help(say("campaign.who"))
    )
    join.add_argument("joining", metavar="NEW", help=commands.help(say("campaign.who")))
    join.set_defaults(leaving="")
    delete = own.add("delete", say("campaign.delete"), _delete)
    for parser in (listing, next_mission, new, use, swap, join, delete):
        add_campaign_options(commands, parser, which=parser not in (new, use))


def show_campaigns(arguments: argparse.Namespace, console: Console) -> int:
    found = matching_campaigns(arguments, console)
    if not found and not console.json:
        console.warn(records_text("campaign.none"))
    for campaign in found:
        if campaign is not found[0] and not console.json:
            print()
        console.reply(report(Joined(_campaign_lines(campaign, console.lang), "\n"), _campaign_json(campaign)))
    return 0


def _campaign_lines(campaign: "Campaign", lang: str) -> Iterator[object]:
    from companion.records.charts import padded
    from companion.records.virus.campaign import CHAPTERS, chapter_title

    yield Joined([campaign.title, campaign.progress], " · ")
    for number in (*CHAPTERS, None):
        if stages := campaign.chapter(number):
            yield chapter_title(number)
            yield from (
                f"  {padded(render(each.title, lang), 36)} {render(each.record, lang)}" for each in stages
            )
        elif number:
            yield Joined([chapter_title(number), records_text("campaign.empty_chapter")], ": ")
    yield campaign.unknown
    yield campaign.outlook


def _campaign_json(campaign: "Campaign") -> dict[str, Any]:
    return {
        "id": campaign.id,
        "number": campaign.number,
        "name": (campaign.run and campaign.run.title) or None,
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
                    {
                        "id": each.id,
                        "outcome": each.outcome,
                        "rounds": each.length,
                        "ended": each.updated.isoformat(),
                    }
                    for each in stage.attempts
                ],
            }
            for stage in (*campaign.story, *campaign.chapter(None))
        ],
    }


def play_next(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.campaign_edits import start_mission

    campaign = chosen_campaign(arguments, console)
    return start_game(arguments, console, campaign.party.game, start_mission(campaign, campaign.next))


def _tell(console: Console, campaign: "Campaign") -> int:
    message = Joined([records_text("campaign.chosen", title=campaign.title), campaign.outlook], "\n")
    return console.reply(report(message, _campaign_json(campaign)))


def _begin(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.campaign_edits import begin_campaign

    return _tell(console, begin_campaign(chosen_party(arguments, console), arguments.name or ""))


def _use(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.campaign_edits import choose_campaign

    return _tell(console, choose_campaign(chosen_campaign(arguments, console), arguments.name))


def _swap(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.campaign_edits import swap_player

    return _tell(
        console, swap_player(chosen_campaign(arguments, console), arguments.leaving, arguments.joining)
    )


def _delete(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.campaign_edits import forget_campaign

    campaign = chosen_campaign(arguments, console)
    forget_campaign(campaign)
    return console.reply(
        report(records_text("campaign.deleted", title=campaign.title), {"deleted": campaign.id})
    )
