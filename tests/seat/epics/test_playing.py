"""Firefly Epics through the seat alone."""

import json
import re

import pytest

from companion.epics.episodes import rulebook_episodes
from companion.epics.moves import Move
from companion.seat.view import as_json
from tests.epics.playing import RULES, at_turn, game, play, with_lives

MAIN = ["keep", "solved", "throw", "erase", "open", "reroll", "use", "rest", "change", "advice"]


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


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_a_game_played_on_advice_shows_no_command_and_keeps_its_buttons_in_place(sit, lang):
    me = sit(game("War Stories,Ariel,Safe"), lang=lang)
    throws = iter([1, 4, 2, 5, 3, 6, 2] * 100)
    while not me.view.outcome:
        assert [action.id for action in me.view.actions if action.group == "main"] == MAIN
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


def test_a_die_that_an_ability_turned_is_not_changed(sit):
    me = sit(play(game(), "episode Serenity; hero Jayne"))
    me.keys("122222 1⏎ 33333⏎ 3e")
    me.seat.enter("reroll 1")
    me.keys("5")
    before = me.state
    me.keys("x 1 6")
    assert (me.state, me.view.notice.kind) == (before, "error")


def test_a_past_move_varies_in_one_part(sit):
    vary = sit(game()).seat.controls.variations
    assert sorted(move.line for move in vary(Move("roll", (6, 6)))) == [f"roll 6 {n}" for n in range(1, 6)]
    assert {"solved", "solved Wash"} < {move.line for move in vary(Move("solved", name="Zoe"))}
    assert list(vary(Move("rest"))) == []
    assert all(RULES.judge(game(), move).kind != "error" for move in vary(Move("episode", name="Ariel")))
