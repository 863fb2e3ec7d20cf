"""The page in WebKit, Safari's engine. It is run only by name: `pytest tests/web/in_webkit.py`.

It needs `WebKitWebDriver` and `xvfb-run`, which Debian has as webkit2gtk-driver and xvfb.
"""

import contextlib
import json
import os
import signal
import subprocess
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest

from companion.cli.main import main
from companion.store.saved_games import table_game
from companion.web import network
from tests.web.serving import PATIENCE_SECONDS, eventually, lines, served

_REACTION_SECONDS = 0.45


class WebKit:
    def __init__(self, address):
        self._address = address
        self._address += "/" + eventually(self._session)["sessionId"]

    def _session(self):
        with contextlib.suppress(OSError):
            return self.call("", capabilities={})

    def call(self, path, **fields):
        with urlopen(
            Request(self._address + path, json.dumps(fields).encode()), timeout=PATIENCE_SECONDS
        ) as reply:
            return json.load(reply)["value"]

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def find(self, selector):
        query = f"document.querySelector({json.dumps(selector)})"
        (element,) = eventually(lambda: self.evaluate(query)).values()
        return f"/element/{element}"

    def rest(self):
        self.find("[data-connected=true][aria-busy=false]")

    def click(self, selector):
        """The page takes no tap on what has only just appeared, and here its clock is the real one."""
        self.find(selector)
        seen = time.monotonic()
        eventually(lambda: time.monotonic() > seen + _REACTION_SECONDS)
        self.call(f"{self.find(selector)}/click")

    def tap(self, *selectors):
        for selector in selectors:
            self.click(selector)
            self.rest()

    def sees(self, text):
        eventually(lambda: text in self.evaluate("document.body.textContent.replace(/\\s+/g, ' ')"))


@pytest.fixture
def webkit():
    with network.listen(network.LOOPBACK, 0) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            yield WebKit(f"http://{network.LOOPBACK}:{port}/session")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_both_games_a_question_a_restart_and_a_swap(webkit):
    assert main(["new", "virus", "--players", "Jennie=Anna,Adam=Béla"]) == 0
    with served(None) as (_, link):
        webkit.call("/url", url=f"{link}&lang=hu")
        webkit.tap('[data-id="Adam"]', '.moves [data-id="reshuffle"]', ".ask")
        assert "svg" in webkit.evaluate(
            "getComputedStyle(document.querySelector('.moves button'), '::before').maskImage"
        )
        webkit.call(f"{webkit.find('#sheet input:focus')}/value", text="mit csinál a futás?")
        webkit.find(".rule")
        webkit.tap('[data-do="back"]')
        webkit.find("#sheet:empty")
    webkit.sees("Nincs kapcsolat")
    webkit.click('.moves [data-id="save"]')
    webkit.sees("Várakozik")
    with served(None, "--port", str(urlsplit(link).port)):
        webkit.rest()
        assert lines(table_game()) == ["Adam reshuffle", "Adam save"]

        assert main(["new", "virus", "--players", "Jennie=Béla,Adam=Anna"]) == 0
        webkit.tap('[data-id$=":close"]')
        webkit.call("/url", url=link)
        webkit.tap('.moves [data-id="leg"]')
        assert lines(table_game()) == ["Jennie wound leg"]

        assert main(["new", "epics", "--episodes", "War Stories"]) == 0
        webkit.tap('[data-id$=":close"]', ".episodes button", ".hero", '[data-id="met"]')
        webkit.tap(*(['[data-id="face:6"]'] * 3 + ['[data-id="solved"]']) * 2)
        webkit.sees("Győztetek")
