"""Each rule that can be judged, with a move that it allows and one that it refuses."""

import pytest

from companion import rulebook
from tests.virus.playing import Playing

TWO_WEAPONS = "prepare Machete; prepare Chainsaw"
THREE = "Adam,Jennie,Ruth"
# A solo deck then holds 1 1 1 1 1 2 2 2 2 3 3 3, with the draw pile uncounted.
DEEP = "set wave 10; reshuffle"

# rule, game, (moves before, allowed move), (moves before, refused move)
CASES = [
    ("wounds", "Adam", ("wound leg", "wound arm"), ("wound leg", "wound leg")),
    ("leg", "Adam", ("draw 1; wound arm", "play Run"), ("draw 1; wound leg", "play Run")),
    ("leg", "Adam", ("wound leg", "discard Run"), ("wound leg", "play Run")),
    ("heal", "Adam", ("wound arm", "heal arm"), ("wound arm", "heal leg")),
    ("lose", "Adam", ("wound leg; wound arm", "save"), ("wound brain", "heal brain")),
    ("win", "Adam/1B", ("save 4", "goal yes"), ("save 3", "goal yes")),
    ("win", "Adam/1B", ("save 3; round", "save"), ("save 4; round", "save")),
    ("draw", "Adam", (DEEP, "draw 1 1 1 1 1"), (DEEP, "draw 1 1 1 1 1 2")),
    ("draw", "Adam", ("draw 1", "hand 3 Run, Dog"), ("draw 1", "hand 3 Run, Dog, Raid")),
    ("reshuffle", "Adam", ("reshuffle", "draw 1 1"), ("", "draw 1 1")),
    ("reshuffle", "Adam", ("set draw-pile 4", "reshuffle"), ("set draw-pile 5", "reshuffle")),
    ("reshuffle", "Adam", ("set draw-pile 5", "draw 1"), ("set draw-pile 4", "draw 1")),
    ("reshuffle", "Adam", ("draw 1; discard 1; round; reshuffle", "draw 1"),
        ("draw 1; discard 1; round", "draw 1")),
    ("zombie-pile", "Adam", ("", "force draw 4 4"), ("", "force draw 4 4 4")),
    ("zombie-pile", "Adam", ("", "return 1"), ("", "return 2")),
    ("short-pile", "Adam", ("set wave 14; reshuffle", "destroy Run"),
        ("set wave 14; reshuffle", "destroy zombie")),
    ("round-end", "Adam", ("draw 1; kill 1", "round"), ("draw 1", "round")),
    ("round-end", "Adam", ("", "round 1"), ("round", "round 1")),
    ("own-cards", THREE, ("", "force Adam give Machete to Ruth"), ("", "Adam give Machete to Ruth")),
    ("components", "Adam", ("", "hand 3 Run"), ("", "hand 4 Run")),
    ("costs", "Adam", ("hand Run, Run", "retrieve Rifle"), ("hand Run", "retrieve Rifle")),
    ("costs", "Adam", (f"{DEEP}; draw 1 1", "prepare Sure Aim"), (f"{DEEP}; draw 1 1 1", "prepare Sure Aim")),
    ("play-event", "Adam", ("hand Raid", "play Raid"), ("hand Run", "play Raid")),
    ("play-event", "Adam", ("play Raid; reshuffle", "play Raid"), ("play Raid", "play Raid")),
    ("play-card", "Adam", ("", "play Dog"), ("", "play Machete")),
    ("play-card", "Adam", ("play Dog; reshuffle", "play Dog"), ("play Dog", "play Dog")),
    ("scout", "Adam", ("hand Run", "scout Rifle"), ("hand Run; scout", "scout Rifle")),
    ("area-deck", "Adam", ("", "scout Pub"), ("", "scout Machete")),
    ("retrieve", "Adam", ("scout Rifle", "retrieve Rifle"), ("retrieve Rifle", "retrieve Rifle")),
    ("prepare", "Adam", ("", "prepare Machete"), ("prepare Machete", "prepare Machete")),
    ("prepare", "Adam", ("", "prepare Dog"), ("", "prepare Run")),
    ("prepare", "Ruth", ("hand Survivor", "prepare Pub"), ("hand Shotgun, Safe House", "prepare Pub")),
    ("prepare", "Adam", ("prepare Machete", "force unprepare Machete"),
        ("prepare Machete", "unprepare Machete")),
    ("use", "Adam", (f"{DEEP}; draw 2; use Machete; kill 1; round; draw 1", "use Machete"),
        (f"{DEEP}; draw 2; use Machete", "use Machete")),
    ("use", "Adam", (f"{DEEP}; draw 3; prepare Shotgun ammo 2; use Shotgun", "use Shotgun"),
        (f"{DEEP}; draw 3; use Dog", "use Dog")),
    ("use", "Adam", ("wound leg; draw; prepare Food", "use Food"),
        ("wound leg; draw 1; prepare Food", "use Food")),
    ("discard-wording", "Jennie", ("draw 1; prepare Pistol", "use Pistol itself"),
        ("draw 1; prepare Machete", "use Machete itself")),
    ("discard-wording", "Adam", ("draw 1; hand Run", "use Machete"), ("draw 1; hand", "use Machete")),
    ("effects", "Adam", ("draw 1; prepare Machete", "use Machete"), ("draw; prepare Machete", "use Machete")),
    ("effects", "Adam", ("draw 1", "attack leg"), ("draw", "attack leg")),
    ("effects", THREE, ("Ruth draw 1", "Adam use Chainsaw at Ruth"),
        ("Ruth draw 1; Jennie draw 1", "Adam use Chainsaw at Ruth and Jennie")),
    ("effects", "Adam", ("draw 1; discard 1", "use Guide"), ("draw 1; kill 1", "use Guide")),
    ("helping", THREE, ("Ruth wound leg", "Adam use Medkit at Ruth"), ("", "Adam use Scout at Ruth")),
    ("helping", THREE, ("Ruth draw 1", "Adam play Run at Ruth"), ("", "Adam prepare Pub for Ruth")),
    ("prevent", THREE, ("", "Adam use Antidote"), ("", "Adam use Antidote at Ruth")),
    ("destroy", "Adam", ("draw 1; use Dog; reshuffle", "play Dog"),
        ("use Gasoline; reshuffle", "play Gasoline")),
    ("partial", "Adam", (f"{DEEP}; draw 3; kill 1", "kill 2 on 3"),
        (f"{DEEP}; draw 3; kill 2", "kill 2 on 3")),
    ("weapon-limit", "Adam", (f"{TWO_WEAPONS}; prepare Rifle; destroy Rifle", "round"),
        (f"{TWO_WEAPONS}; prepare Rifle", "round")),
    ("weapon-limit", "Adam", (f"{TWO_WEAPONS}; play Rifle; play Pistol", "round"),
        (f"{TWO_WEAPONS}; play Pistol; prepare Rifle; destroy Pistol", "round")),
    ("arm", "Adam", (f"{TWO_WEAPONS}; wound leg", "round"), (f"{TWO_WEAPONS}; wound arm", "round")),
    ("weapon-limit", "Adam", ("prepare Machete; wound arm; heal arm; prepare Rifle", "round"),
        (f"{TWO_WEAPONS}; wound arm; heal arm", "round")),
    ("vehicle-limit", "Adam", ("prepare Car; prepare MC; destroy Car", "round"),
        ("prepare Car; prepare MC", "round")),
    ("ammo", "Adam", ("draw 1; prepare Minigun ammo 1", "use Minigun"),
        ("draw 1; prepare Minigun ammo 0", "use Minigun")),
    ("ammo", "Adam", ("prepare Rifle", "load Rifle with Run"), ("prepare Rifle", "load Rifle with zombie")),
    ("reload", "Adam", ("prepare Pistol", "load Pistol with Magazine"), ("prepare Pistol", "load Pistol")),
    ("ammo", "Adam", ("load Rifle with Run; load Rifle with Run", "load Rifle with Run"),
        ("load Rifle with Run; load Rifle with Run; load Rifle with Run", "load Rifle with Run")),
    ("costs", "Ruth", (f"{DEEP}; draw 1 1 1 1", "prepare Pub"), (f"{DEEP}; draw 1 1 1 1 1", "prepare Pub")),
    ("reload", "Adam", ("", "prepare Shotgun ammo 0"), ("", "prepare Pistol ammo 2")),
    ("save", "Adam", ("prepare Survivor", "play Safe House"), ("prepare Dog", "play Safe House with Dog")),
    ("save-reward", "Adam", ("play Safe House", "reward Rifle"), ("play Safe House", "reward Machete")),
    ("missions", "Adam/2A", ("", "save"), ("", "save 2")),
    ("missions", "Adam/2A", ("", "prepare Survivor"), ("", "prepare VIP")),
    ("missions", "Adam/2A", ("play Safe House", "save"), ("play Safe House", "reward")),
    ("area-deck", "Adam/2B", ("scout 2; scout 2", "scout 2"), ("scout 2; scout 2; scout 2", "scout 2")),
]  # fmt: skip


