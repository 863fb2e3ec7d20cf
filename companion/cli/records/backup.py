"""`backup` and `restore`."""

import argparse
from pathlib import Path

from companion.cli.commands import Commands
from companion.cli.console import Console
from companion.cli.records import say
from companion.replies import report
from companion.store.files import shown


def register(commands: Commands) -> None:
    commands.add("backup", say("backup"), _back_up).add_argument("file", type=Path, metavar="FILE")
    commands.add("restore", say("restore"), _restore).add_argument("file", type=Path, metavar="FILE")


def _back_up(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.backup import back_up

    done = back_up(arguments.file)
    data = done._asdict() | {"file": shown(done.file), "set_aside": list(map(shown, done.set_aside))}
    return console.reply(report(done.message, data))


def _restore(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.restoring import restore

    done = restore(arguments.file)
    return console.reply(report(done.message, vars(done) | {"set_aside": list(map(shown, done.set_aside))}))
