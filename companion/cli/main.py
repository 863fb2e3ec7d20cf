"""The `companion` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from types import ModuleType

from companion import __version__
from companion.cli import say
from companion.cli.commands import Commands, Parser, chosen_game, open_table
from companion.cli.console import Console, OutputError
from companion.core.errors import CompanionError, InputError, StoreError
from companion.core.text import LANGUAGES
from companion.core.verdict import Kind
from companion.games import game_ids, game_part, has_part
from companion.replies import EXIT_STATUS
from companion.store.settings import Settings, load_settings, preferred_language

# Each has a `register(commands)`, as has a game's own module in this package.
_SHARED = (
    "play",
    "saved_games",
    "missions",
    "records.campaign",
    "records.results",
    "records.transfer",
    "records.box",
    "records.statistics",
    "serve",
    "bundle",
)
INTERRUPTED = 130


def build_parser(lang: str, argv: Sequence[str] | None = None) -> Parser:
    """With every command, or with those that `argv` may need."""
    Parser.lang = lang
    parser = Parser(prog="companion", description=say("help.about").render(lang))
    parser.set_defaults(handler=open_dashboard, game=None, json=False, lang=None, seat=None, casual=False)
    commands = Commands(parser, lang)
    commands.add_common_options(parser)
    parser.add_argument("--seat", metavar="NAME", help=commands.help(say("help.seat")))
    parser.add_argument(
        "--version",
        action="version",
        version=f"companion {__version__}",
        help=commands.help(say("argparse.version")),
    )
    for module in _modules_for(argv):
        module.register(commands)
    return parser


def open_dashboard(arguments: argparse.Namespace, console: Console) -> int:
    if arguments.game:  # a file named outright that is no game is bad input, not a reason to show set-up
        open_table(arguments, console)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(say("no_terminal"))
    from companion.cli.serve import phones_beside
    from companion.tui.app import CompanionApp  # only this loads Textual

    game = chosen_game(arguments, console)
    app = CompanionApp(
        game, lang=console.lang, seat=arguments.seat, phones=phones_beside, stays=bool(arguments.game)
    )
    app.run()
    return app.return_code or 0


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
        try:
            arguments = build_parser(console.lang, argv).parse_args(argv)
            console.json = arguments.json
            if trouble:
                console.warn(trouble)
            return int(arguments.handler(arguments, console))
        except CompanionError as error:
            return console.fail(error)
        finally:
            console.flush()  # what argparse has printed
    except OutputError:
        return EXIT_STATUS[Kind.ERROR]
    except KeyboardInterrupt:
        return INTERRUPTED


def _modules_for(argv: Sequence[str] | None) -> Sequence[ModuleType]:
    """The dashboard and the commands used in mid-game do not wait for all the others to be set up."""
    if argv is not None and set(argv[::2]) <= {"--game", "--seat", "--lang"}:
        return []
    if argv and argv[0] in ("do", "check", "show", "ask"):
        return [import_module("companion.cli.play")]
    games = [game_part(game, layer="cli") for game in game_ids() if has_part(game, layer="cli")]
    return [*games, *(import_module(f"companion.cli.{name}") for name in _SHARED)]
