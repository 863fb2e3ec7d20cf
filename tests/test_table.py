"""One open game: undo, redo, seats, and what is kept."""

import random
import re

import pytest

from companion.store.journal import CHECKPOINT_EVERY
from companion.store.settings import corrections_path
from companion.table import Table
from tests.seeds import seeds
from tests.virus.physical import Seat, whole_game
from tests.virus.playing import ALL_ZOMBIE_CARDS, zombie_cards

NOISE = [
    "draw 1 1",
    "draw 2",
    "kill 1",
    "return 1",
    "return 2",
    "reshuffle",
    "play Run",
    "use Cure",
    "attack leg",
]


@pytest.mark.parametrize("seed", seeds(8, quick=1))
def test_check_and_do_agree_cards_are_conserved_and_undo_restores(new_virus_game, seed):
    rng = random.Random(seed)
    seats = [Seat(name, 2, rng) for name in ("Adam", "Ruth")]
    path = new_virus_game("Adam,Ruth")
    with Table(path) as table:
        states = [table.state]
        for act in whole_game(seats, rng, rounds=6):
            line = act.line if rng.random() < 0.8 else f"{rng.choice(['', 'force '])}Adam {rng.choice(NOISE)}"
            checked = table.run(f"check {line}")
            assert table.state == states[-1]
            done = table.run(line)
            assert (checked.kind, checked.rules, str(checked.message)) == (
                done.kind,
                done.rules,
                str(done.message),
            )
            states += [table.state] * done.kind.allowed
            for player in table.game.show(table.state)["players"]:
                assert zombie_cards(player) == ALL_ZOMBIE_CARDS
    with Table(path) as table:
        for state in reversed(states[:-1]):
            assert table.run("undo").kind == "legal"
            assert table.state == state
        assert table.run("undo").kind == "error"
    with Table(path) as table:
        for state in states[1:]:
            assert table.run("redo").kind == "legal"
            assert table.state == state
        assert table.run("redo").kind == "error"


@pytest.mark.parametrize(("lines", "outcome"), [(["wound brain"], "lost"), (["save 4", "round"], "won")])
def test_undo_leaves_a_finished_game(new_virus_game, lines, outcome):
    with Table(new_virus_game("Adam", "1B", lines)) as table:
        assert table.state.outcome == outcome
        table.run("visszavon")
        assert table.state.outcome is None


def test_a_new_move_ends_redo(new_virus_game):
    with Table(new_virus_game("Adam", lines=["save", "undo", "wound leg"])) as table:
        assert table.run("redo").kind == "error"
        table.run("undo")
        assert table.run("undo").kind == "error"


def test_a_seat_undoes_its_own_move_or_says_why_not(new_virus_game):
    path = new_virus_game()
    with Table(path, seat="Adam") as adam, Table(path, seat="ruth") as ruth:
        assert "no move to undo" in str(adam.run("undo").message)
        adam.run("Adam wound leg")
        ruth.run("Ruth save")
        assert adam.run("undo").data["line"] == "Adam wound leg"
        assert [(player.wounds, player.saved) for player in adam.state.players[1:]] == [([], 0), ([], 1)]
        assert adam.run("redo").kind == "legal"
        ruth.run("Ruth heal leg at Adam")
        refusal = adam.run("undo").message
        assert "“Ruth heals Adam's leg” came after it" in str(refusal)
        assert "heal" not in refusal.render("hu")
        ruth.run("undo")
        ruth.run("round")
        assert re.search("(?i)round[^“]*” came after it", str(adam.run("undo").message))
        ruth.run("undo")
        assert adam.run("undo").kind == "legal"
        ruth.run("Adam wound arm")
        assert "has changed the table" in str(adam.run("redo").message)


def test_a_move_that_lost_the_race_is_judged_again(new_virus_game, monkeypatch):
    path = new_virus_game()
    with Table(path) as slow, Table(path) as quick:
        judge = slow.game.judge

        def overtaken(*arguments, **options):
            monkeypatch.setattr(slow.game, "judge", judge)
            quick.run("Adam wound leg")
            return judge(*arguments, **options)

        monkeypatch.setattr(slow.game, "judge", overtaken)
        assert slow.run("Adam wound leg").rules == ("virus.wounds",)
        assert len(slow.journal.entries()) == 1


def test_a_long_game_reopens_from_its_checkpoint(new_virus_game):
    moves = 2 * CHECKPOINT_EVERY + 3
    with Table(new_virus_game("Adam", lines=["save"] * moves)) as table:
        assert table.journal.checkpoint()[0] == 2 * CHECKPOINT_EVERY
        assert table.state.players[0].saved == moves


def test_a_correction_is_kept_for_later_games_and_changes_no_earlier_move(new_virus_game):
    old = new_virus_game("Adam", lines=["reshuffle", "draw 1 1", "use Dog", "correct Dog effect 2"])
    with Table(old) as table:
        assert len(table.state.players[0].attacking) == 1
    with Table(new_virus_game("Adam", lines=["reshuffle", "draw 1 1", "use Dog"])) as table:
        assert table.state.players[0].attacking == []
        assert "effect: kill 2" in str(table.ask("dog").message)


def test_neither_a_guest_nor_a_check_writes_a_correction(new_virus_game):
    path = new_virus_game()
    with Table(path, guest=True) as guest, Table(path) as host:
        assert guest.run("confirm Crowbar").kind == "error"
        assert host.run("check confirm Crowbar").kind == "legal"
    assert not corrections_path("virus").exists()


def test_a_solo_players_seat_undoes_what_they_entered_on_another_screen(new_virus_game):
    table = Table(new_virus_game("Ruth", lines=["Ruth wound arm"]), seat="Ruth")
    assert [table.run(line).kind.value for line in ("undo", "undo", "redo")] == ["legal", "error", "legal"]


@pytest.mark.parametrize(
    ("before", "meanwhile", "kind"), [("wound leg", "heal leg", "legal"), ("save", "wound leg", "illegal")]
)
def test_a_guarded_move_is_judged_on_the_newest_state(new_virus_game, before, meanwhile, kind):
    table = Table(new_virus_game("Adam", lines=[before]))
    move = table.game.read(table.state, "wound leg")
    Table(table.path).run(meanwhile)
    assert table.play(move, only_if=lambda _: True).kind == kind
    assert Table(table.path).state.players[0].wounds == ["leg"]
