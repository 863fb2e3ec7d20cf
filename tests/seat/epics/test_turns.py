"""Several seats at one game: whose turn it is, and actions that are out of date."""

import random

import pytest

from tests.epics.playing import at_turn, game, play, with_lives
from tests.seat.epics.playing import actions_in
from tests.seat.playing import enquire
from tests.seeds import seeds

TABLES_OWN = ("offer", "not_so", "undo", "redo", "log")
PLAYERS = ("Player 1", "Player 2")


def under_way(lines="", **options):
    return play(game(players=2, **options), f"episode Serenity; {lines}")


def test_each_seat_is_told_whose_turn_it_is(sit):
    first, second = sit(under_way("hero Zoe", owned=["Zoe", "Wash"]), *PLAYERS)
    assert (first.view.todo, first.board.my_turn) == (
        "Your turn. Throw 6 dice, rethrows and all, and enter how they end up.",
        True,
    )
    assert (second.view.todo, second.board.my_turn) == ("It is player 1's turn, with Zoe.", False)
    first.keys("n")
    assert (first.view.todo, second.view.todo) == ("It is player 2's turn.", "Your turn. Pick a hero.")


def test_a_seat_may_be_named_by_its_number(sit):
    (second,) = sit(under_way("hero Zoe"), "2")
    assert not second.board.my_turn


@pytest.mark.parametrize("lines", ["", "hero Zoe", "hero Zoe; roll 123456", "hero Zoe; dice 666666"])
def test_no_action_plays_for_another_player(sit, lines):
    (me,) = sit(start := under_way(lines), "Player 2")
    playing = [each for each in actions_in(me.view) if each.id not in ("own", *TABLES_OWN)]
    assert {action.id for action in playing if action.enabled} <= {"advice", "sure", "tips"}
    for action in playing:
        me.tap(action)
        assert (me.state, me.view.prompt) == (start, None)
    assert all(die.status not in ("typed", "marked") for die in me.board.dice)


@pytest.mark.parametrize("line", ["rest", "pihen", "use 3 up", "force rest", "force hero Wash"])
def test_no_typed_line_plays_for_another_player(sit, line):
    (me,) = sit(start := under_way("hero Zoe; dice 123456"), "Player 2")
    reply = me.seat.enter(line)
    assert (reply.kind, reply.rules, me.state) == ("illegal", ("epics.turn",), start)


def test_a_waiting_player_may_ask_but_not_make_the_move(sit):
    (me,) = sit(start := under_way("hero Zoe; dice 123456"), "Player 2")
    assert me.seat.enter("check rest").kind == "illegal"
    advice = me.advice()
    assert (advice.text.startswith("Advice"), advice.offers) == (True, ())
    answer = enquire("can I rest?", me.seat)
    assert (answer.ruling.kind, answer.take) == ("illegal", None)
    me.seat.enter("rest")
    assert (me.state, "Not your turn" in me.view.notice.text) == (start, True)


def test_a_player_names_their_own_hero_at_any_time_and_spoils_nothing(sit):
    first, second = sit(under_way("hero Zoe"), *PLAYERS)
    first.keys("66666")
    seen = first.view
    assert "not chosen your own hero" in second.view.todo
    assert second.seat.enter("own 1 Wash").kind == "illegal"
    second.keys("m 3")
    assert first.seat.act(seen.board.faces[0].id, seen.seq)
    assert first.state.thrown == [6, 6, 6, 6, 6, 1]
    assert (second.hero("Wash").mine, first.hero("Wash").mine, first.hero("Wash").owner) == (
        True,
        False,
        "Player 2",
    )
    second.seat.enter("own Book")
    first.keys("u")
    assert (first.state.thrown, [hero.name for hero in second.board.heroes if hero.owner]) == ([], ["Book"])


def test_two_players_choosing_at_once_cannot_take_the_same_hero(sit):
    first, second = sit(under_way(), *PLAYERS)
    second.keys("m")
    seen = second.view
    first.keys("m 2")
    assert not second.seat.act(seen.board.heroes[1].action.id, seen.seq)
    assert second.seat.act(seen.board.heroes[2].action.id, seen.seq)
    assert {hero.name: hero.owner for hero in first.state.heroes if hero.owner} == {"Zoe": 1, "Wash": 2}


