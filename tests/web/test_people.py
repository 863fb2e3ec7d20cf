"""The seat follows the person, from game to game and through restarts."""

import pytest

from companion.cli.main import main
from companion.store.saved_games import remember_game, table_game
from companion.web.room import Room
from tests.web.pages import DirectPage
from tests.web.serving import lines

ASKED = []


def restart():
    return Room(None, lambda: None, follow=True)


def start(game, players, *pages):
    """Gives the new game's file, once the pages have followed to it."""
    options = ["--deal", "1"] if game == "epics" else []
    assert main(["new", game, "--players", players, *options]) == 0
    for page in pages:
        page.look()
    return table_game()


@pytest.fixture
def pair():
    """Anna plays Jennie, and Béla plays Adam."""
    start("virus", "Jennie=Anna,Adam=Béla")
    room = restart()
    return DirectPage(room).send("sit", "Jennie"), DirectPage(room).send("sit", "Adam")


def test_after_a_swap_each_tap_is_on_its_makers_board(pair):
    anna, bela = pair
    game = start("virus", "Jennie=bela,Adam=ANNA", anna, bela)
    anna.send("act", "leg")
    bela.reopened(restart()).send("act", "arm")
    assert lines(game) == ["Adam wound leg", "Jennie wound arm"]


@pytest.mark.parametrize(("game", "solo"), [("virus", "Ruth"), ("virus", "Ruth=Cili"), ("epics", "1")])
def test_a_solo_game_makes_nobody_anybody(pair, game, solo):
    anna, bela = pair
    start(game, solo, anna, bela)
    stranger = DirectPage(anna.phone.room).send("enter", text="show")
    assert len(stranger.seats) == 1
    start("virus", "Jennie=Béla,Ruth=Cili,Adam=Anna", anna, bela, stranger)
    assert (anna.seats, bela.seats, stranger.seats) == (["Adam"], ["Jennie"], ASKED)


def test_somebody_elses_solo_game_is_only_joined_on_purpose_and_helping_in_it_is_remembered(pair):
    anna, bela = pair
    start("virus", "Ruth=Anna", anna, bela)
    assert (anna.seats, bela.seats) == (["Ruth"], ASKED)
    assert bela.send("sit", "Ruth").seats == ["Ruth"]
    start("virus", "Jennie=Anna,Adam=Cili", bela)
    assert bela.seats == ASKED
    start("virus", "Jennie=Anna,Adam=Béla", bela)
    bela.send("sit", "Adam")
    start("virus", "Ruth=Béla,Adam=Anna", bela)
    assert bela.seats == ["Ruth"]


def test_a_phone_that_is_handed_over_is_its_new_holders(pair):
    anna, _ = pair
    anna.send("sit", "Adam")
    start("virus", "Ruth=Béla,Adam=Anna", anna)
    assert anna.seats == ["Ruth"]


def test_with_no_names_a_seat_is_only_kept_while_the_players_stay_the_same():
    start("virus", "Jennie,Adam")
    page = DirectPage(restart(), seat="Adam")
    start("virus", "Adam,Jennie", page)
    assert page.seats == ["Adam"]
    start("virus", "Ruth,Adam", page)
    assert page.seats == ASKED


def test_when_it_is_not_clear_it_asks_and_shows_what_is_taken(pair):
    anna, bela = pair
    start("epics", "2", anna, bela)
    assert (anna.seats, bela.seats) == (ASKED, ASKED)
    assert "taken" not in bela.parts["mine"]
    anna.send("sit", "2")
    first, second = bela.look().parts["mine"].split('data-id="2"')
    assert "taken: Anna" in second
    assert "taken" not in first


def test_a_stopped_game_has_everyone_where_they_were(pair):
    anna, bela = pair
    stopped = start("epics", "2", anna, bela)
    anna.send("sit", "2")
    start("virus", "Ruth=Anna,Adam=Béla", anna)
    remember_game(stopped, at_table=True)
    assert anna.look().seats == anna.reopened(restart()).seats == ["2"]


