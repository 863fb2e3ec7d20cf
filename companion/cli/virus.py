"""`new virus` and `simulate virus`."""

import argparse
from typing import TYPE_CHECKING

from companion.cli import say
from companion.cli.commands import Commands, start_game
from companion.cli.console import Console
from companion.cli.series import Series, add_series
from companion.core.errors import InputError
from companion.core.names import all_of, fold, printable

if TYPE_CHECKING:
    from companion.virus.cards import Box
    from companion.virus.setup import Seat
    from companion.virus.state import State

_PLAYERS = ("coach", "plain")


def register(commands: Commands) -> None:
    new = commands.group("new", say("help.new")).add("virus", say("virus.help"), new_game)
    for parser in (new, add_series(commands, "virus", say("virus.help"), simulate, _PLAYERS)):
        _add_choices(commands, parser)
    counting = new.add_mutually_exclusive_group()
    counting.add_argument("--casual", action="store_true", help=commands.help(say("help.casual")))
    counting.add_argument("--for", dest="group", metavar="A,B", help=commands.help(say("help.count_for")))


def _add_choices(commands: Commands, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", required=True, metavar="A,B", help=commands.help(say("virus.players")))
    parser.add_argument(
        "--mission", default="1A", metavar="ID|FILE", help=commands.help(say("virus.mission"))
    )
    level = parser.add_mutually_exclusive_group()
    for difficulty in ("easier", "harder"):
        level.add_argument(
            f"--{difficulty}",
            dest="difficulty",
            action="store_const",
            const=difficulty,
            help=commands.help(say(f"virus.{difficulty}")),
        )
    parser.add_argument(
        "--with",
        dest="sets",
        action="append",
        default=[],
        metavar="SET",
        help=commands.help(say("virus.with")),
    )
    for option, value in (("wave", "N"), ("saved", "N"), ("goal", "TEXT")):
        parser.add_argument(f"--{option}", metavar=value, help=commands.help(say(f"virus.{option}")))


def _chosen_start(arguments: argparse.Namespace, box: "Box") -> "State":
    from companion.records.virus.missions import find_mission
    from companion.seat.pages.virus.setup import VirusChoices
    from companion.virus import setup
    from companion.virus.mission import FREE_PLAY

    free = {name: getattr(arguments, name) or "" for name in ("wave", "saved", "goal")}
    is_free = fold(arguments.mission) == FREE_PLAY
    if any(free.values()) and not is_free:
        raise InputError(say("virus.free_only"))
    mission = None if is_free else find_mission(arguments.mission)
    sets = [name.strip() for typed in arguments.sets for name in typed.split(",") if name.strip()]
    choices = VirusChoices(
        setup.read_seats(arguments.players), mission, arguments.difficulty or "normal", free, sets
    )
    return choices.start(box)


def new_game(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.card_lists import users_box
    from companion.virus.setup import Seat

    start = _chosen_start(arguments, users_box())
    seated = [Seat(player.name, player.nickname) for player in start.players]
    return start_game(arguments, console, "virus", start, _campaign_id(arguments, console, seated))


def simulate(arguments: argparse.Namespace, console: Console) -> int:
    from companion.core.intervals import rate_interval
    from companion.records.virus.card_lists import users_box
    from companion.replies import report
    from companion.virus.coach import simulation

    box, series = users_box(), Series.asked_for(arguments, _PLAYERS)
    start = _chosen_start(arguments, box)
    for player in series.players:
        games = simulation.simulated_games(box.without_own().plus(start.own), start, player, series.seed)
        wins = sum(next(games) for _ in series.counted(simulation.player_name(player).render(console.lang)))
        data = {"player": player, "mission": start.mission.id, "seed": series.seed, "games": series.games}
        data |= {"wins": wins, "win_rate": rate_interval(wins, series.games)._asdict()}
        last = player == series.players[-1]
        console.reply(report(simulation.summary(start, player, wins, series.games, with_notes=last), data))
    return 0


def _campaign_id(arguments: argparse.Namespace, console: Console, seats: "list[Seat]") -> str:
    """That of the group named by --for. Without it, players who look like a group's remainder get a hint."""
    from companion.records.results import gather_chronicle
    from companion.records.virus.campaign import campaign_of, campaigns_in, campaigns_short_of, group_of
    from companion.virus.setup import read_seats

    if not arguments.group and (arguments.casual or console.json):
        return ""
    chronicle, _ = gather_chronicle()
    found = campaigns_in(chronicle) if chronicle.facts else []
    larger = campaigns_short_of(found, seats)
    if arguments.group:
        wanted = group_of(read_seats(arguments.group))
        if wanted == group_of(seats):
            return ""
        if named := next((each for each in larger if group_of(each.seats) == wanted), None):
            return named.id
        raise InputError(say("not_of_group", group=printable(arguments.group[:80])))
    if larger and not campaign_of(found, seats):
        absent = larger[0].absent(seats)
        console.warn(say("could_count_for", absent=all_of(absent), n=len(absent), group=larger[0].group))
    return ""
