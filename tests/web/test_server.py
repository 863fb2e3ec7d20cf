"""The server as a script meets it."""

import asyncio
import logging
from types import SimpleNamespace

import aiohttp
import pytest

from companion.table import Table
from companion.web import network, server
from companion.web.pages import STATIC_FILES


@pytest.fixture
async def site(game):
    with Table(game) as table:
        seats = server.SeatServer(table, "en")
    with network.listen(network.LOOPBACK, 0) as listener:
        port = listener.getsockname()[1]
        origin = f"http://{network.LOOPBACK}:{port}"
        async with aiohttp.ClientSession(origin) as client, seats.serving(listener):

            def connect(query="", **options):
                return client.ws_connect(f"/phone?token={seats.token}&{query}", **options)

            yield SimpleNamespace(client=client, connect=connect, token=seats.token, origin=origin, port=port)


async def refusal(connecting):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await connecting
    return refused.value.status


async def test_nothing_is_served_without_the_token(site):
    for wrong in ("", "x", site.token[:-1], site.token + "0", "árvíz", "%ff"):
        files = ("/download/1", "/static/js/textual.js", f"/static/{wrong or 'x'}/page.js")
        for path in ("/", "/phone", *files):
            async with site.client.get(f"{path}?token={wrong}") as response:
                assert response.status == 403
                assert "Scan the code again" in await response.text()
        assert await refusal(site.client.ws_connect(f"/phone?token={wrong}")) == 403


async def test_the_token_opens_only_the_listed_files(site):
    for name in STATIC_FILES:
        async with site.client.get(f"/static/{site.token}/{name}") as response:
            assert await response.read() == STATIC_FILES[name].read_bytes()
    for path in ("", "index.html", "..%2Fserver.py", "%2Fetc%2Fpasswd"):
        async with site.client.get(f"/static/{site.token}/{path}?token={site.token}") as response:
            assert response.status == 404
    async with site.client.get(f"/download/1?token={site.token}") as response:
        assert response.status == 404


async def test_the_terminal_is_not_served(site):
    for path in ("/terminal", "/ws"):
        async with site.client.get(f"{path}?token={site.token}") as response:
            assert response.status == 404


async def test_no_log_holds_the_token(site, caplog):
    caplog.set_level(logging.DEBUG)
    (await site.client.get(f"/?token={site.token}")).close()
    reader, writer = await asyncio.open_connection(network.LOOPBACK, site.port)
    writer.write(f"GET /?token={site.token} HTTP/oops\r\n\r\n".encode())
    assert b"400" in await reader.readline()
    writer.close()
    assert site.token not in caplog.text
