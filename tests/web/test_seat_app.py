"""Which seats a game has, and what a browser's app can and cannot do."""

import pytest

from companion.table import Table
from companion.tui.menu import menu_items
from companion.tui.screens.game import GameScreen
from companion.web.seat_app import SeatApp
from companion.web.seat_picker import SeatButton, SeatPicker
from companion.web.seats import Place, seats_at

PHONE = (40, 34)


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (["virus", "--players", "Ruth"], ["Ruth"]),
        (["virus", "--players", "Jennie=Anna,Adam"], ["Jennie", "Adam", None]),
        (["epics", "--deal", "1"], [None]),
        (["epics", "--deal", "1", "--players", "2"], ["Player 1", "Player 2", None]),
    ],
)
def test_seats(new_game, options, names):
    with Table(new_game(*options)) as table:
        assert [seat.name for seat in seats_at(table)] == names


async def test_the_only_seat_needs_no_picking(new_game):
    app = SeatApp(new_game("virus", "--players", "Ruth"), Place(lang="en"))
    async with app.run_test(size=PHONE):
        assert isinstance(app.screen, GameScreen)
        assert app.place.seat == app.table.seat == "Ruth"


@pytest.mark.parametrize("keys", [["2"], ["down", "enter"]])
async def test_a_seat_can_be_picked_with_keys(game, keys):
    app = SeatApp(game, Place(lang="en"))
    async with app.run_test() as pilot:
        await pilot.press(*keys)
        assert app.table.seat == "Adam"


async def test_a_players_name_stays_text(new_game):
    app = SeatApp(new_game("virus", "--players", "Jennie=[b]<i>Ann,Adam"), Place(lang="en"))
    async with app.run_test(size=PHONE):
        assert "[b]<i>Ann" in str(app.screen.query(SeatButton).first().render())


async def test_changing_language_before_sitting_does_not_lead_to_set_up(game):
    app = SeatApp(game, Place(lang="en"))
    async with app.run_test(size=PHONE) as pilot:
        app.set_language("hu")
        await pilot.pause()
        assert isinstance(app.screen, SeatPicker)
        assert app.place.lang == "hu"


async def test_nothing_on_offer_touches_another_file(game, tmp_path, monkeypatch):
    def other_files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path != game}

    monkeypatch.chdir(tmp_path)
    before = other_files()
    app = SeatApp(game, Place("Adam", "en"))
    async with app.run_test(size=PHONE) as pilot:
        table_screen = app.screen
        for line in ("confirm Crowbar", "correct Crowbar prepare 2", "force confirm Crowbar"):
            assert not table_screen.submit(line).kind.allowed
        offered = [command.title for command in app.get_system_commands(table_screen)]
        assert "Screenshot" not in offered
        for item in list(menu_items(app)):
            item.action()
            await pilot.pause()
            assert type(app.screen).__name__ not in ("SetupScreen", "Shelf")
            app.show_table()
            await pilot.pause()
        assert (app.table.path, app.place) == (game, Place("Adam", "hu", "companion-light"))
    assert other_files() == before
