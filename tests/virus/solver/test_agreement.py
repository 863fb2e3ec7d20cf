"""The solver against searches that take no short cut. COMPANION_TEST_FIGHTS sets how many fights."""

import contextlib
import os
import random

import pytest

from companion.core.text import Joined
from companion.table import Table
from companion.virus.corrections import corrected_box
from companion.virus.referee import judge
from companion.virus.solver.clock import Clock, TimeUpError
from companion.virus.solver.fight import Fight
from companion.virus.solver.search import Search
from companion.virus.solver.solving import Solver
from tests.seeds import seeds
from tests.virus.solver.exhaustive import best_score, in_debt, price
from tests.virus.solver.late_games import late_position
from tests.virus.solver.positions import BOX, CARDS, fight, matters, score, small_fight, solved

FIGHTS = int(os.environ.get("COMPANION_TEST_FIGHTS", 2 * len(CARDS)))


def assert_plays_out(state, plan, path):
    """Every line is accepted by a real table, and costs what the plan says."""
    paid = (0, 0, 0)
    with Table.create(path, "virus", state) as table:
        for move in plan.moves:
            before, verdict = table.state, table.run(move.line)
            assert verdict.kind.allowed, f"{move.line}: {verdict.message}"
            assert not verdict.condition or str(verdict.condition) in str(Joined(plan.assumptions))
            paid = tuple(map(sum, zip(paid, price(before, table.state), strict=True)))
        assert table.state.outcome is None
        assert not any(player.attacking or in_debt(player) for player in table.state.players)
    assert paid == score(plan)[1:]


@pytest.mark.parametrize("seed", seeds(FIGHTS, quick=2))
def test_it_agrees_with_every_line_tried_through_the_referee(seed, tmp_path):
    state = small_fight(seed)
    plan = solved(state)
    assert plan.complete
    assert score(plan) == best_score(BOX, state)
    if not plan.dies:
        assert_plays_out(state, plan, tmp_path / "game.sqlite")


@pytest.mark.long
def test_every_card_decides_one_of_those_fights():
    assert len(CARDS) <= FIGHTS
    assert [name for seed, name in enumerate(CARDS) if not matters(name, small_fight(seed))] == []


@pytest.mark.parametrize("seed", seeds(FIGHTS // 8, quick=2))
@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_late_games_line_plays_out(seed, players, tmp_path):
    state = late_position(seed, players)
    plan = solved(state)
    assert plan.complete
    if plan.dies:
        assert plan.short and not plan.moves
    else:
        assert_plays_out(state, plan, tmp_path / "game.sqlite")


@pytest.mark.parametrize("seed", seeds(FIGHTS // 2, quick=5))
def test_asked_again_part_way_it_finds_the_rest(seed):
    state = small_fight(seed)
    plan = solved(state)
    rest = score(plan)[1:]
    for move in plan.moves:
        assert score(solved(state))[1:] == rest, move.line
        before, state = state, judge(BOX, state, move).after
        rest = tuple(left - paid for left, paid in zip(rest, price(before, state), strict=True))


def corrections_to(name, rng):
    card = BOX.card[name]
    costs = {"prepare": rng.randint(0, 2), "retrieve": rng.randint(0, 2)}
    if "ammo" in card.pay:
        costs["ammo"] = rng.choice([0, 1, 2, "any"])
    effect = {"effect": card.effect.model_dump() | {"amount": rng.randint(1, 3)}} if card.effect else {}
    return {"cards": {name: rng.choice([{}, costs, effect])}}


@pytest.mark.parametrize("seed", seeds(FIGHTS, quick=2))
def test_the_bound_hides_no_better_line_in_larger_fights_with_corrected_cards(seed):
    rng, focus = random.Random(seed), CARDS[seed % len(CARDS)]
    box = corrected_box(corrections_to(focus, rng))
    state = fight(rng, focus, box, others=3)
    compact = Fight(box, state)
    solver = Solver(compact, Clock(lambda: False))
    solver.solve()
    looks = iter(range(1000))
    blind = Search(compact, lambda *_: 0, Clock(lambda: next(looks, None) is None), solver.line.cost)
    with contextlib.suppress(TimeUpError):
        blind.run(compact.start)
    assert blind.best is None
    assert solved(state, box).complete  # it is not, if the referee refuses a move
