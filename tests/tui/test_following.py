"""The dashboard and the phones stay at one game. Each test says when the app looks for new games."""

import pytest

from companion.records.starting import start_game
from companion.store.saved_games import saved_games
from companion.store.settings import load_settings
from companion.tui import app
from tests.running import run
from tests.seat.pages.browsing import Visitor
from tests.tui.driving import driving
from tests.tui.missions.test_missions_and_campaign import from_menu
from tests.virus.playing import Playing


@pytest.fixture(autouse=True)
def no_timer(monkeypatch):
    monkeypatch.setattr(app, "_FOLLOW_SECONDS", 3600)


async def look_for_games(ui):
    ui.app.call_later(ui.app._follow_phones)
    await ui.settle()


def start_elsewhere(mission):
    start_game("virus", Playing("Robert=Zsolt", mission).state)


async def test_the_link_is_shown_and_a_game_started_on_a_phone_is_followed(new_virus_game, monkeypatch):
    monkeypatch.setattr(app, "_FOLLOW_SECONDS", 0.05)
    code = "\n".join(["▀" * 41] * 20 + ["▄" * 41])

    def phones(lang):
        return [("wlan0", f"link-in-{lang}", code), ("tun0", "other-link", code)]

    async with driving(new_virus_game(), phones=phones) as ui:
        await from_menu(ui, "phones")
        await ui.sees("link-in-en")
        await ui.sees("▄" * 41)
        await ui.press("tab")
        await ui.sees("other-link")
        start_elsewhere("1A")
        await ui.sees("Zsolt")


@pytest.mark.parametrize("from_set_up", [False, True])
async def test_each_game_is_followed_however_soon_it_is_started(new_virus_game, from_set_up):
    async with driving(None if from_set_up else new_virus_game()) as ui:
        ui.app.serving = True
        for mission in ("1A", "1B"):
            start_elsewhere(mission)
            await look_for_games(ui)
            assert ui.app.table.state.mission.id == mission


@pytest.mark.parametrize(("stays", "shown"), [(False, "2A"), (True, "1C")])
async def test_with_no_server_only_a_game_started_after_the_end_is_followed(new_virus_game, stays, shown):
    async with driving(new_virus_game("Adam"), stays=stays) as ui:
        start_elsewhere("1B")
        await look_for_games(ui)
        await ui.press("b")
        await look_for_games(ui)
        assert ui.app.table.state.outcome == "lost"
        start_elsewhere("2A")
        await look_for_games(ui)
        assert ui.app.table.state.mission.id == shown


async def test_a_game_that_a_command_only_looks_at_is_not_followed(new_virus_game):
    async with driving(game := new_virus_game()) as ui:
        ui.app.serving = True
        run("summary", "--game", new_virus_game("Ruth"))
        await look_for_games(ui)
        assert ui.app.table.path == game


@pytest.mark.parametrize("stays", [False, True])
async def test_phones_are_led_to_the_game_on_the_screen(new_virus_game, stays):
    game, served = new_virus_game(), []

    def phones(lang):
        served.append(saved_games(load_settings())[0])
        return [("wlan0", "the link", "the code")]

    async with driving(game, phones=phones, stays=stays) as ui:
        start_elsewhere("1A")
        await from_menu(ui, "phones")
        await ui.sees("the link")
        await look_for_games(ui)
        assert [ui.app.table.path] == served == [game]


@pytest.mark.parametrize("earlier", [False, True])
async def test_a_start_that_a_phone_takes_back_is_left(new_virus_game, earlier):
    async with driving(before := new_virus_game() if earlier else None) as ui:
        ui.app.serving = True
        phone = Visitor(game=before).show("setup").press("start")
        await look_for_games(ui)
        assert ui.app.table.path == phone.table.path
        phone.press("take-back")
        await look_for_games(ui)
        assert (ui.app.table and ui.app.table.path) == before
