"""Every card's effect on the table."""

import pytest

from companion import rulebook
from companion.virus.cards import printed_box
from companion.virus.options import open_moves
from tests.virus.playing import ALL_ZOMBIE_CARDS, Playing, zombie_cards

# Adam faces a 2 and a 4, and has a 1 and a 2 in his discard pile.
FIGHT = "set wave 13; reshuffle; draw 1 2 2 4; discard-card 1; discard-card 2; set kills 0"

# moves, zombies left attacking, zombie pile, what became of the card
EFFECTS = {
    "Run": ("play Run on 4", [2], [], "discarded"),
    "Guide": ("use Guide on 2", [2, 4], [2], "discarded"),
    "Dog": ("use Dog on 4", [2, 3], [], "discarded"),
    "Pistol": ("prepare Pistol; use Pistol on 2", [1, 4], [], "stays"),
    "Shotgun": ("prepare Shotgun ammo 1; use Shotgun on 2; use Shotgun on 2", [4], [2], "destroyed"),
    "Rifle": ("load Rifle; use Rifle on 1", [2, 4], [1], "stays"),
    "Minigun": ("prepare Minigun ammo 1; use Minigun on 2", [4], [2], "stays"),
    "Flamethrower": ("use Flamethrower on 2 4", [3], [2], "discarded"),
    "Machete": ("use Machete on 4", [2, 3], [], "stays"),
    "Crowbar": ("use Crowbar on 2; kill 1 on 2", [4], [], "discarded"),
    "Chainsaw": ("use Chainsaw", [], [2, 4], "discarded"),
    "Concussion Grenade": ("use Concussion Grenade on 4 2", [1], [], "discarded"),
    "Magazine": (
        "prepare Minigun ammo 0; load Minigun with Magazine; use Minigun on 4",
        [2, 2],
        [],
        "discarded",
    ),
    "Entrenchment": ("use Entrenchment on 4", [2, 2], [], "discarded"),
    "Crossfire": (
        "prepare Survivor; prepare Guide; prepare Dog; use Crossfire on 4",
        [2, 2],
        [],
        "discarded",
    ),
    "Perimeter Trap": ("use Perimeter Trap", [2, 4], [1, 2], "discarded"),
    "Blockbuster": ("use Blockbuster", [], [1, 2, 2, 4], "destroyed"),
    "Car": ("use Car on 4", [], [4], "discarded"),
    "MC": ("use MC on 2", [4], [], "discarded"),
    "Weapon Skill": ("prepare Machete; use Weapon Skill on 2", [1, 4], [], "stays"),
    "Trapper Skill": (
        "prepare Trapper Skill; prepare Crossfire; use Trapper Skill on 2",
        [1, 4],
        [],
        "stays",
    ),
    "Sure Aim": ("prepare Pistol; use Pistol on 2", [4], [2], "stays"),
}


def fate(game, card):
    player = game.state.players[0]
    places = {"stays": game.play_area(), "destroyed": player.destroyed, "discarded": player.discarded}
    return next((place for place, cards in places.items() if card in cards), None)


@pytest.mark.parametrize("card", EFFECTS)
def test_fighting_card(adam, card):
    moves, left, pile, becomes = EFFECTS[card]
    if card in ("Sure Aim", "Weapon Skill"):  # too dear for a hand with four zombie cards
        adam.do(f"prepare {card}")
    adam.do(f"{FIGHT}; {moves}")
    assert [attacker.left for attacker in adam.state.players[0].attacking] == left
    assert adam.shown()["zombie_pile"] == pile
    assert fate(adam, card) == becomes


def test_the_set_has_40_cards_and_each_has_its_rule():
    box = printed_box()
    assert (len(box.cards), sum(card.copies for card in box.cards)) == (36, 40)
    for card in box.cards:
        entry = rulebook.entry(card.rule)
        assert card.hungarian in entry.title.render("hu")
        assert (entry.unconfirmed is not None) == bool(card.unconfirmed), card.name


