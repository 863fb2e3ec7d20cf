"""`companion serve`: what it prints, what it refuses, where it listens and how it ends."""

import json
import re
import signal
import subprocess
import sys

import ifaddr
import pytest
import segno

from companion.cli.main import main
from companion.core.errors import InputError
from companion.store.link import new_link
from companion.web import network
from companion.web.qr import qr_code
from companion.web.server import PhoneServer
from tests.web.serving import PATIENCE_SECONDS, served


def adapters(monkeypatch, **addresses):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(ip, 24, name)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


@pytest.fixture
def hosts(monkeypatch):
    """Makes `serve` return once it has spoken. Collects the hosts it asks for, and binds only loopback."""
    asked, listen = [], network.listen

    async def announce_only(self, listener, ready):
        ready()

    monkeypatch.setattr(PhoneServer, "serve_until_stopped", announce_only)
    monkeypatch.setattr(network, "listen", lambda host, _: asked.append(host) or listen(network.LOOPBACK, 0))
    adapters(monkeypatch, lo="127.0.0.1", wlan0="192.168.1.23")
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
network.listen = lambda *_: listen(network.LOOPBACK, 0)
network.lan_addresses = lambda: [network.Address(network.LOOPBACK, "lo")]
((_, link, code),) = phones_beside("en")
assert code == qr_code(link, coloured=False)
assert phones_beside("hu") == [("lo", link, code)]
print(urllib.request.urlopen(link).read())
"""


def test_the_dashboard_starts_one_server(game):
    """In a process of its own, since that server never stops, and would follow later tests' games."""
    assert "Taking a seat" in subprocess.check_output([sys.executable, "-c", BESIDE], text=True)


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


@pytest.mark.parametrize(
    ("addresses", "offered"),
    [
        ({"tun0": "10.8.0.2", "wlan0": "10.0.0.7"}, ["wlan0", "tun0"]),
        ({"docker0": "172.17.0.1", "en0": "172.20.10.2"}, ["en0", "docker0"]),
        (
            {"tailscale0": "100.64.0.3", "eth0": "10.1.1.1", "Wi-Fi": "192.168.0.4"},
            ["Wi-Fi", "eth0", "tailscale0"],
        ),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, ["Wi-Fi", "VirtualBox Host-Only"]),
        ({"Bluetooth": "169.254.3.4", "Wi-Fi": "10.0.0.7"}, ["Wi-Fi"]),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, ["eth0"]),
    ],
)
def test_the_likeliest_network_comes_first(monkeypatch, addresses, offered):
    adapters(monkeypatch, **addresses)
    assert network.lan_addresses() == [(addresses[name], name) for name in offered]


def test_one_link_is_printed_and_the_others_are_offered(game, hosts, capsys, monkeypatch):
    adapters(monkeypatch, tun0="10.8.0.2", wlan0="192.168.1.23")
    assert main(["serve", "--lan"]) == 0
    printed = capsys.readouterr()
    (link,) = printed.out.splitlines()
    assert f'"tun0": {link.replace("192.168.1.23", "10.8.0.2")}' in printed.err


def test_no_network_is_said_plainly(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    with pytest.raises(InputError, match="no local network"):
        network.lan_addresses()


def complaint(capsys, *options):
    assert main(["serve", *options]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    (line,) = printed.err.splitlines()
    return line


def test_a_damaged_last_game_is_named_and_the_phones_are_served_all_the_same(game, hosts, capsys):
    game.write_bytes(game.read_bytes()[:200])
    assert main(["serve"]) == 0
    printed = capsys.readouterr()
    assert token_of(printed.out.strip())
    assert game.name in printed.err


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
    assert not loaded & {"asyncio", "aiohttp", "segno", "textual"}


def test_the_server_loads_nothing_of_the_dashboard():
    code = "import sys, companion.web.hosting; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"textual", "rich", "numpy"}


@pytest.mark.skipif(sys.platform == "win32", reason="no such signals there")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_it_quietly(game, name):
    with served(game) as (server, _):
        server.send_signal(getattr(signal, name))
        printed, complaints = server.communicate(timeout=PATIENCE_SECONDS)
    assert (server.returncode, printed, len(complaints.splitlines())) == (0, "", 1)
