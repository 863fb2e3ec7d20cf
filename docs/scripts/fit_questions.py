"""Fits the models by which `companion ask` reads a question. See docs/contributing/questions.md.

python docs/scripts/fit_questions.py [kind] [plans] [search] [--onward]
"""

import argparse
import random
import re
from collections.abc import Iterator
from functools import partial

from fit_search import fit_search
from fitting import Example, fit
from labelled import ASKING, RULEBOOK, rows_of, table_after

from companion.asking.answering import read
from companion.asking.features import FITTED, kinds
from companion.rulebook import files

Row = dict[str, str]
_SHARE_OF_MOVES = 0.3
"""There are more than enough to tell the kind by."""
_SHORT = 30
"""A question of so few letters has little to go by, and counts three times."""


def _is_more_than_a_rule(row: Row) -> bool:
    """The card list answers it too; or the referee does, if "I" is somebody."""
    asks_leave = re.search(r"(?i)^(can|may) (i|we)|h[ae]t(ok|ek|om|em|juk|unk)\b", row["question"])
    of_a_deck = row["rules"] == "virus.setup" and re.search(
        r"(?i)[aá]d[aá]m|jennie|ruth|robert", row["question"]
    )
    return row["rules"].startswith("virus.card") or bool(of_a_deck or (asks_leave and row["rules"] != "none"))


def _kinds(rows: list[Row]) -> Iterator[tuple[str, str, str, bool, float]]:
    """The game, the question, its kind, whether "I" is somebody, and how much it counts."""
    chance = random.Random(0)
    for row in rows:
        if row["kind"] == "move" and (row["plan"] == "other" or chance.random() > _SHARE_OF_MOVES):
            continue
        kind = f"{row['game']}.{row['topic']}" if row["kind"] == "state" else row["kind"]
        seated = row["game"] == "epics" or "me " in row["plan"] or chance.random() < 0.5
        yield row["game"], row["question"], kind, seated, 1
        if (
            row["kind"] == "state"
            and (mine := re.sub(r"(?i)\b(adam|ruth|jennie)('s)", "my", row["question"])) != row["question"]
        ):
            yield row["game"], mine, kind, True, 0.5
    for row in (*rows_of(RULEBOOK / "tuning.tsv"), *rows_of(RULEBOOK / "stories.tsv")):
        kind = "none" if row["rules"] == "none" else "story"
        if not (len(row["question"]) < 60 and _is_more_than_a_rule(row)):
            yield row["about"], row["question"], kind, len(row["question"]) > 70 or kind == "none", 0.4


def fit_kinds(rows: list[Row]) -> None:
    labelled = [each for each in _kinds(rows) if not each[2].endswith(".")]
    labels = sorted({kind for _, _, kind, _, _ in labelled})
    examples = (
        Example(
            kinds(read(text, *table_after(game, "")), game, labels, seated=seated),
            {kind},
            weight * (3 if len(text) < _SHORT else 1),
        )
        for game, text, kind, seated, weight in labelled
    )
    fit(examples, FITTED / "kind.txt", size=50_000, epochs=7, rate=0.25, dropout=0.2)


def fit_translations(rows: list[Row], *, onward: bool) -> None:
    from fit_plans import fit_plans  # only this needs PyTorch

    unasked = [
        row for row in rows if row["kind"] == "state" and row["topic"] not in ("who_may", "advice", "able")
    ]
    others = [*(row for row in rows if row["kind"] == "none"), *unasked[::4]]
    planned = [*(row for row in rows if row["plan"]), *({**row, "plan": "other"} for row in others)]
    fit_plans(planned, FITTED / "plans.bin", onward=onward)


def fit_searches(_: list[Row]) -> None:
    for game in files.contents():
        fit_search(game)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", nargs="*")
    parser.add_argument(
        "--onward", action="store_true", help="let the plans go on from their present weights"
    )
    arguments = parser.parse_args()
    plans = partial(fit_translations, onward=arguments.onward)
    fitters = {"kind": fit_kinds, "plans": plans, "search": fit_searches}
    rows = [
        *rows_of(ASKING / "tuning.tsv"),
        *rows_of(ASKING / "practice.tsv"),
        *({"kind": "move", **row} for row in rows_of(ASKING / "plans.tsv")),
        *({"kind": "state", **row} for row in rows_of(ASKING / "topics.tsv")),
    ]
    for name in arguments.models or fitters:
        fitters[name](rows)


if __name__ == "__main__":
    main()
