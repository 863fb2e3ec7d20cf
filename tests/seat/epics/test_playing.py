"""Firefly Epics through the seat alone."""

import json
import re

import pytest

from companion.epics.episodes import rulebook_episodes
from companion.epics.moves import Move
from companion.epics.wording import own_next_step
from companion.seat.view import as_json
from tests.epics.playing import RULES, at_turn, game, play, with_lives


def test_two_players_win_a_game_by_taps(sit):
    first, second = sit(game("Ariel", players=2), "Player 1", "Player 2")

    def throw(me, *faces):
        for face in faces:
            me.tap(me.board.faces[face - 1])

    for me, hero in ((second, "Kaylee"), (first, "Malcolm")):
        me.take("own")
        me.tap(me.hero(hero).action)
    first.tap(first.board.episodes[0].action)
    first.tap(first.hero("Malcolm").action)
    throw(first, 6, 2, 1)
    first.tap(first.board.dice[0].action)
    first.take("keep")
    throw(first, 3, 3)
    assert first.board.met
    first.take("solved")
    throw(first, 6, 5)
    first.tap(first.board.dice[1].action)
    first.take("use", "solved")
    first.tap(first.hero("Malcolm").action)
    throw(first, 6)
    first.take("rest")
    second.tap(second.hero("Kaylee").action)
    second.take("use")
    second.tap(second.view.prompt.choices[0])
    throw(second, 6)
    second.take("solved", "answer:nobody")
    assert (first.view.outcome, first.board.banner, second.view.notice.kind) == ("won", "WON", "won")
    assert (first.hero("Malcolm").life, first.hero("Kaylee").life) == (6, 5)


@pytest.mark.long
@pytest.mark.parametrize("lang", ["en", "hu"])
def test_a_game_played_on_advice_shows_no_command_and_no_dead_button(sit, lang):
    me = sit(game("War Stories,Ariel,Safe"), lang=lang)
    throws = iter([1, 4, 2, 5, 3, 6, 2] * 100)
    while not me.view.outcome:
        assert all(action.enabled for action in me.view.actions if action.group == "main")
        if me.board.faces:
            me.tap(me.board.faces[next(throws) - 1])
            continue
        offer = me.advice().offers[0]
        shown = json.dumps(as_json(me.view), ensure_ascii=False)
        assert not re.search(
            r"\b(use|használ|hero|karakter|solved|megoldva) ([1-6A-Z]|as|mint)|\[\d\] \d|@\(", shown
        )
        assert me.tap(offer)
    assert me.view.outcome == "won"


def test_the_board_tells_abilities_costs_and_the_events_to_come(sit):
    me = sit(
        play(with_lives(game("Serenity,Trash"), Zoe=1), "episode Serenity; hero Wash; dice 666666; solved")
    )
    assert (me.hero("Malcolm").ability, me.hero("Malcolm").cost) == ("turn one die to 6", "1 life")
    assert me.hero("Zoe").cost == "the last life"
    assert [(event.status, event.words) for event in me.board.episode.events] == [
        ("solved", "a sum of 32 or more with 6 dice"),
        ("current", "a sum of 40 or more with 7 dice"),
        ("later", "a sum of 48 or more with 8 dice"),
    ]
    assert [episode.summary for episode in me.board.episodes] == [
        "a sum of 32/40/48 or more with 6/7/8 dice",
        "all odd with 8 dice; all even with 8 dice; all the same with 8 dice",
    ]


def test_no_episode_is_listed_in_notation(sit):
    me = sit(game(",".join(episode.name for episode in rulebook_episodes())))
    assert [
        episode.summary for episode in me.board.episodes if re.search(r"[][()@+>*]", episode.summary)
    ] == []


def test_odds_follow_the_marks_and_are_blank_until_they_are_worked_out(sit):
    me = sit(at_turn("Malcolm", "1 6 6 6 6 6"))
    me.take("tips")
    me.seat.think()
    assert me.board.sure == "Sure for 1 life: Malcolm turns a 1 to 6."
    me.keys("1")
    assert (me.board.odds, bool(me.board.sure)) == ((), True)
    late = me.seat.next_job()
    me.keys("⌫ 6")
    me.seat.finish(late, late.think.work())
    assert me.board.odds == ()
    me.seat.think()
    assert me.board.odds[-1] == "Reroll marked: 0%"
    me.keys("n")
    assert (me.board.odds, me.board.sure) == ((), "")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("66⏎", "4 dice of this throw are still"),
        ("r", "First throw"),
        ("123456⏎ r", "First mark"),
        ("x", "No die"),
    ],
)
def test_a_key_pressed_too_early_says_what_is_missing(sit, keys, said):
    me = sit(play(game(), "episode Serenity; hero Zoe"))
    me.keys(keys)
    assert said in me.view.notice.text
    assert me.hero("Zoe").life == 5


def test_a_half_entered_die_is_changed_or_erased_by_a_tap(sit):
    me = sit(play(game(), "episode Serenity; hero Zoe"))
    me.keys("6152")
    me.tap(me.board.dice[1].action)
    me.keys("4")
    me.tap(me.board.dice[2].action)
    me.keys("⌫")
    assert me.faces == [6, 4, 2, None, None, None]


