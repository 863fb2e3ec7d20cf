"""The server as a script meets it, with real seat processes behind it."""

import asyncio
import html
import json
import logging
import re
import subprocess
import sys
from types import SimpleNamespace

import aiohttp
import pytest

from companion.table import Table
from companion.web import network, seat_process, server, visit
from companion.web.pages import STATIC_FILES
from companion.web.visit import Farewell, screen_size
from tests.web.serving import PATIENCE_SECONDS


@pytest.fixture
def processes(monkeypatch):
    """Each process that the server starts, with its arguments. `program` can stand in for the app."""
    spy = SimpleNamespace(started=[], arguments=[], program=None)
    start = asyncio.create_subprocess_exec

    async def record(*arguments, **options):
        command = (sys.executable, "-c", spy.program) if spy.program else arguments
        spy.arguments.append(arguments)
        spy.started.append(process := await start(*command, **options))
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", record)
    return spy


@pytest.fixture
def idle_apps(processes):
    """For tests that only count seats: an app that starts at once, and ends with its input."""
    processes.program = "import sys; print('__GANGLION__', flush=True); sys.stdin.buffer.read()"
    return processes


@pytest.fixture
async def site(game, processes):
    with Table(game) as table:
        seats = server.SeatServer(table, "en")
    with network.listen(network.LOOPBACK, 0) as listener:
        port = listener.getsockname()[1]
        origin = f"http://{network.LOOPBACK}:{port}"
        async with aiohttp.ClientSession(origin) as client, seats.serving(listener):

            def connect(query="", **options):
                return client.ws_connect(f"/ws?token={seats.token}&{query}", **options)

            yield SimpleNamespace(client=client, connect=connect, token=seats.token, origin=origin, port=port)
    assert [process for process in processes.started if process.returncode is None] == []


async def next_message(socket, kind):
    async with asyncio.timeout(PATIENCE_SECONDS):
        async for message in socket:
            if message.type is aiohttp.WSMsgType.TEXT and (envelope := json.loads(message.data))[0] == kind:
                return envelope[1]
    raise AssertionError(f"closed with {socket.close_code}")


async def answers(socket):
    await socket.send_json(["ping", "there?"])
    return await next_message(socket, "pong") == "there?"


async def close_code(socket):
    async with asyncio.timeout(PATIENCE_SECONDS):
        async for _ in socket:
            pass
    return socket.close_code


async def exit_status(process):
    return await asyncio.wait_for(process.wait(), PATIENCE_SECONDS)


async def refusal(connecting):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await connecting
    return refused.value.status


async def test_nothing_is_served_without_the_token(site, processes):
    for wrong in ("", "x", site.token[:-1], site.token + "0", "árvíz", "%ff"):
        files = ("/download/1", "/static/js/textual.js", f"/static/{wrong or 'x'}/page.js")
        for path in ("/", "/phone", "/terminal", "/ws", *files):
            async with site.client.get(f"{path}?token={wrong}") as response:
                assert response.status == 403
                assert "Scan the code again" in await response.text()
        assert await refusal(site.client.ws_connect(f"/ws?token={wrong}")) == 403
    assert processes.started == []


async def test_the_token_opens_only_the_listed_files(site):
    for name in STATIC_FILES:
        async with site.client.get(f"/static/{site.token}/{name}") as response:
            assert await response.read() == STATIC_FILES[name].read_bytes()
    for path in ("", "index.html", "..%2Fserver.py", "%2Fetc%2Fpasswd"):
        async with site.client.get(f"/static/{site.token}/{path}?token={site.token}") as response:
            assert response.status == 404
    async with site.client.get(f"/download/1?token={site.token}") as response:
        assert response.status == 404


async def test_only_the_games_own_page_may_open_a_websocket(site, idle_apps):
    for origin in ("http://example.invalid", "null", f"{site.origin}0", site.origin.replace("http", "https")):
        assert await refusal(site.connect(origin=origin)) == 403
    assert idle_apps.started == []
    assert await answers(await site.connect(origin=site.origin))


async def test_the_page_names_its_websocket_as_textual_serve_does(site):
    async with site.client.get(f"/?token={site.token}&lang=hu") as response:
        page = await response.text()
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert '<p role="status">Leülünk' in page
    address = html.unescape(re.search('data-session-websocket-url="(.*?)"', page)[1])
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(f"{address}?width=40&height=34") as socket,
    ):
        assert (await next_message(socket, "place"))["seat"] == ""


async def test_no_log_holds_the_token(site, caplog):
    caplog.set_level(logging.DEBUG)
    (await site.client.get(f"/?token={site.token}")).close()
    reader, writer = await asyncio.open_connection(network.LOOPBACK, site.port)
    writer.write(f"GET /?token={site.token} HTTP/oops\r\n\r\n".encode())
    assert b"400" in await reader.readline()
    writer.close()
    assert site.token not in caplog.text


async def test_a_process_gets_only_words_that_the_server_knew(site, idle_apps, game):
    assert await answers(await site.connect("seat=Adam&lang=hu&theme=companion-light"))
    assert await answers(await site.connect("seat=../Adam&lang=--help&theme=$(id)&width=x"))
    assert [arguments[-4:] for arguments in idle_apps.arguments] == [
        (str(game), "Adam", "hu", "companion-light"),
        (str(game), "", "en", ""),
    ]


