"""The phones' websocket as a page uses it, with no browser."""

import asyncio
import contextlib
import re
import sqlite3
from itertools import count
from pathlib import Path

import aiohttp
import pytest

import companion.web
from companion import games
from companion.cli.main import main
from companion.core.text import Catalog
from companion.seat.options import Question
from companion.store.campaign import load_chronicle
from companion.store.shelf import remember_game, table_game
from companion.table import Table
from companion.web import network, phone_visit, room, server
from companion.web.phone import Phone, Tap
from companion.web.phone_visit import MAX_MESSAGE_BYTES, Farewell
from companion.web.screen import Screen
from companion.web.seats import Place
from tests.third_game.tally.game import State
from tests.web.serving import PATIENCE_SECONDS

_TAPS = count()


class Page:
    def __init__(self, socket):
        self.socket, self.parts, self.last, self.sent = socket, {}, {}, 0

    def __contains__(self, html):
        return any(html in part for part in self.parts.values())

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (self.last and condition()):
                self.last = await self.socket.receive_json()
                self.parts |= self.last["parts"]
        return self

    async def sees(self, html):
        return await self.until(lambda: html in self)

    async def post(self, do, id="", **more):
        self.sent += 1
        await self.socket.send_json(
            {"do": do, "id": id, "seen": self.last["seen"], "once": str(next(_TAPS))} | more
        )

    async def answered(self):
        return await self.until(lambda: self.last["answered"] == self.sent)

    async def send(self, do, id="", **more):
        await self.post(do, id, **more)
        return await self.answered()


@pytest.fixture
async def serve():
    """Starts a server, and gives the way to open a page on it."""
    async with contextlib.AsyncExitStack() as stack:
        client = await stack.enter_async_context(aiohttp.ClientSession())

        async def start(game, **options):
            with Table(game) if game else contextlib.nullcontext() as table:
                site = server.SeatServer(table, "en", **options)
            listener = stack.enter_context(network.listen(network.LOOPBACK, 0))
            await stack.enter_async_context(site.serving(listener))
            address = site.link(*listener.getsockname()).replace("/?", "/phone?")

            async def open_page(query="", **options):
                return await Page(await client.ws_connect(f"{address}&{query}", **options)).answered()

            return open_page

        yield start


@pytest.fixture
async def sit(serve, game):
    return await serve(game)


def lines(game):
    with Table(game) as table:
        return [entry.line for entry in table.journal.entries()]


async def test_a_tap_that_is_sent_again_is_one_move_even_on_a_new_connection(sit, game):
    adam = await sit("seat=Adam&tab=1")
    seen = adam.last["seen"]
    await adam.send("act", "save", seen=seen)
    await adam.send("act", "save", seen=seen)
    assert "counted as one" in adam.last["remark"]
    await adam.send("enter", text="wound leg", once="typed")
    again = await sit("seat=Adam&tab=1")
    await again.send("enter", text="wound arm", once="typed")
    await again.send("act", "save")
    assert lines(game) == ["Adam save", "wound leg", "Adam save"]


async def test_a_tap_from_before_a_restart_is_refused_in_words(serve, sit, game):
    before = await sit("seat=Adam&tab=1")
    after = await (await serve(game))("seat=Adam&tab=1")
    await after.send("act", "round", seen=before.last["seen"])
    assert after.last["remark"]
    assert lines(game) == []


async def test_a_neighbours_moves_do_not_spoil_a_tap_that_is_on_its_way(sit, game):
    adam, jennie = await sit("seat=Adam"), await sit("seat=Jennie")
    seen = adam.last["seen"]
    for _ in range(10):
        await jennie.send("act", "save")
    await adam.send("act", "leg", seen=seen)
    assert lines(game)[-1] == "Adam wound leg"


@pytest.mark.parametrize("name", ["Adam", "adam", "ÁDÁM", "Bence"])
async def test_a_seat_is_named_as_people_type_it(serve, new_game, name):
    sit = await serve(new_game("virus", "--players", "Jennie,Adam=Bence"))
    assert (await sit(f"seat={name}")).last["place"]["seat"] == "Adam"


async def test_names_and_questions_stay_text(serve, new_game):
    goal = "<img src=x>{{ 7*7 }}"
    options = ("--players", 'Jennie=<i>"Ann,Adam', "--mission", "free", "--goal", goal)
    page = await (await serve(new_game("virus", *options)))("seat=Adam")
    for do, about in [("board", "Jennie"), ("briefing", ""), ("summary", ""), ("setup", ""), ("seats", "")]:
        await page.send(do, about)
        assert "&lt;i&gt;&#34;Ann" in page.parts["sheet"]
        assert '<i>"' not in page
    assert "&lt;img src=x&gt;{{ 7*7 }}" in page
    await page.send("ask")
    await page.send("question", text='"><img src=x>')
    assert "<img" not in page


