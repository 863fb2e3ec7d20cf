"""The table holds every seat to its turn, however a move reaches it."""

from contextlib import ExitStack

import pytest

from companion.epics.moves import Move
from companion.table import Table
from tests.epics.playing import game, play, refusal


@pytest.fixture
def seats(tmp_path):
    """Player 1 has played moves 1 to 3."""
    path = tmp_path / "game.sqlite"
    Table.create(path, "epics", game(players=2)).close()
    with ExitStack() as tables:
        first, second = (tables.enter_context(Table(path, seat=name)) for name in ("1", "player 2"))
        run(first, "episode Serenity; hero Zoe; dice 123456")
        yield first, second


def run(table, lines):
    for line in lines.split(";"):
        reply = table.run(line.strip())
        assert reply.kind.allowed, f"{line}: {reply.message}"


def refused(table, line):
    table.refresh()
    seq, reply = table.seq, table.run(line)
    assert (reply.kind.allowed, table.seq) == (False, seq)
    return reply.kind, reply.rules[:1]


@pytest.mark.parametrize(
    "line",
    [
        *("rest", "force rest", "check rest", "reroll 1", "own Zoe"),
        *("strike 3", "force strike 2", "strike 3 as dice 111111", "strike 3 as own 2 Wash"),
    ],
)
def test_a_waiting_seat_changes_nothing_of_the_active_players(seats, line):
    assert refused(seats[1], line) == ("illegal", ("epics.turn",))


def test_a_typed_move_is_held_to_the_turn_and_undo_to_ones_own_moves(seats):
    assert seats[1].play(Move("rest")).kind == "illegal"
    assert refused(seats[1], "undo")[0] == "error"


def test_a_waiting_seat_may_ask_make_notes_and_name_its_own_hero(seats):
    first, second = seats
    run(second, "advise; note pizza; own Wash; strike 5 as own Book")
    assert second.state.named("Book").owner == 2
    for table, line in ((second, "own 1 Jayne"), (first, "strike 6"), (second, "strike 6 as own 1 Zoe")):
        assert refused(table, line) == ("illegal", ("epics.setup",))


def test_a_turn_just_ended_can_be_taken_back_until_the_next_player_moves(seats):
    first, second = seats
    run(first, "rest; undo; rest; strike 6; rest")
    run(second, "hero Wash; use 1 2")
    assert refused(first, "strike 3 as dice 123455") == ("illegal", ("epics.turn",))
    assert refused(first, "undo")[0] == "error"
    assert refused(first, "force strike 8") == ("illegal", ("epics.turn",))
    assert refused(first, "strike 3 as dice 211111") == ("illegal", ("epics.turn",))


def test_the_active_player_may_mend_the_dice_that_were_left_to_them(seats):
    first, second = seats
    run(first, "rest")
    run(second, "hero Wash; strike 3 as dice 123455")
    assert second.state.dice == [1, 2, 3, 4, 5, 5]


def test_a_seat_is_the_same_by_number_and_by_name_and_a_missing_player_is_refused(seats):
    with Table(seats[0].path, seat="Player 1") as phone, Table(seats[0].path, seat="3") as nobody:
        assert refused(nobody, "rest")[0] == "error"
        run(phone, "undo")


def test_nobody_can_own_the_hero_that_another_is_playing():
    state = play(game(players=2), "episode Serenity; hero Zoe")
    assert refusal(state, "own 2 Zoe")[0] == "epics.turn"
    assert play(state, "own 1 Zoe").named("Zoe").owner == 1
