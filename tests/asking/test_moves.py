"""A move in any words gets the referee's verdict, on the move that was meant."""

import pytest

from companion.asking.answering import ask
from tests.asking.asked import CALM, firefly, first_rule, virus
from tests.epics import playing as epics
from tests.virus.playing import Playing

SHOTGUN = "Ruth prepare Shotgun ammo 2; Adam draw 1"


@pytest.mark.parametrize(
    ("lines", "question", "line"),
    [
        (SHOTGUN, "may Ruthie blast the walker in front of adam", "Ruth use Shotgun at Adam"),
        (SHOTGUN, "can Adam's zombie be shot by Ruth?", "Ruth use Shotgun at Adam"),
        (SHOTGUN, "Adam is in trouble. Ruth wants to help him out, ok?", "Ruth use Shotgun at Adam"),
        (SHOTGUN, "can ruht use teh shotgn", "Ruth use Shotgun at Adam"),
        (SHOTGUN, "Le tudja lőni Ruth Ádám zombiját?", "Ruth use Shotgun at Adam"),
        (SHOTGUN, "szabad ruthnak a puskaval lonie", "Ruth use Shotgun at Adam"),
        (SHOTGUN, "Can Adam use Ruth's shotgun?", "Ruth give Shotgun to Adam"),
        (SHOTGUN, "Oda tudja adni Ruth a sörétest Jennie-nek?", "Ruth give Shotgun to Jennie"),
        ("Ruth play Shotgun", "Can Ruth load her shotgun with three cards?", "Ruth prepare Shotgun ammo 3"),
        ("", "Can Ruth pay a Survivor to open the Pub?", "Ruth prepare Pub, Survivor"),
        ("Adam wound leg", "can Adam throw Run away to pay for scouting", "Adam scout"),
        ("Adam wound arm; Adam draw 1", "His arm is hurt. Can Adam take it there too?", "Adam attack arm"),
        ("Adam prepare MC; Adam draw 1", "Adam elmenekülhet a motorral?", "Adam use MC"),
        (SHOTGUN, "Ruth has a gun.\r\nCan she\nshoot Adam's zombie?", "Ruth use Shotgun at Adam"),
        ("", "can Adam and Ruth both scout?", "Ruth scout"),
        (SHOTGUN, "ruth rálőheet adam zombijára a sörtéessel", "Ruth use Shotgun at Adam"),
        (
            "Ruth prepare Flamethrower",
            "Jennie dealt with both of hers. Can Ruth still give her side a blast of the flamethrower?",
            "Ruth use Flamethrower at Jennie",
        ),
        (
            f"Adam prepare Dog; {CALM}",
            "Ádám zombijai elfogytak. Használhatja azért a kutyát?",
            "Adam use Dog",
        ),
        (CALM, "Kezdhetünk új kört?", "round"),
    ],
)
def test_the_move_is_understood(lines, question, line):
    assert virus(question, lines)["line"] == line


@pytest.mark.parametrize(
    ("lines", "lang", "opening"),
    [
        ("Adam draw 1", "en", "Yes"),
        ("Adam wound leg", "en", "No"),
        ("", "en", "Only if"),
        ("Adam draw 1", "hu", "Igen"),
        ("Adam wound leg", "hu", "Nem"),
        ("", "hu", "Csak ha"),
    ],
)
def test_the_answer_begins_with_yes_no_or_only_if(lines, lang, opening):
    assert virus("can Adam flee?", lines, lang=lang)["message"].startswith(opening)


@pytest.mark.parametrize(
    "talk",
    [
        "Hi all, quick one. {}",
        "sorry if this is dumb but {}",
        "{} Or not?",
        "{} I think so, but Ruth doesn't.",
    ],
)
def test_small_talk_changes_nothing(talk):
    for question in ("can Adam run?", "which cards are traps?", "who is hurt?"):
        plain, chatty = (virus(each, "Adam wound leg") for each in (question, talk.format(question)))
        assert {**chatty, "matches": []} == {**plain, "matches": []}


