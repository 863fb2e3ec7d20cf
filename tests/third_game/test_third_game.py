"""A game is its own folders and one line. Shared code needs to know nothing else of it."""

import json

import pytest

from companion import games
from companion.cli.main import main
from companion.records.transcript import export_game, import_game
from companion.seat.enquiry import topics
from companion.seat.seat import Seat
from companion.store.saved_games import new_game_path
from companion.table import Table
from tests.seat.playing import enquire
from tests.third_game.tally.game import Move, State


@pytest.fixture
def table():
    games.register("tally", "tests.third_game")
    with Table.create(new_game_path("tally"), "tally", State()) as table:
        yield table
    games.unregister("tally")


def printed(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_it_is_played_through_table_seat_export_and_statistics(table, tmp_path, capsys):
    assert table.play(Move(1)).kind == "legal"
    assert table.play(Move(7)).kind == "error"
    assert table.run("2").kind == "legal"
    assert table.run("strike 1 as 2").kind == "legal"

    seat = Seat(table)
    seat.act("score-2", seat.view().seq)
    assert (seat.view().board, seat.view().notice.text) == (4, "Too many.")
    seat.act("score-1", seat.view().seq)
    assert seat.view().outcome == "won"

    (tmp_path / "tally.txt").write_text(export_game(table, "en"), encoding="utf-8")
    with Table(import_game(tmp_path / "tally.txt")) as copy:
        assert copy.state == State(score=5, turns=3, outcome="won")

    assert {"game": "tally", "by": "game", "key": "tally", "won": 1, "played": 1} in printed(capsys, "stats")[
        "rates"
    ]
    assert printed(capsys, "summary")["series"] == {"": {"score": [0, 2, 4, 5]}}
    main(["stats"])
    assert "Tally" in capsys.readouterr().out


def test_without_rule_texts_it_answers_nothing_from_another_game(table):
    assert enquire("how many weapons can I have?", Seat(table)).rules == ()
    assert topics(table.game, "en") == ()
