"""The server as a page meets it: its guards, its streams, and that no phone holds up another."""

import asyncio
import contextlib
import logging
import sqlite3
import threading
from types import SimpleNamespace

import aiohttp
import pytest

from companion.asking import answering
from companion.move_log.striking import Striking
from companion.seat import seat
from companion.seat.pages import summary
from companion.web import network, server, visit
from companion.web.pages import STATIC_FILES
from tests.web.pages import HttpPage
from tests.web.serving import PATIENCE_SECONDS, lines

TOKEN = "0123456789abcdef" * 2


@pytest.fixture
async def site(game, monkeypatch):
    monkeypatch.setattr(visit, "SILENCE_SECONDS", PATIENCE_SECONDS)  # a test's page does not ping
    phones = server.PhoneServer(game, TOKEN, "en")
    with network.listen(network.LOOPBACK, 0) as listener:
        port = listener.getsockname()[1]
        origin = f"http://{network.LOOPBACK}:{port}"
        async with aiohttp.ClientSession(origin) as client, phones.serving(listener):

            def sit(query="", tab=None, **options):
                return HttpPage(client, f"/?token={TOKEN}", tab).open(query, **options)

            yield SimpleNamespace(client=client, sit=sit, origin=origin, port=port)


async def test_nothing_is_served_without_the_token(site):
    for wrong in ("", "x", TOKEN[:-1], TOKEN + "0", "árvíz", "%ff"):
        paths = [("GET", path) for path in ("/", "/phone", "/other", f"/static/{wrong or 'x'}/page.js")]
        for method, path in (*paths, ("POST", "/phone")):
            async with site.client.request(method, f"{path}?token={wrong}&tab=1") as response:
                assert response.status == 403
                assert "Scan the code again" in await response.text()


async def test_a_wrong_link_gets_a_page_for_a_phone_in_its_language(site):
    async with site.client.get("/", headers={"Accept-Language": "de, hu-HU;q=0.8, en;q=0.5"}) as response:
        page = await response.text()
    assert response.content_type == "text/html"
    assert "width=device-width" in page
    assert "Olvasd be újra" in page
    assert TOKEN not in page


async def test_the_token_opens_only_the_listed_files(site):
    for name in STATIC_FILES:
        async with site.client.get(f"/static/{TOKEN}/{name}") as response:
            assert await response.read() == STATIC_FILES[name].read_bytes()
    files = [f"/static/{TOKEN}/{name}" for name in ("", "index.html", "..%2Fserver.py", "%2Fetc%2Fpasswd")]
    for path in (*files, "/terminal", "/ws"):
        async with site.client.get(f"{path}?token={TOKEN}") as response:
            assert response.status == 404
            assert response.headers["Referrer-Policy"] == "no-referrer"
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]


async def test_another_sites_page_is_refused(site, game):
    adam = await site.sit("seat=Adam", headers={"Origin": site.origin})
    for origin in ("http://example.invalid", "null", f"{site.origin}0", site.origin.replace("http", "https")):
        for method in ("GET", "POST"):
            options = {"json": adam.message("act", "leg"), "headers": {"Origin": origin}}
            async with site.client.request(method, adam.address, **options) as response:
                assert response.status == 403
    await adam.send("ping")
    assert lines(game) == []


async def test_no_log_holds_the_token(site, caplog):
    caplog.set_level(logging.DEBUG)
    (await site.client.get(f"/?token={TOKEN}")).close()
    reader, writer = await asyncio.open_connection(network.LOOPBACK, site.port)
    writer.write(f"GET /?token={TOKEN} HTTP/oops\r\n\r\n".encode())
    assert b"400" in await reader.readline()
    writer.close()
    assert TOKEN not in caplog.text


async def test_nonsense_and_a_message_too_long_are_refused_and_play_goes_on(site, game):
    adam = await site.sit("seat=Adam&holder=[[")
    nonsense = ("", "{}", "[" * 5000, '{"do": 5}', '{"do": "act", "text": "\\ud800"}')
    for body, status in (*((each, 400) for each in nonsense), ("x" * (server.MAX_MESSAGE_BYTES + 1), 413)):
        async with site.client.post(adam.address, data=body) as response:
            assert response.status == status
    await adam.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]


@pytest.mark.parametrize(
    ("query", "browser", "lang"), [("", "hu-HU,en", "hu"), ("", "de", "en"), ("lang=en", "hu", "en")]
)
async def test_a_phone_starts_in_its_browsers_language(site, query, browser, lang):
    assert (await site.sit(query, headers={"Accept-Language": browser})).last["lang"] == lang