def test_a_refusal_has_its_rule_as_the_first_match():
    assert first_rule(virus("can Adam flee?", "Adam wound leg")) == "virus.leg"


@pytest.mark.parametrize(
    ("draws", "verdict", "line"),
    [
        (CALM, "illegal", "Adam use Dog"),
        ("Adam draw; Jennie draw; Ruth draw 1", "legal", "Adam use Dog at Ruth"),
        ("Adam draw; Jennie draw", "depends", "Adam use Dog at Ruth"),
    ],
)
def test_a_move_with_no_target_may_be_for_anyone(draws, verdict, line):
    reply = virus("can Adam use his dog?", f"Adam prepare Dog; {draws}")
    assert (reply["verdict"], reply["line"]) == (verdict, line)


def test_i_is_the_speaker_or_the_solo_player_and_else_nobody():
    assert virus("futhatok?", speaker="Jennie")["line"] == "Jennie play Run"
    assert virus("can I run?", players="Adam")["line"] == "Adam play Run"
    assert "verdict" not in virus("can I run?")


@pytest.mark.parametrize(
    ("question", "player"),
    [("Zsófinak szabad futnia?", "Jennie"), ("can Max run?", "Adam"), ("can mary jo scout?", "Ruth")],
)
def test_nicknames_with_endings_and_spaces(question, player):
    assert virus(question, players="Jennie=Zsófi,Adam=Max,Ruth=Mary Jo")["line"].startswith(player)


def test_a_nickname_that_is_a_word_steers_no_search():
    assert first_rule(virus("how does Dog scout?", players="Adam=Dog")) == "virus.scout"


def test_puska_is_judged_as_both_cards_unless_only_one_is_on_the_table():
    both = virus("Ádám újratöltheti a puskát?")
    assert "verdict" not in both
    assert {(each["line"], each["verdict"]) for each in both["readings"]} == {
        ("Adam load Shotgun", "illegal"),
        ("Adam load Rifle", "depends"),
    }
    assert virus("Ádám újratöltheti a puskát?", "Adam prepare Rifle")["line"] == "Adam load Rifle"


@pytest.mark.parametrize(
    "question",
    [
        "can I run with a hurt leg?",
        "Last night Adam had a Pistol and a Rifle. Can he prepare a third weapon?",
        "can Adam sell his machete to the trader?",
        "must Adam take the bite?",
        "can Adam save the zombie?",
        "can Adam stab Ruth?",
        "can Robert run?",
        "can Adam draw the mission to a close?",
        "can Adam flump his machete?",
    ],
)
def test_no_verdict_where_it_would_be_on_something_else(question):
    assert "verdict" not in virus(question, "Adam prepare Machete", speaker="Jennie")


@pytest.mark.parametrize(
    "question", ["are we doomed?", "is there a way out", "túléljük?", "will Adam make it"]
)
def test_a_way_out_is_worked_out_when_asked_but_not_while_typing(question):
    lines = "Adam add 2; Adam add 3; Adam draw 2 3; Adam hand Run, Survivor, Survivor"
    assert virus(question, lines, players="Adam")["wounds"] == 1
    assert "wounds" not in virus(question, lines, players="Adam", typing=True)


@pytest.mark.parametrize("question", ["what can I do now?", "mit tehet Ádám?"])
def test_the_open_moves_are_listed(question):
    moves = virus(question, "Adam prepare Dog; Adam draw 1", speaker="Adam")["moves"]
    assert "Adam use Dog" in [move["line"] for move in moves]