def test_rulebook_pub_example():
    game = Playing("Jennie")
    game.do("play Survivor; prepare Survivor; scout Pub; round; draw 1; hand Run, Run, Survivor, Safe House")
    assert game.do("retrieve Pub").kind == "legal"
    assert game.do("prepare Pub").kind == "legal"
    game.do("attack leg")
    saved = game.do("play Safe House")
    assert saved.kind == "legal"
    assert "virus.reactions" in saved.rules
    assert "Jennie use Pub" in [offer.line for offer in saved.offers]
    assert game.do("use Pub").kind == "legal"
    assert game.do("save; round").kind == "legal"
    assert (game.shown()["wounds"], game.shown()["saved"]) == ([], 1)
    assert game.play_area() == {"Weapon Skill": (False, 0), "Pub": (True, 0)}


def test_a_reaction_is_offered_against_any_players_zombies():
    game = Playing("Jennie,Adam")
    verdict = game.do("Jennie draw; Adam draw 1; Jennie prepare Weapon Skill; Jennie prepare Pistol")
    assert [offer.line for offer in verdict.offers] == ["Jennie use Weapon Skill at Adam"]
    assert game.do(verdict.offers[0].line).kind == "legal"
    assert game.shown(1)["attacking"] == []


@pytest.mark.parametrize("card", ["Crowbar", "MC"])
def test_effect_on_preparing(adam, card):
    (offer,) = adam.do(f"draw 1; prepare {card}").offers
    assert adam.state.players[0].pending == [card]
    adam.do(offer.line)
    assert adam.state.players[0].pending == []
    assert adam.state.players[0].deck.in_discard == [1]
    assert adam.play_area()[card] == (True, 0)


def test_an_empty_pistol_discards_itself(adam):
    adam.do("reshuffle; draw 1; prepare Pistol; use Pistol; round; draw 1; use Pistol")
    assert fate(adam, "Pistol") == "discarded"


def test_a_shotgun_with_untold_ammo_is_not_destroyed_on_a_guess(adam):
    assert adam.do("draw 1; prepare Shotgun; use Shotgun").kind == "depends"
    assert fate(adam, "Shotgun") == "stays"


def test_each_one_saved_earns_one_reward_and_the_vip_three(adam):
    verdict = adam.do("prepare Survivor; prepare VIP; play Safe House")
    assert [offer.line for offer in verdict.offers] == ["Adam save 4", "Adam save 1", "Adam reward"]
    assert (fate(adam, "VIP"), fate(adam, "Survivor")) == ("destroyed", "discarded")
    assert adam.do("save 3; reward Rifle").kind == "legal"
    assert (adam.shown()["saved"], adam.play_area()["Rifle"]) == (3, (False, 0))
    assert adam.check("reward").kind == "depends"


def test_train_warriors_saves_one_and_asks_for_a_weapon():
    game = Playing("Adam", "2A")
    verdict = game.do("prepare Machete; prepare Survivor; prepare Survivor; play Safe House")
    assert [offer.line for offer in verdict.offers] == ["Adam destroy Machete", "Adam save 1"]
    assert game.do("destroy Machete").kind == "legal"
    assert game.do("save").kind == "legal"
    assert game.play_area() == {"Survivor": (True, 0)}


def test_train_warriors_asks_a_weapon_for_every_save_and_moves_a_forgotten_marker():
    game = Playing("Adam", "2A")
    assert game.do("prepare Machete; save").kind == "legal"
    assert game.do("save").kind == "depends"
    assert "destroyed 2 prepared weapons" in str(game.do("round").condition)
    assert game.do("play Safe House; destroy Machete; round").kind == "legal"
    assert game.shown()["saved"] == 3


def test_a_wound_marker_shows_that_the_prevention_is_used_up(adam):
    assert "virus.prevent" in adam.do("use Antidote; wound leg").rules
    adam.do("round; draw 1; attack arm")
    assert adam.shown()["wounds"] == ["leg", "arm"]


