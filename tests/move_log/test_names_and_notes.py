import pytest

from companion.table import Table
from tests.move_log.playing import new_table


def labels(table):
    return [player.label for player in table.state.players]


@pytest.mark.parametrize(
    "line",
    ["rename Adam Kis Bence", "rename adam=Kis Bence", "rename Ben to Kis Bence", "ÁTNEVEZ ádám Kis Bence"],
)
def test_a_new_name_is_understood_at_once_and_survives_a_strike(new_virus_game, line):
    path = new_virus_game("Adam=Ben,Ruth", lines=["Ben save", "Ben save"])
    with Table(path) as table, Table(path) as other:
        assert str(table.run(line).message) == "Ben is now called Kis Bence."
        assert other.run("kis bence save").kind == "legal"
        assert table.run("strike 1").kind == "legal"
        assert (labels(table), table.state.players[0].saved) == (["Kis Bence", "Ruth"], 2)
        for _ in range(3):
            table.undo()
        assert labels(table) == ["Ben", "Ruth"]


@pytest.mark.parametrize(
    ("who", "name"), [("Adam", "ruth!"), ("Adam", "Éva"), ("Adam", "x" * 25), ("Bob", "B")]
)
def test_a_name_that_cannot_be_given(new_virus_game, who, name):
    with Table(new_virus_game("Adam,Ruth=Eva")) as table:
        assert (table.rename(who, name).kind, table.seq) == ("error", 0)


def test_a_name_can_be_removed_and_given_after_the_end(new_virus_game):
    with Table(new_virus_game("Adam=Ben,Ruth", lines=["Ruth wound brain"])) as table:
        table.rename("Ben", "")
        table.rename("Ruth", "\x1b[2J")
        assert labels(table) == ["Adam", "\ufffd[2J"]


def test_notes_are_kept_and_are_in_nobodys_way(tmp_path):
    with new_table(tmp_path, "epics", seat="Player 1") as table, Table(table.path, seat="Player 2") as other:
        table.run("episode Serenity")
        other.note("Pizza\nat eight")
        other.run("jegyzet {második}")
        assert table.undo().kind == "legal"
        assert table.notes() == ["Pizza at eight", "{második}"]
        assert table.run("strike 2").kind == "legal"
        assert table.notes() == ["{második}"]
        assert table.note(" ").kind == table.note("x" * 501).kind == table.rename("Zoe", "Z").kind == "error"


@pytest.mark.parametrize(
    "name", ["Ask", "Undo", "Show", "Check", "Force", "Strike", "Note", "Mégis", "Ask Me"]
)
def test_a_player_called_as_a_command_can_be_addressed(new_virus_game, name):
    with Table(new_virus_game(f"Adam={name},Ruth")) as table:
        assert table.run(f"{name} wound leg").kind == "legal"
        assert table.run(f"check {name} save").kind == table.run("check Ruth save").kind == "legal"
        assert (table.state.players[0].wounds, table.seq) == (["leg"], 1)
        assert "matches" in table.run("ask how many weapons can I have?").data
        assert table.run("undo").kind == "legal"


def test_check_never_records_for_a_player_called_check(new_virus_game):
    with Table(new_virus_game("Adam=Check")) as table:
        assert (table.run("check wound leg").kind, table.seq) == ("legal", 0)
