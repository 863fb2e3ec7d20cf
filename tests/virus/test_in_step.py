"""A small seeded part of docs/scripts/tracking.py, and games that an earlier release began."""

import shutil
from pathlib import Path

import pytest

from companion.table import Table
from companion.virus.state import State
from tests.virus.playing import Playing
from tests.virus.tracked import WAYS, play_games

RELEASED_GAME = Path(__file__).parents[1] / "formats" / "v1" / "virus.sqlite"
RELEASED_DECK = ("size", "rest", "on_top", "in_draw", "in_discard", "placed", "discard_size", "entered")


def test_with_every_card_entered_the_size_and_the_danger_are_exact():
    seen = play_games(range(12), "cards").seen
    assert seen["dangers exact"] == seen["sizes exact"] == seen["estimates"] > 200
    assert seen["hands as listed"] == seen["hands"] < seen["cards filled in"]
    assert seen["refusals"] == seen["rounds adrift"] == 0


@pytest.mark.long
def test_with_markers_alone_most_reshuffles_are_announced():
    tally = play_games(range(40), "markers")
    assert tally.share("announced", "reshuffles") >= 0.9
    assert tally.share("false alarms", "alarms") < 0.2
    assert tally.seen["refusals"] == tally.seen["rounds adrift"] == 0


@pytest.mark.long
@pytest.mark.parametrize("way", WAYS)
def test_a_forgetful_player_is_told_the_right_number_of_cards_and_gets_back_in_step(way):
    tally = play_games(range(12), way, forgetting=0.1)
    assert tally.seen["wrong instructions"] == 0 < tally.seen["instructions"]
    assert len(tally.drift_rounds) > tally.seen["drift to the end"]


@pytest.mark.parametrize(
    "since",
    [
        "",
        "round",
        "draw 1; discard 1",
        "round; round",
        "round; round; reshuffle",
        "round; round; reshuffle; round",
    ],
)
def test_a_released_game_gets_the_size_that_it_would_have_had(since):
    game = Playing()
    game.do(f"round; round; reshuffle; {since}")
    expected = game.shown()["draw_pile_expected"]
    document = game.state.model_dump()
    deck = document["players"][0]["deck"]
    document["players"][0]["deck"] = {key: deck[key] for key in RELEASED_DECK}
    game.state = State.model_validate(document)
    assert game.shown()["draw_pile_expected"] == expected
    assert sum(game.check("danger").data["chances"].values()) == pytest.approx(1)


def test_a_released_file_has_a_size_at_once_and_after_undoing(tmp_path):
    with Table(Path(shutil.copy(RELEASED_GAME, tmp_path))) as table:
        before = table.game.show(table.state)
        assert [player["draw_pile_expected"] for player in before["players"]] == [6, 11]
        assert table.check("Adam draw 1").after.players[1].hand == ["Run", "Dog"]
        for line in ("Jennie reshuffle", "Jennie missed 1", "force round"):
            assert table.run(line).kind.allowed
        assert table.game.show(table.state) != before
        for _ in range(3):
            table.run("undo")
        assert table.game.show(table.state) == before


def test_a_player_who_enters_no_returns_is_told_nothing_false_and_warned_of_reshuffles():
    tally = play_games(range(20), "reshuffles")
    assert tally.seen["sizes stated wrong"] == tally.seen["wrong instructions"] == tally.seen["refusals"] == 0
    assert tally.share("announced", "reshuffles") >= 0.85
    assert tally.share("false alarms", "alarms") < 0.2