def test_a_name_given_during_the_game_is_learnt():
    start("virus", "Jennie,Adam")
    page = DirectPage(restart(), seat="Adam")
    page.phone.seat.table.rename("Adam", "Béla")
    assert page.look().seats == ["Adam"]
    start("virus", "Ruth=Béla,Adam", page)
    assert page.seats == ["Ruth"]


def test_language_and_theme_stay_with_the_person(pair):
    page = DirectPage(pair[0].phone.room, languages=["de-AT", "hu-HU"])
    assert "Válassz helyet" in page
    page.send("lang", "en").send("theme", "companion-dark")
    start("virus", "Ruth")
    later = page.reopened(restart()).last
    assert (later["lang"], later["theme"]) == ("en", "companion-dark")


@pytest.mark.parametrize("name", ["Adam", "adam", "ÁDÁM", "Bela"])
def test_a_link_names_a_seat_as_people_type_it(pair, name):
    assert DirectPage(pair[0].phone.room, seat=name).seats == ["Adam"]


@pytest.mark.parametrize(
    "stored", ["[", '{"format": 2}', '{"games": [["a"]]}', '{"lang": "xx", "names": ["?"]}']
)
def test_whatever_a_browser_has_stored_a_page_opens(pair, stored):
    assert "Pick your seat" in DirectPage(pair[0].phone.room, holder=stored)


def test_one_person_holds_two_characters_and_sees_whose_buttons_they_are():
    game = start("virus", "Jennie,Adam,Ruth")
    page = DirectPage(restart(), seat="Jennie").send("seats").send("also", "Ruth").send("back")
    assert page.seats == ["Jennie", "Ruth"]
    page = page.send("act", "leg").send("select", "Ruth").reopened(restart()).send("act", "arm")
    assert 'aria-pressed="true">Ruth' in page.parts["dock"]
    assert lines(game) == ["Jennie wound leg", "Ruth wound arm"]
    assert page.send("also", "Jennie").send("also", "Ruth").seats == ["Ruth"]


def test_a_person_who_is_named_for_two_characters_gets_both(pair):
    anna, bela = pair
    start("virus", "Jennie=Béla,Adam=Anna,Ruth=Anna", anna, bela)
    assert (anna.seats, bela.seats) == (["Adam", "Ruth"], ["Jennie"])
    picked = DirectPage(anna.phone.room).send("sit", "Ruth")
    assert (picked.seats, picked.last["seat"]) == (["Adam", "Ruth"], "Ruth")


def test_a_restart_leaves_the_whole_tables_selection_as_it_was():
    game = start("virus", "Jennie,Adam")
    page = DirectPage(restart(), seat="table").send("act", "select:1").reopened(restart())
    assert 'aria-pressed="true">Adam' in page.parts["dock"]
    page.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]
    assert "Adam" in page.send("more").parts["sheet"].split("</h2>")[0]


def test_a_tablet_has_every_board_with_its_own_buttons_all_evening(pair):
    tablet = DirectPage(pair[0].phone.room, columns=3).send("sit", "table")
    assert start("epics", "2", tablet) and tablet.seats == ["table"]
    start("virus", "Ruth", tablet)
    game = start("virus", "Jennie,Adam,Ruth", tablet)
    assert tablet.parts["panes"].count('data-id="leg"') >= len(tablet.seats) == 3
    tablet.send("back").send("act", "return", seat="Jennie").send("act", "leg", seat="Ruth")
    tablet.send("act", "save", seat="Adam").send("act", "undo", seat="Ruth")
    assert "Back to the zombie pile" in tablet.parts["panes"].split('data-seat="Adam"')[0]
    assert [player.wounds for player in tablet.phone.seat.table.state.players] == [[], [], []]
    assert lines(game)[:2] == ["Ruth wound leg", "Adam save"]
    assert "Adam" in tablet.send("act", "log", seat="Adam").parts["sheet"].split("</h2>")[0]
    assert tablet.send("columns", "2").seats == ["table"]
