import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.errors import InputError
from companion.epics.episodes import rulebook_episodes
from companion.epics.notation import NotationError, parse_event
from companion.epics.wording import distance_in_words, event_in_words


def test_the_rulebook_has_14_episodes_and_45_events_written_as_printed():
    events = [event for episode in rulebook_episodes() for event in episode.events]
    assert (len(rulebook_episodes()), len(events)) == (14, 45)
    assert [parse_event(event).notation for event in events] == events


@pytest.mark.parametrize(
    ("event", "dice", "distance"),
    [
        ("[3] 12+", (4, 4, 4), 0),
        ("[3] 12+", (1, 1, 4), 2),
        ("[3] 6-", (6, 1, 1), 1),
        ("[1] 12+", (6,), None),
        ("[1] 12+", (6, 6), 0),
        ("[3] @(*)", (2, 5, 2), 1),
        ("[3] @(1|3|5)", (1, 5), 0),
        ("[3] (1)(2)(?)", (2, 6, 1), 0),
        ("[3] (1)(2)(?)", (1, 2, 3, 4), None),
        ("[2] (1|2)(1)", (1, 2), 0),
        ("[3] (*)(*)(?)", (4, 1, 4), 0),
        ("[3] (*)(*)(?)", (4, 1, 5), 1),
        ("[2] 3- | 11+", (5, 6), 0),
    ],
)
def test_distance(event, dice, distance):
    assert parse_event(event).distance(dice) == distance


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("", "▶"),
        ("6 32+", "▶6 32+"),
        ("[13] 3+", "[▶13] 3+"),
        ("[0] 3+", "[▶0] 3+"),
        ("[6 32+", "[6 ▶32+"),
        ("[6] 32", "[6] 32▶"),
        ("[2] (1)(7)", "[2] (1)(▶7)"),
        ("[2] @(1|)", "[2] @(1|▶)"),
        ("(1)(2) @(6)", "(1)(2) ▶@(6)"),
        ("[6] 32+ x", "[6] 32+ ▶x"),
        ("(1)" * 13 + "-> 3+", "(1)" * 12 + "▶(1)-> 3+"),
    ],
)
def test_an_error_points_at_the_place(text, marked):
    with pytest.raises(NotationError) as caught:
        parse_event(text)
    assert marked in str(caught.value.message)
    assert caught.value.position == marked.index("▶")


def test_spacing_and_typographic_signs_do_not_matter():
    assert parse_event(" ( 6 )(6)→ 3 – ").notation == "(6)(6) -> 3-"


@given(st.text(max_size=30) | st.text("[]()@*?|+->0123456 ", max_size=30).map("[3] ".__add__))
def test_any_text_is_an_event_or_a_clear_error(text):
    try:
        event = parse_event(text)
    except InputError as error:
        assert all(error.message.in_all_languages().values())
    else:
        assert parse_event(event.notation) == event


@pytest.mark.parametrize(
    ("event", "english", "hungarian"),
    [
        ("[6] 32+", "a sum of 32 or more with 6 dice", "6 kockával az összeg legalább 32"),
        ("[8] @(1|3|5)", "all odd with 8 dice", "8 kockával mind páratlan"),
        ("[4] (2)(2)(?)(?)", "two 2s and any two with 4 dice", "4 kockával két 2-es és két bármilyen"),
        ("(1)(1) -> @(6)", "from 1 1 to all 6s", "1 1 helyett mind 6-os"),
    ],
)
def test_events_in_words(event, english, hungarian):
    assert event_in_words(parse_event(event)).in_all_languages() == {"en": english, "hu": hungarian}


def test_distance_in_words():
    assert str(distance_in_words(parse_event("[3] 15+"), (6, 5, 1))) == "Sum 12, 3 short: 1 die off"
    assert str(distance_in_words(parse_event("[1] 12+"), (6,))) == "Needs 1 more die"
