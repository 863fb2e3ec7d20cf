"""The draw pile all game: its size, counts, the hand as a draw, and what to do next."""

from collections import Counter

import pytest

from companion.virus import guidance
from companion.virus.danger import danger_of
from companion.virus.next_step import next_step
from tests.virus.playing import Playing
from tests.virus.test_danger import by_enumeration

FIRST_HAND = "hand Run, Run, Survivor, Survivor, Dog"
SECOND_HAND = "hand Run, Survivor, Safe House, Raid zombies 1"
RESHUFFLED = "round; round; reshuffle"


def size(game, index=0):
    return game.shown(index)["draw_pile_expected"], game.shown(index)["draw_pile"]


def guide(question, game):
    return question(game.rules.box, game.state, game.state.players[0])


@pytest.mark.parametrize(
    ("before", "cards"),
    [
        ("", 12),
        ("return 1", 11),
        ("play Dog", 11),
        ("draw 1; prepare Dog; use Dog", 11),
        ("retrieve Rifle", 12),
        ("retrieve Rifle; prepare Rifle; load Rifle", 11),
        ("retrieve Chainsaw; draw 1; prepare Chainsaw; use Chainsaw", 12),
        ("prepare Shotgun ammo 3", 9),
        ("prepare Shotgun ammo 3; destroy Shotgun", 12),
        ("destroy Run", 11),
        ("retrieve Food; wound leg; use Food", 12),
        ("draw 1; use Cure", 11),
        ("add 2", 13),
    ],
)
def test_the_size_follows_the_cards_that_joined_and_left(adam, before, cards):
    adam.do(f"{before}; {RESHUFFLED}")
    assert size(adam) == (cards, None)
    adam.do("round")
    assert size(adam) == (cards - 5, None)


def test_a_starting_card_can_leave_for_the_area_deck_and_come_back():
    game = Playing("Robert")
    game.do(f"wound leg; prepare Food; use Food; {RESHUFFLED}")
    assert size(game)[0] == 11
    game.do(f"retrieve Food; discard Food; {RESHUFFLED}")
    assert size(game)[0] == 15


@pytest.mark.parametrize("named", ["", "destroy Run"])
def test_a_short_zombie_pile_costs_one_card_named_or_not(adam, named):
    adam.do(f"set wave 13; reshuffle; {named}")
    assert size(adam)[0] == 22
    adam.do("return 1; set wave 0; reshuffle")
    assert size(adam)[0] == 22


@pytest.mark.parametrize("count", ["reshuffle 10", "reshuffle; set draw-pile 10"])
def test_one_count_is_certain_and_improves_the_next_estimate(adam, count):
    adam.do(f"round; round; {count}")
    assert size(adam) == (10, 10)
    adam.do("round")
    assert size(adam) == (5, 5)
    adam.do("round; reshuffle")
    assert size(adam) == (13, None)


def test_a_count_later_in_the_round_is_of_what_is_left(adam):
    adam.do(f"{RESHUFFLED}; save; set draw-pile 6; round")
    assert size(adam) == (6, 6)
    adam.do("round; reshuffle")
    assert size(adam) == (14, None)


def test_an_expected_size_never_refuses_a_draw(adam):
    verdict = adam.do(f"{RESHUFFLED}; round; round; draw")
    assert [offer.line for offer in verdict.offers] == ["Adam missed 1"]
    assert size(adam) == (0, None)


@pytest.mark.parametrize(
    "entry",
    [
        "hand Run, Run, Dog, Raid zombies 1",
        "hand zombies 1, Run, Run, Dog, Raid",
        "kéz 2 Futás, Kutya, Portya, 1-es",
        "draw 1; hand Run, Run, Dog, Raid",
        "hand Run, Run, Dog, Raid; draw 1",
        "draw 1; hand Run, Run, Dog, Raid zombies 1",
        "hand Run, Run, Dog, Raid; hand Run, Run, Dog, Raid zombies 1",
    ],
)
def test_hand_and_zombies_are_one_draw_in_any_order(adam, entry):
    assert adam.do(entry).kind == "legal"
    player = adam.state.players[0]
    assert (size(adam), player.drawn, sorted(player.hand)) == ((5, 5), 1, ["Dog", "Raid", "Run", "Run"])
    adam.do("kill 1; round")
    assert size(adam) == (5, 5)