@pytest.mark.parametrize(
    ("hero", "question", "line", "verdict"),
    [
        ("Zoe", "can Zoe bump the four to a five?", "use 4 up", "legal"),
        ("Zoe", "Zoe csökkentheti az egyest?", "use 1 down", "illegal"),
        ("Jayne", "can Jayne make the 2 a 6?", "use 2 to 6", "illegal"),
        ("Wash", "can I reroll both 6s, the 2 and the 1?", "reroll 6 6 2 1", "illegal"),
        ("River", "can River use Kaylee's power to add a die?", "use as Kaylee add", "legal"),
        ("Simon", "meggyógyíthatja magát a doki?", "use Simon", "illegal"),
        ("Book", "can Wash step in now?", "hero Wash", "illegal"),
    ],
)
def test_epics(hero, question, line, verdict):
    reply = firefly(question, f"episode Serenity; hero {hero}; dice 6 6 5 4 2 1")
    assert (reply["line"], reply["verdict"]) == (line, verdict)


@pytest.mark.parametrize(
    "question",
    [
        "Can Adam run if his leg is hurt?",
        "can Adam kill three zombies with the machete?",
        "can Adam take both bites on the leg?",
        "can Adam use the machete without discarding a card?",
        "can Adam scout for free?",
    ],
)
def test_a_no_to_a_detail_is_a_no(question):
    assert virus(question, "Adam prepare Machete", speaker="Jennie")["verdict"] == "illegal"


def test_a_hero_who_has_not_the_turn_gets_their_rule_with_the_no():
    reply = firefly("can Simon heal himself?", "episode Serenity; hero Zoe")
    assert (reply["verdict"], first_rule(reply)) == ("illegal", "epics.simon")


@pytest.mark.parametrize(
    ("lines", "question", "verdict"),
    [
        ("Adam play Dog", "Adam's dog is still lying sideways, can he use it anyway?", "illegal"),
        ("", "Ádám még nem állította fel a bozótvágót. Vághat vele?", "illegal"),
        ("Adam play Dog", "Can Adam use his dog?", "depends"),
        ("Adam prepare Dog", "Adam has not paid for the machete. Can he use the dog?", "legal"),
    ],
)
def test_a_card_that_the_question_calls_unprepared_cannot_be_used(lines, question, verdict):
    assert virus(question, f"Adam draw 1; {lines}".strip("; "))["verdict"] == verdict


def test_the_referee_refuses_the_line_for_a_card_called_unprepared():
    reply = virus("can Adam swing the machete without preparing it?", "Adam draw 1", players="Adam")
    table = Playing("Adam")
    assert (reply["line"], table.check(reply["line"]).kind) == ("Adam use Machete sideways", "illegal")


def test_taking_a_zombie_down_is_not_turning_the_card_back():
    answer = virus("Can Adam let the pooch take this one down?", "Adam prepare Dog; Adam draw 1")
    assert answer.get("verdict") != "illegal"


@pytest.mark.parametrize(
    ("speaker", "question", "allowed"),
    [
        ("Player 1", "can I reroll now?", True),
        ("Player 2", "can I reroll now?", False),
        ("Player 2", "Újradobhatom most a kettest?", False),
        ("Player 2", "can Zoe reroll the 2?", True),
        (None, "can I reroll now?", True),
    ],
)
def test_a_player_who_is_waiting_may_not_act(speaker, question, allowed):
    state = epics.play(epics.game(players=2), "episode Serenity; hero Zoe; dice 6 6 5 4 2 1")
    answer = ask(question, epics.RULES, state, speaker=speaker)
    assert answer.ruling.kind.allowed == allowed
    assert ("Player 1 is playing" in answer.ruling.text.render("en")) != allowed


@pytest.mark.parametrize(
    "talk",
    [
        "Sorry, I forgot how this goes. {}",
        "The pizza just arrived, {}",
        "Before we move on, {}",
        "This could save us. {}",
        "{} If not, why not?",
        "{} Or is that not how it works?",
        "{} What do you think?",
    ],
)
@pytest.mark.parametrize(
    "question", ["could Ruth spend her shotgun on Adam's zombie?", "who has the most zombies?"]
)
def test_talk_around_a_question_does_not_change_its_answer(talk, question):
    alone, reply = virus(question, SHOTGUN), virus(talk.format(question), SHOTGUN)
    key = "line" if "line" in alone else "answer"
    assert reply[key] == alone[key]
