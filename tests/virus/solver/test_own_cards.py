"""The solver against exhaustive search, on cards made up at random. COMPANION_TEST_FIGHTS sets how many."""

import os
import random
from typing import get_args

import pytest

from companion.core.typed_files import KeyValueError
from companion.virus.cards import CardType, printed_box
from companion.virus.effects import EFFECTS
from companion.virus.mission import Failure
from companion.virus.own import read_own
from companion.virus.setup import Seat, new_game
from tests.seeds import seeds
from tests.virus.playing import MISSIONS
from tests.virus.solver.exhaustive import best_score
from tests.virus.solver.positions import CARDS, is_small, lay_out, score, solved
from tests.virus.solver.test_agreement import assert_plays_out

FIGHTS = int(os.environ.get("COMPANION_TEST_FIGHTS", 150))
TYPES = [kind for kind in get_args(CardType) if kind != "unknown"]
KINDS = [kind for kind, traits in EFFECTS.items() if traits.tracked] + ["kill", "discard"] * 4
PAYMENTS = [[], ["discard"], ["discard"], ["destroy"], ["card"], ["area"], ["ammo"], ["ammo", "discard"]]
PAYMENTS += [["ammo", "destroy"], ["card", "discard"]]


def random_card(rng, types):
    kind = rng.choice(KINDS)
    traits, effect = EFFECTS[kind], {"kind": kind}
    card = {"type": rng.choice(types), "retrieve": rng.randint(0, 2), "effect": effect}
    if traits.takes_amount:
        effect["amount"] = rng.randint(1, 4)
    if traits.per == "applies-to" or (traits.per and rng.random() < 0.15):
        effect["per"] = rng.choice(types)
    card |= {flag: rng.random() < 0.1 for flag in ("needs_legs", "needs_calm")}
    if card["type"] != "event":
        card |= {"prepare": rng.randint(0, 2), "pay": rng.choice(PAYMENTS) if traits.is_used else []}
        card["once_per_round"] = rng.random() < 0.3 or (not card["pay"] and rng.random() < 0.8)
        if "ammo" in card["pay"]:
            card |= {"ammo": rng.choice([0, 1, 2, "any"]), "reloadable": rng.random() < 0.3}
        if rng.random() < 0.2:
            card |= rng.choice(
                [{"reacts_to": rng.choice(["weapon", "trap", "save"])}, {"also_on_preparing": True}]
            )
        if card.get("also_on_preparing") and traits.per == "counts":
            effect.pop("per", None)  # the free effect is a bare move, whose number nobody counts
        card["saved_as"] = rng.randint(0, 2) * (card["type"] == "person")
    return card


def random_fight(seed):
    rng = random.Random(seed)
    while True:
        types, names = rng.sample(TYPES, 3), ["Alpha", "Beta", "Gamma"]
        try:
            own = read_own({"own_cards": {name: random_card(rng, types) for name in names}})
        except KeyValueError:
            continue
        box, mission = printed_box().plus(own), MISSIONS[rng.choice(["1C", "1C", "1C", "2A"])]
        if rng.random() < 0.3:
            mission = mission.model_copy(update={"failures": (Failure(kind="lost", cards=(names[0],)),)})
        state = new_game(
            box, [Seat("Adam"), Seat("Jennie")][: rng.choice([1, 1, 2])], mission, mixed_in=names
        )
        for player in state.players:
            cards = rng.sample(names, rng.randint(1, 3)) + rng.sample(CARDS, rng.randint(0, 2))
            lay_out(rng, box, state, player, cards, 3 - len(state.players))
        if is_small(state):
            return box, state


@pytest.mark.parametrize("seed", seeds(FIGHTS, quick=3))
def test_it_agrees_with_every_line_tried_through_the_referee(seed, tmp_path):
    box, state = random_fight(seed)
    plan = solved(state, box)
    assert plan.complete
    assert score(plan) == best_score(box, state)
    if not plan.dies:
        assert_plays_out(state, plan, tmp_path / "game.sqlite")
