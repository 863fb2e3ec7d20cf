"""Tunes the coach's weights further by self-play on the quick model, and rewrites `weights.tsv`.

    python -m docs.scripts.tune_coach PAIRS

Each pair plays the same deals with the weights nudged one way and the other, and moves them towards the
better. It uses seeds from 10^9 up, which nothing is measured on. A weight that the coach's code newly names
needs a row of zeros in the file first.
"""

import sys
from itertools import combinations
from random import Random

from companion.virus.cards import printed_box
from companion.virus.coach.playing import play_out
from companion.virus.coach.position import KnownTable, position_of
from companion.virus.coach.study import score
from companion.virus.coach.tuned import TunedPolicy
from companion.virus.coach.weights import WEIGHTS_FILE, Columns, mission_traits, tuned_columns
from companion.virus.mission import shipped_missions
from companion.virus.setup import Seat, new_game

FIRST_SEED, GAMES_A_SIDE = 10**9, 2
RATE, NUDGE, FADING = 0.005, 0.1, 4e-4
"""All columns but the first fade, so that they keep only what games go on asking for."""
OF_POSITIONS = "waves 1-2"
"""The first column that is about a player's position, and not about the mission."""


def openings() -> list[KnownTable]:
    box = printed_box()
    teams = [*combinations(box.character, 1)] * 2 + [*combinations(box.character, 2)]
    return [
        position_of(box, new_game(box, [*map(Seat, team)], it)) for it in shipped_missions() for team in teams
    ]


def mean_score(opening: KnownTable, columns: Columns, first_seed: int) -> float:
    policy = TunedPolicy(opening.terms, len(opening.players), columns)
    games = [opening.imagine(first_seed + number) for number in range(GAMES_A_SIDE)]
    for game in games:
        play_out(policy, game)
    return sum(map(score, games)) / len(games)


def tune(pairs: int) -> None:
    columns, tables, rng = tuned_columns(), openings(), Random(WEIGHTS_FILE.read_text("utf-8"))
    always, titles = columns["always"], list(columns)
    for _ in range(pairs):
        opening, seed = rng.choice(tables), rng.randrange(FIRST_SEED, 2 * FIRST_SEED)
        used = mission_traits(opening.terms, len(opening.players)) + titles[titles.index(OF_POSITIONS) :]
        nudges = {
            title: {name: rng.choice((-1, 1)) * NUDGE * (1 + abs(always[name]) / 2) for name in always}
            for title in used
        }
        up, down = (
            mean_score(
                opening, {t: {n: columns[t][n] + way * nudges[t][n] for n in always} for t in used}, seed
            )
            for way in (1, -1)
        )
        for title in used:
            kept = 1 - FADING * RATE * (title != "always")
            for name, nudge in nudges[title].items():
                columns[title][name] = columns[title][name] * kept + RATE * (up - down) * nudge
    rows = [
        ["weight", *titles],
        *([n, *(f"{round(columns[t][n], 2) + 0:g}" for t in titles)] for n in always),
    ]
    WEIGHTS_FILE.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    tune(int(sys.argv[1]))
