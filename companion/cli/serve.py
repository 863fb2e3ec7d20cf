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


def serve(arguments: argparse.Namespace, console: Console) -> int:
    import asyncio

    port = None if arguments.port is None else whole_number(arguments.port, 0, HIGHEST_PORT)
    from companion.web import network
    from companion.web.qr import qr_code
    from companion.web.server import SeatServer

    with open_table(arguments, console) as table:
        server = SeatServer(table, console.lang)
    address = network.lan_address() if arguments.lan else network.LOOPBACK
    with network.listen(network.EVERY_INTERFACE if arguments.lan else network.LOOPBACK, port) as listener:
        link = server.link(address, listener.getsockname()[1])

        def announce() -> None:
            console.reply(report(verbatim(link), {"url": link}))
            if arguments.lan:
                console.warn(verbatim(qr_code(link, coloured=sys.stderr.isatty())))
            console.warn(say("serving.lan" if arguments.lan else "serving.local"))

        asyncio.run(server.serve_until_stopped(listener, announce))
    return 0
