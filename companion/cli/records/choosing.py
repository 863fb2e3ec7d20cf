"""Which records a command means: `--players` and `--campaign`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from companion import cli
from companion.cli.commands import Commands
from companion.cli.console import Console
from companion.cli.records import say
from companion.core.errors import InputError
from companion.core.names import fold, printable
from companion.core.text import Joined
from companion.records import say as records_text

if TYPE_CHECKING:
    from companion.records.virus.campaign import Campaign
    from companion.store.campaign import Chronicle
    from companion.store.facts import Party


def gathered(console: Console, also: Path | None = None) -> "Chronicle":
    from companion.records.results import gather_chronicle

    chronicle, trouble = gather_chronicle(*filter(None, [also]))
    if trouble:
        console.warn(trouble.message)
    return chronicle


def add_campaign_options(commands: Commands, parser: argparse.ArgumentParser, *, which: bool = True) -> None:
    unset = argparse.SUPPRESS  # or a command's default would wipe out an option given before it
    parser.add_argument(
        "--players", metavar="A,B", default=unset, help=commands.help(cli.say("help_records.players"))
    )
    if which:
        parser.add_argument(
            "--campaign", metavar="N|NAME", default=unset, help=commands.help(say("campaign.which"))
        )


def _all_campaigns(arguments: argparse.Namespace, console: Console) -> "list[Campaign]":
    from companion.records.virus.campaign import campaigns_in

    return campaigns_in(gathered(console, arguments.game))


def _of_players(found: "list[Campaign]", players: str | None) -> "list[Campaign]":
    from companion.records.virus.campaign import group_of
    from companion.virus.setup import read_seats

    return [each for each in found if not players or group_of(each.seats) == group_of(read_seats(players))]


def matching_campaigns(arguments: argparse.Namespace, console: Console) -> "list[Campaign]":
    """The likeliest first. Raises InputError if the options fit none."""
    everyone = _all_campaigns(arguments, console)
    found = _of_players(everyone, arguments.players)
    if everyone and not found:
        groups = "; ".join(dict.fromkeys(campaign.group for campaign in everyone))
        raise InputError(records_text("campaign.no_such_group", groups=groups))
    if not (found and (wanted := fold(arguments.campaign or ""))):
        return found
    named = [each for each in found if each.run and fold(each.run.title) == wanted]
    group = found[0].party.group  # a number counts within one group
    if named := named or [each for each in found if (each.party.group, str(each.number)) == (group, wanted)]:
        return named
    titles = Joined((Joined([f"{each.number}:", each.title]) for each in found), "; ")
    raise InputError(say("campaign.unknown", word=printable(arguments.campaign[:40]), titles=titles))


def chosen_campaign(arguments: argparse.Namespace, console: Console) -> "Campaign":
    if not (found := matching_campaigns(arguments, console)):
        raise InputError(records_text("campaign.none"))
    return found[0]


def chosen_party(arguments: argparse.Namespace, console: Console) -> "Party":
    """The players named, who need not have played yet; else those of the chosen campaign."""
    from companion.records.virus.campaign_edits import party_of
    from companion.virus.setup import read_seats

    if arguments.players:
        known = _of_players(_all_campaigns(arguments, console), arguments.players)
        if known and "=" not in arguments.players:
            return known[0].party
        return party_of(read_seats(arguments.players), known[0].party.difficulty if known else "normal")
    if not (found := matching_campaigns(arguments, console)):
        raise InputError(say("campaign.name_players"))
    return found[0].party
