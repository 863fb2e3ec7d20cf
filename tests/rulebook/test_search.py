"""The search, as a player meets it."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.core.errors import InputError
from companion.core.text import LANGUAGES
from companion.rulebook import files, search, topics
from companion.rulebook.searching import MAX_QUESTION_LENGTH

GAMES = tuple(files.contents())


def ids(question, about=None, **options):
    return [found.id for found in search(question, about, **options)]


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        pytest.param("Sorry, quick question: how many guns am I allowed?", "virus.weapon-limit", id="chatty"),
        pytest.param("FEGYVEREIMET ÚJRATÖLTHETEM?", "virus.reload", id="endings"),
        pytest.param("serult a karom", "virus.arm", id="no accents"),
        pytest.param("járműkorlát", "virus.vehicle-limit", id="compound"),
        pytest.param("hogyan fejezem be a köröm", "epics.rest", id="parted prefix"),
        pytest.param("mit tudok a Crowbarral", "virus.card.crowbar", id="English name, Hungarian ending"),
        pytest.param("flamethorwer", "virus.card.flamethrower", id="swapped letters"),
        pytest.param("vehcle limit", "virus.vehicle-limit", id="dropped letter"),
        pytest.param("mi az a körzetapkli", "virus.area-deck", id="slip in a compound"),
        pytest.param("gyógyíthtaok?", "virus.heal", id="slip in an ending"),
        pytest.param("vehiclelimit", "virus.vehicle-limit", id="space left out"),
        pytest.param("what is @", "epics.notation", id="symbol"),
        pytest.param("mire jó a Lab", "virus.card.lab", id="the Lab"),
        pytest.param("mi van a labammal", "virus.leg", id="a leg"),
    ],
)
def test_copes_with_how_people_ask(question, rule):
    assert ids(question, rule.split(".")[0])[0] == rule


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_each_rule_is_found_by_its_title(game, lang):
    entries = [found for topic in topics(game) for found in topic.entries]
    assert [found.id for found in entries if found.id not in ids(found.title.render(lang), game)] == []


@pytest.mark.parametrize(
    "question", ["", "  ", "???", "🧟🎲", "how many", "can zombies swim", "van hozzá kiegészítő?", "x" * 500]
)
def test_shows_nothing_when_the_rules_do_not_answer(question):
    assert ids(question) == []


def test_what_one_game_leaves_open_is_not_answered_from_the_other():
    assert ids("what happens when the area deck runs out") == []


def test_about_keeps_to_one_game():
    assert ids("chainsaw", "epics") == []
    assert {found.game for found in search("how do we win", "epics")} == {"epics"}


@pytest.mark.parametrize("game", GAMES)
def test_preferred_game_wins_a_near_tie(game):
    assert ids("how do we win", prefer=game)[0] == f"{game}.win"


def test_with_no_game_open_the_first_one_wins_a_near_tie():
    assert ids("how do we win")[0] == "virus.win"


def test_the_other_game_answers_only_when_it_is_named():
    assert ids("how many dice can I reroll", prefer="virus") == []
    assert ids("how many dice can I reroll in Firefly Epics", prefer="virus")[0] == "epics.reroll"
    assert ids("what does Zoe do in Firefly", prefer="virus")[0] == "epics.zoe"
    assert ids("what does the chainsaw do", prefer="epics") == []
    assert ids("how do we win", prefer="chess") == []
    assert ids("what does Kaylee do", prefer="virus")[0] == "epics.kaylee"


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("chai", "virus.card.chainsaw"),
        ("how many weap", "virus.weapon-limit"),
        ("láncf", "virus.card.chainsaw"),
    ],
)
def test_results_follow_the_typing(typed, rule):
    assert ids(typed, typing=True)[0] == rule


def test_a_word_just_begun_does_not_disturb_the_results():
    assert ids("leg wound ef", typing=True) == ids("leg wound")


@given(st.text(max_size=MAX_QUESTION_LENGTH), st.booleans())
@example("zombie kill " * 41, True)
@example("meg el le " * 50, True)
@example("using a fegyverem és a lábam", False)
@example("\ud800\x00² ½ ٣", False)
def test_any_text_gives_at_most_three_different_rules(question, typing):
    found = ids(question, typing=typing)
    assert len(set(found)) == len(found) <= 3


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(InputError):
        search("x" * (MAX_QUESTION_LENGTH + 1))


def test_asking_loads_no_heavy_library():
    script = (
        "import sys, companion.rulebook as r; str(r.as_text(r.search('wepon limit')[0])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"pydantic", "textual", "numpy"}.isdisjoint(loaded)


def questions(name):
    lines = (Path(__file__).parent / "questions" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines[1:], delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "step"), [("tuning", 15), ("stories", 25)])
def test_quality_on_the_fitted_questions_does_not_slip(name, step, lang):
    """The held-out questions are not scored in the tests, so that nobody tunes on them to make one pass."""
    rows = questions(name)[::step]
    results = [
        (set(row["rules"].split()), ids(row["question"], row["about"])) for row in rows if row["lang"] == lang
    ]
    answerable = [(right, found) for right, found in results if right != {"none"}]
    unanswerable = [found for right, found in results if right == {"none"}]
    assert sum(not right.isdisjoint(found[:1]) for right, found in answerable) >= 0.95 * len(answerable)
    assert sum(not right.isdisjoint(found) for right, found in answerable) >= 0.98 * len(answerable)
    assert unanswerable.count([]) >= 0.85 * len(unanswerable)
