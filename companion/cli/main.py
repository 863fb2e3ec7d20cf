"""The `companion` command."""

import sys
from collections.abc import Sequence
from itertools import pairwise

from companion import __version__
from companion.cli import history, missions, play, say, serve, shelf
from companion.cli.commands import Commands, Parser, translate_argparse
from companion.cli.console import Console, OutputError
from companion.cli.dashboard import open_dashboard
from companion.core.errors import CompanionError, StoreError
from companion.core.text import LANGUAGES
from companion.core.verdict import Kind
from companion.games import GAMES, game_ids, game_part, has_part
from companion.replies import EXIT_STATUS
from companion.store.settings import Settings, load_settings, preferred_language

# Each has a `register(commands)`, as has a game's own module in this package.
_SHARED = {"play": play, "shelf": shelf, "missions": missions, "history": history, "serve": serve}
COMMAND_MODULES = (*GAMES, *_SHARED)
INTERRUPTED = 130


def build_parser(lang: str, modules: Sequence[str] = COMMAND_MODULES) -> Parser:
    translate_argparse(lang)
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
    for module in modules:
        (_SHARED.get(module) or game_part(module, layer="cli")).register(commands)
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
        try:
            arguments = build_parser(console.lang, _modules_for(argv)).parse_args(argv)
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


def _modules_for(argv: Sequence[str]) -> Sequence[str]:
    """The commands used in mid-game do not wait for all the others to be set up."""
    if argv and argv[0] in ("do", "check", "show", "ask"):
        return ["play"]
    return [*(game for game in game_ids() if has_part(game, layer="cli")), *_SHARED]