async def test_a_tap_that_is_sent_again_on_a_new_connection_is_one_move(site, game):
    adam = await (await site.sit("seat=Adam", tab="mine")).send("enter", text="save")
    again = await site.sit(tab="mine")
    await again.send(**adam.sent)
    assert not again.reply["dropped"]
    assert lines(game) == ["save"]


async def test_the_ninth_is_told_why_it_must_wait_but_a_tab_takes_over_its_own_place(site):
    pages = [await site.sit(tab=f"tab{number}") for number in range(server.MAX_SCREENS)]
    with pytest.raises(aiohttp.ClientResponseError, match="503"):
        await site.sit(tab="ninth")
    ninth = f"/phone?token={TOKEN}&tab=ninth"
    async with site.client.post(ninth, json={"do": "ping"}) as response:
        assert "all 8 seats are taken" in await response.text()
    successor = await site.sit(tab="tab0")
    assert (await pages[0].stream.read()).endswith(b"event: replaced\ndata:\n\n")
    successor.stream.close()
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (await site.client.post(ninth, json={"do": "ping"})).status == 503:
            await asyncio.sleep(0.02)
    assert "Pick your seat" in await site.sit(tab="ninth")


async def test_a_silent_phone_loses_its_connection_and_keeps_its_instruction(site, monkeypatch):
    adam = await (await site.sit("seat=Adam", tab="mine")).send("act", "reshuffle")
    await adam.send("board", "Jennie")
    monkeypatch.setattr(visit, "SILENCE_SECONDS", 0)
    await adam.post("ping")
    await adam.stream.read()
    assert await adam.post("ping") == 409
    assert (await site.sit(tab="mine")).parts == adam.parts


async def test_a_flood_waits_its_turn_and_holds_nobody_up(site, game, monkeypatch):
    flooder, adam = await site.sit("seat=Jennie"), await site.sit("seat=Adam")
    monkeypatch.setattr(visit, "MESSAGES_A_SECOND", 1 / 600)
    assert {await flooder.post("ping") for _ in range(visit.MOST_WAITING + 3)} == {204, 429}
    await adam.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]
    flooder.stream.close()


async def test_a_phone_that_takes_nothing_holds_nobody_up(site, monkeypatch):
    write = aiohttp.web.StreamResponse.write

    async def stuck_for_jennie(stream, event):
        await (asyncio.Future() if b'"seat": "Jennie"' in event else write(stream, event))

    jennie, adam = await site.sit("seat=Jennie"), await site.sit("seat=Adam")
    monkeypatch.setattr(aiohttp.web.StreamResponse, "write", stuck_for_jennie)
    for _ in range(3):
        await adam.send("act", "save")
    assert adam.last["entries"] == 3
    jennie.stream.close()


@pytest.mark.parametrize(
    ("owner", "slow", "message"),
    [
        (answering, "ask", {"do": "enter", "text": "ask can we survive this?"}),
        (Striking, "hear", {"do": "enter", "text": "strike 1"}),
        (summary, "summarise", {"do": "page", "id": "summary"}),
    ],
)
async def test_while_one_phone_waits_for_slow_work_the_others_play_and_ask(
    site, game, monkeypatch, owner, slow, message
):
    begun, may_end, work = threading.Event(), threading.Event(), getattr(owner, slow)

    def stalling(*arguments, **options):
        if not begun.is_set():
            begun.set()
            may_end.wait(PATIENCE_SECONDS)
        return work(*arguments, **options)

    jennie, adam = await (await site.sit("seat=Jennie")).send("act", "save"), await site.sit("seat=Adam")
    monkeypatch.setattr(owner, slow, stalling)
    try:
        await jennie.post(**message)
        assert await asyncio.to_thread(begun.wait, PATIENCE_SECONDS)
        await adam.send("act", "leg")
        await adam.send("enter", text="ask what does a leg wound do?")
        await adam.sees('class="rule"')
        assert lines(game) == ["Jennie save", "Adam wound leg"]
    finally:
        may_end.set()
    assert not (await jennie.answered()).reply["dropped"]


async def test_while_one_move_waits_for_a_locked_file_the_others_are_served(site, game, monkeypatch):
    monkeypatch.setattr(seat, "LOCK_PATIENCE_SECONDS", PATIENCE_SECONDS)
    adam, jennie = await site.sit("seat=Adam"), await site.sit("seat=Jennie")
    with contextlib.closing(sqlite3.connect(game, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        await adam.post("act", "leg")
        await jennie.send("board", "Adam")
        assert "Only looking" in jennie
    await adam.answered()
    assert lines(game) == ["Adam wound leg"]
    await jennie.sees('class="hurt"')
