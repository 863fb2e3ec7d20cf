"""An action means what it meant when it was shown, or it does nothing."""

import os
import random

import pytest

from tests.seat.playing import actions_in
from tests.seeds import seeds

TWO_WEAPONS = ["Adam prepare Machete", "Adam prepare Chainsaw"]


def test_an_answered_question_cannot_be_answered_again(new_virus_game, sit):
    path = new_virus_game(lines=[*TWO_WEAPONS, "Adam wound arm"])
    one, other = sit(path, "Adam"), sit(path, "Adam")
    for sitter in (one, other):
        view = sitter.look()
        sitter.seat.act(view.board.players[1].warning.action.id, view.seq)
    asked = other.look()
    one.press("1")
    assert not other.seat.act(other.key(asked, "2").id, asked.seq)
    assert [entry.card for entry in other.player(1).play_area] == ["Chainsaw"]
    assert other.look().prompt is None
    assert "nothing was done" in other.look().alert


def test_an_offer_lapses_when_another_seat_settles_it(new_virus_game, sit):
    path = new_virus_game(lines=TWO_WEAPONS)
    one, other = sit(path, "Adam"), sit(path)
    offered = one.press("a escape")
    assert len(offered.notice.offers) == 2
    other.seat.enter("Adam destroy Machete")
    assert not one.seat.act(offered.notice.offers[1].id, offered.seq)
    assert one.look().notice.offers == ()
    assert len(one.player(1).play_area) == 1


def test_a_neighbours_move_spoils_neither_an_action_nor_a_question_nor_an_instruction(new_virus_game, sit):
    path = new_virus_game()
    adam, ruth = sit(path, "Adam"), sit(path, "Ruth")
    seen = adam.look()
    ruth.press("l")
    assert adam.seat.act("save", seen.seq)
    seen = adam.press("d 1")
    ruth.press("s")
    assert adam.seat.act(adam.key(seen, "enter").id, seen.seq)
    ruth.press("s")
    assert (adam.player(1).saved, adam.player(1).drawn) == (1, 1)
    assert adam.said.startswith("Adam")
    assert sit(path, "Adam").said.startswith("Adam")


def test_a_double_tap_is_one_move_and_a_repeat_is_two(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    seen = adam.look()
    assert [adam.seat.act("save", seen.seq) for _ in range(2)] == [True, False]
    assert (adam.player().saved, adam.look().alert) == (1, "")
    adam.press("s")
    assert adam.player().saved == 2


def test_the_round_is_ended_once_and_spoils_what_was_meant_for_it(new_virus_game, sit):
    path = new_virus_game()
    adam, ruth = sit(path, "Adam"), sit(path, "Ruth")
    seen = adam.look()
    ruth.press("n")
    assert not adam.seat.act("leg", seen.seq)
    adam.press("n")
    adam.now += 60
    adam.seat.act("round", seen.seq)
    assert adam.table.state.round == 2
    adam.press("n")
    assert adam.table.state.round == 3


def test_undo_means_the_move_that_was_seen(new_virus_game, sit):
    path = new_virus_game(lines=["Adam save"])
    laptop, ruth = sit(path), sit(path, "Ruth")
    seen = laptop.look()
    ruth.press("l")
    assert not laptop.seat.act("undo", seen.seq)
    assert (laptop.player(1).saved, laptop.player(2).wounds) == (1, ["leg"])


def test_a_view_of_another_seat_or_an_earlier_run_is_unknown(new_virus_game, sit):
    path = new_virus_game("Adam")
    seen, later = sit(path).look(), sit(path)
    later.look()
    assert not later.seat.act("save", seen.seq)
    assert not later.seat.act("no such action", later.look().seq)
    assert later.table.seq == 0


@pytest.mark.parametrize("seed", seeds(int(os.environ.get("COMPANION_TEST_SEATS", 6)), quick=1))
def test_three_seats_on_views_of_random_age_do_only_what_they_saw(new_virus_game, sit, seed):
    """Whatever an old view's action records must be what it would have recorded there and then."""
    rng, path = random.Random(seed), new_virus_game(lines=[*TWO_WEAPONS, "Ruth draw 1 1"])
    sitters = [sit(path, "Adam"), sit(path, "Ruth"), sit(path)]
    seen = {sitter: [] for sitter in sitters}
    taken, refused = set(), 0
    for _ in range(250):
        sitter = rng.choice(sitters)
        table = sitter.table
        if rng.random() < 0.6 or not seen[sitter]:
            seen[sitter].append((sitter.look(), table.state))
        view, then = rng.choice(seen[sitter][-rng.choice((1, 1, 4)) :])
        choices = list(actions_in(view.prompt if view.prompt and rng.random() < 0.8 else view))
        action = rng.choice(
            [
                each
                for each in choices
                if each.id not in ("fail", "survive", "advice", "outlook") and "brain" not in each.id
            ]
        )
        table.refresh()
        entries, now = table.seq, table.state
        done = sitter.seat.act(action.id, view.seq)
        sitter.now += 1
        refused += not done
        recorded = table.journal.entries(entries)
        if action.id.startswith("answer:new"):  # the end of the round, and then what belongs to the new one
            recorded = recorded[:1]
        assert len(recorded) <= (done and (view.seq, action.id) not in taken)
        if done:
            taken.add((view.seq, action.id))
        for entry in (entry for entry in recorded if entry.kind == "move"):
            move = table.game.read(now, entry.line)
            assert then.round == now.round, entry.line
            assert table.game.judge(then, move).kind.allowed or move.verb == "round", entry.line
            for name in filter(None, (move.player, *move.at)):
                before, after = then.player(name), now.player(name)
                watched = {
                    "save": ["saved"],
                    "heal": ["wounds"],
                    "reshuffle": ["wave"],
                    "reshuffle-all": ["wave"],
                }
                for field in watched.get(
                    move.verb, ["wounds", "attacking", "play_area", "zombie_pile", "hand"]
                ):
                    assert getattr(before, field) == getattr(after, field), (entry.line, field)
        if table.state.outcome:
            table.undo()
    assert refused > 10
    assert sitters[0].table.seq > 20
