"""Asked in plain words, a move gets the verdict that its line gets, for each reason to refuse one."""

import re
import tomllib
from pathlib import Path

import pytest

from companion.asking.answering import ask
from tests.virus.playing import Playing

MOVES = tomllib.loads((Path(__file__).parent / "questions/refusals.toml").read_text(encoding="utf-8"))["move"]
FRAMES = ("can Adam {}?", "is Adam allowed to {}", "Adam wants to {}. Is that ok?")
FIRST_PERSON = {"his": "my", "him": "me", "himself": "myself", "he draws": "I draw"}


def questions(move, *, with_told):
    english = [frame.format(way) for way in move["en"] for frame in FRAMES]
    hungarian = move.get("hu", [])
    yield from english + hungarian
    for way in move["en"]:
        yield "may I " + re.sub(rf"\b({'|'.join(FIRST_PERSON)})\b", lambda word: FIRST_PERSON[word[0]], way)
    if with_told and "told" in move:
        for lang, asked in (("en", english[:: len(FRAMES)]), ("hu", hungarian)):
            yield from (f"{told} {question}" for told in move["told"][lang] for question in asked)


def table_after(lines):
    """Those whom the lines leave out have no zombies, so that a move with no target has only one."""
    table = Playing("Jennie,Adam,Ruth")
    table.do(";".join([*(f"{name} draw" for name in ("Jennie", "Ruth") if name not in lines), lines]))
    return table


@pytest.mark.parametrize("step", [12, pytest.param(3, marks=pytest.mark.long)])
def test_the_answers_agree_with_the_referee(step):
    asked, unjudged, wrong = 0, [], []
    for move in MOVES:
        for place, lines in enumerate([*move["refused"], *move.get("allowed", ())]):
            table, refused = table_after(lines), lines in move["refused"]
            assert table.check(move["line"]).kind.allowed != refused, lines
            for question in list(questions(move, with_told=place == 0))[place::step]:
                ruling = ask(question, table.rules, table.state, speaker="Adam").ruling
                asked += 1
                if not ruling or ruling.refused != refused:
                    (wrong if ruling else unjudged).append((lines, question))
    assert len(wrong) <= 0.02 * asked, wrong
    assert len(unjudged) <= 0.1 * asked, unjudged
