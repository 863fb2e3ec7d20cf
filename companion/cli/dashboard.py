"""`companion` with no command. Only this loads Textual."""

import argparse
import sys

from companion.cli import say
from companion.cli.commands import chosen_game, open_table
from companion.cli.console import Console
from companion.cli.serve import phones_beside
from companion.core.errors import InputError


def open_dashboard(arguments: argparse.Namespace, console: Console) -> int:
    if arguments.game:  # a file named outright that is no game is bad input, not a reason to show set-up
        open_table(arguments, console).close()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(say("no_terminal"))
    from companion.tui.app import CompanionApp

    game = chosen_game(arguments, console)
    app = CompanionApp(
        game, lang=console.lang, seat=arguments.seat, phones=phones_beside, stays=bool(arguments.game)
    )
    app.run()
    return app.return_code or 0