def test_cure_keeps_the_zombie_card_accounted_for(adam):
    adam.do("draw 1; use Cure")
    assert adam.play_area()["Survivor"] == (True, 0)
    assert zombie_cards(adam.shown()) == ALL_ZOMBIE_CARDS
    adam.do("play Safe House")
    assert adam.shown()["zombie_pile"] == ALL_ZOMBIE_CARDS


def test_raid_and_scout_are_free(adam):
    adam.do("hand Raid, Scout; prepare Scout; use Scout; scout Rifle; scout Car; play Raid")
    assert adam.do("retrieve Car").kind == "legal"
    assert adam.check("retrieve Rifle").kind == "illegal"


def test_a_retrieved_event_is_discarded():
    game = Playing("Jennie")
    game.do("retrieve Raid")
    assert fate(game, "Raid") == "discarded"


def test_gasoline_prepares_traps_vehicles_and_weapons(adam):
    adam.do("retrieve Car; retrieve Crossfire; play Dog; use Gasoline")
    prepared = {card for card, (upright, _) in adam.play_area().items() if upright}
    assert prepared == {"Machete", "Car", "Crossfire"}


@pytest.mark.parametrize(("card", "left"), [("Medkit", []), ("Food arm", ["leg"]), ("Pub leg", ["arm"])])
def test_healing(adam, card, left):
    adam.do(f"wound leg; wound arm; use {card}")
    assert adam.shown()["wounds"] == left


def test_food_can_be_found_again(adam):
    assert adam.do("wound leg; use Food; scout Food; retrieve Food").after.players[0].scouted == []


def test_the_jacket_prevents_two_wounds_this_round_and_the_antidote_one_whenever(adam):
    adam.do("set wave 10; reshuffle; draw 3; use Leather Jacket; attack leg; attack prevented; attack arm")
    assert adam.shown()["wounds"] == ["arm"]
    assert adam.do("use Antidote; round; draw 1; attack prevented").kind == "legal"


def test_lab_and_tunnel_work_but_are_unconfirmed(adam):
    assert adam.do("prepare Lab; prepare Antidote; use Antidote").kind == "depends"
    assert fate(adam, "Antidote") == "discarded"
    adam.do("reshuffle; prepare Tunnel; play Survivor; hand")
    assert adam.check("prepare Survivor").kind == "depends"
    assert adam.do("confirm Tunnel; prepare Survivor").kind == "legal"


@pytest.mark.parametrize(
    ("line", "card", "field", "value"),
    [
        ("correct Tunnel retrieve 2", "Tunnel", "retrieve", 2),
        ("javít Feszítővas készenlét 0", "Crowbar", "prepare", 0),
        ("correct Minigun prepare ammo 2", "Minigun", "ammo", 2),
        ("correct Pistol prepare ammo X", "Pistol", "ammo", "any"),
        ("correct Tunnel prepare Survivor", "Tunnel", "prepare_with", "Survivor"),
        ("correct Magazine type felszerelés", "Magazine", "type", "equipment"),
        ("confirm Tunnel retrieve", "Tunnel", "unconfirmed", ("effect",)),
    ],
)
def test_correcting_a_card(adam, line, card, field, value):
    adam.do(line)
    assert getattr(adam.rules.box.card[card], field) == value
    assert adam.rules.note_on_rule(adam.rules.box.card[card].rule)


def test_correcting_a_deck(adam):
    assert "that lists 3" in str(adam.check("correct Ruth deck 3 Survivor").message)
    adam.do("correct Ruth deck 3 Survivor, 3 Run, Safe House, Shotgun, Raid")
    assert adam.rules.box.character["Ruth"].deck.count("Run") == 3


def test_open_moves_come_from_the_referee(adam):
    adam.do("draw 1; wound leg; hand Run, Dog; prepare Machete")
    found = [option.move for option in open_moves(adam.rules.box, adam.state, adam.state.players[0])]
    assert [move.line for move in found] == [
        "Adam use Machete",
        "Adam play Dog",
        "Adam scout",
        "Adam attack arm",
    ]
