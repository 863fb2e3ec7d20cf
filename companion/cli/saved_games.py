"""`games`, `log` and `rescue`."""

import argparse
from pathlib import Path

import companion
from companion.cli import say
from companion.cli.commands import Commands, open_table
from companion.cli.console import Console
from companion.core.errors import StoreError
from companion.core.text import Joined
from companion.replies import report
from companion.store.files import shown
from companion.store.saved_games import saved_games


def register(commands: Commands) -> None:
    commands.add("log", say("help.log"), log)
    games = commands.add("games", say("help.games"), list_games)
    games.add_argument("--delete", type=Path, metavar="FILE", help=commands.help(say("help.delete")))
    commands.add("rescue", say("help.rescue"), rescue_file).add_argument("file", type=Path, metavar="FILE")


def log(arguments: argparse.Namespace, console: Console) -> int:
    from companion.move_log.undoing import told

    with open_table(arguments, console) as table:
        entries = table.journal.entries()
        newest = {entry.move: entry for entry in entries}.values()
        struck = {move for entry in newest if entry.kind != "undo" for move in entry.struck}
        retold = table.retold()
        for entry in entries:
            message = retold.get(entry.seq) or told(entry)
            fields = ("seq", "kind", "time", "seat", "line", "verdict", "rules", "forced")
            data = {field: getattr(entry, field) for field in fields} | {"message": message}
            data |= {"struck": entry.move in struck}
            mark = companion.say("strike.in_log") if data["struck"] else ""
            console.reply(report(Joined([f"{entry.seq:>4} ", mark, message]), data))
    return 0


def list_games(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.results import delete_saved_game
    from companion.table import Table

    if arguments.delete:
        delete_saved_game(arguments.delete)
        return console.reply(
            report(say("deleted", file=shown(arguments.delete)), {"deleted": shown(arguments.delete)})
        )
    paths = saved_games(console.settings)
    if not paths and not console.json:
        console.warn(say("no_game"))
    for path in paths:
        try:
            with Table(path) as table:
                title = table.game.title(table.state)
                data = {"game": table.game.id, "title": title, "outcome": table.state.outcome}
        except StoreError as error:
            title, data = error.message, {"error": error.message}
        console.reply(report(Joined([title, shown(path)], "\n    "), {"file": shown(path), **data}))
    return 0


def rescue_file(arguments: argparse.Namespace, console: Console) -> int:
    from companion.store.rescue import rescue

    rescued = rescue(arguments.file)
    return console.reply(report(rescued.message, {"file": shown(rescued.copy), "kept": rescued.kept}))
