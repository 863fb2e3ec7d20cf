"""A strike equals the game played without that move, whatever came before it."""

import os
import random
from collections import Counter

import pytest

from companion.records.transcript import export_game, import_game
from companion.table import Table
from tests.move_log.playing import new_table, played, random_line
from tests.seeds import seeds

SEEDS = seeds(int(os.environ.get("COMPANION_TEST_STRIKES", "2")), quick=0)
each_game = pytest.mark.parametrize("game_id", ["virus", "epics"])


@each_game
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.long
def test_a_strike_equals_the_game_played_without_that_move(tmp_path, game_id, seed):
    chance, seen = random.Random(seed), Counter()
    with new_table(tmp_path, game_id) as table:
        game, start, history = table.game, table.state, [[]]
        for _ in range(100):
            lines, what = history[-1], chance.random()
            if what < 0.08 and lines:
                assert table.undo().kind == "legal"
                history.pop()
            elif what < 0.3 and len(lines) > 3:
                index = chance.randrange(max(0, len(lines) - chance.choice([2, 6, 99])), len(lines))
                before, _ = played(game, start, lines[:index])
                instead = [(table.seq + 1, random_line(game, before, chance))] * (chance.random() < 0.5)
                if played(game, before, instead)[1]:
                    continue
                wanted = [*lines[:index], *instead, *lines[index + 1 :]]
                refused = played(game, start, wanted)[1]
                strike = f"strike {lines[index][0]}" + "".join(f" as {line}" for _, line in instead)
                checked, verdict = table.check(strike), table.run(strike)
                assert (checked.kind, checked.data) == (verdict.kind, verdict.data)
                if refused:
                    assert (verdict.kind, verdict.data["blocked_by"]) == ("illegal", refused[0])
                    verdict = table.play(verdict.offers[0].move)
                assert verdict.data["struck"] == [lines[index][0], *refused]
                history.append([each for each in wanted if each[0] not in refused])
                seen[bool(refused)] += 1
            else:
                line = "force " * (what > 0.95) + random_line(game, table.state, chance)
                if (verdict := table.run(line)).after is not None:
                    history.append(
                        [*lines, (table.seq, line if verdict.forced else line.removeprefix("force "))]
                    )
            assert (table.state, []) == played(game, start, history[-1])
            assert [move.seq for move in table.moves(3)] == [seq for seq, _ in history[-1][-3:]]
        assert seen[False] > 2
        assert [move.seq for move in table.moves()] == [seq for seq, _ in history[-1]]
        assert {entry.move for entry in table.journal.standing()} == {seq for seq, _ in history[-1]}
        assert_travels_whole(table, tmp_path)


@each_game
@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_seats_undo_redo_and_strike_the_standing_moves_lead_to_the_table(tmp_path, game_id, seed):
    chance, made = random.Random(seed), Counter()
    with new_table(tmp_path, game_id, seat="Adam") as adam, Table(adam.path, seat="Ruth") as ruth:
        for _ in range(120):
            table = chance.choice([adam, ruth])
            moves = table.moves(5)
            move = random_line(table.game, table.state, chance)
            strike = f"{chance.choice(['', 'force '])}strike {chance.choice(moves).seq if moves else 1}"
            others = ["undo", "undo", "undo", "redo", "redo", strike, f"{strike} as {move}"]
            line = chance.choice(
                [*[move] * 8, *others, chance.choice(["note x", f"rename Ruth R{table.seq}"])]
            )
            if table.journal.redoable(table.seat) and chance.random() < 0.5:
                line = "redo"
            made[line.removeprefix("force ").split()[0]] += table.run(line).kind.allowed
            assert [*table.course()][-1] == table.state
        assert min(made["undo"], made["redo"], made["strike"]) > 0
        assert_travels_whole(table, tmp_path)


def assert_travels_whole(table, folder):
    (folder / "game.txt").write_text(export_game(table, "hu"), "utf-8")
    with Table(import_game(folder / "game.txt")) as copy:
        assert (copy.state, copy.journal.entries()) == (table.state, table.journal.entries())
