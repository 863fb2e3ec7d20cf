"""`backup`, `restore`, `export` and `import`."""

import argparse
from pathlib import Path

from companion import cli
from companion.cli.commands import Commands, open_table
from companion.cli.console import Console
from companion.cli.records import say
from companion.cli.records.choosing import gathered
from companion.records import say as records_text
from companion.replies import report
from companion.store.files import shown
from companion.store.saved_games import remember_game


def register(commands: Commands) -> None:
    commands.add("backup", say("backup"), _back_up).add_argument("file", type=Path, metavar="FILE")
    commands.add("restore", say("restore"), _restore).add_argument("file", type=Path, metavar="FILE")
    parser = commands.add("export", cli.say("help_records.export"), export)
    parser.add_argument(
        "target", nargs="?", metavar="FILE", help=commands.help(cli.say("help_records.target"))
    )
    commands.add("import", cli.say("help_records.import"), import_file).add_argument(
        "file", type=Path, metavar="FILE"
    )


def _back_up(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.backup import back_up

    done = back_up(arguments.file)
    data = done._asdict() | {"file": shown(done.file), "set_aside": list(map(shown, done.set_aside))}
    return console.reply(report(done.message, data))


def _restore(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.restoring import restore

    done = restore(arguments.file)
    return console.reply(report(done.message, vars(done) | {"set_aside": list(map(shown, done.set_aside))}))


def export(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.transcript import export_game

    with open_table(arguments, console) as table:
        return console.deliver(export_game(table, console.lang).encode(), arguments.target)


def import_file(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.transcript import import_game

    path = import_game(arguments.file, arguments.game)
    remember_game(path)
    gathered(console, path)
    return console.reply(report(records_text("transcript.imported", file=shown(path)), {"file": shown(path)}))
