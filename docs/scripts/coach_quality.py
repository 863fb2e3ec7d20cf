"""Measures the coach against the plain player, on seeds that nothing was tuned on.

    python -m docs.scripts.coach_quality dealt GAMES      dealt by the physical table; and calibration
    python -m docs.scripts.coach_quality model GAMES      on the quick model, with the project's own missions
    python -m docs.scripts.coach_quality thinking TABLES  what the full thinking time adds to a first thought

GAMES is for each mission and number of players. The characters take turns.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations, cycle, islice, product
from statistics import fmean, stdev

from companion.core.intervals import Z95, rate_interval
from companion.virus.coach.chances import FULL_TIME, Race, chances
from companion.virus.coach.simulation import simulated_games
from companion.virus.coach.study import Study
from tests.virus.coach.dealt_games import DealtGame, first_thought, plain
from tests.virus.physical import BOX
from tests.virus.playing import Playing

KNOWN, OWN = ("1A", "1B", "1C", "2A", "2B"), ("X1", "X2", "X3")
FIRST_SEED = 500_000
Results = dict[tuple[str, int], list[tuple[bool, bool]]]
"""For each mission and number of players, whether the coach and the plain player won each game."""


def rate(wins: Sequence[bool]) -> str:
    mean, low, high = rate_interval(sum(wins), len(wins))
    return f"{mean:.0%} ({low * 100:.0f}–{high * 100:.0f})"


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def print_rates(results: Results) -> None:
    missions = dict.fromkeys(mission for mission, _ in results)
    head = ["mission", "coach, solo", "plain, solo", "coach, two", "plain, two"]
    print_table(
        head, ([m, *(rate(w) for n in (1, 2) for w in zip(*results[m, n], strict=True))] for m in missions)
    )
    cells = [games for (mission, _), games in results.items() if mission in KNOWN]
    pooled, rng = [game for games in cells for game in games], random.Random(0)

    def ratio(games: Sequence[tuple[bool, bool]]) -> float:
        return sum(not won for won, _ in games) / sum(not won for _, won in games)

    resampled = sorted(
        ratio([it for games in cells for it in rng.choices(games, k=len(games))]) for _ in range(400)
    )
    coach, plainly = (rate([not won for won in wins]) for wins in zip(*pooled, strict=True))
    print(f"Of {len(pooled)} games the coach lost {coach} and the plain player {plainly}:")
    print(f"{ratio(pooled):.2f} times as often ({resampled[10]:.2f}–{resampled[-11]:.2f}).\n", flush=True)


def team(players: int, number: int) -> tuple[str, ...]:
    teams = list(combinations(BOX.character, players))
    return teams[number % len(teams)]


def asking_in(round_number: int, stated: list[float]) -> Callable[[DealtGame], None]:
    def ask(game: DealtGame) -> None:
        if game.table.round == round_number:
            *_, chance = chances(BOX, game.app.state, FULL_TIME // 6)
            stated.append(chance.rate)

    return ask


def dealt_game(number: int, mission: str, players: int) -> tuple[bool, bool, list[float]]:
    """The chance is asked for once, in a round picked beforehand. The game may be over by then."""
    seed, stated = f"{FIRST_SEED + number} {mission} {players}", list[float]()
    ask = asking_in(random.Random(f"round {seed}").randint(1, 8), stated)
    won = DealtGame(team(players, number), mission, seed).play(first_thought, ask)
    return won, DealtGame(team(players, number), mission, seed).play(plain()), stated


def dealt(games: int) -> None:
    """After Ctrl+C it reports on the games so far."""
    results: Results = defaultdict(list)
    fifths = defaultdict(list)
    with suppress(KeyboardInterrupt):
        for number in range(games):
            played = {cell: dealt_game(number, *cell) for cell in product(KNOWN, (1, 2))}
            for cell, (won, plain_won, stated) in played.items():
                results[cell].append((won, plain_won))
                for chance in stated:
                    fifths[min(4, int(chance * 5))].append((chance, won))
            print(f"\r{number + 1}/{games}", end="", file=sys.stderr)
    print(file=sys.stderr)
    print_rates(results)
    rows = (
        [
            f"{n * 20}–{n * 20 + 20}%",
            len(asked),
            f"{fmean(c for c, _ in asked):.0%}",
            rate([w for _, w in asked]),
        ]
        for n, asked in sorted(fifths.items())
    )
    print_table(["stated chance", "tables", "mean stated", "won"], rows)


def model(games: int) -> None:
    results: Results = defaultdict(list)
    for mission, players in product(KNOWN + OWN, (1, 2)):
        starts = [Playing(",".join(it), mission).state for it in combinations(BOX.character, players)]
        series = [
            zip(
                *(simulated_games(BOX, start, who, FIRST_SEED + n) for who in ("coach", "plain")), strict=True
            )
            for n, start in enumerate(starts)
        ]
        results[mission, players] = [next(each) for each in islice(cycle(series), games)]
    print_rates(results)


def thinking(tables: int) -> None:
    """Where more thought changes the advice, both moves are played out again on new deals."""
    gains = []
    for number in range(tables):
        game = DealtGame(team(1 + number // 4 % 2, number // 8), KNOWN[number % 4], FIRST_SEED - 1 - number)
        game.play(first_thought)
        state = random.Random(number).choice(
            [it for it, move in game.history if move.verb not in ("hand", "reshuffle")]
        )
        study = Study(BOX, state)
        race = Race(study, options := study.options())
        for _ in race.run() if options[1:] else ():
            pass
        if best := race.ranking[0]:
            seeds = range(FIRST_SEED, FIRST_SEED + 300)
            gains.append(
                fmean(study.try_out(options[best], s).won - study.try_out(options[0], s).won for s in seeds)
            )
    margin = Z95 * stdev(gains) / len(gains) ** 0.5 if gains[1:] else 1
    print(f"The advice changed at {len(gains)} of {tables} tables.")
    print(f"There it gained {fmean(gains or [0]) * 100:.1f} ± {margin * 100:.1f} points.")


if __name__ == "__main__":
    {"dealt": dealt, "model": model, "thinking": thinking}[sys.argv[1]](int(sys.argv[2]))