def test_five_cards_in_hand_leave_no_room_for_a_zombie(adam):
    adam.do(FIRST_HAND)
    assert size(adam) == (5, 5)
    assert adam.check("use Machete").kind == "illegal"
    assert adam.check("draw").kind == "legal"
    assert adam.check("hand 3 Run, Dog, Raid zombies 1").kind == "illegal"
    adam.do("round")
    assert guide(danger_of, adam).chances == {1: 1}


def test_a_hand_can_be_put_right_without_drawing_again(adam):
    adam.do(f"{FIRST_HAND}; hand 3 Run, Dog, Raid")
    assert size(adam) == (5, 5)


def test_the_last_cards_of_the_pile_follow_by_themselves(adam):
    adam.do(f"{FIRST_HAND}; round")
    hand = guide(guidance.can_be_in_hand, adam)
    assert hand.sure_cards == hand.cards == Counter(["Run", "Survivor", "Safe House", "Raid"])
    assert hand.sure_zombies == Counter([1])


def test_the_rest_of_the_old_pile_is_sure_after_a_reshuffle():
    game = Playing("Adam,Ruth,Jennie")
    game.rules.speaker = "Adam"
    game.do(f"{FIRST_HAND}; play Dog; round; hand Run, Survivor, Raid zombies 1 1; kill 2; round; reshuffle")
    hand = guide(guidance.can_be_in_hand, game)
    assert (hand.sure_cards, hand.sure_zombies) == (Counter(["Safe House"]), Counter([1]))
    assert "Dog" not in hand.cards
    danger = guide(danger_of, game)
    assert danger.chances == by_enumeration([1, 1] + [0] * 7, 3, sure=1)
    assert danger.assumes == ("cards",)


def test_the_danger_says_what_it_assumes(adam):
    assert adam.check("danger").data["assumes"] == []
    verdict = adam.do(f"{RESHUFFLED}; round; danger")
    assert (verdict.kind, verdict.data["assumes"]) == ("depends", ["cards", "spread"])
    assert guide(danger_of, adam).chances == by_enumeration([1, 1, 1] + [0] * 9, 5)
    assert "This assumes" in str(verdict.message)


def test_the_danger_in_a_fight_takes_the_attackers_to_be_killed(adam):
    adam.do(f"{FIRST_HAND}; round; {SECOND_HAND}")
    danger = guide(danger_of, adam)
    assert danger.assumes == ("fight",)
    assert danger.chances == by_enumeration([1, 1] + [0] * 9, 5)


def test_ending_a_round_tells_each_player_and_offers_one_move_for_all_who_are_due():
    game = Playing("Adam,Ruth,Jennie")
    verdict = game.do("round; round")
    assert [offer.line for offer in verdict.offers] == ["reshuffle-all Adam Ruth Jennie"]
    steps = game.do("Jennie set draw-pile 15; Adam reshuffle 7; Ruth reshuffle; round").steps
    assert [str(step.text) for step in steps] == ["Reshuffle first: Adam.", "Draw 5: Ruth and Jennie."]
    assert str(guide(next_step, game).text) == "Reshuffle, then draw 5."
    verdict = game.do("Adam reshuffle 20; round")
    assert (verdict.steps[0].who, str(verdict.steps[0].text)[:8]) == ("Ruth", "Probably")


@pytest.mark.parametrize("line", ["reshuffle-all", "reshuffle-all Adam, Ruth", "mindenki újrakever"])
def test_one_move_reshuffles_for_several(line):
    together, apart = Playing("Adam,Ruth"), Playing("Adam,Ruth")
    verdict = together.do(f"round; round; {line}")
    apart.do("round; round; Adam reshuffle; Ruth reshuffle")
    assert together.state == apart.state
    assert [step.who for step in verdict.steps] == ["Adam", "Adam", "Ruth", "Ruth"]
    assert "Ruth: Move the top 2" in str(verdict.message)
    assert together.check("reshuffle-all").kind == "illegal"
