"""Set-up, reshuffles, fights and the end of the game."""

import pytest

from companion.core.errors import InputError
from companion.virus.setup import free_play
from tests.virus.playing import ALL_ZOMBIE_CARDS, Playing, zombie_cards


@pytest.mark.parametrize(
    ("players", "mission", "difficulty", "wave", "zombies"),
    [
        ("Adam", "1A", "normal", 1, [1]),
        ("Adam,Ruth", "1A", "easier", 0, [1, 1]),
        ("Adam,Ruth,Robert", "1C", "harder", 1, [1, 1, 1, 1]),
        ("Adam", "1B", "normal", 1, [1, 1, 1, 1]),
        ("Adam,Ruth,Robert", "1B", "harder", 1, [1, 1, 1, 1, 1]),
        ("Adam", "2B", "normal", 1, [1]),
    ],
)
def test_set_up(players, mission, difficulty, wave, zombies):
    shown = Playing(players, mission, difficulty).shown()
    assert (shown["wave"], shown["zombies_in_deck"], shown["draw_pile"]) == (wave, zombies, 9 + len(zombies))
    assert shown["play_area"] == [{"card": "Machete", "prepared": False, "ammo": 0}]
    assert zombie_cards(shown) == ALL_ZOMBIE_CARDS


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Adam,Ruth,Robert,Jennie", "1 to 3 players, not 4"),
        ("", "not 0"),
        ("Adam,adam", "cannot both be Adam"),
        ("Adam=Ruth,Ruth", "cannot both be Ruth"),
        ("Bob", "no character 'Bob'"),
        ("Adam=" + "x" * 25, "at most 24"),
    ],
)
def test_bad_players_are_refused_with_the_cause(players, cause):
    with pytest.raises(InputError, match=cause):
        Playing(players)


def test_briefing_marks_what_is_unconfirmed():
    game = Playing("Ruth", "1B")
    briefing = str(game.rules.briefing(game.state))
    assert "Shuffle 4? zombie cards" in briefing
    assert "Raid?" in briefing
    game.do("confirm Ruth")
    assert "Raid?" not in str(game.rules.briefing(game.state))


def test_rulebook_reshuffle_example(adam):
    """Three cards are left, wave 3 becomes 4, and four zombie cards go in."""
    verdict = adam.do("set wave 3; reshuffle; return 1; return 1; set wave 3; set draw-pile 3; reshuffle")
    assert verdict.kind == "legal"
    assert str(verdict.message) == (
        "Adam reshuffles: wave 4. Move the top 4 zombie cards to your discard pile. "
        "(Should be: 1, 1, 2, 2.) "
        "Shuffle the discard pile and slide it under your draw pile."
    )
    assert adam.shown()["wave"] == 4
    assert adam.shown()["zombie_pile"] == [2, 2, 3, 3, 3, 4, 4]


@pytest.mark.parametrize(("wave", "short"), [(12, False), (13, True)])
def test_pile_is_short_only_with_fewer_cards_than_the_wave(adam, wave, short):
    verdict = adam.do(f"set wave {wave}; reshuffle")
    assert ("virus.short-pile" in verdict.rules) == short
    assert adam.shown()["zombie_pile"] == []


def test_a_reshuffle_is_announced_when_due_even_if_no_draw_is_entered():
    game = Playing("Adam,Ruth")
    assert "Reshuffle first" not in str(game.do("round").message)
    assert "Reshuffle first: Adam and Ruth." in str(game.do("round").message)
    assert "was not entered: Ruth." in str(game.do("Adam reshuffle 14; round").message)
    assert game.shown()["draw_pile"] == 9


