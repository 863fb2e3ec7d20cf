"""Going back to a move of the log, and what the log says after a strike."""

import json

import pytest

from companion.cli.main import main
from companion.records.transcript import export_game, import_game
from companion.seat.seat import Seat
from companion.table import Table
from tests.move_log.playing import assert_whole

LINES = ["save", "round", "note Pizza", "wound leg", "rename Adam Bence", "round", "wound brain"]


@pytest.mark.parametrize(
    "line", ["back to 1", "BACK 1", "back to move #1", "visszateker 1-ig", "visszaugrás az 1. lépésre"]
)
def test_going_back_is_one_entry_that_one_undo_reverses(new_virus_game, tmp_path, line):
    with Table(new_virus_game("Adam", lines=LINES)) as table:
        before = table.state
        assert table.run(line).data["struck"] == [2, 4, 6, 7]
        [adam] = table.state.players
        assert (table.seq, table.state.round, table.state.outcome) == (8, 1, None)
        assert (adam.saved, adam.wounds, adam.nickname, table.notes()) == (1, [], "Bence", ["Pizza"])
        assert [move.seq for move in table.moves()] == [1]
        (tmp_path / "game.txt").write_text(export_game(table, "en"), "utf-8")
        assert Table(import_game(tmp_path / "game.txt")).state == table.state
        table.run("undo")
        assert (table.state, len(table.moves())) == (before, 5)
    assert_whole(table.path)


def test_going_back_to_the_start_and_to_a_changed_move(new_virus_game):
    with Table(new_virus_game("Adam", lines=["save", "save", "strike 1 as save 3", "round"])) as table:
        table.run("back to 3")
        assert (table.state.players[0].saved, table.state.round) == (3, 1)
        table.run("back to the start")
        assert (table.state.players[0].saved, table.moves()) == (0, [])
    assert_whole(table.path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("back to 2", "No move has been made since"), ("back to 9", "no move 9"), ("back", "Try: back to 3")],
)
def test_going_nowhere_changes_nothing(new_virus_game, line, cause):
    with Table(new_virus_game("Adam", lines=["save", "save", "note Last"])) as table:
        assert cause in str(table.run(line).message)
        assert table.seq == 3


@pytest.mark.parametrize("moved_meanwhile", [False, True])
def test_the_log_offers_it_for_the_moves_that_the_player_saw(new_virus_game, moved_meanwhile):
    path = new_virus_game("Adam", lines=["save"] * 3)
    seat = Seat(Table(path))
    seat.act("log", seat.view().seq)
    for label in ("1.", "Back to here: strike the 2 later moves"):
        view = seat.view()
        [action] = [each for each in view.prompt.choices if each.label.startswith(label)]
        if moved_meanwhile and label != "1.":
            Table(path).run("save")
        seat.act(action.id, view.seq)
    assert Table(path).state.players[0].saved == (4 if moved_meanwhile else 1)


def test_after_a_strike_the_log_agrees_with_the_board(new_virus_game, capsys):
    def log():
        assert main(["log", "--json", "--game", str(path)]) == 0
        entries = map(json.loads, capsys.readouterr().out.splitlines())
        return " ".join(entry["message"] for entry in entries if not entry["struck"])

    path = new_virus_game("Adam", lines=["save", "round 1", "save", "round 2", "save", "round 3"])
    with Table(path) as table:
        table.run("force strike 2")
        assert (table.state.round, "Round 3" in log(), "Round 4" in log()) == (3, True, False)
        feed = Seat(Table(path)).view().log
        assert "Round 3" in " ".join(feed) and "Round 4" not in " ".join(feed)
        assert str(table.moves()[-1].text) == "round 2 ends"
        table.run("undo")
        assert "Round 4" in log()
