"""The shipped rule texts are whole, well formed and reachable."""

import re

import pytest

from companion.core.text import LANGUAGES
from companion.rulebook import GAMES, as_text, entry, files, schema, topics

ENTRIES = [found for game in GAMES for topic in topics(game) for found in topic.entries]
CARDS = [found for found in ENTRIES if found.id.startswith("virus.card.")]


def test_contents_list_exactly_what_the_topic_files_hold():
    contents = schema.ContentsFile.model_validate(files.read("rules/contents")).root
    listed = {(game, topic): each.entries for game in contents for topic, each in contents[game].items()}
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
    with pytest.raises(KeyError):
        topics("chess")


def test_plain_text_opens_with_the_answer_and_marks_a_ruling():
    rule = entry("virus.short-pile")
    answer, detail, example, ruling, related, page = as_text(rule).render("en").splitlines()
    assert (answer, detail, example) == (str(rule.answer), str(rule.detail), f"Example: {rule.example}")
    assert ruling.startswith("The app's ruling")
    assert related == "See also: Reshuffling and the wave; Discarding and destroying"
    assert page == "Rulebook, page 4"


def test_plain_text_marks_what_is_unconfirmed():
    assert "\nNincs megerősítve: " in as_text(entry("virus.card.tunnel")).render("hu")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_plain_text_has_no_blank_lines(lang):
    assert [found.id for found in ENTRIES if "" in as_text(found).render(lang).split("\n")] == []
