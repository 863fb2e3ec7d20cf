"""Plays seeded games with real piles, and reports how well the app stays in step."""

import argparse
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.virus.tracked import WAYS, Tally, play_games

FORGETTING = 0.1
ALL_WAYS = ("reshuffles", *WAYS)


def share(part: str, whole: str) -> Callable[[Tally], str]:
    """Never rounds up to all."""
    return lambda tally: "all" if (value := tally.share(part, whole)) == 1 else f"{min(value, 0.999):.1%}"


def out_of(part: str, whole: str) -> Callable[[Tally], str]:
    return lambda tally: f"{tally.seen[part]} of {tally.seen[whole]:,}"


def spread(values: list[int]) -> str:
    return f"{statistics.mean(values):.1f} (most {max(values)})" if values else "-"


def keys(kind: str) -> Callable[[Tally], str]:
    return lambda tally: spread(tally.repair_keys.get(kind, []))


ROWS: dict[str, Callable[[Tally], str]] = {
    "size exact": share("sizes exact", "estimates"),
    "size out by, cards": lambda tally: f"{tally.share('cards out', 'estimates'):.2f}",
    "size and danger exact": share("dangers exact", "estimates"),
    "hand within its shortlist": lambda tally: (
        share("hands as listed", "hands")(tally) if tally.seen["hands"] else "-"
    ),
    "reshuffles announced": share("announced", "reshuffles"),
    "announcements false": share("false alarms", "alarms"),
    "true moves refused": out_of("refusals", "entries"),
    "main line wrong": out_of("wrong instructions", "instructions"),
    "and after an unentered reshuffle": out_of("wrong after a missed reshuffle", "instructions"),
    "rounds adrift": share("rounds adrift", "rounds"),
    "a drift lasts, rounds": lambda tally: spread(tally.drift_rounds),
    "drifts still there at the end": lambda tally: (
        f"{tally.seen['drift to the end']} of {len(tally.drift_rounds)}"
    ),
    "keys: pile, at a reshuffle": keys("pile, at a reshuffle"),
    "keys: pile, on the board": keys("pile, on the board"),
    "keys: missed reshuffles": keys("missed reshuffles"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--ways", nargs="+", choices=ALL_WAYS, default=ALL_WAYS)
    parser.add_argument("--counts", type=int, default=0, help="count the deck at so many first reshuffles")
    parser.add_argument("--mortal", action="store_true", help="let a third wound end the game")
    arguments = parser.parse_args()
    habits = {"counts": arguments.counts, "lucky": not arguments.mortal}
    columns = {
        f"{way}{', forgetful' if forgetting else ''}": play_games(
            range(arguments.games), way, forgetting=forgetting, **habits
        )
        for forgetting in (0, FORGETTING)
        for way in arguments.ways
    }
    print("| |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for name, figure in ROWS.items():
        print(f"| {name} |", " | ".join(map(figure, columns.values())), "|")


if __name__ == "__main__":
    main()
