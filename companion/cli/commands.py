"""How a module adds its commands, and what they all need: the options in common, and the game."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from companion.cli import say
from companion.cli.console import Console
from companion.core.errors import InputError, StoreError
from companion.core.names import printable
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Joined, Text
from companion.games import game_part, has_part
from companion.replies import report
from companion.store.files import shown
from companion.store.saved_games import remember_game, saved_games

if TYPE_CHECKING:
    from companion.core.game import GameState
    from companion.table import Table

_COLOURS = r"(?:\x1b\[[0-9;]*m)*"  # from Python 3.14 on

Handler = Callable[[argparse.Namespace, Console], int]
"""Returns the exit status. May raise CompanionError."""


class Parser(argparse.ArgumentParser):
    lang = DEFAULT_LANGUAGE
    """Of every parser's own words. Python ships no translations for them."""

    def __init__(self, *arguments: Any, add_help: bool = True, **options: Any) -> None:
        super().__init__(*arguments, **{**options, "add_help": False})
        if add_help:
            self.add_argument("-h", "--help", action="help", help=say("argparse.help").render(self.lang))

    def format_help(self) -> str:
        text = super().format_help()
        for heading in ("usage", "options", "positional"):
            words = say(f"argparse.{heading}")
            text = re.sub(rf"(?m)^({_COLOURS}){words}", rf"\g<1>{words.render(self.lang)}", text, count=1)
        return text

    def error(self, message: str) -> NoReturn:
        cause = _translated(printable(message[:300]), self.lang)
        raise InputError(say("bad_arguments", cause=cause, command=self.prog))


def _translated(complaint: str, lang: str) -> str:
    """One of argparse's complaints, if it is worded as the catalog knows it."""
    for key, english in say.entries(DEFAULT_LANGUAGE).items():
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(english))
        if key.startswith("complaint.") and (found := re.fullmatch(pattern, complaint)):
            parts = {name: _translated(part, lang) for name, part in found.groupdict().items()}
            return say(key, **parts).render(lang)
    return complaint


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

    def under(self, parser: argparse.ArgumentParser) -> "Commands":
        """The commands of a command that also works alone, such as `campaign`."""
        return Commands(parser, self._lang)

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


def open_table(arguments: argparse.Namespace, console: Console, *, notices: bool = True) -> "Table":
    from companion.table import Table

    path = chosen_game(arguments, console)
    if path is None:
        raise InputError(say("no_game"))
    table = Table(path, seat=arguments.seat)
    for warning in table.warnings:
        console.warn(warning)
    if notices and (updates := updates_of(table)) and (notice := updates.notice(table)):
        console.warn(notice)
    return table


def updates_of(table: "Table") -> ModuleType | None:
    """A game whose content can be corrected while it is played has `records/<game>/updates.py`."""
    has_them = has_part(table.game.id, "updates", layer="records")
    return game_part(table.game.id, "updates", layer="records") if has_them else None


def after_move(table: "Table", console: Console, *, first: bool = True, was_over: bool = False) -> None:
    """A game that is moved in becomes the default, and its ending or the undoing of one is recorded."""
    if first and (trouble := remember_game(table.path)):
        console.warn(trouble.message)
    if was_over or table.state.outcome:
        from companion.records.results import record

        try:
            record(table)
        except StoreError as error:
            console.warn(error.message)


def start_game(
    arguments: argparse.Namespace, console: Console, game_id: str, start: "GameState", campaign: str = ""
) -> int:
    """Creates the game's file, and prints what to lay out, or the table as JSON."""
    from companion.records import starting
    from companion.table import Table

    path = starting.start_game(
        game_id, start, casual=arguments.casual, campaign=campaign, path=arguments.game
    )
    table = Table(path)
    for warning in table.warnings:
        console.warn(warning)
    message = Joined([table.briefing(), say("saved_as", file=shown(path))], "\n")
    data = {**table.game.show(table.state), "file": shown(path), "setup": table.briefing()}
    return console.reply(report(message, data))
