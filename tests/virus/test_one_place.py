"""A card is in one place however it is entered, and what is owed stays owed."""

import pytest

from companion.virus.referee.owed import owed
from tests.virus.playing import WHOLE_SET, Playing, own_cards

PISTOL_IN_HAND = "hand Pistol, Run, Run, Survivor zombies 1"
READY_TO_SAVE = "prepare Survivor; round; hand Safe House, Run, Run, Run, Dog"


def owed_lines(game, index=0):
    dues = owed(game.rules.box, game.state, game.state.players[index])
    return [offer.line for due in dues for offer in due.offers]


@pytest.mark.parametrize(
    "line",
    [
        "use Pistol",
        "set Pistol prepared",
        "set Pistol sideways",
        "destroy Pistol",
        "load Pistol with Magazine",
    ],
)
def test_a_card_that_turns_up_elsewhere_leaves_the_hand(line):
    game = Playing("Jennie")
    game.do(f"{PISTOL_IN_HAND}; {line}")
    assert "Pistol" not in game.state.players[0].hand
    assert own_cards(game.shown()) == WHOLE_SET


@pytest.mark.parametrize("lines", ["use Pistol", "play Pistol; use Pistol"])
def test_a_weapon_used_from_the_hand_is_paid_for(lines):
    game = Playing("Jennie")
    assert game.do(f"{PISTOL_IN_HAND}; {lines}").kind == "depends"
    assert game.state.players[0].cards_in_hand == 2
    poor = Playing("Jennie")
    poor.do(f"{PISTOL_IN_HAND}; scout; scout; scout")
    assert poor.check("use Pistol").kind == "illegal"


def test_one_of_equal_cards_is_prepared_from_the_hand(adam):
    adam.do("hand Survivor, Run, Run, Run, Dog; prepare Survivor")
    assert adam.state.players[0].cards_in_hand == 3
    assert adam.check("play Survivor").kind == "illegal"


def test_unless_another_may_have_been_laid_out_unentered(adam):
    adam.do("round; hand Survivor, Run, Run, Run, Dog; prepare Survivor")
    assert adam.do("play Survivor").kind == "depends"
    assert [entry["card"] for entry in adam.shown()["play_area"]].count("Survivor") == 2


@pytest.mark.parametrize(
    "told",
    [
        "save",
        "save; play Safe House",
        "play Safe House; save",
        "save; discard Survivor",
        "play Safe House; discard Survivor; save",
        "discard Survivor; save",
        "discard Survivor; play Safe House; save",
        "save; discard Survivor; play Safe House",
    ],
)
@pytest.mark.parametrize("before", [READY_TO_SAVE, "prepare Survivor"])
def test_one_save_counts_once_in_whatever_order_it_is_told(adam, before, told):
    adam.do(f"play Survivor; play Survivor; {before}; {told}")
    assert (adam.shown()["saved"], owed_lines(adam)) == (1, [])
    assert [entry for entry in adam.shown()["play_area"] if entry["card"] == "Survivor"] == [
        {"card": "Survivor", "prepared": False, "ammo": 0}
    ]


def test_the_safe_house_still_saves_the_second_survivor(adam):
    adam.do(f"prepare Survivor; {READY_TO_SAVE}; save; play Safe House")
    assert owed_lines(adam) == ["Adam save 1", "Adam reward"]
    assert "Survivor" not in adam.play_area()


def test_a_free_card_is_a_save_too(adam):
    adam.do(f"{READY_TO_SAVE}; reward Rifle; play Safe House")
    assert (owed_lines(adam), list(adam.play_area())) == ([], ["Machete", "Rifle"])


def test_the_marker_for_a_vip_leaves_the_other_rewards_open(adam):
    adam.do("set VIP prepared; save 3")
    assert (adam.shown()["cards"]["destroyed"], owed_lines(adam)) == (["VIP"], [])


def test_the_free_use_outlasts_a_friends_move():
    game = Playing("Robert,Adam")
    game.do("Robert draw; Adam draw 1; Robert prepare Crowbar; Adam scout Rifle")
    assert owed_lines(game) == ["Robert discard at Adam"]
    game.do("Robert discard at Adam")
    assert (owed_lines(game), game.play_area()["Crowbar"]) == ([], (True, 0))


