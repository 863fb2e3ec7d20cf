"""Campaigns as groups really play them."""

from pathlib import Path

import pytest

from companion.records.starting import sequels
from companion.table import Table
from tests.records.conftest import attempts

TRIO, PAIR = "Jennie=Anna,Adam=Béla,Ruth=Cili", "Jennie=Anna,Adam=Béla"


def stories(cli):
    return [(len(each["players"]), attempts(each)) for each in cli("campaign", "--json")]


def follow(game, sequel_id):
    return next(each for each in sequels(Table(game)) if each.id == sequel_id).start()


def test_a_casual_game_has_a_result_and_no_campaign_wherever_it_goes(cli, play, move_to, tmp_path):
    game = play("1A", PAIR, options=["--casual"])
    cli("export", tmp_path / "game.txt")
    cli("backup", tmp_path / "all.zip")
    assert Table(follow(game, "rematch")).journal.header.casual
    for place, command in (("b", ("import", "game.txt")), ("c", ("restore", "all.zip")), ("home", None)):
        move_to(place)
        if command:
            cli(command[0], tmp_path / command[1])
        assert [(each["outcome"], each["casual"]) for each in cli("results", "--json")] == [("won", True)]
        assert stories(cli) == []
    play("1B", PAIR)
    assert stories(cli) == [(2, {"1B": ["won"]})]


def test_firefly_epics_can_be_casual_too(cli):
    [new] = cli("new", "epics", "--deal", "1", "--casual", "--json")
    assert Table(Path(new["file"])).journal.header.casual


def test_a_game_counts_for_a_group_with_one_absent_and_so_does_the_next(cli, play):
    play("1A", TRIO)
    game = play("1B", PAIR, options=["--for", "cili, anna,bela"])
    assert stories(cli) == [(3, {"1A": ["won"], "1B": ["won"]})]
    state = Table(follow(game, "next")).state
    assert (state.mission.id, len(state.players)) == ("1C", 2)
    cli("do", "Anna fail")
    assert stories(cli) == [(3, {"1A": ["won"], "1B": ["won"], "1C": ["lost"]})]
    assert len(cli("campaign", "next", "--json")[0]["players"]) == 3


def test_the_rest_of_a_group_is_told_how_and_else_has_its_own_story(cli, play):
    play("1A", TRIO)
    cli("new", "virus", "--players", PAIR, "--for", "Anna,Dani", status=2)
    cli("new", "virus", "--players", PAIR)
    assert 'If Cili is only absent, start it with --for "Anna, Béla, Cili"' in cli.err
    assert stories(cli) == [(2, {}), (3, {"1A": ["won"]})]


@pytest.mark.parametrize("seats", ["Jennie=Anna,Adam=anna", "Jennie=Anna,Adam=Anna,Ruth=Anna"])
def test_one_person_plays_several_characters(cli, play, seats):
    play("1A", "Robert=Anna"), play("1B", seats)
    [story] = cli("campaign", "--players", "Anna", "--json")
    assert attempts(story) == {"1A": ["won"], "1B": ["won"]}
    assert len(cli("summary", "--json")[0]["series"]) == seats.count("=")
    cli("campaign", "next")
    assert "Adam" in cli("do", "Adam wound leg")
    cli("do", "Anna wound leg", status=2)
    assert "'Jennie wound leg'" in cli.err
    cli("rename", "Anna", "Cili")
    assert {player["nickname"] for player in cli("show", "--json")[0]["players"]} == {"Cili"}
    assert cli("results").splitlines()[-1].endswith("· Cili")
    assert len(cli("campaign", "--json")) == 1
    swapped = cli("campaign", "swap", "Cili", "Dani", "--json")[0]["players"]
    assert [player["nickname"] for player in swapped] == ["Dani"] * seats.count("=")


def test_a_character_is_taken_over_and_handed_back_in_mid_game(new_virus_game):
    def labels():
        return [player.label for player in table.state.players]

    table = Table(new_virus_game("Jennie=Anna,Adam=Béla"))
    table.run("rename Béla Anna")
    assert labels() == ["Jennie", "Adam"]
    assert str(table.run("rename Anna Cili").message) == "Anna is now called Cili."
    table.run("rename Adam Béla")
    assert labels() == ["Cili", "Béla"]
