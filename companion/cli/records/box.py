"""`box` and its own commands."""

import argparse
import io
import sys
from pathlib import Path
from string import ascii_lowercase
from typing import TYPE_CHECKING

from companion import cli
from companion.cli.commands import Commands
from companion.cli.console import Console
from companion.cli.records import say
from companion.core.errors import InputError
from companion.core.names import MAX_LINE_LENGTH, fold
from companion.core.text import Joined
from companion.records.virus import say as box_text
from companion.replies import report

if TYPE_CHECKING:
    from companion.records.virus.box_check import Doubt


_YES = ("y", "yes", "i", "igen")


def register(commands: Commands) -> None:
    own = commands.under(commands.add("box", say("box.list"), _list))
    own.add("check", say("box.check"), _check)
    export = own.add("export", say("box.export"), _export)
    export.add_argument(
        "target", nargs="?", metavar="FILE", help=commands.help(cli.say("help_records.target"))
    )
    parser = own.add("import", say("box.import"), _import)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--replace", action="store_true", help=commands.help(say("box.replace")))
    parser.add_argument("--dry-run", action="store_true", help=commands.help(say("box.dry_run")))


def _list(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.box_check import doubts, question

    for doubt in (found := doubts()):
        asked = question(doubt)
        assumed = "" if doubt.kind == "deck" else Joined(["(", asked.assumed, ")"], "")
        line = Joined([Joined([asked.subject, asked.text], ": "), assumed])
        console.reply(report(line, doubt._asdict() | {"question": asked.text, "assumed": asked.assumed}))
    if not console.json:
        console.warn(say("box.how") if found else box_text("all_settled"))
    return 0


def _check(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.box_check import doubts

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if found := doubts():
        console.warn(say("box.keys"))
    for number, doubt in enumerate(found, 1):
        if not _ask(console, doubt, box_text("progress", n=number, of=len(found))):
            break
    left = len(doubts())
    return console.reply(
        report(box_text("left", n=left) if left else box_text("all_settled"), {"left": left})
    )


def _ask(console: Console, doubt: "Doubt", progress: object) -> bool:
    """False if the owner stops."""
    from companion.records.virus.box_check import question, settle

    asked = question(doubt)
    answers = dict(zip(ascii_lowercase, asked.answers, strict=False))
    heading = Joined(["\n", Joined([progress, asked.subject], " · ")], "")
    options = (Joined([f"  {letter} ", answer.label]) for letter, answer in answers.items())
    console.warn(Joined([heading, asked.remark or "", asked.text, *options], "\n"))
    while (line := sys.stdin.readline(4 * MAX_LINE_LENGTH)) and fold(line) != "q":
        try:
            typed = fold(line)
            if typed in _YES and typed not in answers:
                settle(doubt)
            elif typed:
                settle(doubt, answers[typed].typed if typed in answers else line)
        except InputError as error:
            console.warn(error.message)
        else:
            return True
    return False


def _export(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.box_file import box_as_toml

    return console.deliver(box_as_toml(), arguments.target)


def _import(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.box_file import import_box

    done = import_box(arguments.file, replace=arguments.replace, dry_run=arguments.dry_run)
    message = done.told(box_text("will_import" if arguments.dry_run else "imported"))
    return console.reply(
        report(Joined([message, say("box.to_replace") if done.kept else ""]), done._asdict())
    )
