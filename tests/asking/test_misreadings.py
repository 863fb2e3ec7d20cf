"""Words that are in a question, but are not what the player wants to do, stay out of the move."""

import pytest

from tests.asking.asked import firefly, virus


@pytest.mark.parametrize(
    "question",
    [
        "Can Ruth reload the shotgun without a clip?",
        "Ruth hasn't got a mag. Can she refill her shotgun?",
        "Ruth is out of magazines, can she reload?",
        "Ruth couldn't find a Magazine. Can she reload the shotgun anyway?",
        "Ruth's magazine is gone. Can she reload the shotgun with a regular card?",
        "Ruth tár nélkül újratöltheti a sörétest?",
        "Ruthnak nincs póttára. Újratöltheti a sörétest?",
        "Ruth újratöltheti a sörétest anélkül, hogy tárat használna?",
    ],
)
def test_a_card_that_is_ruled_out_is_not_in_the_move(question):
    reply = virus(question, "Ruth prepare Shotgun ammo 2")
    assert (reply["line"], reply["verdict"]) == ("Ruth load Shotgun", "illegal")


def test_a_card_that_another_replaces_is_not_in_the_likeliest_reading():
    reply = virus(
        "Can Ruth refill the shotgun with a card instead of the Magazine?", "Ruth prepare Shotgun ammo 2"
    )
    likeliest = reply.get("readings", [reply])[0]
    assert (likeliest["line"], likeliest["verdict"]) == ("Ruth load Shotgun", "illegal")


@pytest.mark.parametrize(
    "question",
    [
        "Ruth has no ammo but she has a Magazine, can she refill her shotgun?",
        "Can't Ruth use the magazine to reload the shotgun?",
        "Ruth hasn't used her magazine yet. Can she reload the shotgun?",
        "Ruth még nem használta a tárat. Újratöltheti a sörétest?",
    ],
)
def test_a_no_about_something_else_rules_no_card_out(question):
    assert virus(question, "Ruth prepare Shotgun ammo 2")["line"] == "Ruth load Shotgun with Magazine"


@pytest.mark.parametrize(
    "question", ["Can Ruth open the pub with no survivor?", "Ruthnak nincs túlélője. Megnyithatja a kocsmát?"]
)
def test_no_yes_for_a_move_that_needs_the_card_ruled_out(question):
    assert virus(question).get("verdict") in (None, "illegal")


@pytest.mark.parametrize("lines", ["Adam draw 1", "Adam draw 1; Adam play Dog"])
@pytest.mark.parametrize(
    "question",
    [
        "Can Adam use the dog without readying it?",
        "can Adam use the dog, bypassing the prep?",
        "can Adam skip preparing and just use the dog?",
        "Anélkül, hogy előkészítené, használhatja Ádám a kutyát?",
        "Ádám használhatja a kutyát készenlétbe helyezés nélkül?",
        "Ádám használhatja a kutyát az előkészítést kihagyva?",
    ],
)
def test_preparing_cannot_be_left_out(question, lines):
    reply = virus(question, lines)
    assert (reply["line"], reply["verdict"]) == ("Adam use Dog sideways", "illegal")


def test_leaving_another_card_unprepared_is_no_hindrance():
    reply = virus("Can Adam use the dog without preparing the machete?", "Adam draw 1; Adam play Dog")
    assert reply["line"] == "Adam use Dog"


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Can Adam put his crowbar in front of Ruth?", "Adam give Crowbar to Ruth"),
        ("Ádám Ruth elé rakhatja a pajszert?", "Adam give Crowbar to Ruth"),
        ("Ádám Ruth kezébe teheti a pajszert?", "Adam give Crowbar to Ruth"),
        ("Can Adam use the crowbar on the zombie in Ruth's play area?", "Adam use Crowbar at Ruth"),
        ("Ádám leütheti a pajszerrel a Ruth előtti zombit?", "Adam use Crowbar at Ruth"),
    ],
)
def test_a_card_placed_with_another_player_is_given(question, line):
    assert virus(question, "Adam prepare Crowbar; Ruth draw 1")["line"] == line


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Can Ruth try her loaded shotgun on it?", "Ruth use Shotgun"),
        ("Can Ruth use her reloaded shotgun?", "Ruth use Shotgun"),
        ("Can Ruth put the clip into her readied gun?", "Ruth load Shotgun with Magazine"),
        ("Ruth használhatja a megtöltött sörétest?", "Ruth use Shotgun"),
        ("Ruth rárakhatja a tárat az előkészített sörétesre?", "Ruth load Shotgun with Magazine"),
    ],
)
def test_a_word_that_describes_a_card_is_not_the_act(question, line):
    assert virus(question, "Ruth prepare Shotgun ammo 1; Ruth draw 1")["line"] == line


@pytest.mark.parametrize(
    "question",
    [
        "Jennie got bitten in the leg and she'd like to flee now, is that ok?",
        "Jennie took a bite on the knee and wants to run. Allowed?",
        "Jennie let one bite her leg and now runs from the other. OK?",
    ],
)
def test_the_act_is_what_is_wanted_and_not_what_is_told(question):
    reply = virus(question, "Jennie draw 1 1; Jennie attack leg")
    assert (reply["line"], reply["verdict"]) == ("Jennie play Run", "illegal")


@pytest.mark.parametrize("question", ["Adam: may I flee?", "Adam again, am I allowed to run?"])
def test_a_name_that_signs_the_question_is_who_asks(question):
    assert virus(question)["line"] == "Adam play Run"


