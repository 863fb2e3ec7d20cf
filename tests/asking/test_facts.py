"""Questions about the table and the card list are answered from them."""

import pytest

from companion.asking.answering import as_report, ask
from companion.asking.facts import LONGEST_ANSWER
from companion.core.errors import InputError
from companion.games import load_game
from companion.replies import as_json
from tests.asking.asked import firefly, first_rule, no_game, virus
from tests.virus.playing import Playing

SAVES = "Adam save 4; Ruth save 1"


@pytest.mark.parametrize(
    ("lines", "question", "opening"),
    [
        (SAVES, "who leads on rescues?", "Adam has saved the most."),
        (SAVES, "how many have we saved in all?", "5 saved in all."),
        (SAVES, "who hasn't saved anyone?", "Jennie has saved 0"),
        (
            SAVES,
            "what is Adam missing for the goal?",
            "Adam has not met the goal yet, and still needs 2 saved",
        ),
        ("", "who has the most wounds?", "Nobody is wounded."),
        ("Ruth wound leg", "who cannot run?", "Ruth cannot."),
        ("", "how many zombies are on Adam?", "Adam faces no zombies that the app was told of."),
        ("Ruth prepare Shotgun", "shells in Ruth's gun?", "The app was not told how much ammo"),
        ("Adam set wave 4", "If Adam shuffles now, how many go in?", "Adam's next reshuffle adds 5"),
    ],
)
def test_the_table(lines, question, opening):
    assert virus(question, lines)["answer"].startswith(opening)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("highest wave?", "Ruth has the highest"),
        ("sebek?", "Adam has 1 wound"),
        ("shotgun ammo", "2 ammo"),
        ("adam weapons?", "Machete"),
        ("healing cards?", "Medkit"),
        ("mi az állás", "Ruth: 0 saved, wave 3"),
        (
            "Ruth has been blasting away and the cards are squashed together. How much ammo has she left?",
            "2 ammo",
        ),
    ],
)
def test_a_note_or_a_question_after_some_chat_is_answered(question, part):
    assert part in virus(question, "Ruth set wave 3; Ruth prepare Shotgun ammo 2; Adam wound leg")["answer"]


@pytest.mark.parametrize(
    "question",
    ["reshuffle", "injured leg", "what is the area deck", "elfogyott a töltény", "can I lend a weapon"],
)
def test_a_short_question_about_a_rule_is_no_note(question):
    assert virus(question, speaker="Adam").keys() == {"matches"}


def test_two_players_are_compared():
    assert virus("how many more has Adam saved than Ruth?", SAVES)["answer"].endswith("The difference is 3.")


def test_the_reply_is_in_its_own_language_whatever_the_questions():
    assert virus("who is hurt?", "Ruth wound arm", lang="hu")["answer"].startswith("Ruth karja sérült")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Mennyi a puska megszerzése?", "Shotgun costs 1 card to retrieve. Rifle costs 2 cards to retrieve."),
        ("name the vehicles", "2 cards: Car, MC."),
        ("which weapons kill more than 2?", "2 cards: Flamethrower, Chainsaw."),
        ("melyik lap kerül 3 lapba?", "2 cards: VIP, Flamethrower."),
        (
            "how much is the Tunnel to retrieve?",
            "Tunnel costs 1 card? to retrieve. A ? marks what is unconfirmed.",
        ),
    ],
)
def test_the_card_list_needs_no_game(question, answer):
    assert no_game(question)["answer"] == answer


def test_corrections_count_with_a_game_and_without():
    table = Playing("Adam")
    learned = table.do("correct MC type equipment").learned
    question = "which cards are vehicles?"
    assert as_json(as_report(ask(question, table.rules, table.state)), "en")["answer"] == "1 card: Car."
    assert no_game(question, load=lambda game: load_game(game, learned))["answer"] == "1 card: Car."


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_a_long_answer_is_cut_to_its_room(lang):
    answer = no_game("which cards cost at least 1 to retrieve?", lang=lang)["answer"]
    assert (len(answer) <= LONGEST_ANSWER, answer[-1]) == (True, "…")


