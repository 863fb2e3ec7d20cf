"""A published bundle, and a phone in Chromium that has it installed."""

import contextlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.web.phone import Phone

_CLI = """
import contextlib, io, json, os
from unittest import mock
from companion.cli.main import main

printed = io.StringIO()
with mock.patch.dict(os.environ, COMPANION_HOME="/tmp/cli"), contextlib.redirect_stdout(printed):
    for command in json.loads(commands):
        main(command)
printed.getvalue()
"""


class _Host(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def published(folder, port=0):
    """Gives the link, which is under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Host, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


class LonePhone(Phone):
    def open(self, link):
        self.link = link
        return super().open(link)

    def in_python(self, code, **values):
        """Runs it in the page's worker."""
        run = "([code, values]) => python.runPython(code, { globals: python.toPy(values) })"
        return self.page.workers[-1].evaluate(run, [code, values])

    def commands(self, commands):
        """What the CLI prints there, with a data folder of its own."""
        return self.in_python(_CLI, commands=json.dumps(commands))

    def enter(self, *lines):
        for line in lines:
            self.do("more").do("line").find(".typing input").fill(line)
            self.do("enter")
        return self

    def menu(self, entry):
        return self.do("menu").tap(entry)