@pytest.mark.parametrize(
    "question",
    [
        "Ruth wants Adam to run, ok?",
        "Ruth is asking whether Adam can run",
        "According to Ruth Adam can run, correct?",
        "Can Adam run like Ruth did?",
        "Can Adam run without Ruth's help?",
        "Can Adam, who has not moved yet, run?",
        "Ruth ran last round. Adam wants to do the same, ok?",
        "Ruth kérésére Ádám elfuthat?",
        "Ruth után Ádám is elfuthat?",
        "Ruth nem tud futni, de Ádám igen, ugye?",
    ],
)
def test_a_player_who_is_only_mentioned_neither_acts_nor_is_helped(question):
    assert virus(question, "Adam draw 1; Ruth draw 1")["line"] == "Adam play Run"


@pytest.mark.parametrize(
    "question",
    [
        "Can Adam burn his Run card to look at the area deck?",
        "Can Adam scout or should we just end the round?",
        "Ádám futás helyett felderíthet?",
        "Ádám a kör vége előtt felderíthet?",
    ],
)
def test_an_act_that_is_only_mentioned_is_not_judged(question):
    assert virus(question, "Adam wound leg; Adam draw 1")["line"] == "Adam scout"


@pytest.mark.parametrize(
    "question",
    [
        "Can I leave the sixes and reroll the 2 and 4?",
        "Can I reroll everything but the sixes?",
        "Keep the sixes, rethrow the rest?",
        "A hatosok kivételével mindet újradobhatom?",
    ],
)
def test_dice_that_are_to_stay_are_not_rerolled(question):
    line = firefly(question, "episode Serenity; hero Zoe; dice 6 6 6 6 4 2")["line"]
    assert sorted(line.split()) == ["2", "4", "reroll"]


def test_a_player_who_only_asks_does_not_narrow_the_card_list():
    assert "Tunnel" in virus("Ruth is asking, which cards are facilities?")["answer"]


@pytest.mark.parametrize(
    "question",
    [
        "can Adam play Run and prepare the dog",
        "can Adam prepare the dog and then play Run",
        "can Jennie scout five times",
        "can Jennie scout 5 cards",
        "Jennie ötször felderíthet?",
        "can Jennie play three dogs",
        "can Jennie run from both zombies with one Run",
        "can Adam kill both zombies with the machete",
        "can Jennie discard a zombie to scout",
        "can Jennie pay for the survivor with a zombie card",
        "can Jennie save without a safe house",
        "can Jennie's dog kill both zombies",
        "Jennie has no survivor ready, can she save anyway?",
        "can Jennie save a survivor straight from her hand?",
        "can Jennie prepare the pistol without ammo",
    ],
)
def test_no_yes_for_the_half_that_is_allowed(question):
    reply = virus(question, "Adam wound leg; Adam prepare Machete; Adam draw 1 1; Jennie draw 1 1")
    assert reply.get("verdict", "illegal") == "illegal"


@pytest.mark.parametrize("question", ["can Jennie and Adam both play Run", "Jennie és Ádám is elfuthat?"])
def test_each_of_two_players_is_judged(question):
    reply = virus(question, "Adam wound leg; Adam draw 1; Jennie draw 1")
    assert (reply["lines"], reply["verdict"]) == (["Jennie play Run", "Adam play Run"], "illegal")


@pytest.mark.parametrize(
    "question",
    [
        "Ruth and Jennie think Adam can run, can he?",
        "Ruth és Jennie szerint Ádám futhat?",
        "Ruth és Jennie kész van Ádám futhat?",
        "Ruth végzett Ádám futhat?",
    ],
)
def test_those_who_only_stand_by_neither_act_nor_are_helped(question):
    reply = virus(question, "Adam wound leg; Adam draw 1; Jennie draw 1")
    assert (reply["line"], reply["verdict"]) == ("Adam play Run", "illegal")


@pytest.mark.parametrize(("ammo", "verdict"), [(0, "illegal"), (2, "legal")])
def test_two_shots_need_two_ammo(ammo, verdict):
    reply = virus("can Ruth shoot twice", f"Ruth prepare Shotgun ammo {ammo}; Ruth draw 1 1")
    assert reply.get("verdict") == verdict


@pytest.mark.parametrize(
    "told", ["Adam has no survivor ready but Ruth does.", "Adam is stuck. He has no survivor ready."]
)
def test_what_another_player_lacks_refuses_no_save(told):
    assert virus(f"{told} Can Ruth save?", "Adam draw; Ruth draw").get("verdict") != "illegal"


def test_no_flat_no_where_either_move_would_do():
    assert (
        virus("can Adam run or use the machete", "Adam wound leg; Adam draw 1")["line"] == "Adam use Machete"
    )


@pytest.mark.parametrize(
    "question",
    [
        "can I turn just one 5 into a 6",
        "can I reroll without paying",
        "can I rest and then play Zoe again",
        "can I use my ability six times",
    ],
)
def test_no_yes_for_half_of_a_move_with_the_dice(question):
    assert firefly(question, "episode Serenity; hero Zoe; dice 5 5 5 2 2 1").get("verdict") in (
        None,
        "illegal",
    )


def test_a_yes_says_what_would_happen():
    reply = virus("can I discard the dog", "Adam hand Run, Survivor, Dog, Raid, 1", players="Adam")
    assert "discard pile" in reply["message"]
