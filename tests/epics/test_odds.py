import random
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path

import numpy as np
import pytest

from companion.epics.abilities import uses
from companion.epics.dice import FACES, without
from companion.epics.moves import Move
from companion.epics.notation import parse_event
from companion.epics.odds import chances, throwing
from companion.epics.odds.grid import grid, meets
from companion.epics.odds.sure import sure_way
from companion.epics.referee import judge
from tests.epics.playing import at_turn, play
from tests.seeds import seeds

KNOWN = [line.split("\t") for line in Path(__file__).with_name("odds.tsv").read_text().splitlines()[1:]]
SMALL = [
    "[3] 14+",
    "[4] 8-",
    "[3] @(*)",
    "[3] (1|2)(2|3)(3|1)",
    "[4] (*)(*)(6)(?)",
    "[3] 5- | @(2|4)",
    "[2] (1)",
]


@pytest.mark.parametrize(("event", "chance"), KNOWN)
def test_published_odds(event, chance):
    assert chances.opening_chance(parse_event(event)) == pytest.approx(float(chance), abs=1e-9)


@cache
def brute_force(event, aside, in_hand):
    """Every ordered throw and every subset of it, in exact fractions."""
    if not in_hand:
        return Fraction(event.met_by(aside))
    throws = list(product(FACES, repeat=in_hand))
    return sum(best_of(event, aside, throw) for throw in throws) / len(throws)


def best_of(event, aside, throw):
    keeps = [kept for size in range(1, len(throw) + 1) for kept in combinations(throw, size)]
    return max(brute_force(event, tuple(sorted(aside + kept)), len(throw) - len(kept)) for kept in keeps)


@pytest.mark.parametrize("event", [*map(parse_event, SMALL)], ids=SMALL)
def test_against_brute_force(event):
    for kept in [(), (6,), (1, 2)]:
        exact = brute_force(event, kept, event.size - len(kept))
        assert chances.opening_chance(event, kept) == pytest.approx(float(exact), abs=1e-12)
    dice = (1, 3, 6, 6)[: event.size]
    kept, chance = chances.best_keep(event, (), dice)
    assert chance == pytest.approx(float(best_of(event, (), dice)))
    assert chance == pytest.approx(float(brute_force(event, kept, len(dice) - len(kept))))
    rerolls = [up for size in (1, 2, 3) for up in combinations(dice, size)]
    best = max(brute_force(event, without(dice, up), len(up)) for up in rerolls)
    assert chances.best_reroll(event, dice).chance == pytest.approx(float(best))


@pytest.mark.parametrize("event", [*map(parse_event, SMALL)], ids=SMALL)
def test_the_tables_and_the_referee_agree_on_what_meets_an_event(event):
    for size in range(1, 6):
        for dice in combinations_with_replacement(FACES, size):
            assert meets(event, size)[grid(size).row(dice)] == event.met_by(dice)


def test_twelve_dice():
    assert chances.opening_chance(parse_event("[12] 72+")) == pytest.approx(
        chances.opening_chance(parse_event("[12] @(1)"))
    )
    assert chances.opening_chance(parse_event("[12] 72+"), (6,) * 11) == pytest.approx(1 / 6)


def test_the_endings_of_an_opening_roll_give_its_chance():
    event = parse_event("[5] 25+")
    endings = throwing.endings(np.float32(~meets(event, 5))[:, None], 5)[:, 0]
    assert endings.sum() == pytest.approx(1)
    assert endings[meets(event, 5)].sum() == pytest.approx(chances.opening_chance(event), abs=1e-4)


def test_a_near_certainty_is_not_shown_as_one():
    assert [str(chances.percent(p)) for p in (0, 1e-5, 0.3927, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "39.3%",
        ">99.9%",
        "100%",
    ]


def follow(state, steps):
    for hero, move in steps:
        if state.hero != hero:
            state = play(state, f"{'rest;' if state.hero else ''} hero {hero}")
        state = play(state, move.line)
    return state


def least_life(state):
    """Breadth first through the referee itself, over the uses that throw no dice."""
    frontier, life = [state], 0
    while frontier:
        if any(each.met for each in frontier):
            return life
        reached = {}
        for each in frontier:
            idle = judge(each, Move("rest")).after or each
            for turn in [
                each,
                *(judge(idle, Move("hero", name=hero.name)).after for hero in idle.available()),
            ]:
                for move in uses(turn, turn.active, turn.lying) if turn.active and not turn.outcome else ():
                    after = judge(turn, move).after
                    if not after.to_throw:
                        reached[str((sorted(after.dice), after.hero, after.heroes))] = after
        frontier, life = list(reached.values()), life + 1
    return None


@pytest.mark.parametrize("seed", seeds(25, quick=6))
def test_the_sure_way_is_legal_and_no_cheaper_one_exists(seed):
    rng = random.Random(seed)
    names = ["Malcolm", "Zoe", "Wash", "Jayne", "Kaylee", "River", "Book"]
    alive = rng.sample(names, 3)
    lives = dict.fromkeys([*names, "Inara", "Simon"], 0) | dict(zip(alive, (1, 2, 1), strict=True))
    event = rng.choice(["[4] 5-", "[4] @(*)", "[4] (1)(2)(3)(4)", "[4] @(5)"])
    state = at_turn(alive[0], "".join(rng.choices("123456", k=4)), event, **lives)
    way = sure_way(state)
    assert (way and way.life) == least_life(state)
    assert way is None or follow(state, way.steps).met


def test_river_cannot_count_on_a_hero_who_dies_on_the_way():
    lives = dict.fromkeys(["Zoe", "Wash", "Jayne", "Kaylee", "Book"], 0) | {"Malcolm": 1, "River": 2}
    assert sure_way(at_turn("Malcolm", "1 1 1", "[3] 18+", **lives)) is None
    state = at_turn("Inara", "1 1 1", "[3] 18+", **lives)
    assert [step.hero for step in sure_way(state).steps] == ["River", "River", "Malcolm"]


def test_an_added_die_is_counted_at_its_worst():
    way = sure_way(at_turn("Kaylee", "6", "[1] 12+"))
    assert (way.life, [step.move.line for step in way.steps]) == (2, ["use add"])
