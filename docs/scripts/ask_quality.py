"""Scores `companion ask` on files of labelled questions. See docs/contributing/questions.md.

    python docs/scripts/ask_quality.py FILE ... [--misses]

A file has the columns lang, kind, setup, question and expected, and may have game and style. `setup` holds
lines, parted by semicolons, that are played first: by Jennie, Adam and Ruth in mission 1C, or solo on the
episodes Serenity and Ariel.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from labelled import rows_of, table_after

from companion.asking.answering import as_report, ask
from companion.asking.facts import LONGEST_ANSWER
from companion.replies import as_json

Row = dict[str, str]


def reply_to(row: Row) -> dict[str, Any]:
    """Raises ValueError if the referee refuses a line of the set-up."""
    return as_json(as_report(ask(row["question"], *table_after(row["game"], row["setup"]))), row["lang"])


def outcome(row: Row, reply: dict[str, Any]) -> str:
    """ "right", "wrong" for the opposite verdict on a move, or "missed"."""
    kind, expected = row["kind"], row["expected"]
    if kind == "move" and "verdict" in reply:
        return "right" if (reply["verdict"] == "illegal") == expected.startswith("illegal") else "wrong"
    answer = reply.get("answer", "")
    right = {
        "move": lambda: False,
        "state": lambda: 0 < len(answer) <= LONGEST_ANSWER and re.search(expected, answer, re.IGNORECASE),
        "story": lambda: any(match["rule"] in expected.split() for match in reply["matches"][:1]),
        "none": lambda: not (reply["matches"] or {"verdict", "answer", "readings"} & reply.keys()),
    }[kind]()
    return "right" if right else "missed"


def _summary(reply: dict[str, Any]) -> str:
    plans = ["; ".join(each["lines"]) for each in reply.get("readings", [reply] * ("lines" in reply))]
    rules = [match["rule"] for match in reply["matches"][: 0 if plans else 2]]
    return " ".join(filter(None, [reply.get("verdict"), " | ".join(plans), reply.get("answer"), *rules]))


def score(rows: Iterable[Row], *, list_misses: bool) -> None:
    tallies = defaultdict[tuple[int, str], Counter[str]](Counter)
    for row in rows:
        try:
            reply = reply_to(row)
        except ValueError as error:
            print(f"Left out, as its set-up is refused: {error}")
            continue
        result = outcome(row, reply)
        parts = [row["game"], row["lang"], row.get("style")] if row["kind"] == "move" else []
        for place, part in enumerate(["all", *parts]):
            if part:
                tallies[place if parts else len(row), f"{row['kind']}: {part}"][result] += 1
        if list_misses and result != "right":
            print(
                f"{result} [{row['setup']}] {row['question']}",
                f"  want {row['expected']}; got {_summary(reply)}",
                sep="\n",
            )
    print("| questions | right | wrong verdict | no verdict, or missed |\n|---|---|---|---|")
    for (_, name), tally in sorted(tallies.items()):
        shares = (
            f"{tally[each]} ({tally[each] / tally.total():.1%})" for each in ("right", "wrong", "missed")
        )
        print(f"| {name} ({tally.total()}) | {' | '.join(shares)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument(
        "--misses", action="store_true", help="list the questions that were not answered rightly"
    )
    arguments = parser.parse_args()
    score((row for path in arguments.files for row in rows_of(path)), list_misses=arguments.misses)


if __name__ == "__main__":
    main()
