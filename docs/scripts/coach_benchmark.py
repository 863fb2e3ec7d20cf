"""Times the coach beside a bare Textual app's key to paint, in processor time.

    python docs/scripts/coach_benchmark.py [TABLES]

The tables come from games of one to three players on the five known missions. Exits with 1 if a budget is
missed.
"""

import random
import sys
import time
from itertools import islice, pairwise
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[2]))

from survive_benchmark import bare_key

from companion.virus.coach.advice import advising
from companion.virus.coach.simulation import simulated_games
from tests.virus.coach.dealt_games import DealtGame, first_thought
from tests.virus.physical import BOX
from tests.virus.playing import Playing

MISSIONS = ("1A", "1B", "1C", "2A", "2B")


def answer_times(number: int) -> list[float]:
    """When each answer came, from the moment of asking."""
    rng = random.Random(number)
    game = DealtGame(rng.sample(sorted(BOX.character), 1 + number % 3), MISSIONS[number % 5], number)
    game.play(first_thought)
    state = rng.choice([state for state, move in game.history if move.verb not in ("hand", "reshuffle")])
    started = time.process_time()
    return [time.process_time() - started for _ in advising(BOX, state, state.players[0].name)]


def plain_series(mission: str) -> float:
    started = time.process_time()
    list(islice(simulated_games(BOX, Playing("Adam", mission).state, "plain", 1), 1000))
    return time.process_time() - started


def main(tables: int) -> int:
    bare, times = bare_key(), [answer_times(number) for number in range(tables)]
    rows = [
        ("a first answer", [each[0] for each in times], 30),
        ("one slice of thought", [b - a for each in times for a, b in pairwise(each)], 30),
        ("the best answer", [each[-1] for each in times], 500),
        ("1,000 plain solo games", [plain_series(mission) for mission in MISSIONS], 1500),
    ]
    print(f"Bare key to paint: {bare * 1000:.1f} ms.\n")
    print("| what | median | slowest | median / bare | budget |\n|---|---|---|---|---|")
    for what, seconds, budget in rows:
        usual = median(seconds)
        cells = [what, *(f"{it * 1000:.0f} ms" for it in (usual, max(seconds))), f"{usual / bare:.0f}x"]
        print("|", " | ".join(cells), f"| {budget}x |")
    return any(median(seconds) > budget * bare for _, seconds, budget in rows)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 30))