def test_the_reward_outlasts_the_pubs_healing():
    game = Playing("Ruth")
    game.do("wound leg; prepare Pub; prepare Survivor; play Safe House; use Pub")
    assert owed_lines(game) == ["Ruth save 1", "Ruth reward"]


def test_ammo_goes_under_the_rifle_and_an_empty_one_offers_loading(adam):
    adam.do("draw 1; prepare Rifle")
    assert [offer.line for offer in adam.check("use Rifle").offers] == ["Adam load Rifle"]
    assert [str(step.text) for step in adam.do("load Rifle").steps] == [
        "Put 1 card from your hand under the Rifle as ammo."
    ]


def test_named_ammo_stays_in_the_deck_but_out_of_the_piles():
    game = Playing("Jennie")
    game.do("hand Pistol, Run, Run, Survivor, Scout; prepare Pistol with Scout")
    assert game.check("play Scout").kind == "illegal"
    game.do("round; round; reshuffle")
    reply = game.check("cards")
    assert "Scout" in reply.data["cards"]["deck"]
    assert reply.data["next_hand"]["Scout"] == 0


def test_gasoline_asks_when_not_all_fit(adam):
    adam.do("prepare Machete; prepare Pistol; retrieve Chainsaw; retrieve Car; prepare Gasoline")
    verdict = adam.check("use Gasoline")
    assert verdict.kind == "error"
    assert adam.do(verdict.offers[0].line).after.players[0].must_destroy == []
    assert (adam.play_area()["Car"], adam.play_area()["Chainsaw"]) == ((True, 0), (False, 0))


@pytest.mark.parametrize(("wounds", "ways"), [("", ["leg", "arm"]), ("wound leg; wound arm", ["brain"])])
def test_a_round_that_cannot_end_offers_the_wound(adam, wounds, ways):
    adam.do(f"{wounds}; draw 1")
    offers = [offer.move for offer in adam.check("round").offers]
    assert [move.words[0] for move in offers if move.verb == "attack"] == ways


def test_ruths_pub_is_in_play_and_cannot_start_scouted():
    game = Playing("Ruth", "2B")
    assert "start with these scouted: Lab, Tunnel." in str(game.rules.briefing(game.state))
    assert "Pub" not in game.shown()["cards"]["area_deck"]


def test_the_briefing_becomes_the_table_as_it_stands(adam):
    assert "Rescue marker on 0" in str(adam.rules.briefing(adam.state))
    adam.do("save 2; wound leg; round")
    assert "Markers: wave 1, saved 2\n  Wounds: leg" in str(adam.rules.briefing(adam.state))


def test_a_zombie_pile_that_is_a_guess_is_not_stated_until_it_is_told():
    game = Playing("Adam", "1B")
    verdict = game.do(
        "round; round; reshuffle; round; round; reshuffle; round; round; reshuffle; round; reshuffle"
    )
    assert not any(step.expect for step in verdict.steps)
    assert "zombie pile, top first" not in str(game.rules.describe(game.state))
    assert owed_lines(game) == []
    game.do("set zombie-pile 1 1 1 3 4")
    assert "zombie pile, top first: 1, 1, 1, 3, 4" in str(game.rules.describe(game.state))


def test_nothing_is_probable_when_every_hand_was_entered(adam):
    adam.do("hand Run, Run, Run, Dog, Raid; round; hand Survivor, Survivor, Survivor, Safe House zombies 1")
    adam.do("kill 1; round; reshuffle; hand Run, Run, Run, Dog, Raid; round")
    adam.do("hand Survivor, Survivor, Survivor zombies 1 1; kill 2")
    assert "Reshuffle first: Adam." in str(adam.do("round").message)
    assert adam.do("reshuffle").kind == "legal"
    assert adam.check("cards").data["next_hand"]["Safe House"] == 1


def test_survive_leaves_out_what_cannot_matter():
    game = Playing("Adam", "1B")
    game.do("hand Run, Survivor zombies 1 1 1; play Run; attack leg; scout Crowbar")
    assert game.check("survive").data["assumptions"] == []


def test_a_scout_in_play_may_have_paid_for_two_scouts_but_not_three():
    game = Playing("Jennie")
    game.do("hand Scout, Run, Run, Run zombies 1; prepare Scout; scout; scout; scout")
    assert game.do("scout; scout").kind == "depends"
    assert game.check("scout").kind == "illegal"