async def test_a_phone_names_no_path_and_changes_no_other_file(sit, game, home, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    own_mission = Path(__file__).parents[1] / "formats" / "v1" / "mission.toml"
    page = await sit("seat=Adam")
    await page.send("setup")
    before = files()
    for do, about in [("lang", "hu"), ("theme", "companion-light"), ("game", "../virus"), ("rule", "../x")]:
        await page.send(do, about)
    await page.send("setup")
    await page.send("fill", fields={"players": ["Adam"], "mission": [str(own_mission)]})
    assert re.search(r'name="mission" value="(\w+)" checked', page.parts["sheet"])[1] == "1A"
    for line in ("confirm Crowbar", "correct Crowbar prepare 2", "force confirm Crowbar"):
        await page.send("enter", text=line)
    assert files() == before


async def test_nonsense_is_answered_and_a_message_too_long_ends_the_visit(sit, game):
    page = await sit("seat=Adam")
    for nonsense in (
        "",
        "{}",
        "[" * 5000,
        '{"do": 5}',
        '{"do": "act", "text": "\\ud800"}',
        '{"do": "start"}',
    ):
        page.sent += 1
        await page.socket.send_str(nonsense)
        await page.answered()
    for do in ("act", "sit", "board", "rule", "sequel", "why", "nothing"):
        await page.send(do, "no such thing")
    assert lines(game) == []
    await page.socket.send_str("x" * (MAX_MESSAGE_BYTES + 1))
    async for _ in page.socket:
        pass
    assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_a_flood_waits_its_turn_and_holds_nobody_up(sit, monkeypatch):
    flooder, adam = await sit("seat=Jennie"), await sit("seat=Adam")
    monkeypatch.setattr(phone_visit, "MESSAGES_A_SECOND", 1 / 600)
    for _ in range(20):
        await flooder.post("ping")
    await flooder.until(lambda: flooder.last["answered"])
    await adam.send("act", "leg")
    await flooder.sees('class="hurt"')
    assert flooder.last["answered"] == 1


async def test_a_phone_that_takes_nothing_holds_nobody_up(sit, monkeypatch):
    send = aiohttp.web.WebSocketResponse.send_json

    async def stuck_for_jennie(socket, update):
        await (asyncio.Future() if update["place"]["seat"] == "Jennie" else send(socket, update))

    _, adam = await sit("seat=Jennie"), await sit("seat=Adam")
    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_json", stuck_for_jennie)
    for _ in range(3):
        await adam.send("act", "save")
    assert adam.last["entries"] == 3


async def test_while_one_move_waits_for_a_locked_file_the_others_are_served(sit, game, monkeypatch):
    monkeypatch.setattr(room, "_LOCK_PATIENCE_SECONDS", PATIENCE_SECONDS)
    adam, jennie = await sit("seat=Adam"), await sit("seat=Jennie")
    with contextlib.closing(sqlite3.connect(game, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        await adam.post("act", "leg")
        await jennie.send("board", "Adam")
        assert "Only looking" in jennie
    await adam.answered()
    assert lines(game) == ["Adam wound leg"]


async def test_the_ninth_phone_is_refused_but_a_tab_takes_over_its_own_place(sit):
    pages = [await sit(f"tab={number}") for number in range(server.MAX_SEATS)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await sit("tab=ninth")
    await sit("tab=0")
    async for _ in pages[0].socket:
        pass
    assert pages[0].socket.close_code == Farewell.REPLACED


async def test_another_sites_page_is_refused(sit):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await sit(origin="null")


async def test_phones_follow_the_laptop_unless_the_game_was_named(serve, game):
    following = await (await serve(game, follow=True))("seat=Adam")
    staying = await (await serve(game))("seat=Adam")
    assert main(["new", "virus", "--players", "Ruth,Adam", "--mission", "1C"]) == 0
    await following.sees("1C")
    assert following.last["place"]["seat"] == "Adam"
    await staying.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]


async def test_phones_stay_when_a_command_only_looks_at_another_game(serve, new_virus_game, monkeypatch):
    async def looked_twice():
        for _ in range(2):
            looked.clear()
            await looked.wait()

    old, game, looked = new_virus_game("Ruth", "1B"), new_virus_game("Adam", "1A"), asyncio.Event()
    monkeypatch.setattr(room, "table_game", lambda: looked.set() or table_game())
    adam = await (await serve(game, follow=True))("seat=Adam")
    assert main(["summary", "--game", str(old)]) == 0
    await looked_twice()
    await adam.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]
    remember_game(old, at_table=True)
    await adam.sees("Crowd of Dead")


@pytest.mark.parametrize("at_once", [False, True])
async def test_phones_leave_a_deleted_game_and_follow_a_new_one_of_its_name(serve, game, at_once):
    adam = await (await serve(game, follow=True))("seat=Adam")
    game.unlink()
    if not at_once:
        await adam.sees('data-do="start"')
    assert main(["new", "virus", "--players", "Adam", "--mission", "1B", "--game", str(game)]) == 0
    await adam.sees('data-id="save"')
    await adam.until(lambda: "Crowd of Dead" in adam.parts["top"])


async def test_a_result_reaches_the_records_and_leaves_them_when_it_is_undone(sit):
    async def recorded(outcome):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while [result.outcome for result in load_chronicle().results] != [outcome]:
                await asyncio.sleep(0.02)

    adam = await sit("seat=Adam")
    await adam.send("act", "brain")
    assert 'class="notice lost"' in adam
    assert "✓" not in adam.parts["now"]
    await adam.sees('data-id="rematch"')  # the thread that keeps the result has let go of the file
    await recorded("lost")
    await adam.send("act", "undo")
    await recorded("unfinished")


async def test_two_phones_that_ask_for_a_rematch_start_one(sit, home):
    pages = [await sit("seat=Adam"), await sit("seat=Jennie")]
    await pages[0].send("act", "brain")
    for page in pages:
        await page.sees('data-id="rematch"')
    for page in pages:
        await page.post("sequel", "rematch")
    for page in pages:
        await page.answered()
        assert page.last["entries"] == 0
    assert len(list((home / "games").glob("*.sqlite"))) == 1


async def test_a_set_up_that_cannot_start_says_why(serve, home):
    page = await (await serve(None, follow=True))()
    await page.send("start", fields={"players": ["Jennie", "Adam", "Robert", "Ruth"]})
    assert "3" in page.last["remark"]
    assert not (home / "games").exists()


async def test_a_move_sends_a_neighbour_only_the_lines_that_changed(sit):
    adam, jennie = await sit("seat=Adam"), await sit("seat=Jennie")
    for saved in (1, 2):
        await jennie.send("act", "save")
        await adam.until(lambda saved=saved: adam.last["entries"] == saved)
    assert set(adam.last["parts"]) == {"others", "log"}


async def test_a_long_way_to_survive_has_a_line_for_each_step_and_is_no_move_in_the_log(serve, new_game):
    game = new_game("virus", "--players", "Jennie,Adam,Ruth", "--mission", "1C")
    with Table(game) as table:
        draws = ("Adam draw 1 1", "Ruth draw 1 1 1", "Jennie draw 1")
        for line in (*draws, "Adam hand Run, Survivor, Dog", "Ruth hand Shotgun, Raid"):
            assert table.run(line).kind.allowed
    adam = await (await serve(game))("seat=Adam")
    for action in ("survive", "answer:hint", "answer:steps"):
        await adam.sees(f'data-id="{action}"')
        await adam.send("act", action)
    assert len(re.findall(r"^\d+\. ", adam.parts["now"], re.MULTILINE)) > 7
    await adam.send("act", "log")
    assert re.findall(r'data-id="answer:(\w+)"', adam.parts["sheet"]) == list("54321")


async def test_a_typed_move_that_was_refused_is_there_to_be_mended(sit):
    adam = await sit("seat=Adam")
    for line, kept in (("wound nose", "wound nose"), ("wound leg", "")):
        await adam.send("enter", text=line)
        assert f'name="text" value="{kept}"' in await adam.send("line")


async def test_the_rules_list_is_of_the_game_being_played(serve, new_game):
    page = await (await serve(new_game("epics", "--deal", "1")))()
    await page.send("ask")
    assert 'data-id="epics.' in page
    assert 'data-id="virus.' not in page


async def test_a_game_with_no_page_of_its_own_is_played_all_the_same(serve, tmp_path):
    games.register("tally", "tests.third_game")
    try:
        Table.create(tmp_path / "tally", "tally", State()).close()
        page = await (await serve(tmp_path / "tally"))()
        for points in (2, 2, 1):
            assert f'data-id="score-{points}"' in page
            await page.send("act", f"score-{points}")
        await page.sees("You win")
        assert 'class="columns"' in await page.send("summary")
    finally:
        games.unregister("tally")


async def test_a_prompt_for_text_takes_what_is_typed(game):
    table = room.Room(game, lambda: None, follow=False)
    await table.open()
    phone, typed = Phone(table, Place("Adam", "en")), []
    phone.catch_up()
    phone.seat.do(Question("A note", kind="text", value='"old"', typed=typed.append))
    sheet = Screen(phone).parts()["sheet"]
    assert 'value="&#34;old&#34;"' in sheet
    action = re.search('data-do="act" data-id="(.*?)"', sheet)[1]
    await phone.obey(Tap(do="act", id=action, seen=phone.seat.view().seq, text="new"))
    assert typed == ["new"]
    phone.leave()
    await table.close()


def test_the_templates_ask_only_for_texts_that_exist():
    folder = Path(companion.web.__file__).parent
    asked = [
        (game, key)
        for template in folder.rglob("*.html")
        for game, key in re.findall(
            r"""\b(?:say\(|own\(["'](\w+)["'], )["']([\w.]+\w)["']""", template.read_text("utf-8")
        )
    ]
    assert len(asked) > 50
    assert [
        key for game, key in asked if key not in Catalog(str(folder / game / "__init__.py")).entries("en")
    ] == []
