"""What `simulate` has in common for every game: its options, and a progress bar."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.cli import say
from companion.cli.commands import Commands
from companion.cli.console import Console
from companion.core.names import whole_number
from companion.core.text import Text

MAX_SEED = 2**63
_MAX_GAMES = 1_000_000
_BAR_WIDTH = 30


def add_series(
    commands: Commands,
    game: str,
    name: Text,
    run: Callable[[argparse.Namespace, Console], int],
    players: Sequence[str],
) -> argparse.ArgumentParser:
    parser = commands.group("simulate", say("series.help")).add(game, name, run)
    parser.add_argument("--games", metavar="N", default="100", help=commands.help(say("series.games")))
    parser.add_argument("--seed", metavar="S", default="1", help=commands.help(say("series.seed")))
    parser.add_argument("--player", type=str.lower, choices=players, help=commands.help(say("series.player")))
    return parser


class Series(NamedTuple):
    games: int
    seed: int
    players: Sequence[str]

    @classmethod
    def asked_for(cls, arguments: argparse.Namespace, players: Sequence[str]) -> "Series":
        games, seed = whole_number(arguments.games, 1, _MAX_GAMES), whole_number(arguments.seed, 0, MAX_SEED)
        return cls(games, seed, [arguments.player] if arguments.player else players)

    def counted(self, label: str) -> Iterator[int]:
        """Counts the games, drawing a bar on standard error if that is a terminal."""
        games = self.games
        if not sys.stderr.isatty():
            yield from range(games)
            return
        try:
            for game in range(games):
                bar = ("#" * (_BAR_WIDTH * game // games)).ljust(_BAR_WIDTH, ".")
                print(f"\r{label} [{bar}] {game}/{games}", end="", file=sys.stderr, flush=True)
                yield game
        finally:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