async def test_a_seat_outlives_nonsense_and_ends_with_its_page(site, processes, monkeypatch):
    monkeypatch.setattr(seat_process, "EXIT_PATIENCE_SECONDS", PATIENCE_SECONDS)
    socket = await site.connect("seat=Adam")
    assert (await next_message(socket, "place"))["seat"] == "Adam"
    for nonsense in ("", "{}", "[]", '["stdin", 5]', '["resize", {}]', "[" * 5000, '["stdin", "\\ud800"]'):
        await socket.send_str(nonsense)
    await socket.send_bytes(b"\xff")
    assert await answers(socket)
    await socket.close()
    assert await exit_status(processes.started[0]) == 0


@pytest.mark.parametrize(
    ("claimed", "size"),
    [(("40", 34), (40, 34)), ((10**9, -1), (400, 10)), ((None, "tall"), (80, 24)), (([], 1e999), (80, 24))],
)
def test_any_claimed_size_can_be_drawn(claimed, size):
    assert screen_size(*claimed) == size


async def test_the_ninth_is_refused_until_a_seat_is_free(site, idle_apps):
    attempts = await asyncio.gather(*(site.connect() for _ in range(9)), return_exceptions=True)
    (refused,) = [attempt for attempt in attempts if isinstance(attempt, Exception)]
    assert refused.status == 503
    async with site.client.get(f"/ws?token={site.token}") as response:
        assert "all 8 seats are taken" in await response.text()
    attempts.remove(refused)
    await attempts[0].close()
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (await site.client.get(f"/ws?token={site.token}")).status == 503:
            await asyncio.sleep(0.02)
    assert await answers(await site.connect())
    assert sum(process.returncode is None for process in idle_apps.started) == 8


async def test_a_tab_that_comes_back_takes_over_its_own_seat_at_a_full_table(site, idle_apps, monkeypatch):
    monkeypatch.setattr(server, "MAX_SEATS", 1)
    before = await site.connect("tab=mine")
    assert await answers(before)
    farewell = asyncio.create_task(close_code(before))
    assert await answers(await site.connect("tab=mine"))
    assert await farewell == Farewell.REPLACED
    assert [process.returncode is None for process in idle_apps.started] == [False, True]
    assert await refusal(site.connect("tab=another")) == 503


async def test_a_phone_that_vanishes_frees_its_process(site, idle_apps, monkeypatch):
    monkeypatch.setattr(visit, "HEARTBEAT_SECONDS", 0.2)
    silent = await site.connect(autoping=False)
    await silent.receive()  # the heartbeat, which goes unanswered
    await exit_status(idle_apps.started[0])


async def test_a_hung_app_is_killed(site, processes, monkeypatch):
    monkeypatch.setattr(seat_process, "EXIT_PATIENCE_SECONDS", 0.1)
    processes.program = "import time; time.sleep(600)"
    socket = await site.connect()
    assert await answers(socket)
    await socket.close()
    assert await exit_status(processes.started[0]) != 0


async def test_a_game_that_has_gone_ends_the_visit_with_one_line(site, game, capsys):
    game.unlink()
    assert await close_code(await site.connect()) == Farewell.APP_ENDED
    printed = capsys.readouterr().out
    assert game.name in printed
    assert "Traceback" not in printed


async def test_an_app_can_neither_deliver_a_file_nor_open_an_address(site, processes):
    requests = [
        {"type": "open_url", "url": "http://example.invalid", "new_tab": True},
        {"type": "deliver_file_start", "key": "1", "path": "a", "open_method": "download"}
        | {"mime_type": "", "encoding": ""},
        {"type": "place", "place": {}},
    ]
    packets = b"".join(seat_process.SeatProcess.encode_packet(b"M", json.dumps(r).encode()) for r in requests)
    output = b"__GANGLION__\n" + packets
    processes.program = f"import os; os.write(1, {output!r}); os.read(0, 1)"
    socket = await site.connect()
    assert await socket.receive_json(timeout=PATIENCE_SECONDS) == ["place", {}]


# The driver as it reads on Windows, where nothing but another packet wakes it.
AS_ON_WINDOWS = """
import os, sys
from textual.app import App
from textual.drivers import _input_reader_windows, web_driver
web_driver.InputReader = _input_reader_windows.InputReader

class Listener(App):
    def on_mount(self):
        self._driver.write_meta({"type": "place", "place": "ready"})

    def on_key(self, event):
        self._driver.write_meta({"type": "place", "place": event.key})

Listener().run()
"""


async def test_escape_arrives_where_the_driver_waits_for_more_input(site, processes):
    processes.program = AS_ON_WINDOWS
    socket = await site.connect()
    assert await next_message(socket, "place") == "ready"
    await socket.send_json(["stdin", "\x1b"])
    assert await next_message(socket, "place") == "escape"


def test_on_windows_numpy_is_loaded_before_the_driver_reads_its_input(game):
    code = f"""
import sys, companion.web.__main__ as seat
seat.SeatApp.run = lambda app: print("numpy" in sys.modules)
seat.sys = type("Windows", (), {{"platform": "win32"}})
seat.main({str(game)!r}, seat.Place(lang="en"))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"
