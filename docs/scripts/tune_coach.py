"""Tunes the coach's weights by self-play on the quick model, and writes them to `weights.json`.

    python -m docs.scripts.tune_coach PAIRS [RATE]

Each pair plays the same deals with the weights nudged one way and the other, and moves them towards the
better. It uses seeds from 10^9 up, which nothing is measured on.
"""

import json
import sys
from collections.abc import Sequence
from itertools import combinations
from random import Random

from companion.virus.coach.playing import play_out
from companion.virus.coach.position import KnownTable, position_of
from companion.virus.coach.tuned import WEIGHTS, TunedPolicy, mission_traits, tuned_tables

FIRST_SEED = 10**9
GAMES_A_PAIR = 3
MISSIONS = ("1A", "1B", "1C", "2A", "2B")
TRAIT_SHARE, TRAIT_DECAY = 1.0, 3e-4
"""A trait's table fades, so it keeps only what games go on asking for."""


def openings() -> list[KnownTable]:
    """Every character alone and every pair, with the solo games as many as the others."""
    from companion.virus.cards import printed_box
    from companion.virus.mission import shipped_missions
    from companion.virus.setup import Seat, new_game

    box = printed_box()
    teams = [*combinations(box.character, 1)] * 3 + [*combinations(box.character, 2)] * 2
    missions = [mission for mission in shipped_missions() if mission.id in MISSIONS]
    return [position_of(box, new_game(box, [*map(Seat, team)], it)) for it in missions for team in teams]


def reward(position: KnownTable, weights: dict[str, float], seeds: range) -> float:
    """A near miss counts for a little, so that hard missions give something to climb."""
    policy, total = TunedPolicy(position.terms, len(position.players), {"all": weights}), 0.0
    for seed in seeds:
        game = position.imagine(seed)
        total += play_out(policy, game) or 0.3 * (sum(map(game.progress, game.sides)) / len(game.sides)) ** 3
    return total / len(seeds)


def tune(positions: Sequence[KnownTable], pairs: int, rate: float) -> None:
    tables, rng = tuned_tables(), Random(json.dumps(tuned_tables()))
    names, recent = list(tables["all"]), 0.0
    for pair in range(pairs):
        position = rng.choice(positions)
        traits = mission_traits(position.terms, len(position.players))
        used = [tables.setdefault(trait, dict.fromkeys(names, 0.0)) for trait in traits]
        weights = {name: sum(table.get(name, 0) for table in used) for name in names}
        nudge = {name: rng.choice((-1, 1)) * (0.13 + 0.1 * abs(weights[name])) for name in names}
        first = rng.randrange(FIRST_SEED, 2 * FIRST_SEED)
        up, down = (
            reward(
                position, {n: weights[n] + way * nudge[n] for n in names}, range(first, first + GAMES_A_PAIR)
            )
            for way in (1, -1)
        )
        pace = rate * (1 - 0.8 * pair / pairs)
        for trait, table in zip(traits, used, strict=True):
            share, kept = (1, 1) if trait == "all" else (TRAIT_SHARE, 1 - TRAIT_DECAY * pace)
            for name in names:
                table[name] = table.get(name, 0) * kept + share * pace * (up - down) * nudge[name]
        recent += (up + down) / 2
        if (pair + 1) % 2000 == 0:
            print(f"{pair + 1} pairs: mean reward {recent / 2000:.3f}", flush=True)
            recent = 0.0
            rounded = {trait: {n: round(x, 2) for n, x in table.items()} for trait, table in tables.items()}
            WEIGHTS.write_text(json.dumps(rounded, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    tune(openings(), int(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 0.03)
