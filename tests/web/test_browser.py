"""Phones at the table: real Chromium, touching a real `companion serve`."""

from urllib.parse import urlsplit

import pytest

from companion.table import Table
from tests.web.phone import CHROMIUM, Phone, chromium
from tests.web.serving import served

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def phone(browser):
    def opened(link, **screen):
        new = Phone(browser, **screen)
        new.page.goto(link)
        return new

    yield opened
    for context in browser.contexts:
        context.close()


@pytest.fixture
def link(game):
    with served(game) as (_, printed):
        yield printed


def moves(game):
    with Table(game) as table:
        return [(entry.seat, entry.line) for entry in table.journal.entries()]


def test_a_wound_tapped_on_one_phone_shows_on_the_other(phone, link, game):
    adam, jennie = phone(link), phone(link, width=360, height=560)
    adam.tap("  Adam  ")
    jennie.tap("  Jennie  ")
    jennie.sees("undo")
    adam.sees("undo")
    assert not jennie.shows("wounded")
    adam.tap("leg")
    jennie.sees("Adam is wounded in the leg")
    assert moves(game) == [("Adam", "Adam wound leg")]

    adam.page.reload()
    adam.sees("✖ LEG")
    adam.tap("undo")
    adam.until(lambda: adam.shows("undo") and not adam.shows("✖ LEG"))
    assert moves(game)[-1][0] == "Adam"

    for player in (adam, jennie):
        rows = player.rows()
        assert 40 <= len(rows[0]) <= 46
        assert len(rows) >= 34
        assert player.page.evaluate("document.activeElement.tagName") == "BODY"  # so no keyboard
        assert {urlsplit(address).netloc for address in player.addresses} == {urlsplit(link).netloc}
        assert player.errors == []

    assert jennie.page.goto(link.partition("?")[0]).status == 403
    assert "Scan the code again" in jennie.page.inner_text("body")


def test_a_dropped_line_comes_back_to_its_seat_and_the_present(phone, link, game):
    adam = phone("about:blank")
    adam.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(to) { super(to); window.line = this; } }"
    )
    adam.page.goto(link)
    adam.tap("  Adam  ")
    adam.sees("undo")
    # As after a sleep: both ends still think the line open, and nothing gets through.
    adam.page.evaluate("() => { line.send = line.close = line.onmessage = () => {}; }")
    with Table(game) as table:
        table.run("Adam wound arm")
    adam.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    adam.sees("✖ ARM")

    adam.page.go_back()
    adam.sees("Pick your seat")


def test_rules_are_browsed_by_tapping_and_dragging(phone, link):
    reader = phone(f"{link}&seat=Jennie")
    reader.tap("rules")
    start = reader.sees("Setting up")
    reader.drag((start[0], start[1] + 100), 100)
    reader.until(lambda: reader.shows("back") and not reader.shows("The round, winning"))
    reader.drag(start, -200)
    reader.tap("Setting up")
    reader.sees("virus.")
    assert reader.page.evaluate("document.activeElement.tagName") == "BODY"


def test_a_full_table_says_so_and_seats_the_next_when_one_leaves(phone, link):
    crowd = phone(link.partition("?")[0])
    crowd.page.evaluate(
        """address => Promise.all(Array.from({ length: 8 }, () => new Promise(seated => {
            new WebSocket(address).onopen = seated;
        })))""",
        link.replace("http", "ws").replace("/?", "/ws?"),
    )
    ninth = phone(link)
    ninth.page.get_by_text("all 8 seats are taken").wait_for()
    crowd.page.close()
    ninth.sees("Pick your seat")


def test_firefly_epics_is_played_from_a_seat(phone, new_game):
    game = new_game("epics", "--players", "2", "--episodes", "Serenity,Ariel")
    with served(game) as (_, link):
        player = phone(link)
        player.tap("Player 2")
        player.tap("Ariel")
        assert player.until(lambda: moves(game)) == [("Player 2", "episode Ariel")]
