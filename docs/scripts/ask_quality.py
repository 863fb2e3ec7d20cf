"""Scores `companion ask` on files of labelled questions, by kind and language.

    python docs/scripts/ask_quality.py FILE ... [--misses]

A file has the columns lang, kind, setup, question and expected, and may have a sixth, game. The kinds are
explained in docs/rule-search.md. `setup` holds lines, parted by semicolons, that are played first: by Jennie,
Adam and Ruth in mission 1C, or solo on the episodes Serenity and Ariel.
"""

import argparse
import csv
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from companion.asking import as_report, ask
from companion.core.game import Game
from companion.epics import setup as epics_setup
from companion.epics.episodes import rulebook_episodes
from companion.games import load_game
from companion.replies import as_json
from companion.virus import setup as virus_setup
from companion.virus.cards import printed_box
from companion.virus.mission import shipped_missions

LONGEST_ANSWER = 300


class Case(NamedTuple):
    lang: str
    kind: str
    setup: str
    question: str
    expected: str
    game: str


def read_cases(path: Path) -> list[Case]:
    lines = [line for line in path.read_text(encoding="utf-8-sig").splitlines() if not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Case(**{**row, "game": row.get("game") or "virus"}) for row in rows]


@cache
def _new_game(game_id: str) -> tuple[Game[Any], Any]:
    if game_id == "epics":
        start: Any = epics_setup.new_game(epics_setup.pick(rulebook_episodes(), ["Serenity", "Ariel"]))
    else:
        mission = next(mission for mission in shipped_missions() if mission.id == "1C")
        start = virus_setup.new_game(printed_box(), virus_setup.read_seats("Jennie,Adam,Ruth"), mission)
    return load_game(game_id, {}), start


def reply_to(case: Case) -> dict[str, Any]:
    """Raises ValueError if the referee refuses a line of the set-up."""
    game, state = _new_game(case.game)
    for line in filter(str.strip, case.setup.split(";")):
        verdict = game.judge_line(state, line)
        if verdict.after is None:
            raise ValueError(f"{line}: {verdict.message}")
        state = verdict.after
    return as_json(as_report(ask(case.question, game, state)), case.lang)


def is_right(case: Case, reply: dict[str, Any]) -> bool:
    if case.kind == "move":
        return "verdict" in reply and (reply["verdict"] == "illegal") == case.expected.startswith("illegal")
    if case.kind == "state":
        answer = reply.get("answer", "")
        return 0 < len(answer) <= LONGEST_ANSWER and bool(re.search(case.expected, answer, re.IGNORECASE))
    if case.kind == "story":
        return any(match["rule"] in case.expected.split() for match in reply["matches"][:1])
    return not (reply["matches"] or {"verdict", "answer", "readings"} & reply.keys())


def _summary(reply: dict[str, Any]) -> str:
    lines = [reading["line"] for reading in reply.get("readings", ())] or [reply.get("line", "")]
    rules = [match["rule"] for match in reply["matches"]]
    return " ".join(filter(None, [reply.get("verdict"), " | ".join(lines), reply.get("answer"), *rules]))


def score(cases: Iterable[Case], *, list_misses: bool) -> None:
    asked, right, tally = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]](), Counter[str]()
    for case in cases:
        try:
            reply = reply_to(case)
        except ValueError as error:
            print(f"Left out, as its set-up is refused: {error}")
            continue
        passed, cell = is_right(case, reply), (case.game, case.kind, case.lang)
        asked[cell] += 1
        right[cell] += passed
        tally[case.kind] += 1
        tally["wrong"] += case.kind == "move" and "verdict" in reply and not passed
        tally["judged"] += case.kind == "story" and bool({"verdict", "answer", "readings"} & reply.keys())
        if list_misses and not passed:
            print(f"{case.kind} [{case.setup}] {case.question}")
            print(f"  want {case.expected}\n  got  {_summary(reply)}")
    print("| game | kind | English | Hungarian |\n|---|---|---|---|")
    for game, kind in sorted({cell[:2] for cell in asked}, key=lambda row: (row[0] != "virus", row[1])):
        shares = (_share(right[game, kind, lang], asked[game, kind, lang]) for lang in ("en", "hu"))
        print(f"| {game} | {kind} | {' | '.join(shares)} |")
    print(f"Wrong verdicts on moves: {_share(tally['wrong'], tally['move'])}")
    print(f"Stories also answered from the table or the card list: {_share(tally['judged'], tally['story'])}")


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the questions that were answered wrongly")
    arguments = parser.parse_args()
    score((case for path in arguments.files for case in read_cases(path)), list_misses=arguments.misses)


if __name__ == "__main__":
    main()
