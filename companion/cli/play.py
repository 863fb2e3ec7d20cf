"""`do`, `check`, `show` and `ask`."""

import argparse
import contextlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.cli import say
from companion.cli.commands import Commands, after_move, chosen_game, open_table, updates_of
from companion.cli.console import Console, input_lines
from companion.core.errors import CompanionError, InputError, StoreError
from companion.core.verdict import Verdict
from companion.games import game_ids

if TYPE_CHECKING:
    from companion.core.game import Game
    from companion.table import Table


def register(commands: Commands) -> None:
    for name, handler in (("do", do), ("check", check)):
        parser = commands.add(name, say(f"help.{name}"), handler)
        parser.add_argument("line", nargs="+", metavar="LINE", help=commands.help(say("help.line")))
        parser.add_argument(
            "--seat", metavar="NAME", default=argparse.SUPPRESS, help=commands.help(say("help.seat"))
        )
    commands.add("show", say("help.show"), show)
    parser = commands.add("update", say("help.update"), update)
    parser.add_argument(
        "--mission", default="", metavar="ID|FILE", help=commands.help(say("help.update_from"))
    )
    parser = commands.add("ask", say("help.ask"), ask)
    parser.add_argument("line", nargs="+", metavar="QUESTION", help=commands.help(say("help.question")))
    parser.add_argument(
        "--seat", metavar="NAME", default=argparse.SUPPRESS, help=commands.help(say("help.asker"))
    )
    parser.add_argument(
        "--about", type=str.lower, choices=game_ids(), help=commands.help(say("help.about_game"))
    )


def _answer_each(
    arguments: argparse.Namespace, console: Console, answer: Callable[[str], Verdict[Any]]
) -> int:
    if arguments.line != ["-"]:
        return console.reply(answer(" ".join(arguments.line)))
    worst = 0
    for line in input_lines():
        try:
            status = console.reply(answer(line), one_line=True)
        except CompanionError as error:
            status = console.fail(error, one_line=True)
        worst = max(worst, status)
    return worst


def do(arguments: argparse.Namespace, console: Console) -> int:
    with open_table(arguments, console) as table:
        return _answer_each(arguments, console, partial(_run, table, console))


def _run(table: "Table", console: Console, line: str) -> Verdict[Any]:
    written, was_over = table.last_written, bool(table.state.outcome)
    reply = table.run(line)
    if table.last_written != written:
        after_move(table, console, first=not written, was_over=was_over)
    return reply


def check(arguments: argparse.Namespace, console: Console) -> int:
    with open_table(arguments, console) as table:
        return _answer_each(arguments, console, table.check)


def show(arguments: argparse.Namespace, console: Console) -> int:
    with open_table(arguments, console) as table:
        return console.reply(table.run("show"))


def update(arguments: argparse.Namespace, console: Console) -> int:
    with open_table(arguments, console, notices=False) as table:
        if (updates := updates_of(table)) is None:
            raise InputError(say("no_updates"))
        return console.reply(table.play(updates.chosen_update(table, arguments.mission)))


def _ask_without_game(about: str | None, question: str) -> Verdict[Any]:
    from companion.asking.answering import as_report, ask

    return as_report(ask(question, about=about, load=_corrected))


def _corrected(game_id: str) -> "Game[Any]":
    from companion.table import game_as_corrected

    return game_as_corrected(game_id)


def ask(arguments: argparse.Namespace, console: Console) -> int:
    table = None
    if chosen_game(arguments, console):
        try:
            table = open_table(arguments, console)
        except StoreError as error:
            if arguments.game:
                raise
            console.warn(error.message)
    with table or contextlib.nullcontext():
        if table:
            return _answer_each(arguments, console, lambda question: table.ask(question, arguments.about))
        return _answer_each(arguments, console, partial(_ask_without_game, arguments.about))