@pytest.mark.parametrize(
    "lines",
    [
        "roll 6 6 {} 1 2 2",
        "dice 6 6 {} 1 2 2",
        "roll 6 6 {} 1 2 2; keep all",
        "roll 6 6 {0} 1 2 2; keep 6 6 {0}",
        "roll 6 6 {0} 1 2 2; keep 6 6 {0}; roll 5 1 1; keep 5; roll 2 2; keep all",
        "roll 6 6 {0} 1 2 2; keep 6 6 {0}; roll 3 1 1; keep 1; roll 2 2",
        "roll 6 6 {0} 1 2 2; keep 6 6 {0}; roll 1 1 2; keep all; rest; hero Book",
        "roll 6 6 3 1 2 2; keep 6 6; roll {} 1 2 2",
        "dice 6 6 {} 1 2 2; use 1; rest; hero Zoe",
        "roll 6 6 {0} 1 2 2; keep 6 6 {0}; roll 1 1 2; keep all; use 1",
        "roll 6 6 {0} 1 2 2; keep 6 6 {0}; roll 1 1 2; use 2; reroll 1 1; roll 5 5; rest; hero Wash; use 5",
    ],
)
def test_a_wrong_die_is_changed_as_if_it_had_been_entered_rightly(sit, lines):
    start = play(game(), "episode Serenity; hero Malcolm")
    me = sit(start)
    for line in lines.format(3).split(";"):
        assert me.seat.enter(line).kind.allowed
    me.take("change")
    me.tap(me.board.dice[me.faces.index(3)].action)
    me.keys("4")
    assert me.state == play(start, lines.format(4))
    for keys, face in (("u", 3), ("U", 4), ("uuUU", 4), ("u", 3)):
        me.keys(keys)
        assert me.state == play(start, lines.format(face))


def test_a_marked_die_is_the_wrong_one_and_one_undo_takes_the_change_back(sit):
    me = sit(play(game(), "episode Serenity; hero Zoe"))
    me.keys("663122 3 x 5")
    assert me.faces == [6, 6, 5, 1, 2, 2]
    me.keys("u")
    assert me.faces == [6, 6, 3, 1, 2, 2]


def test_of_two_equal_dice_the_one_that_is_tapped_is_changed(sit):
    me = sit(play(game(), "episode Serenity; hero Jayne; roll 366111; keep 3 6 6; roll 3 2 2"))
    me.tap(me.board.dice[0].action)
    me.keys("4")
    assert (me.state.dice, me.state.thrown) == ([4, 6, 6], [3, 2, 2])


def test_undo_first_takes_back_half_typed_faces_and_marks(sit):
    me = sit(game())
    me.keys("1 2 661 u")
    assert (me.faces[:3], me.state.hero) == ([6, 6, None], "Zoe")
    me.seat.enter("undo")
    me.keys("23456 2 u")
    assert (me.faces, {die.status for die in me.board.dice}) == ([6, 2, 3, 4, 5, 6], {"lying"})
    me.keys("u u")
    assert me.state.hero is None


def buttons(me):
    return [action.id for action in me.view.actions if action.group == "main"]


def test_the_end_result_is_the_way_in_and_no_button_moves_while_it_is_typed(sit):
    me = sit(play(game(), "episode Serenity; hero Malcolm"))
    assert "enter how they end up" in me.view.todo
    for face in "666661":
        assert buttons(me) == ["met", "throw"]
        me.keys(face)
    assert {"reroll", "use", "rest"} < {action.id for action in me.view.actions if action.likely}
    me.keys("1 e s 0")
    assert (me.state.event_index, me.hero("Malcolm").life) == (1, 5)


def test_a_throw_that_met_the_event_is_one_tap_and_a_double_tap_solves_one_event(sit):
    me = sit(play(game(), "episode Serenity; hero Zoe"))
    me.seat.controls.clock = iter([10, 10.2, 20]).__next__
    me.keys("k k")
    assert (me.state.event_index, me.view.notice.kind) == (1, "depends")
    me.keys("k")
    assert me.state.event_index == 2


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_the_instruction_stands_once_on_every_seat(sit, lang):
    seats = sit(game(players=2), "Player 1", None, lang=lang)
    for keys in ("1", "2", "123456", "1r"):
        seats[0].keys(keys)
        instruction = own_next_step(seats[0].state).render(lang)
        for view in (me.view for me in seats):
            assert f"{view.todo} {view.notice.text} {view.board.prompt}".count(instruction) == 1


def test_the_rest_that_loses_the_game_is_announced_before_it(sit):
    me = sit(game("Safe"))
    me.keys("1" + "".join(f"{hero}n" for hero in range(1, 8)) + "8")
    assert "Careful" not in me.view.todo
    me.keys("n 9")
    assert me.view.todo.startswith("Careful: if Book rests or dies, the game is lost.")
    assert "rest and lose" in [action.label for action in me.view.actions]


@pytest.mark.parametrize("keys", ["666611", "666611⏎"])
def test_the_best_dice_and_the_sure_way_show_only_on_request(sit, keys):
    me = sit(play(game(), "episode Serenity; hero Malcolm"))
    me.keys(keys)
    for wanted in (False, True, False):
        me.seat.think()
        assert "%" in me.board.odds[0]
        assert ("Best" in me.board.odds[0], bool(me.board.sure)) == (wanted, wanted)
        me.keys("h")


def test_the_sure_way_is_told_when_it_is_asked_for(sit):
    me = sit(at_turn("Malcolm", "1 6 6 6 6 6"))
    me.keys("c")
    me.seat.think()
    assert me.view.notice.text == "Sure for 1 life: Malcolm turns a 1 to 6."


def test_a_past_move_varies_in_one_part(sit):
    vary = sit(game()).seat.controls.variations
    assert sorted(move.line for move in vary(Move("roll", (6, 6)))) == [f"roll 6 {n}" for n in range(1, 6)]
    assert {"solved", "solved Wash"} < {move.line for move in vary(Move("solved", name="Zoe"))}
    assert list(vary(Move("rest"))) == []
    assert all(RULES.judge(game(), move).kind != "error" for move in vary(Move("episode", name="Ariel")))
