"""A whole evening on three phones and a tablet, in a browser that has no websockets."""

import contextlib
import re
from urllib.parse import urlsplit

import pytest

from companion.store.campaign import load_chronicle
from companion.store.saved_games import table_game
from companion.table import Table
from tests.web.serving import lines, served

pytestmark = pytest.mark.long

SMALL = {"width": 360, "height": 640}
OFFLINE = re.compile("No connection|Nincs kapcsolat")


@contextlib.contextmanager
def cut_off(phone):
    phone.page.route("**/phone?*", lambda route: route.abort())
    phone.page.evaluate("stream.onerror()")
    phone.sees(OFFLINE, "#line")
    yield phone
    phone.page.unroute_all()


def set_up(phone):
    return phone.do("menu").tap("setup")


def name_players(phone, **names):
    for character in ("Jennie", "Adam", "Robert", "Ruth"):
        if phone.find(f'[name$=":plays-{character}"]').is_checked() != (character in names):
            phone.press(f"plays-{character}")
    for character, name in names.items():
        phone.write(f"name-{character}", name)
    return phone


def laid_out(*screens):
    for each in screens:
        each.find('#sheet [data-id$=":close"]').wait_for()
        each.press("close")


def move(tablet, seat, action):
    tablet.tap(f'[data-seat="{seat}"] .moves [data-id="{action}"]')


def test_every_tap_lands_once_on_the_board_of_whoever_made_it(phone):
    with served(None) as (server, link):
        anna, bela = phone(link, color_scheme="dark"), phone(link, locale="hu-HU", **SMALL)
        cili, tablet = phone(link), phone(link, width=768, height=1024, locale="hu-HU")
        everyone = (anna, bela, cili, tablet)

        # Three sit down, and stop after a few moves.
        name_players(anna, Jennie="Anna", Adam="Béla", Ruth="Cili").press("mission=1C", "start")
        laid_out(*everyone)
        stopped = table_game()
        anna.tap("Jennie", "leg")
        bela.sees("foglalt: Anna").tap("Adam", "reshuffle")
        cili.tap("Ruth")
        move(tablet.tap("table"), "Ruth", "save")
        assert bela.flaws() == tablet.flaws() == []

        # Cili plays alone, to a win.
        name_players(set_up(cili), Robert="Cili").press("mission=1A", "start")
        laid_out(*everyone)
        bela.sees("Válassz helyet")
        cili.tap("arm", ".goal button", "round").sees("You win")
        assert [line.split()[0] for line in lines(table_game())] == ["Robert", "Robert", "round"]

        # Epics for two: nobody is seated unasked, and a typed move from the game before stays out of it.
        cili.do("more").do("line").find("#sheet input").fill("undo")
        with cut_off(cili):
            cili.touch(cili.centre('[data-do="enter"]')).sees("Waiting", "#line")
            set_up(anna).press("game=epics", "players=2", "clear", "episode-War Stories", "start")
        cili.rest().sees("Dropped: undo. Another game", "#line")
        laid_out(*everyone)
        anna.sees("Pick your seat").tap("1", ".episodes button", '.hero:has-text("Zoe")')
        bela.sees("foglalt: Anna").tap("2")
        anna.tap("met", "rest")
        bela.sees("Te jössz", ".todo").tap('.hero:has-text("Book")', "met", *["face:6"] * 3, "solved").sees(
            "Győztetek"
        )
        assert {entry.seat for entry in Table(table_game()).journal.entries()} == {"Player 1", "Player 2"}
        assert bela.flaws() == tablet.flaws() == []

        # Anna and Béla swap characters. Béla's tap is made, but the server dies before he hears of it.
        set_up(anna).press("game=virus")
        name_players(anna, Jennie="Béla", Adam="Anna", Ruth="Cili").press("mission=1C", "start")
        laid_out(*everyone)
        swapped = table_game()
        anna.tap("leg")
        bela.sees("láb", ".neighbour .hurt").page.evaluate("hold()")
        bela.touch(bela.centre("save"))
        tablet.sees("1", '[data-seat="Jennie"] .saved')
        cili.sees("Béla saves", "main")
        server.kill()
        for each in (cili, tablet):
            each.sees(OFFLINE, "#line")
        cili.touch(cili.centre("arm")).sees("Waiting", "#line")
        bela.page.evaluate("stream.close(), release(), stream.onerror()")

    with served(None, "--port", str(urlsplit(link).port)) as (_, same_link):
        assert same_link == link
        for each in everyone:
            each.rest()
        assert lines(swapped)[:2] == ["Adam wound leg", "Jennie save"]
        # It was made after Béla's move had been shown, so it holds.
        assert lines(swapped)[2:] == ["Ruth wound arm"]
        tablet.page.set_viewport_size({"width": 1024, "height": 768})
        move(tablet, "Adam", "save")
        anna.page.evaluate("sessionStorage.clear()")  # as in a new tab
        with cut_off(anna.open(link)):
            anna.touch(anna.centre("arm"))
        anna.rest()
        assert lines(swapped)[3:] == ["Adam save", "Adam wound arm"]
        assert tablet.flaws() == []

        # A mission from the group's own sheet.
        set_up(bela).press("new").write("id-0", "9Z").write("name-0", "Hajnal").write("goals.saved-0", "1")
        bela.press("save", "start")
        laid_out(*everyone)
        for each in (anna, bela, cili):
            each.sees("Hajnal", "#top").tap("save")
        move(tablet, "Ruth", "round")
        anna.sees("You win")
        assert lines(table_game())[:3] == ["Adam save", "Jennie save", "Ruth save"]

        # Back to the first game, where everybody has their first character.
        cili.do("menu").tap("games", '.page .list > button:has-text("Anna, Béla")')
        for each in (anna, bela):
            each.sees("1C", "#top").tap("arm")
        assert table_game() == stopped
        assert lines(stopped) == [
            *("Jennie wound leg", "Adam reshuffle", "Ruth save"),
            *("Jennie wound arm", "Adam wound arm"),
        ]

    assert len([result for result in load_chronicle().results if result.outcome == "won"]) == 3
    for each in everyone:
        assert [error for error in each.errors if not error.startswith("Failed to load resource")] == []
        assert {urlsplit(address).netloc for address in each.addresses} == {urlsplit(link).netloc}