def verdict_on(game, before, move):
    playing = Playing(*game.split("/"))
    playing.do(before)
    return playing.check(move)


@pytest.mark.parametrize(("rule", "game", "allowed", "refused"), CASES, ids=[case[0] for case in CASES])
def test_rule_allows_and_refuses(rule, game, allowed, refused):
    yes, no = verdict_on(game, *allowed), verdict_on(game, *refused)
    assert yes.kind.allowed, yes.message
    assert no.kind == "illegal", no.message
    assert f"virus.{rule}" in no.rules
    assert no.after is None
    assert all(rulebook.entry(cited) for cited in yes.rules + no.rules)


@pytest.mark.parametrize(
    ("before", "move", "condition"),
    [
        ("scout Rifle", "retrieve Rifle", "Only if you have 2 other cards in hand."),
        ("", "play Run", "Only if a 1-zombie card is attacking Adam."),
        ("draw 1", "use Dog", "Only if Dog is prepared."),
        ("draw 1; play Dog", "use Dog", "Only if you have prepared Dog (the app has it lying sideways)."),
        ("draw 1", "attack prevented", "Only if a card of your own prevents it."),
        ("retrieve Pub", "prepare Pub", "Only if you have a Survivor in hand."),
        (
            "prepare Lab; retrieve Tunnel",
            "prepare Tunnel",
            "Only if you have a Safe House in hand (the app has it discarded; was a reshuffle missed?).",
        ),
        ("", "reshuffle", "Only if fewer than 5 cards were left to draw."),
        ("hand Run, Crowbar", "prepare Crowbar", "Only if preparing Crowbar costs 1 card (unconfirmed)."),
    ],
)
def test_depends_names_exactly_what_it_rests_on(before, move, condition):
    verdict = verdict_on("Adam", before, move)
    assert (verdict.kind, str(verdict.condition)) == ("depends", condition)


def test_the_survivor_prepared_need_not_be_the_one_in_hand():
    assert verdict_on("Adam", "hand Survivor, Run; prepare Survivor", "play Survivor").kind == "legal"


def test_an_entered_hand_makes_a_cost_certain():
    assert verdict_on("Adam", "scout Rifle; hand Run, Run", "retrieve Rifle").kind == "legal"


def test_an_unconfirmed_cost_never_refuses_until_it_is_confirmed():
    assert verdict_on("Adam", "hand Blockbuster", "prepare Blockbuster").kind == "depends"
    assert (
        verdict_on("Adam", "confirm Blockbuster; hand Blockbuster", "prepare Blockbuster").kind == "illegal"
    )
    assert (
        verdict_on("Adam", "correct Blockbuster prepare 0; hand Blockbuster", "prepare Blockbuster").kind
        == "legal"
    )


def test_a_forced_move_is_marked_and_cites_the_broken_rule():
    verdict = verdict_on("Adam", "draw 1; wound leg", "force play Run")
    assert verdict.forced
    assert verdict.rules[0] == "virus.leg"
    assert verdict.after.players[0].deck.in_discard == [1]
    assert not verdict_on("Adam", "", "force save").forced
