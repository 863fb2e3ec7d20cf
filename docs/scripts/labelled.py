"""The labelled questions: reading them, laying their tables, and telling near twins."""

import csv
import random
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from companion.asking.notation import NEXT_STEP, Plan, as_symbol, plan_of
from companion.core.game import Game
from companion.core.names import fold
from companion.epics import setup as epics_setup
from companion.epics.episodes import rulebook_episodes
from companion.games import load_game
from companion.virus import setup as virus_setup
from companion.virus.cards import printed_box
from companion.virus.mission import shipped_missions

ASKING = Path(__file__).parents[2] / "tests" / "asking" / "questions"
RULEBOOK = Path(__file__).parents[2] / "tests" / "rulebook" / "questions"

_TWIN_LIKENESS = 90
_NAMES = re.compile(r"\b(adam|jenn(ie|y)|ruth|malcolm|zoe|wash|inara|jayne|kaylee|simon|river|book)")


def rows_of(path: Path) -> list[dict[str, str]]:
    lines = [line for line in path.read_text(encoding="utf-8-sig").splitlines() if not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    return [{**row, "game": row.get("game") or "virus"} for row in rows]


@cache
def table_after(game_id: str, setup: str) -> tuple[Game[Any], Any]:
    """Jennie, Adam and Ruth in mission 1C, or solo on Serenity and Ariel, after the lines of `setup`.

    Raises ValueError if the referee refuses one of them.
    """
    if setup.strip():
        earlier, _, line = setup.strip("; ").rpartition(";")
        game, state = table_after(game_id, earlier)
        verdict = game.judge_line(state, line)
        if verdict.after is None:
            raise ValueError(f"{line}: {verdict.message}")
        return game, verdict.after
    if game_id == "epics":
        start: Any = epics_setup.new_game(epics_setup.pick(rulebook_episodes(), ["Serenity", "Ariel"]))
    else:
        mission = next(mission for mission in shipped_missions() if mission.id == "1C")
        start = virus_setup.new_game(printed_box(), virus_setup.read_seats("Jennie,Adam,Ruth"), mission)
    return load_game(game_id, {}), start


def mistyped(text: str, chance: random.Random) -> str:
    """Two neighbouring letters swapped, or one dropped, inside the longest word."""
    word = max(text.split(), key=len)
    if len(word) < 5:
        return text
    at = chance.randrange(1, len(word) - 2)
    return text.replace(word, word[:at] + word[at + 1] + chance.choice((word[at], "")) + word[at + 2 :], 1)


def with_twins(questions: Iterable[str], others: Iterable[str]) -> list[str]:
    """The questions that differ from one of the others by little more than names, punctuation and case."""

    def plain(text: str) -> str:
        return " ".join(re.findall(r"\w+", _NAMES.sub("x", fold(text))))

    questions = list(questions)
    likeness = process.cdist(
        [*map(plain, questions)], [*map(plain, others)], scorer=fuzz.ratio, score_cutoff=_TWIN_LIKENESS
    )
    return [question for question, row in zip(questions, likeness, strict=True) if row.any()]


def written_plan(written: str) -> Plan:
    """Raises ValueError if it is no plan."""
    words = written.replace(NEXT_STEP, f" {NEXT_STEP} ").split()
    return plan_of([as_symbol(word.replace("-", " ")) if word[0].isupper() else word for word in words])
