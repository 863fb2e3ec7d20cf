"""Striking and changing past moves, as players do it."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from companion.epics.moves import Move as EpicsMove
from companion.records.summary import summarise
from companion.store.journal import create_journal
from companion.table import OUTDATED, Table
from companion.virus.language.moves import Move
from tests.move_log.playing import new_table
from tests.running import replies, run

V1 = Path(__file__).parents[1] / "formats/v1"


@pytest.fixture
def table_after(new_virus_game):
    with contextlib.ExitStack() as stack:
        yield lambda lines, players="Adam,Ruth", mission="1C": stack.enter_context(
            Table(new_virus_game(players, mission, lines.split("; ")))
        )


def markers(table):
    return [(player.wounds, player.saved) for player in table.state.players]


@pytest.mark.parametrize(
    "line",
    ["strike 1 as Ruth wound leg", " TÖRÖL  1. helyette Ruth sebesülés láb", "kihuz #1 as ruth wound leg"],
)
def test_the_wrong_players_wound_is_changed_and_one_undo_takes_that_back(table_after, line):
    table = table_after("Adam wound leg; Adam save; Ruth save 2")
    verdict = table.run(line)
    assert (verdict.kind, table.seq, markers(table)) == ("legal", 4, [([], 1), (["leg"], 2)])
    assert "wound" not in verdict.message.render("hu")
    assert [move.seq for move in table.moves()] == [4, 2, 3]
    assert table.run("undo").kind == "legal"
    assert markers(table) == [(["leg"], 1), ([], 2)]
    assert table.run("redo").kind == "legal"
    assert markers(table) == [([], 1), (["leg"], 2)]


def test_a_later_move_that_would_be_illegal_is_named_or_struck_too(table_after):
    table = table_after("Adam add 2; Adam draw 2; Ruth save; Adam kill 2")
    refusal = table.run("strike 1")
    assert (refusal.kind, refusal.data, table.seq) == ("illegal", {"blocked_by": 2}, 4)
    assert "Move 2, “Adam draws" in str(refusal.message)
    assert "draw" not in refusal.message.render("hu")
    assert refusal.offers[0].line == "force strike 1"
    assert table.run("check force strike 1").kind.allowed
    assert table.seq == 4
    assert table.run("force strike 1").data["struck"][:2] == [1, 2]
    assert markers(table) == [([], 0), ([], 1)]


def test_a_numbered_round_still_ends_a_round(table_after):
    table = table_after("round 1; Adam save; round 2")
    assert table.run("strike 1").kind == "legal"
    assert (table.state.round, markers(table)[0]) == (2, ([], 1))


def test_a_house_rule_stays_one_and_can_be_put_in(table_after):
    table = table_after("Adam save; Adam wound leg; force Adam play Run; Adam save")
    assert table.run("strike 1").kind == "legal"
    assert table.run("strike 4 as Adam play Run").kind == "illegal"
    assert table.run("strike 4 as force Adam play Run").forced
    assert [move.forced for move in table.moves()] == [False, True, True]


def test_the_end_of_the_game_follows(table_after):
    table = table_after("Adam wound brain")
    assert "goes on" in str(table.run("strike 1").message)
    assert table.state.outcome is None
    table = table_after("save 3; round; wound leg", "Adam", "1B")
    assert table.run("strike 1 as save 4").data == {"blocked_by": 3}
    assert "won" in str(table.run("force strike 1 as save 4").message)
    assert table.state.outcome == "won"


def test_a_correction_made_since_changes_no_move_that_the_strike_does_not(table_after):
    table = table_after("save; reshuffle; draw 1 1; use Dog; kill 1; correct Dog effect 2", "Adam")
    expected = table.state.working_copy()
    expected.players[0].saved = 0
    assert table.run("strike 1").kind == "legal"
    assert table.game.show(table.state) == table.game.show(expected)


def test_a_move_that_a_correction_has_made_illegal_does_not_block_a_strike(table_after):
    table = table_after("save; prepare Survivor; Adam save", "Adam")
    table.run("correct Survivor type event")
    assert table.run("check strike 2 as prepare Survivor").kind == "illegal"
    in_play = table.state.players[0].play_area
    assert table.run("strike 1").kind == "legal"
    assert (table.state.players[0].saved, table.state.players[0].play_area) == (1, in_play)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("strike", "number in the log"),
        ("strike one", "number in the log"),
        ("strike 3 as", "number in the log"),
        ("strike 3 Adam save", "number in the log"),
        ("strike 0", "no move 0"),
        ("strike 99", "no move 99"),
        ("strike 1", "now move 6"),
        ("strike 2", "taken back already"),
        ("strike 4", "taken back already"),
        ("strike 5", "no move itself"),
        ("strike 7", "no move itself"),
        ("strike 3 as undo", "Only a move"),
        ("strike 3 as Adam danger", "Only a move"),
        ("strike 3 as confirm Crowbar", "Only a move"),
        ("strike 3 as Adam wund leg", "wund"),
    ],
)
def test_what_cannot_be_struck(table_after, home, line, cause):
    table = table_after("Adam save; Ruth save; Ruth save; Adam save; undo; strike 1 as Adam save 2; strike 2")
    verdict = table.run(line)
    assert (verdict.kind, table.seq, home.exists()) == ("error", 7, False)
    assert cause in str(verdict.message)
    assert all(offer.line.startswith("strike 3 as ") for offer in verdict.offers)


def test_a_replacement_can_be_changed_and_struck_in_its_place(table_after):
    table = table_after("Adam save; Adam set saved 5; strike 1 as Adam save 2; strike 3 as Adam save 3")
    assert markers(table)[0] == ([], 5)
    assert table.run("strike 2").kind == "legal"
    assert markers(table)[0] == ([], 3)
    assert table.run("strike 4").kind == "legal"
    assert (markers(table)[0], table.moves()) == (([], 0), [])


def test_swapping_the_last_move_answers_as_that_move_would(table_after):
    table, plain = table_after("Adam save; Ruth save"), table_after("Ruth save")
    swapped, own = table.strike(1, Move("reshuffle", "Adam")), plain.run("Adam reshuffle")
    assert (swapped.kind, swapped.rules, table.state) == (own.kind, own.rules, plain.state)
    assert [str(step.text) for step in swapped.steps] == [str(step.text) for step in own.steps]
    assert str(own.message) in str(swapped.message)
    assert table.strike(2, only_if=lambda _: False) is OUTDATED
    assert table.strike(2, Move("wound", "Adam", words=("nose",))).kind == "error"


def test_a_seat_cannot_undo_what_a_strike_has_reworked(table_after):
    table = table_after("Ruth save")
    with Table(table.path, seat="Adam") as adam, Table(table.path, seat="Ruth") as ruth:
        ruth.run("Adam save")
        adam.run("Adam set saved 5")
        ruth.run("strike 2")
        assert "Struck: Adam saves" in str(adam.run("undo").message)
        assert ruth.run("undo").kind == adam.run("undo").kind == "legal"
        assert markers(adam) == [([], 1), ([], 1)]


def test_one_mistyped_die(tmp_path):
    with new_table(tmp_path, "epics") as table:
        for line in ("episode Serenity", "hero Zoe", "roll 6 6 1 2 3 4", "keep 6 6"):
            table.run(line)
        assert table.run("strike 3 as roll 6 5 1 2 3 4").data == {"blocked_by": 4}
        assert table.strike(3, EpicsMove("roll", (6, 6, 5, 2, 3, 4))).kind == "legal"
        assert (table.state.dice, table.state.to_throw) == ([6, 6], 4)


def test_the_summary_and_the_log_know_of_strikes(table_after):
    table = table_after("save 2; round; save; strike 1", "Adam")
    assert summarise(table).series["Adam"]["saved"] == [0, 1]
    log = replies(run("log", "--json", "--game", table.path))
    assert [(each["kind"], each["struck"]) for each in log[::3]] == [("move", True), ("strike", False)]
    assert "1  (törölve) Adam" in run("log", "--lang", "hu", "--game", table.path).stdout.decode()


def test_nothing_is_judged_on_loading(table_after, monkeypatch):
    table = table_after("Adam save; Adam save; strike 1 as Adam wound leg")
    monkeypatch.delattr(type(table.game), "judge")
    with Table(table.path) as again:
        assert [*again.course()][-1] == again.state == table.state


@pytest.mark.parametrize("game", ["virus", "epics"])
def test_each_move_of_a_released_game_can_be_struck_and_brought_back(tmp_path, game):
    with Table(Path(shutil.copy(V1 / f"{game}.sqlite", tmp_path))) as table:
        state, moves, course = table.state, table.moves(), list(table.course())
        assert len(moves) > 2
        for index, move in enumerate(moves[:8]):
            struck, expected = table.strike(move.seq, force=True).data["struck"], course[index]
            for later in moves[index:]:
                if later.seq not in struck:
                    expected = table.game.judge(expected, later.move, force=True).after
            assert table.state == expected
            assert table.undo().kind == "legal"
            assert table.state == state


def test_a_released_line_without_its_player_is_read_from_what_it_changed(new_virus_game, tmp_path):
    with Table(new_virus_game(lines=["Adam save"])) as table:
        for speaker, line in (("Ruth", "save"), ("Adam", "wound leg")):
            table.run(line, speaker)
        table.seat = "Ruth"
        table.run("heal leg at Adam", "Ruth")
        lines_only = [entry._replace(typed=None) for entry in table.journal.entries()]
        create_journal(tmp_path / "old", table.journal.header, lines_only)
    with Table(tmp_path / "old") as old:
        assert [move.move.player for move in old.moves()] == ["Adam", "Ruth", "Adam", "Ruth"]
        assert old.run("strike 1").kind == "legal"
        assert markers(old) == [([], 0), ([], 0), ([], 1)]


def test_a_released_game_is_left_as_it_is_until_it_is_played(tmp_path):
    def version():
        with contextlib.closing(sqlite3.connect(path)) as database:
            return database.execute("PRAGMA user_version").fetchone()[0]

    path = Path(shutil.copy(V1 / "virus.sqlite", tmp_path))
    with Table(path, seat="Anna") as anna, Table(path, seat="Bob") as bob:
        for line in ("show", "check strike 1", "check Jennie save", "nonsense"):
            anna.run(line)
        assert (path.read_bytes(), version()) == ((V1 / "virus.sqlite").read_bytes(), 1)
        assert anna.run("Jennie save").kind.allowed and bob.run("Adam save").kind.allowed
        assert (anna.undo().kind, version()) == ("legal", 3)
