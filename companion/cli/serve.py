"""`serve`: the game in a browser."""

import argparse
import sys

from companion.cli.commands import Commands, open_table
from companion.cli.console import Console
from companion.core.names import whole_number
from companion.core.text import verbatim
from companion.replies import report
from companion.web import say

HIGHEST_PORT = 65535


def register(commands: Commands) -> None:
    parser = commands.add("serve", say("help.serve"), serve)
    parser.add_argument("--lan", action="store_true", help=commands.help(say("help.lan")))
    parser.add_argument("--port", metavar="N", help=commands.help(say("help.port")))
    parser.add_argument("--new-link", action="store_true", help=commands.help(say("help.new_link")))


def serve(arguments: argparse.Namespace, console: Console) -> int:
    import asyncio

    port = None if arguments.port is None else whole_number(arguments.port, 0, HIGHEST_PORT)
    from companion.web import network
    from companion.web.hosting import prepare

    addresses = network.lan_addresses() if arguments.lan else [network.Address(network.LOOPBACK, "")]
    if arguments.game:  # a file named outright that is no game is bad input
        open_table(arguments, console)
    hosting = prepare(
        arguments.game,
        console.lang,
        lan=arguments.lan,
        insist=bool(arguments.lang),
        port=port,
        anew=arguments.new_link,
    )
    if trouble := hosting.server.room.trouble:
        console.warn(trouble)

    def announce() -> None:
        (link, _), *others = hosting.links(addresses).items()
        console.reply(report(verbatim(link), {"url": link}))
        if arguments.lan:
            from companion.web.qr import qr_code

            console.warn(verbatim(qr_code(link, coloured=sys.stderr.isatty())))
        for other, name in others:
            console.warn(say("serving.other", network=name, link=other))
        console.warn(say("serving.lan" if arguments.lan else "serving.local"))

    with hosting.listener:
        asyncio.run(hosting.server.serve_until_stopped(hosting.listener, announce))
    return 0


def phones_beside(lang: str) -> list[tuple[str, str, str]]:
    """Lets phones in until this process ends. Gives each network's name, link and QR code.

    Raises CompanionError.
    """
    from companion.web.hosting import serve_beside
    from companion.web.qr import qr_code

    return [(name, link, qr_code(link, coloured=False)) for link, name in serve_beside(lang).items()]
