"""Stories, long posts and questions from outside the rules."""

import pytest

from companion.core.text import LANGUAGES
from companion.rulebook import entry, search
from companion.rulebook.searching import MAX_QUESTION_LENGTH

SMALL_TALK = (
    "Greetings from Szeged, where it has been snowing since noon. My aunt brought this and a plum cake. "
    "We are more used to Catan, but everybody liked the chainsaw and the dog.\r\n\r\n"
)


def ids(question):
    return [found.id for found in search(question, prefer="virus")]


def test_a_post_of_full_length_finds_the_rule_that_it_asks_for():
    question = "My minigun has run dry.\nMay I put fresh ammo under it?\n\nMany thanks,\nBea"
    post = (SMALL_TALK * 20)[: MAX_QUESTION_LENGTH - len(question) - 2] + ". " + question
    assert len(post) == MAX_QUESTION_LENGTH
    assert ids(post)[0] in ("virus.reload", "virus.card.minigun")


def test_the_question_may_come_before_the_small_talk():
    assert ids(f"Can a player keep cards in hand for the next round?\n\n{SMALL_TALK}")[0] == "virus.round-end"


@pytest.mark.parametrize("name", ["Adam", "Jennie", "Ruth", "Robert"])
@pytest.mark.parametrize(
    ("question", "rule"),
    [("can {} save?", "virus.save"), ("{} lába megsérült, futhat még?", "virus.leg")],
)
def test_a_name_does_not_steer_the_search(name, question, rule):
    assert ids(question.format(name))[0] == rule


@pytest.mark.parametrize("question", ["what cards does Adam start with", "Jennie kezdőpaklija"])
def test_a_question_about_a_character_finds_their_deck(question):
    assert ids(question)[0] == "virus.setup"


@pytest.mark.parametrize(
    "question",
    [
        "How many cards do you draw in Everdell?",
        "how many wounds can I take in Frobnitz Quest",
        "Can Jennie sell her rifle for gold?",
        "How many hit points has a boss got?",
        "Which dice does Adam roll for his machete?",
        "We're playing Catan. How many cards do I discard?",
        "can the dog get fleas?",
        "does the pub have a jukebox",
        "Hol kapható a kiegészítő?",
        "Melyik a kedvenc fegyvered?",
    ],
)
def test_what_these_rules_lack_gets_nothing(question):
    assert ids(question) == []


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("I come from Dominion. When do I reshuffle?", "virus.reshuffle"),
        ("I come from Frobnitz. Can I reload?", "virus.reload"),
        ("Coming from Gloomhaven, how many weapons can I have?", "virus.weapon-limit"),
    ],
)
def test_the_game_that_a_player_comes_from_does_not_silence_the_question(question, rule):
    assert ids(question)[0] == rule


@pytest.mark.parametrize("question", ["puska", "mit tud a puska?", "hány lőszer fér a puskába"])
def test_an_ambiguous_word_shows_both_cards(question):
    assert {"virus.card.shotgun", "virus.card.rifle"} <= set(ids(question))


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("Do you think I can reload?", "virus.reload"),
        ("szerinted lehet két járművem?", "virus.vehicle-limit"),
    ],
)
def test_a_polite_question_is_not_a_request_for_an_opinion(question, rule):
    assert ids(question)[0] == rule


def test_the_full_name_is_not_ambiguous():
    assert ids("mit tud a sörétes puska?")[0] == "virus.card.shotgun"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("we forgot a reshuffle, help", "virus.reshuffle"),
        ("elfelejtettünk újrakeverni, mi a teendő", "virus.reshuffle"),
        ("how do we sort the cards into sets", "virus.components"),
    ],
)
def test_advice_comes_first_for_those_who_need_it(question, rule, lang):
    found, usual = search(question, "virus")[0], entry(rule)
    assert found.id == rule
    assert found.answer.render(lang) == usual.advice[0][1].render(lang)
    assert found.detail.render(lang).startswith(usual.answer.render(lang))


@pytest.mark.parametrize(
    "question",
    ["when do I reshuffle", "I forgot how reshuffling works", "I forgot my glasses. When do I reshuffle?"],
)
def test_the_rule_comes_first_for_everyone_else(question):
    assert search(question, "virus")[0] == entry("virus.reshuffle")
