"""The labelled questions hold their rates, and those kept for scoring are not fitted on."""

from collections import Counter

import pytest

from tests.asking.asked import labelled, script

FITTED_ON = [
    *(labelled.ASKING / f"{name}.tsv" for name in ("tuning", "plans", "practice", "topics")),
    *(labelled.RULEBOOK / f"{name}.tsv" for name in ("tuning", "stories", "phrasings")),
]
HELD_OUT = [*labelled.ASKING.glob("first_sight*.tsv"), *labelled.RULEBOOK.glob("held_out*.tsv")]
FLOORS = {
    "tuning": {"move": 0.9, "state": 0.92, "story": 0.9, "none": 0.85},
    "practice": {"move": 0.92},
}


def questions(paths):
    return [row["question"] for path in paths for row in labelled.rows_of(path)]


def test_no_held_out_question_has_a_twin_among_those_that_are_fitted_on():
    assert labelled.with_twins(questions(HELD_OUT), questions(FITTED_ON)) == []


def test_a_twin_is_told_through_names_punctuation_and_a_slip():
    twin, other = "can Adam still run with that bad leg of his?", "can Adam reload the Shotgun?"
    assert labelled.with_twins([twin, other], ["Can Ruth still run, with that bad leg of hers"]) == [twin]


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("tuning", 30),
        pytest.param("tuning", 7, marks=pytest.mark.long),
        pytest.param("practice", 2, marks=pytest.mark.long),
    ],
)
def test_the_rates_do_not_slip(name, step):
    """The held-out questions are not scored here, so that nobody tunes on them to make a test pass."""
    quality = script("ask_quality")
    rows = labelled.rows_of(labelled.ASKING / f"{name}.tsv")[::step]
    asked = Counter(row["kind"] for row in rows)
    got = Counter((row["kind"], quality.outcome(row, quality.reply_to(row))) for row in rows)
    assert got["move", "wrong"] <= 0.01 * asked["move"]
    assert [kind for kind in asked if got[kind, "right"] < FLOORS[name][kind] * asked[kind]] == []
