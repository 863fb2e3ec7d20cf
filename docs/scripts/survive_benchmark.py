"""Times `survive` on positions from simulated late games, beside a bare Textual app's key to paint.

    python docs/scripts/survive_benchmark.py [POSITIONS]

POSITIONS is for each number of players. The search is timed by the processor time that it takes.
Exits with 1 if a budget is missed.
"""

import sys
import time
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[2]))

from terminal import Terminal

from companion.virus.solver.plan import survive
from tests.virus.physical import BOX
from tests.virus.solver.late_games import late_position

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
BUDGETS = {1: 30, 2: 250, 3: 250}
"""For the 95th percentile, as a multiple of the bare key."""


def bare_key() -> float:
    seconds = []
    with Terminal(BARE) as terminal:
        terminal.seconds_until("pressed 0")
        time.sleep(0.3)
        for count in range(1, 41):
            terminal.press("s")
            seconds.append(terminal.seconds_until(f"pressed {count} times"))
    return median(seconds)


def main(positions: int) -> int:
    bare, missed = bare_key(), False
    print(f"Bare key to paint: {bare * 1000:.1f} ms. Positions for each row: {positions}.\n")
    print("| players | median | 95th percentile | slowest | 95th / bare | budget | complete | lost rounds |")
    print("|---|---|---|---|---|---|---|---|")
    for players, budget in BUDGETS.items():
        seconds, plans = [], []
        for seed in range(positions):
            state = late_position(seed, players)
            started = time.process_time()
            plans.append(survive(BOX, state))
            seconds.append(time.process_time() - started)
        slow = quantiles(seconds, n=20)[-1]
        missed |= slow > budget * bare
        cells = [
            players,
            *(f"{value * 1000:.0f} ms" for value in (median(seconds), slow, max(seconds))),
            f"{slow / bare:.0f}x",
            f"{budget}x",
            sum(plan.complete for plan in plans),
            sum(plan.dies for plan in plans),
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 500))
