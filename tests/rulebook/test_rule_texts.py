"""The shipped rule texts are whole, well formed and reachable."""

import re

import pytest

from companion.core.text import LANGUAGES
from companion.rulebook import as_text, entry, files, search, topics
from tests.rulebook import schema

GAMES = tuple(files.contents())

ENTRIES = [found for game in GAMES for topic in topics(game) for found in topic.entries]
CARDS = [found for found in ENTRIES if found.id.startswith("virus.card.")]


def test_contents_list_exactly_what_the_topic_files_hold():
    listed = {
        (game, topic): each.entries
        for game in GAMES
        for topic, each in schema.GameFile.model_validate(files.read(f"rules/{game}")).topics.items()
    }
    written = {
        (path.parent.name, path.stem): list(
            schema.TopicFile.model_validate(files.read(f"rules/{path.parent.name}/{path.stem}")).root
        )
        for path in files.FOLDER.glob("rules/*/*.toml")
    }
    assert listed == written


def test_every_rule_card_and_hero_is_there_once():
    assert len({found.id for found in ENTRIES}) == len(ENTRIES)
    assert len(CARDS) == 36
    assert [sum(found.game == game for found in ENTRIES) for game in GAMES] == [45 + 36, 24]
    assert [found.id for found in ENTRIES if not found.id.startswith(f"{found.game}.")] == []


def test_related_rules_are_other_rules_of_the_same_game():
    for found in ENTRIES:
        assert found.id not in found.related
        assert {entry(other).game for other in found.related} == {found.game}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_answer_is_one_sentence(lang):
    answers = [found.answer.render(lang) for found in ENTRIES]
    assert [answer for answer in answers if not re.fullmatch(r"[^.!?\n]+\.", answer)] == []


def test_virus_rules_name_their_page():
    rules = [found for found in ENTRIES if found.game == "virus" and found not in CARDS]
    assert [found.id for found in rules if not found.pages] == []


def test_each_card_gives_its_type_and_costs():
    for card in CARDS:
        detail = card.detail.render("en")
        assert "To retrieve: " in detail
        assert ("To prepare: " in detail) != ("Type: event." in detail)
    assert "Type: facility. To retrieve: 2 cards. To prepare: a Survivor." in str(
        entry("virus.card.pub").detail
    )
    assert "To retrieve: 1 card. To prepare: free." in str(entry("virus.card.machete").detail)


def test_only_names_missing_from_the_rulebook_are_called_our_own():
    assert "saját fordítása" in entry("virus.card.medkit").detail.render("hu")
    assert "saját fordítása" not in entry("virus.card.chainsaw").detail.render("hu")


def test_unknown_ids_are_refused():
    with pytest.raises(KeyError):
        entry("virus.card.bazooka")


def test_a_game_without_rule_texts_has_no_topics_and_no_matches():
    with pytest.raises(KeyError):
        topics("chess")
    assert search("how do we win", "chess") == []


def test_plain_text_opens_with_the_answer_and_marks_a_ruling():
    rule = entry("virus.short-pile")
    answer, detail, example, ruling, related, page = as_text(rule).render("en").splitlines()
    assert (answer, detail, example) == (str(rule.answer), str(rule.detail), f"Example: {rule.example}")
    assert ruling.startswith("The app's ruling")
    assert related == "See also: Reshuffling and the wave; Discarding and destroying"
    assert page == "Rulebook, page 4"
    assert as_text(entry("virus.round-end")).render("hu").endswith("Szabályfüzet, 4., 6. oldal")


def test_plain_text_marks_what_is_unconfirmed():
    assert "\nNincs megerősítve: " in as_text(entry("virus.card.tunnel")).render("hu")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_plain_text_has_no_blank_lines(lang):
    assert [found.id for found in ENTRIES if "" in as_text(found).render(lang).split("\n")] == []


# A player reads the first sentence as the reply to their own question, which may be another one.
SOUNDS_LIKE_A_VERDICT = {
    "en": r"^(yes|no|not|never|nobody|only|any|you|play|pay|use|discard|destroy|lay)\b|\byou (can|may)\b",
    "hu": r"^(igen|nem|nincs|soha|senki\w*|csak|lehet|szabad|tilos|bármelyik|te)\b|h[ae]t(sz|[oe]d|t[oe]k)\b",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_answer_reads_as_a_yes_or_a_no(lang):
    answers = [found.answer.render(lang) for found in ENTRIES]
    assert [answer for answer in answers if re.search(SOUNDS_LIKE_A_VERDICT[lang], answer.lower())] == []


def test_advice_is_marked_as_the_apps_own():
    assert "\nThe app's own advice, not the rulebook's: If a resh" in str(entry("virus.reshuffle").detail)
    assert "\nAz alkalmazás saját tanácsa" in entry("virus.components").detail.render("hu")