@pytest.mark.parametrize(
    "question",
    ["how many gold coins has Adam got?", "how many blorps does Ruth have?", "Hány éves Jennie?", "", "?!"],
)
def test_what_the_table_lacks_gets_nothing(question):
    assert virus(question) == {"matches": []}


@pytest.mark.parametrize(
    "question",
    [
        "Adam stood the crowbar up and chased a zombie off, without giving up the card. Is that fair?",
        "Two cards lie face up by my area deck, and Jennie says that I cannot turn up a third. True?",
        "Három embert hoztam ki egyszerre, és Ádám szerint csak egy pont jár értük. Melyik az igaz?",
    ],
)
def test_a_story_with_the_players_names_is_not_answered_from_the_table(question):
    assert virus(question).keys() == {"matches"}


def test_a_question_about_a_rule_gets_no_fact():
    assert virus("how many cards do I draw?", speaker="Adam").keys() == {"matches"}


def test_the_other_game_answers_only_when_it_is_asked_for():
    question = "how do I get an extra die?"
    assert not (first_rule(virus(question)) or "").startswith("epics")
    assert first_rule(virus(question, about="epics")) == "epics.kaylee"


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(InputError, match="2000"):
        ask("can Adam run? " * 150)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("how much life has Zoe left?", "Zoe has 4 life of 5"),
        ("ki pihen?", "1 resting: Zoe."),
        ("who is closest to dying?", "has 4"),
        ("how far off are we?", "Sum 25, 7 short"),
        ("what are the odds?", "%"),
        ("which episodes are left?", "Serenity and Ariel"),
    ],
)
def test_epics(question, part):
    lines = "episode Serenity; hero Zoe; dice 6 6 5 4 2 1; use 1 up; rest; hero Book"
    assert part in firefly(question, lines)["answer"]


@pytest.mark.parametrize(
    ("lines", "question", "part"),
    [
        ("Ruth save 6", "how many has Ruth saved?", "still needs 1 prepared facility"),
        (SAVES, "how many have Adam and Ruth saved?", "5 saved in all."),
        (SAVES, "mi a helyzet Ruthnál?", "Ruth: 1 saved, wave 1"),
        ("Adam set wave 4", "what wave is Adam on?", "adds 5 zombie cards"),
        ("Ruth wound leg", "how much more can Ruth take?", "2 more would kill"),
    ],
)
def test_an_answer_carries_the_neighbouring_facts(lines, question, part):
    assert part in virus(question, lines)["answer"]


def test_nicknames_do_not_push_a_question_past_the_limit():
    assert "verdict" not in virus("jen " * 500)


def test_a_slip_is_mended_at_the_end_of_a_long_question():
    assert "Shotgun costs" in virus("well, " * 3 + " " * 900 + "what does the shotgnu cost?")["answer"]


@pytest.mark.parametrize(
    "question", ["where is Adam from?", "how tall is Adam?", "Milyen magas Ádám?", "what's the dog's name?"]
)
def test_a_name_alone_brings_no_summary(question):
    assert "answer" not in virus(question)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("what is the goal of mission 1B?", "4 saved"),
        ("A 2A küldetésben hány embert kell megmenteni?", "4 saved"),
        ("what is the goal of 1c?", "6 saved"),
        ("I'm looking for the training cards, which are those?", "Sure Aim"),
    ],
)
def test_the_answer_is_about_what_is_named(question, part):
    assert part in virus(question)["answer"]


def test_a_mission_that_is_not_known_is_not_answered_for_with_this_one():
    assert "answer" not in virus("what is the goal of mission 3B?")


def test_the_events_of_an_episode_that_was_not_dealt_are_told():
    assert "Shindig" in firefly("how many events does Shindig have?")["answer"]
