"""Scores the rule search on labelled questions, or times it. See docs/contributing/questions.md."""

import argparse
import csv
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.text import LANGUAGES
from companion.rulebook.searching import MAX_QUESTION_LENGTH, search

QUESTIONS = Path(__file__).parents[2] / "tests" / "rulebook" / "questions"
HELD_OUT = QUESTIONS / "held_out.tsv"


class Question(NamedTuple):
    lang: str
    about: str
    text: str
    right: frozenset[str]
    """Empty if the rules do not answer."""
    first: str
    """The rule that answers it best, or "none"."""


def read_questions(path: Path) -> list[Question]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return [
        Question(row["lang"], row["about"], row["question"], frozenset(rules) - {"none"}, rules[0])
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        if (rules := row["rules"].split())
    ]


def with_slip(question: Question) -> Question:
    """Two neighbouring letters swapped, or one dropped, inside the longest word."""
    chance = random.Random(question.text)
    word = max(question.text.split(), key=len)
    if len(word) < 5:
        return question
    at = chance.randrange(1, len(word) - 2)
    slipped = word[:at] + word[at + 1] + chance.choice((word[at], "")) + word[at + 2 :]
    return question._replace(text=question.text.replace(word, slipped, 1))


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)}/{len(hits)} ({sum(hits) / len(hits):.1%})" if hits else "-"


def score(questions: list[Question], *, both_games: bool, misses: bool) -> None:
    print("| language | right rule first | in the first three | nothing shown for the unanswerable |")
    print("|---|---|---|---|")
    missed = []
    for lang in LANGUAGES:
        first, listed, silent = [], [], []
        for question in (question for question in questions if question.lang == lang):
            about = None if both_games else question.about
            found = [entry.id for entry in search(question.text, about)]
            if question.right:
                first.append(right := not question.right.isdisjoint(found[:1]))
                listed.append(not question.right.isdisjoint(found))
            else:
                silent.append(right := not found)
            if not right:
                missed.append(f"{question.text}\twanted {sorted(question.right)}\tfound {found}")
        print(f"| {lang} | {share(first)} | {share(listed)} | {share(silent)} |")
    if misses:
        print(*missed, sep="\n")


def time_search(questions: list[Question]) -> None:
    search("")  # builds the index
    keys = []
    for question in questions:
        for length in range(1, len(question.text) + 1):
            start = time.process_time()
            search(question.text[:length], prefer=question.about, typing=True)
            keys.append((time.process_time() - start) * 1000)
    slow = statistics.quantiles(keys, n=100)[-1]
    print(f"one key while typing: median {statistics.median(keys):.1f} ms, 99th percentile {slow:.1f} ms")
    for lang in LANGUAGES:
        posts = [
            question.text for question in read_questions(QUESTIONS / "stories.tsv") if question.lang == lang
        ]
        start = time.process_time()
        search(" ".join(posts[::9])[:MAX_QUESTION_LENGTH], "virus")
        print(f"the longest question, {lang}: {(time.process_time() - start) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="?", type=Path, default=HELD_OUT)
    parser.add_argument("--both-games", action="store_true", help="do not say which game is meant")
    parser.add_argument("--slips", action="store_true", help="mistype the longest word of each question")
    parser.add_argument("--misses", action="store_true", help="list what failed; not for the held-out set")
    parser.add_argument("--speed", action="store_true", help="time the search instead of scoring it")
    options = parser.parse_args()
    questions = read_questions(options.questions)
    if options.slips:
        questions = [with_slip(question) for question in questions]
    if options.speed:
        time_search(questions)
    else:
        score(questions, both_games=options.both_games, misses=options.misses)


if __name__ == "__main__":
    main()
