"""The `companion` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise

from companion import __version__
from companion.cli import say
from companion.cli.commands import Commands, Parser, translate_argparse
from companion.cli.console import Console
from companion.cli.dashboard import open_dashboard
from companion.core.errors import CompanionError, StoreError
from companion.core.text import LANGUAGES
from companion.store.settings import Settings, load_settings, preferred_language

# Modules of this package, each with a `register(commands)`.
COMMAND_MODULES = (
    "virus",
    "epics",
    "play",
    "shelf",
    "missions",
    "history",
    "serve",
)
INTERRUPTED = 130


def build_parser(lang: str, modules: Sequence[str] = COMMAND_MODULES) -> Parser:
    translate_argparse(lang)
    parser = Parser(prog="companion", description=say("help.about").render(lang))
    parser.set_defaults(handler=open_dashboard, game=None, json=False, lang=None, seat=None)
    commands = Commands(parser, lang)
    commands.add_common_options(parser)
    parser.add_argument("--seat", metavar="NAME", help=commands.help(say("help.seat")))
    parser.add_argument("--version", action="version", version=f"companion {__version__}")
    for module in modules:
        import_module(f"companion.cli.{module}").register(commands)
    return parser


def _language_option(argv: Sequence[str]) -> str | None:
    """Found before parsing, since the parser's own help and errors need it."""
    words = [word.lower() for argument in argv for word in argument.split("=", 1)]
    chosen = [value for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in LANGUAGES else None


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        settings, trouble = load_settings(), None
    except StoreError as error:
        settings, trouble = Settings(), error.message
    console = Console(settings, _language_option(argv) or preferred_language(settings))
    console.json = "--json" in argv
    try:
        # The commands used in mid-game do not wait for all the others to be set up.
        modules = ("play",) if argv and argv[0] in ("do", "check", "show", "ask") else COMMAND_MODULES
        arguments = build_parser(console.lang, modules).parse_args(argv)
        console.json = arguments.json
        if trouble:
            console.warn(trouble)
        return int(arguments.handler(arguments, console))
    except CompanionError as error:
        return console.fail(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; without this Python complains again while it shuts down.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
