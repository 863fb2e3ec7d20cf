"""How a module adds its commands, and what they all need: the options in common, and the game."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from companion.cli import say
from companion.cli.console import Console
from companion.core.errors import InputError
from companion.core.names import printable
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Joined, Text
from companion.replies import report
from companion.store.files import shown
from companion.store.shelf import new_game_path, remember_game, saved_games

if TYPE_CHECKING:
    from companion.core.game import GameState
    from companion.table import Table

Handler = Callable[[argparse.Namespace, Console], int]
"""Returns the exit status. May raise CompanionError."""


def translate_argparse(lang: str) -> None:
    """argparse passes its own words through gettext's `_`, and Python ships no translations for them."""
    english, translated = say.entries(DEFAULT_LANGUAGE), say.entries(lang)
    words = {english[key]: translated[key] for key in english if key.startswith("argparse.")}
    vars(argparse)["_"] = lambda text: words.get(text, text)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(say("bad_arguments", cause=printable(message[:300]), command=self.prog))


class Commands:
    def __init__(self, parser: argparse.ArgumentParser, lang: str) -> None:
        self._lang = lang
        self._subparsers = parser.add_subparsers(metavar="COMMAND")
        self._groups: dict[str, Commands] = {}

    def help(self, text: Text) -> str:
        return text.render(self._lang).replace("%", "%%")

    def add(self, name: str, summary: Text, handler: Handler) -> argparse.ArgumentParser:
        """A command that takes --game, --json and --lang."""
        parser = self._subparsers.add_parser(name, help=self.help(summary), description=self.help(summary))
        parser.set_defaults(handler=handler)
        self.add_common_options(parser)
        return parser

    def group(self, name: str, summary: Text) -> "Commands":
        """A command with commands of its own, such as `new`. Several modules may add to one."""
        if name not in self._groups:
            parser = self._subparsers.add_parser(
                name, help=self.help(summary), description=self.help(summary)
            )
            self._groups[name] = Commands(parser, self._lang)
            self._groups[name]._subparsers.required = True
        return self._groups[name]

    def add_common_options(self, parser: argparse.ArgumentParser) -> None:
        # Suppressed, or a command's default would wipe out an option given before the command.
        unset = argparse.SUPPRESS
        parser.add_argument(
            "--game", type=Path, metavar="FILE", default=unset, help=self.help(say("help.game"))
        )
        parser.add_argument("--json", action="store_true", default=unset, help=self.help(say("help.json")))
        parser.add_argument(
            "--lang", type=str.lower, choices=LANGUAGES, default=unset, help=self.help(say("help.lang"))
        )


def chosen_game(arguments: argparse.Namespace, console: Console) -> Path | None:
    """The file named by --game, else the last game used, if there is one."""
    return arguments.game or next(iter(saved_games(console.settings)), None)


def open_table(arguments: argparse.Namespace, console: Console) -> "Table":
    from companion.table import Table

    path = chosen_game(arguments, console)
    if path is None:
        raise InputError(say("no_game"))
    table = Table(path, seat=arguments.seat)
    for warning in table.warnings:
        console.warn(warning)
    remember_game(path)
    return table


def start_game(arguments: argparse.Namespace, console: Console, game_id: str, start: "GameState") -> int:
    """Creates the game's file, and prints what to lay out, or the table as JSON."""
    from companion.table import Table

    path = arguments.game or new_game_path(game_id)
    with Table.create(path, game_id, start) as table:
        remember_game(path)
        for warning in table.warnings:
            console.warn(warning)
        message = Joined([table.briefing(), say("saved_as", file=shown(path))], "\n")
        data = {**table.game.show(table.state), "file": shown(path), "setup": table.briefing()}
        return console.reply(report(message, data))
