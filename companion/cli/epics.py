"""`new epics`, `odds` and `simulate epics`."""

import argparse
from typing import TYPE_CHECKING, Any

from companion.cli import say
from companion.cli.commands import Commands, start_game
from companion.cli.console import Console
from companion.cli.series import MAX_SEED, Series, add_series
from companion.core.errors import InputError
from companion.core.names import whole_number
from companion.core.text import Joined, Localized, Text
from companion.core.verdict import Verdict
from companion.replies import report

if TYPE_CHECKING:
    from companion.epics.simulation import SimulatedGame

_PLAYERS = ("advisor", "greedy")


def register(commands: Commands) -> None:
    def option(parser: argparse._ActionsContainer, name: str, summary: str, **settings: Any) -> None:
        parser.add_argument(name, help=commands.help(say(f"epics.{summary}")), **settings)

    new = commands.group("new", say("help.new")).add("epics", say("epics.new"), new_game)
    option(new, "--players", "players", metavar="N", default="1")
    option(new, "--heroes", "heroes", metavar="A,B", default="")
    new.add_argument("--casual", action="store_true", help=commands.help(say("help.casual")))
    source = new.add_mutually_exclusive_group()
    option(source, "--deal", "deal", metavar="N")
    option(source, "--episodes", "episodes", metavar="A,B")
    option(new, "--seed", "seed", metavar="S")

    chance = commands.add("odds", say("epics.odds"), odds)
    option(chance, "event", "event", metavar="EVENT", nargs="+")
    option(chance, "--kept", "kept", metavar="F,F", default="")

    series = add_series(commands, "epics", say("epics.new"), simulate, _PLAYERS)
    option(series, "--deal", "deal", metavar="N")

    for parser in (new, series):
        option(parser, "--no-reward", "no_reward", dest="reward", action="store_false")
        option(parser, "--episode-heal", "episode_heal", action="store_true")


def _episode_count(arguments: argparse.Namespace) -> int:
    from companion.epics.setup import EASY, MAX_EPISODES

    return EASY if arguments.deal is None else whole_number(arguments.deal, 1, MAX_EPISODES)


def new_game(arguments: argparse.Namespace, console: Console) -> int:
    from companion.epics import setup
    from companion.epics.episodes import FOLDER, read_deck
    from companion.epics.heroes import hero_cards
    from companion.seat.pages.epics.setup import EpicsChoices
    from companion.store.files import home

    choices = EpicsChoices(
        players=whole_number(arguments.players, 1, len(hero_cards())),
        owned=[name for name in arguments.heroes.split(",") if name.strip()],
        reward=arguments.reward,
        episode_heal=arguments.episode_heal,
    )
    if arguments.episodes is None:
        seed = None if arguments.seed is None else whole_number(arguments.seed, 0, MAX_SEED)
        choices.deal(_episode_count(arguments), seed)
    elif arguments.seed is not None:
        raise InputError(say("epics.seed_needs_deal"))
    else:
        deck = read_deck(home() / FOLDER)
        for problem in deck.problems:
            console.warn(problem)
        choices.episodes = setup.pick(deck.episodes, arguments.episodes.split(","))
    return start_game(arguments, console, "epics", choices.start())


def odds(arguments: argparse.Namespace, console: Console) -> int:
    from companion.epics.dice import read_faces, spelled
    from companion.epics.notation import parse_event

    event, kept = parse_event(" ".join(arguments.event)), read_faces(arguments.kept)

    from companion.epics.odds.chances import opening_chance, percent
    from companion.epics.wording import event_in_words

    chance = opening_chance(event, kept)
    key = "epics.no_opening" if event.preset else "epics.chance_kept" if kept else "epics.chance"
    message = say(
        key, event=event.notation, words=event_in_words(event), chance=percent(chance), kept=spelled(kept)
    )
    data = {"event": event.notation, "opening_roll": chance} | ({"kept": list(kept)} if kept else {})
    return console.reply(report(message, data))


def simulate(arguments: argparse.Namespace, console: Console) -> int:
    from companion.epics.simulation import PLAYERS, play_deal

    episodes, series = _episode_count(arguments), Series.asked_for(arguments, _PLAYERS)
    seed = series.seed
    rules = {"reward": arguments.reward, "episode_heal": arguments.episode_heal}
    for player in series.players:
        numbers = series.counted(say(f"epics.{player}").render(console.lang))
        results = [play_deal(PLAYERS[player], seed, game, episodes, **rules) for game in numbers]
        console.reply(_summary(player, results, {"episodes": episodes, **rules, "seed": seed}))
    return 0


def _summary(player: str, results: list["SimulatedGame"], series: dict[str, Any]) -> Verdict[Any]:
    from companion.epics.odds.chances import percent
    from companion.epics.simulation import life_left, win_rate

    rate, life, wins = win_rate(results), life_left(results), sum(result.won for result in results)
    mean, low, high = map(percent, rate)
    name = say(f"epics.{player}")
    sentences = [
        say("epics.result", player=name, wins=wins, games=len(results), rate=mean, low=low, high=high)
    ]
    if life:
        mean, low, high = map(_decimal, life)
        sentences.append(say("epics.life", mean=mean, low=low, high=high))
    figures = {
        "games": len(results),
        "wins": wins,
        "win_rate": rate._asdict(),
        "life_left": life and life._asdict(),
    }
    return report(Joined(sentences), {"player": player, **series, **figures})


def _decimal(number: float) -> Text:
    return Localized({"en": f"{number:.1f}", "hu": f"{number:.1f}".replace(".", ",")})
