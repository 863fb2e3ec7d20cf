from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.virus.danger import next_hand, percent, zombie_chances
from tests.virus.playing import Playing


def by_enumeration(pile, drawn, sure=0):
    """`pile` has a 0 for each card that is no zombie."""
    hands = Counter(sure + sum(hand) for hand in combinations(pile, drawn))
    return {zombies: Fraction(count, hands.total()) for zombies, count in hands.items()}


@given(st.lists(st.integers(1, 4), max_size=7), st.integers(5, 8), st.integers(1, 5))
def test_chances_equal_brute_force(zombies, others, drawn):
    assert zombie_chances(zombies, len(zombies) + others, drawn) == by_enumeration(
        zombies + [0] * others, drawn
    )


def danger_after(moves):
    game = Playing("Adam,Ruth,Jennie")
    game.rules.speaker = "Adam"
    game.do(moves)
    return next_hand(game.state.players[0])


TWO_LEFT = "draw 1; discard 1; round; draw 1; kill 1; round"


def test_first_hands():
    assert danger_after("").chances == by_enumeration([1, 1, 1] + [0] * 9, 5)
    assert danger_after("draw 1").chances == by_enumeration([1, 1] + [0] * 5, 5)


@pytest.mark.parametrize("count", ["reshuffle 13", "set discard-pile 9", "set discard-pile 9; reshuffle"])
def test_across_a_reshuffle_the_old_rest_comes_first(count):
    danger = danger_after(f"{TWO_LEFT}; {count}")
    assert danger.sure_next == (1,)
    assert danger.chances == by_enumeration([1, 1, 1] + [0] * 8, 3, sure=1)


@pytest.mark.parametrize(
    ("moves", "missing", "cure"),
    [
        (f"{TWO_LEFT}; reshuffle", "draw-pile", "set draw-pile 13"),
        (TWO_LEFT, "discard-pile", "set discard-pile 9"),
        ("round", "discard-zombies", "set discard-zombies 1"),
        ("return 1", "discard-zombies", "set discard-zombies"),
        ("reshuffle 20", "rest", "draw 1"),
    ],
)
def test_it_says_what_it_lacks_and_takes_it(moves, missing, cure):
    assert (danger_after(moves).missing, danger_after(moves).chances) == (missing, {})
    assert sum(danger_after(f"{moves}; {cure}").chances.values()) == 1


def test_zombies_sure_before_the_next_reshuffle():
    assert danger_after("").sure_before_reshuffle == 1
    assert danger_after("set draw-pile 10").sure_before_reshuffle == 3


def test_a_near_certainty_is_not_shown_as_one():
    assert [percent(Fraction(n, 1000)) for n in (1, 500, 999, 1000)] == ["<1%", "50%", ">99%", "100%"]