@pytest.mark.parametrize(
    ("fight", "where"),
    [
        ("kill 3", "zombie_pile"),
        ("kill 1; remove 1; attack leg", "zombie_pile"),
        ("kill 1; kill-card 3", "zombie_pile"),
        ("kill 1; return 3", "zombie_pile"),
        ("kill all", "zombie_pile"),
        ("kill 2; discard 1", "zombies_in_deck"),
        ("discard 1; kill-card 3", "zombies_in_deck"),
        ("kill 2; discard-card 3", "zombies_in_deck"),
    ],
)
def test_where_a_finished_card_goes(adam, fight, where):
    adam.do("set wave 10; reshuffle; draw 3")
    before = adam.shown()[where]
    adam.do(fight)
    assert adam.shown()["attacking"] == []
    assert adam.shown()[where] == sorted([*before, 3])


def test_a_returned_card_is_told_its_place(adam):
    adam.do("set wave 10; reshuffle")
    assert "on top" in str(adam.do("return 1").message)
    assert "under the top 1" in str(adam.do("return 3").message)
    assert "to the bottom" in str(adam.do("add 4; return 4").message)


def test_of_equal_cards_the_one_with_fewest_left_is_hit(adam):
    adam.do("set wave 10; reshuffle; draw 3 3; kill 1; discard 1")
    assert adam.shown()["attacking"] == [
        {"size": 3, "killed": 1, "discarded": 1},
        {"size": 3, "killed": 0, "discarded": 0},
    ]


def test_unequal_cards_are_asked_for_unless_all_die(adam):
    adam.do("set wave 10; reshuffle; draw 1 3")
    verdict = adam.check("kill 2")
    assert verdict.kind == "error"
    assert [offer.line for offer in verdict.offers] == ["Adam kill 2 on 1 3", "Adam kill 2 on 3"]
    assert adam.check("kill 4").after.players[0].attacking == []


def test_removing_is_no_kill(adam):
    adam.do("set wave 10; reshuffle; draw 3; kill 1; remove 2")
    assert adam.shown()["kills"] == 1


def test_victory_comes_only_at_a_rounds_end_and_only_for_all():
    game = Playing("Adam,Ruth", "1B")
    game.do("Adam save 4; round; Ruth save 4")
    assert game.state.outcome is None
    game.do("Adam set saved 3; round")
    assert game.state.outcome is None
    assert "virus.win" in game.do("Adam save; round").rules
    assert game.state.outcome == "won"


def test_a_tick_covers_only_what_the_app_cannot_see(adam):
    adam.do("goal yes; save 5; round")
    assert adam.state.outcome is None
    adam.do("save; round")
    assert adam.state.outcome == "won"


def test_prepared_cards_count_towards_the_goal_and_must_be_kept(adam):
    adam.do("save 6; prepare Pub")
    assert adam.check("round").after.outcome == "won"
    adam.do("goal yes; destroy Pub")
    assert adam.check("round").after.outcome is None


def test_a_win_on_an_unconfirmed_goal_says_so():
    game = Playing("Adam", "1A")
    verdict = game.do(
        "prepare Machete; prepare Pub; prepare Sure Aim; prepare Rifle; prepare Trapper Skill; round"
    )
    assert (verdict.kind, game.state.outcome) == ("depends", "won")
    assert "unconfirmed" in str(verdict.condition)


def test_free_play():
    game = Playing("Adam", free_play(wave=3, saved=1, goal="a car"))
    assert game.shown()["wave"] == 3
    assert game.do("save; round").after.outcome is None
    assert game.do("goal yes; round").after.outcome == "won"


def test_equal_cards_that_go_to_the_same_place_are_told_once():
    verdict = Playing("Adam,Ruth,Jennie").do("Adam draw 1 1 1; Adam kill 3")
    assert (
        str(verdict.message) == "3 of Adam's zombies are killed. The 1 goes on top of the zombie pile (×3)."
    )


@pytest.mark.parametrize(("between", "allowed"), [("round", False), ("round; reshuffle", True)])
def test_a_discard_entered_after_a_reshuffle_may_be_an_old_one(between, allowed):
    game = Playing("Jennie")
    game.do(f"prepare Pistol; {between}; discard Pistol")
    assert game.check("play Pistol").kind.allowed == allowed
