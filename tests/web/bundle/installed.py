"""A published bundle, and a phone in Chromium that has it installed."""

import contextlib
import copy
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Error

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
    script = Path(__file__).parents[1].joinpath("page_clock.js").read_text(encoding="utf-8")

    def open(self, link):
        self.link = link
        return super().open(link)

    def new_tab(self):
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        tab.page.add_init_script(self.script)
        tab.page.on("pageerror", lambda error: self.errors.append(str(error)))
        tab.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        tab.page.goto(self.link)
        return tab

    def killed(self):
        """Its process ends with no warning. Gives a new tab, which Python may not yet run in."""
        with contextlib.suppress(Error):
            self.page.goto("chrome://kill")
        self.page.close()
        return self.new_tab()

    def reloaded(self):
        self.page.reload()
        return self.rest()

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

    def backup(self, path):
        with self.page.expect_download() as download:
            self.menu("backup")
        download.value.save_as(path)
        self.press("close")
        return path

    def pick(self, path):
        self.find('[type="file"]').set_input_files(path)
        return self.sees(path.name, ".file").press("ok")