def test_the_whole_tables_seat_plays_for_whoever_is_active(sit):
    me = sit(under_way())
    me.keys("2 n 3")
    me.take("own", "answer:other", "answer:hero:Book")
    assert (me.state.player, me.state.hero, me.state.named("Book").owner) == (2, "Wash", 1)


def test_a_question_left_open_does_not_spend_the_next_heros_life(sit):
    slow, quick = sit(at_turn("Malcolm"), None, None)
    slow.keys("e")
    seen = slow.view
    quick.keys("n 5")
    assert not slow.seat.act(seen.prompt.choices[1].id, seen.seq)
    assert (slow.view.prompt, [hero.name for hero in slow.state.heroes if hero.wounded]) == (None, [])


def test_old_advice_leaves_the_offer(sit):
    slow, quick = sit(at_turn("Malcolm", "1 6 6 6 6 6"), None, None)
    assert slow.advice().offers
    seen = slow.view
    quick.keys("n 5")
    assert (slow.view.notice.offers, "Advice" in slow.view.notice.text) == ((), False)
    assert not slow.seat.act(seen.notice.offers[0].id, seen.seq)
    slow.take("offer")
    assert slow.hero("Jayne").life == 6


def test_advice_that_comes_too_late_is_dropped(sit):
    me = sit(at_turn("Malcolm"))
    me.take("advice")
    job = me.seat.next_job()
    me.keys("n")
    assert not me.seat.finish(job, job.think.work())
    assert not me.view.notice.offers


def test_keeping_on_a_view_from_before_a_mark_is_refused(sit):
    me = sit(play(game(), "episode Serenity; hero Zoe; roll 612345"))
    seen = me.view
    me.seat.act(seen.board.dice[0].action.id, seen.seq)
    assert not me.seat.act("keep", seen.seq)
    assert me.state.thrown


def _apart_from_owners(state):
    return state.model_dump(exclude={"heroes": {"__all__": {"owner"}}})


@pytest.mark.parametrize("seed", seeds(4, quick=1))
def test_three_seats_acting_on_views_of_any_age_do_only_what_they_saw(sit, seed):
    chance = random.Random(seed)
    random.seed(seed)  # the on-screen dice
    start = with_lives(game("War Stories,Our Mrs. Reynolds,Ariel", players=2), Zoe=1, Book=2)
    seats = sit(start, *PLAYERS, None)
    seen, made, refused = {me: [] for me in seats}, 0, 0
    for _ in range(400):
        me = chance.choice(seats)
        if chance.random() < 0.8 or not seen[me]:
            seen[me].append((me.view, me.state))
        view, then = seen[me][-min(len(seen[me]), chance.choice([1, 1, 1, 2, 3, 9]))]
        actions = [
            each
            for each in actions_in((view.prompt or view.actions, view.board, view.notice))
            if each.id != "log"
        ]
        action = chance.choices(actions, [1 + 6 * each.enabled for each in actions])[0]
        table, before = me.seat.table, me.state
        seq = table.seq
        taken = me.seat.act(action.id, view.seq)
        if action.id == "advice":
            me.seat.think()
        refused += not taken
        if not (taken and action.enabled):
            assert table.seq == seq, action
        if table.seq == seq or action.id in ("undo", "redo"):
            continue
        made += 1
        number = me.seat.controls.number
        if _apart_from_owners(me.state) | {"player": 0} == _apart_from_owners(before) | {"player": 0}:
            if table.journal.entry(table.seq).kind == "strike":  # of one's own hero
                freed = {old.owner for old in before.heroes if old.owner != me.state.named(old.name).owner}
                assert number is None or freed <= {number, None}
                continue
            last = table.moves(1)[0].move
            if last.verb == "own":
                assert (last.name, last.player) == (action.label, number or last.player)
                continue
        assert number in (None, before.player)
        assert _apart_from_owners(before) == _apart_from_owners(then)
        paid = {
            old.name for old, new in zip(before.heroes, me.state.heroes, strict=True) if new.life < old.life
        }
        assert paid <= {hero.name for hero in view.board.heroes if hero.status == "active"}
    assert made > 15 and refused > 50
