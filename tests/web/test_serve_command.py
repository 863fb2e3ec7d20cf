"""`companion serve`: what it prints, what it refuses, where it listens and how it ends."""

import contextlib
import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest
import segno

from companion.cli.main import main
from companion.core.errors import InputError
from companion.store.link import new_link
from companion.web import network
from companion.web.qr import qr_code
from companion.web.server import SeatServer
from tests.web.serving import PATIENCE_SECONDS, eventually, served


@pytest.fixture
def hosts(monkeypatch):
    """Makes `serve` return once it has spoken. Collects the hosts it asks for, and binds only loopback."""
    asked, listen = [], network.listen

    async def announce_only(self, listener, ready):
        ready()

    monkeypatch.setattr(SeatServer, "serve_until_stopped", announce_only)
    monkeypatch.setattr(network, "listen", lambda host, _: asked.append(host) or listen(network.LOOPBACK, 0))
    monkeypatch.setattr(network, "lan_address", lambda: "192.168.1.23")
    return asked


def token_of(link):
    return re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=(\w{32})", link)[1]


def test_by_default_it_is_for_this_computer_and_keeps_its_token_until_asked(game, hosts, capsys):
    for options in ([], ["--json"], ["--new-link"], []):
        assert main(["serve", *options]) == 0
    first, as_json, new, later = capsys.readouterr().out.splitlines()
    assert token_of(first) == token_of(json.loads(as_json)["url"]) != token_of(new) == token_of(later)
    assert set(hosts) == {"127.0.0.1"}


@pytest.mark.skipif(sys.platform == "win32", reason="no modes there")
def test_only_its_owner_can_read_the_token(hosts, home):
    assert main(["serve"]) == 0
    assert (home / "link.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "content", ["", "format = 1", 'format = 1\ntoken = ""', "format = 1\ntoken = 7", "["]
)
def test_a_damaged_link_lets_nobody_in_and_says_how_to_mend_it(hosts, home, capsys, content):
    home.mkdir()
    (home / "link.toml").write_text(content)
    assert "--new-link" in complaint(capsys)
    assert main(["serve", "--new-link"]) == main(["serve"]) == 0


BESIDE = """
import urllib.request
from companion.cli.serve import phones_beside
from companion.web import network
from companion.web.qr import qr_code

listen = network.listen
network.listen, network.lan_address = lambda *_: listen(network.LOOPBACK, 0), lambda: network.LOOPBACK
link, code = phones_beside("en")
assert code == qr_code(link, coloured=False)
assert phones_beside("hu")[0] == link
print(urllib.request.urlopen(link.replace("/?", "/terminal?") + "&seat=Adam").read())
"""


def test_the_dashboard_starts_one_server_on_the_last_game(game):
    """In a process of its own, since that server never stops, and would follow later tests' games."""
    assert "seat=Adam" in subprocess.check_output([sys.executable, "-c", BESIDE], text=True)


def test_lan_shows_the_link_as_a_qr_code_and_warns_of_plain_http(game, hosts, capsys):
    assert main(["serve", "--lan", "--lang", "hu"]) == 0
    printed = capsys.readouterr()
    (link,) = printed.out.splitlines()
    assert link.startswith("http://192.168.1.23:")
    assert qr_code(link, coloured=False) in printed.err
    assert "titkosítatlan HTTP" in printed.err
    assert hosts == ["0.0.0.0"]


def test_the_drawn_code_has_the_links_modules_and_a_light_margin():
    link = "http://192.168.1.23:8000/?token=" + "a" * 32
    rows = qr_code(link, coloured=False).splitlines()
    drawn = [[char not in light for char in row] for row in rows for light in ("█▀", "█▄")]
    modules = [[bool(dark) for dark in row] for row in segno.make_qr(link).matrix_iter(border=4)]
    assert drawn[: len(modules)] == modules
    assert len(rows) < 24


def routes(monkeypatch, own_address_for):
    class Probe(contextlib.nullcontext):
        """Has no way to send."""

        def __init__(self, _family, kind):
            assert kind == socket.SOCK_DGRAM
            super().__init__(self)

        def connect(self, target):
            if target[0] not in own_address_for:
                raise OSError("no route")
            self.getsockname = lambda: (own_address_for[target[0]], 1)

    monkeypatch.setattr(socket, "socket", Probe)


def test_the_address_is_found_on_a_network_with_no_internet(monkeypatch):
    routes(monkeypatch, {"192.168.0.2": "127.0.0.1", "192.168.1.2": "192.168.1.23"})
    assert network.lan_address() == "192.168.1.23"


def test_no_network_is_said_plainly(monkeypatch):
    routes(monkeypatch, {})
    with pytest.raises(InputError, match="no local network"):
        network.lan_address()


def complaint(capsys, *options):
    assert main(["serve", *options]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    (line,) = printed.err.splitlines()
    return line


def test_no_such_game(capsys, tmp_path):
    assert "absent" in complaint(capsys, "--game", str(tmp_path / "absent"))


@pytest.mark.parametrize("port", ["-1", "65536", "eighty"])
def test_no_such_port(game, capsys, port):
    assert "65535" in complaint(capsys, "--port", port)


def test_a_busy_port_is_refused_if_named_and_avoided_if_not(game, capsys, monkeypatch):
    with network.listen(network.LOOPBACK, 0) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in complaint(capsys, "--port", str(port))
        monkeypatch.setattr(network, "USUAL_PORT", port)
        new_link()
        spares = []
        for _ in range(2):
            with network.listen(network.LOOPBACK, None) as other:
                spares.append(other.getsockname()[1])
        assert port != spares[0] == spares[1]  # so the link outlasts a restart


def test_other_commands_load_nothing_of_the_server():
    code = "import sys, companion.cli.main as m; m.build_parser('en'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "companion.cli.serve" in loaded
    assert not loaded & {"asyncio", "aiohttp", "segno", "textual", "textual_serve"}


def test_the_server_loads_nothing_of_the_dashboard():
    code = "import sys, companion.web.hosting; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"textual", "rich", "numpy"}


def seats_of(game):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if b"companion.web\0" + bytes(game) in path.read_bytes():
                found.append(path.parent.name)
    return found


@pytest.mark.skipif(not Path("/proc/self/cmdline").exists(), reason="finds processes through /proc")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
async def test_no_seat_outlives_the_server(game, name):
    with served(game) as (server, link):
        async with aiohttp.ClientSession() as client, client.ws_connect(link.replace("/?", "/ws?")) as seat:
            await seat.receive_bytes(timeout=PATIENCE_SECONDS)
            assert len(seats_of(game)) == 1
            server.send_signal(getattr(signal, name))
            async for _ in seat:
                pass
        printed, complaints = server.communicate(timeout=PATIENCE_SECONDS)
    if name == "SIGKILL":
        eventually(lambda: not seats_of(game))
    else:
        assert (server.returncode, printed, seats_of(game)) == (0, "", [])
        assert len(complaints.splitlines()) == 1
