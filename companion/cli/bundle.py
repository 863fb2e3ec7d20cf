"""`bundle`: the phone app as static files."""

import argparse
from pathlib import Path

from companion.cli.commands import Commands
from companion.cli.console import Console
from companion.replies import report
from companion.store.files import shown
from companion.web.bundle import say


def register(commands: Commands) -> None:
    commands.add("bundle", say("help"), bundle).add_argument("folder", type=Path, metavar="FOLDER")


def bundle(arguments: argparse.Namespace, console: Console) -> int:
    from companion.web.bundle.building import build

    version, size = build(arguments.folder, console.warn)
    folder = shown(arguments.folder)
    message = say("built", folder=folder, megabytes=f"{size / 1e6:.0f}")
    return console.reply(report(message, {"folder": folder, "version": version, "bytes": size}))
