"""Set-up, which is the same on every screen."""

import pytest

from companion.records.results import gather_chronicle
from companion.records.virus.campaign import campaigns_in
from companion.seat.pages.layout import OWNER
from companion.store.saved_games import games_folder
from tests.running import run
from tests.seat.pages.browsing import Visitor

TRIO = {"Jennie": "Anna", "Adam": "Béla", "Ruth": "Cili"}


def after_a_win(**players):
    return Visitor().seat(**players).fill("mission", "1B").press("start").win().show("setup")


def progress():
    return {
        each.group: sum(stage.won for stage in each.story) for each in campaigns_in(gather_chronicle()[0])
    }


def games():
    return sorted(games_folder().glob("*.sqlite"))


def test_it_begins_with_the_last_group_its_next_mission_and_its_wins():
    me = after_a_win(Robert="Éva", Ruth="")
    assert [me.control(each).value for each in ("plays-Jennie", "name-Robert", "mission")] == [
        False,
        "Éva",
        "1C",
    ]
    assert [each.value for each in me.control("mission").alternatives if each.detail] == ["1B"]


def test_the_mission_follows_the_group_until_one_is_picked():
    after_a_win(Adam="Anna")
    me = Visitor().seat(Ruth="Zoé").fill("mission", "2A").press("start").show("setup")
    assert me.control("mission").value == "2A"
    assert me.seat(Adam="Anna").control("mission").value == "1C"
    assert me.fill("mission", "1A").seat(Ruth="Zoé").control("mission").value == "1A"


@pytest.mark.parametrize(("typed", "wave"), [("", 1), (" ", 1), (" 3 ", 3)])
def test_free_play_is_read_as_on_the_command_line(typed, wave):
    me = Visitor().fill("mission", "free").fill("wave", typed).press("start")
    run("new", "virus", "--players", "Jennie", "--mission", "free", "--wave", typed)
    assert [Visitor(game=game).table.state for game in games()] == [me.table.state] * 2
    assert me.table.state.players[0].wave == wave


def test_a_wrong_number_is_named_and_starts_nothing():
    me = Visitor().fill("mission", "free").fill("saved", "many").press("start")
    assert me.text.count("to save: 'many'") == 1
    assert games() == []


def test_what_was_entered_outlasts_tabs_detours_and_leaving(new_virus_game):
    me = (
        Visitor(game=new_virus_game())
        .show("setup")
        .seat(Adam="Anna")
        .fill("mission", "free")
        .fill("wave", "4")
    )
    me.fill("mission", "1A").fill("game", "virus").fill("game", "epics").fill("players", "3").fill(
        "game", "virus"
    )
    me.press("campaign").lobby.back()
    me.lobby.back()
    assert me.lobby.view is None
    me.show("setup").fill("mission", "free")
    assert (me.control("wave").value, me.control("name-Adam").value) == ("4", "Anna")
    assert me.fill("game", "epics").control("players").value == "3"


def test_more_and_fewer_keep_the_ticked_episodes():
    me = Visitor().fill("game", "epics").press("clear").fill("Ariel").fill("Serenity")
    me.press("more", "more", "fewer", "start")
    names = [episode.name for episode in me.table.state.episodes]
    assert (names[:2], len(set(names))) == (["Ariel", "Serenity"], 3)


def test_a_casual_game_has_a_result_and_counts_in_no_campaign():
    me = Visitor().fill("casual").fill("mission", "1B").press("start").win()
    assert progress() == {}
    assert "✓ won · 1B" in me.show("results").text


@pytest.mark.parametrize("counted", [True, False])
def test_with_one_away_the_game_can_count_for_the_group(counted):
    me = after_a_win(**TRIO).fill("plays-Ruth", "")
    assert "count it for Anna, Béla, Cili away: Cili" in me.text
    me.fill("count it for", "yes" * counted).fill("mission", "1A").press("start")
    me.play("Anna wound brain")
    played = {each.group: len(each.games) for each in campaigns_in(gather_chronicle()[0])}
    assert played == ({"Anna, Béla, Cili": 2} if counted else {"Anna, Béla, Cili": 1, "Anna, Béla": 1})


def test_the_offer_lapses_with_other_players():
    me = after_a_win(**TRIO).fill("plays-Ruth", "").fill("count it for").fill("name-Adam", "Dani")
    assert "count it for" not in me.text
    me.fill("mission", "1B").press("start").win()
    assert progress()["Anna, Dani"] == 1


@pytest.mark.parametrize("name", ["Anna", ""])
def test_one_person_plays_several_characters_in_one_campaign(name):
    me = Visitor().seat(Jennie=name, Adam="").fill("alone").fill("plays-Ruth").fill("mission", "1B")
    assert me.control("alone").value
    me.press("start").win()
    assert [player.nickname for player in me.table.state.players] == [name or "Me"] * 3
    assert progress() == {name or "Me": 1}


def test_a_start_is_taken_back_with_the_form_as_it_was(new_virus_game):
    me = Visitor(game=(before := new_virus_game(lines=["Adam save"]))).show("setup")
    me.seat(Robert="Dani").fill("mission", "2A").press("start", "take-back")
    assert (me.table.path, games(), me.control("name-Robert").value) == (before, [], "Dani")
    assert "Dani" not in progress()


@pytest.mark.parametrize("sequel", ["next", "rematch"])
def test_next_and_again_are_taken_back(sequel):
    me = after_a_win(Adam="")
    won = me.table.path
    me.show("summary").press(sequel, "take-back")
    assert (me.table.path, games(), sequel in me.buttons) == (won, [won], True)
    assert progress() == {"Adam": 1}


def test_a_game_with_anything_in_it_is_not_taken_back():
    me = Visitor().press("start").play("save", "undo").press("take-back")
    assert "so it stays" in me.text
    assert len(games()) == 1
    assert "take-back" not in Visitor(OWNER, games()[0]).show("briefing").buttons


def test_a_second_tap_on_start_starts_nothing():
    me = Visitor()
    serial = me.lobby.view.serial
    me.press("start")
    assert me.lobby.press("start", serial) is None
    assert len(games()) == 1
