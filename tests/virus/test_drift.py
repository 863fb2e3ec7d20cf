"""Forgotten entries: instructions that stay true, and the moves that put the record right."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.virus.danger import danger_of
from companion.virus.guidance import can_be_in_hand, likely_taken
from tests.virus.playing import ALL_ZOMBIE_CARDS, Playing, zombie_cards

# A 1 was killed and went back unentered. The app has 1 2 2 on top of the pile, the table 1 1 2.
ONE_FORGOTTEN = "add 1 1; return 1; round; round; reshuffle; round; round"
TRUE_PILE = [2, 2, 2, 3, 3, 3, 4, 4]


def test_the_instruction_leads_with_the_number_and_checks_the_sizes(adam):
    step = adam.do(f"{ONE_FORGOTTEN}; reshuffle").steps[0]
    assert (str(step.text), step.expect) == ("Move the top 3 zombie cards to your discard pile.", (1, 2, 2))


@pytest.mark.parametrize(
    "repair",
    ["reshuffle took 1 1 2", "újrakever levett 2, 1, 1", "reshuffle; set zombie-pile 2 2 2 3 3 3 4 4"],
)
def test_a_repair_gives_the_table_that_the_entry_would_have(adam, repair):
    faithful = Playing()
    faithful.do(f"{ONE_FORGOTTEN}; return 1; reshuffle")
    adam.do(f"{ONE_FORGOTTEN}; {repair}")
    assert adam.shown()["zombie_pile"] == faithful.shown()["zombie_pile"] == TRUE_PILE
    assert adam.shown()["zombies_in_deck"] == faithful.shown()["zombies_in_deck"]
    assert adam.shown()["draw_pile_expected"] == faithful.shown()["draw_pile_expected"]


def test_one_forgotten_return_is_the_likeliest_cause(adam):
    adam.do(ONE_FORGOTTEN)
    assert likely_taken(adam.state.players[0])[:2] == [(1, 1, 2), (1, 1, 1)]


def test_a_late_return_can_be_put_before_the_reshuffle(adam):
    (offer,) = adam.do(f"{ONE_FORGOTTEN}; reshuffle; return 1").offers
    adam.do(offer.line)
    assert adam.shown()["zombie_pile"] == TRUE_PILE
    assert adam.do("round; return 1").offers == ()


def test_cards_taken_show_that_the_smaller_ones_were_not_on_the_pile(adam):
    adam.do("round; round; reshuffle 14 took 1 2")
    assert adam.shown()["zombie_pile"] == [2, 2, 2, 3, 3, 3, 4, 4]
    assert adam.shown()["draw_pile"] == 14


@pytest.mark.parametrize(
    ("before", "took", "kind"),
    [
        ("", "1 1 1", "illegal"),
        ("", "1", "illegal"),
        ("", "", "error"),
        ("", "5 1", "error"),
        ("set wave 2", "4 4 4", "illegal"),
        ("set zombie-pile 4 4", "4", "depends"),
        ("set wave 4; set zombie-pile 2 2 3 3 3 4 4", "3 3 4 4", "depends"),
        ("set wave 4; set zombie-pile 2 2 3 3 3 4 4", "2 2", "illegal"),
        ("set wave 13", "1 1 2", "depends"),
        ("set zombie-pile", "none", "legal"),
    ],
)
def test_cards_taken_must_fit_the_wave(adam, before, took, kind):
    adam.do(f"round; round; {before}")
    assert adam.check(f"reshuffle took {took}").kind == kind


def test_a_short_pile_is_worded_to_hold_if_it_is_not_short(adam):
    steps = adam.do("round; round; set zombie-pile 4; reshuffle").steps
    assert "or all if there are fewer" in str(steps[0].text)
    assert str(steps[1].text).startswith("If there were too few")


@pytest.mark.parametrize("repair", ["missed 2", "set wave 3; missed 2 zombies", "kimaradt 2"])
def test_two_missed_reshuffles_are_one_move(adam, repair):
    faithful = Playing()
    faithful.do("round; round; reshuffle; round; round; reshuffle; round")
    assert [offer.line for offer in adam.do("round; round; round; round; round").offers] == ["Adam missed 1"]
    adam.do(repair)
    for key in ("wave", "zombie_pile", "reshuffle_due", "reshuffle_expected", "draw_pile_expected"):
        assert adam.shown()[key] == faithful.shown()[key]


def test_raising_the_wave_offers_its_zombies(adam):
    assert [offer.line for offer in adam.do("set wave 3").offers] == ["Adam missed zombie 2"]


def test_after_a_likely_missed_reshuffle_the_instruction_allows_for_it(adam):
    assert "one more for each" in str(adam.do("round; round; round; reshuffle").steps[1].text)


def test_a_second_reshuffle_in_a_row_says_so_first(adam):
    assert str(adam.do("round; round; reshuffle; reshuffle").message).startswith(
        "Adam has already reshuffled"
    )


def test_a_wound_asks_for_the_dead_zombies_card(adam):
    assert [offer.line for offer in adam.do("add 2; wound leg").offers] == ["Adam return 1", "Adam return 2"]
    assert adam.do("draw; wound arm").offers == ()


@pytest.mark.parametrize(
    ("fight", "offered", "left"),
    [
        ("draw 1", "Adam return 1", []),
        ("draw 2", "Adam remove 1 on 2", [1]),
        ("draw 2; kill 1", "Adam return 2", []),
        ("draw 2; discard 1", "Adam remove 1 on 2", []),
    ],
)
def test_a_bare_wound_says_that_the_attacker_is_still_recorded(adam, fight, offered, left):
    reply = adam.do(f"add 2; {fight}; wound leg")
    assert "recorded as attacking" in str(reply.message)
    assert [offer.line for offer in reply.offers] == [offered]
    assert [card.left for card in adam.do(offered).after.players[0].attacking] == left


@pytest.mark.parametrize(
    ("before", "line", "key", "value"),
    [
        ("", "set zombie-pile", "zombies_in_deck", ALL_ZOMBIE_CARDS),
        ("draw 1", "set zombie-pile 4 3 1", "zombies_in_deck", [1, 1, 1, 2, 2, 2, 2, 3, 3, 4]),
        ("draw 1", "set attacking", "zombies_in_deck", [1]),
        ("", "set attacking 3", "attacking", [{"size": 3, "killed": 0, "discarded": 0}]),
        ("add 3; draw 1 3; kill 1 on 3", "set attacking 3", "attacking",
            [{"size": 3, "killed": 1, "discarded": 0}]),
        ("wound leg", "set wounds arm", "wounds", ["arm"]),
        ("wound leg", "állít sebek", "wounds", []),
        ("", "set wounds arm leg", "wounds", ["leg", "arm"]),
        ("prepare Machete; prepare Rifle", "set wounds arm", "must_destroy", ["weapon"]),
        ("prepare Car; prepare MC", "set MC gone", "must_destroy", []),
        ("", "set Machete gone", "play_area", []),
        ("hand", "set Machete prepared", "play_area", [{"card": "Machete", "prepared": True, "ammo": 0}]),
        ("prepare Machete", "set Machete sideways", "play_area",
            [{"card": "Machete", "prepared": False, "ammo": 0}]),
    ],
)  # fmt: skip
def test_everything_on_a_board_can_be_set_to_the_table(adam, before, line, key, value):
    assert adam.do(f"{before}; {line}").kind == "legal"
    assert adam.shown()[key] == value
    assert zombie_cards(adam.shown()) == ALL_ZOMBIE_CARDS


def test_setting_a_card_finds_it_wherever_the_app_had_it(adam):
    adam.do("draw 1; use Dog; set Dog prepared; set Survivor prepared; set Survivor prepared")
    assert [card["card"] for card in adam.shown()["play_area"]] == ["Machete", "Dog", "Survivor", "Survivor"]
    assert adam.state.players[0].discarded == []


@pytest.mark.parametrize(
    "line", ["set zombie-pile 4 4 4", "set attacking 4 4 4", "set Run prepared", "set Dog gone"]
)
def test_what_cannot_lie_on_the_table_is_refused_even_by_force(adam, line):
    assert adam.check(f"force {line}").kind == "illegal"


SLIPS = [
    "round", "round", "reshuffle", "reshuffle 9", "reshuffle 3", "reshuffle took 1 2", "reshuffle took none",
    "reshuffle-all", "missed 2", "missed zombies", "draw", "draw 1", "draw 1 2", "hand Run, Dog",
    "hand 3 Run, Dog, Raid", "hand Run, Rifle zombies 1 1", "return 1", "return 2", "add 2", "kill all",
    "discard all", "kill 1", "scout 2", "set draw-pile 0", "set draw-pile 2", "set draw-pile 5",
    "set draw-pile 30", "set discard-pile 1", "set discard-zombies 1", "set zombie-pile",
    "set zombie-pile 1 1 2 4", "set attacking 2", "set attacking", "set wave 0", "set wave 12",
    "set Survivor prepared", "set Survivor gone", "set Shotgun ammo 20", "destroy Run", "use Cure",
    "play Run", "play Safe House",
]  # fmt: skip


@pytest.mark.long
@settings(max_examples=25)
@given(st.sampled_from(["1B", "2B"]), st.lists(st.tuples(st.booleans(), st.sampled_from(SLIPS)), min_size=15))
def test_whatever_is_entered_there_is_a_size_and_a_whole_chart(mission, moves):
    game = Playing("Adam", mission)
    for forced, line in moves:
        game.state = game.check("force " * forced + line).after or game.state
        table = (game.rules.box, game.state, game.state.players[0])
        assert zombie_cards(game.shown()) == ALL_ZOMBIE_CARDS
        assert game.shown()["draw_pile_expected"] >= 0
        assert sum(danger_of(*table).chances.values()) == 1
        hand = can_be_in_hand(*table)
        assert hand.sure_cards.total() + hand.sure_zombies.total() <= max(0, hand.places)
