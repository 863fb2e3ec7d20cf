"""Fits the models by which `companion ask` reads a question. See docs/contributing/questions.md.

    python docs/scripts/fit_questions.py [kind] [virus] [epics] [doubt] [search] [--hold-out N]

With --hold-out, every Nth question of tuning.tsv and plans.tsv is left out, so that it can be scored unseen.
"""

import argparse
import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import Any

from composing import PLAYERS, MoveCase, composed, parts, restyled
from fit_search import fit_search
from fitting import Example, fit
from labelled import ASKING, RULEBOOK, rows_of, table_after

from companion.asking import doubt
from companion.asking.answering import read
from companion.asking.epics import reader as epics
from companion.asking.features import FITTED, kinds, model
from companion.asking.plan import Reading, readings_of
from companion.asking.question import Inquiry, PlanStep
from companion.asking.virus import reader as virus
from companion.asking.virus.choosing import CARD_VERBS, PLAIN_VERBS, Intent
from companion.core.errors import InputError
from companion.epics.heroes import hero_cards
from companion.rulebook import files
from companion.virus.language.moves import Move

Row = dict[str, str]
_PROOF_WEIGHT = 2
_ALIKE = {"wound": "attack", "kill-card": "kill", "remove": "kill", "discard-card": "kill"}


def _move_cases(rows: list[Row], game: str, count: int) -> list[MoveCase]:
    chance = random.Random(0)
    labelled = [
        MoveCase(game, table_after(game, row["setup"])[1], row["question"], lines.split(";"))
        for row in rows
        if row["game"] == game and row["kind"] == "move" and (lines := row["expected"].partition(":")[2])
    ]
    made = list(composed(game, count, chance))
    cases = [*labelled, *made]
    return [*cases, *(restyled(case, chance)._replace(weight=0.5) for case in cases if chance.random() < 0.3)]


def _steps(case: MoveCase) -> tuple[Inquiry, list[tuple[PlanStep, str]]]:
    """Each step that is asked with its line, if there are as many of each."""
    question = read(case.question, table_after(case.game, "")[0], case.state)
    steps = [step for step in question.steps if step.role in ("asked", "either")]
    steps = [step for step in question.steps if step.role != "told"] if case.lines[len(steps) :] else steps
    return question, list(zip(steps, case.lines, strict=True)) if len(steps) == len(case.lines) else []


def _as_asked(move: Move, deed: Intent, step: PlanStep) -> tuple[Move, Intent]:
    """The label for "can Adam have Ruth's Pistol?" is that Ruth gives it, but Adam is who asks for it."""
    takers = [word for word in step.having("name") if word.name in move.at]
    subject = (
        takers
        and not takers[0].has("owner", "dative", "near", "onto")
        and not takers[0].follows("to", "with", "act", "for", "toward", "of")
    )
    plain = subject and not takers[0].precedes("beside", "noun", "in_front")
    if deed.verb == "give" and move.at and (step.has("borrow") or (plain and not step.has("give", "let"))):
        return move._replace(player=move.at[0], at=(move.player or "",)), deed._replace(verb="borrow")
    return move, deed


def _proofs(rows: list[Row], game_id: str) -> Iterator[tuple[Inquiry, list[PlanStep], Reading, list[Any]]]:
    """Questions whose `proof` has all their moves, and does not say which step is which of them."""
    for row in rows:
        if row["game"] == game_id and row.get("proof"):
            game, state = table_after(game_id, row["setup"])
            moves = [game.read(state, line) for line in row["proof"].split(";")]
            question = read(row["question"], game, state)
            yield (
                question,
                [step for step in question.steps if step.role != "told"],
                Reading(game, state),
                moves,
            )


def _from_proofs(rows: list[Row]) -> Iterator[tuple[str, Example]]:
    """The last step is the last move, and an earlier one is whichever move the models find likeliest."""
    for question, steps, trial, moves in _proofs(rows, "virus"):
        game, box = trial.game, trial.game.box
        reader = virus.PlanReader(question, game, trial.state, None)
        for step in steps:
            if not moves or (step.role != "asked" and reader.suppose(step, trial)):
                continue
            chooser, last = (
                reader.chooser(step, trial),
                trial.played[-1].move.player if trial.played else None,
            )
            meant = moves[-1:] if step is steps[-1] else moves[:-1]
            deeds = [
                virus.deed_of(move._replace(verb=_ALIKE.get(move.verb, move.verb)), box) for move in meant
            ]
            if not meant:
                continue
            player = trial.state.player(meant[0].player or next(iter(question.names()), "Adam"))
            candidates = chooser.deeds(player)
            likeliest = next((deed for _, deed in model("deed").weigh(candidates) if deed in deeds), None)
            if likeliest is None or (
                likeliest.verb in ("give", "kill", "heal") and step.has("card_name", "borrow")
            ):
                break
            move = meant[at := deeds.index(likeliest)]
            yield "deed", Example(candidates, set(deeds))
            if move.player:
                yield "actor", Example(chooser.actors(last), {move.player})
                yield "target", Example(chooser.targets(player, likeliest), set(move.at or [move.player]))
            for each in moves[: at + 1]:
                trial = trial.then(each)
            moves = moves[at + 1 :]


def fit_virus(rows: list[Row]) -> None:
    game, examples = table_after("virus", "")[0], defaultdict(list)
    for name, example in _from_proofs(rows):
        examples[name].append(example._replace(weight=_PROOF_WEIGHT))
    for case in _move_cases(rows, "virus", 5500):
        (question, steps), trial = _steps(case), Reading(game, case.state)
        reader = virus.PlanReader(question, game, case.state, case.speaker)
        for step, line in steps:
            who, _, verb = line.strip().partition(" ")
            try:
                bare = verb in (*PLAIN_VERBS, *CARD_VERBS)
                move = (
                    Move(verb, who.title())
                    if bare
                    else game.read(
                        case.state,
                        line.replace(" borrow ", " give ").replace(
                            " at ", " to " if " borrow " in line else " at "
                        ),
                    )
                )
                move = move._replace(verb="borrow") if " borrow " in line else move
            except InputError:
                break
            deed = virus.deed_of(move._replace(verb=_ALIKE.get(move.verb, move.verb)), game.box)
            move, deed = _as_asked(move, deed, step)
            chooser, last = (
                reader.chooser(step, trial),
                trial.played[-1].move.player if trial.played else None,
            )
            player = trial.state.player(
                move.player or next(iter(question.names()), "Adam").replace("Robert", "Adam")
            )
            right = {deed, Intent(deed.verb)} if deed.verb in ("give", "borrow") else {deed}
            if deed.verb == "use" and deed.card and not chooser.words_for(game.box.card[deed.card]):
                right |= {Intent("heal")} if game.box.card[deed.card].traits.heals else set()
            examples["deed"].append(Example(chooser.deeds(player), right, case.weight))
            if move.player and deed.verb != "round":
                examples["actor"].append(Example(chooser.actors(last), {move.player}, case.weight))
                targets = set(move.at or [move.player])
                if move.at or deed.verb not in ("give", "borrow"):
                    examples["target"].append(Example(chooser.targets(player, deed), targets, case.weight))
            played = trial.then(move)
            trial = played if played.chance and not played.refused else trial
    for name, size in (("actor", 1500), ("target", 2500), ("deed", 30_000)):
        fit(examples[name], FITTED / f"{name}.txt", size=size, rate=0.15, dropout=0.2)


def fit_epics(rows: list[Row]) -> None:
    game, examples = table_after("epics", "")[0], []
    for _, steps, trial, moves in _proofs(rows, "epics"):
        if len(steps) in (1, len(moves)):
            for step, move in zip(reversed(steps), reversed(moves), strict=False):
                before = reduce(Reading.then, moves[: moves.index(move)] if steps[1:] else [], trial).state
                right = epics.act_of(move, reduce(Reading.then, moves[: moves.index(move)], trial).state)
                examples.append(Example(epics.acts(step, before), right, _PROOF_WEIGHT))
    for case in _move_cases(rows, "epics", 2000):
        for step, line in _steps(case)[1]:
            try:
                right = (
                    {line} if line in epics.ACTS else epics.act_of(game.read(case.state, line), case.state)
                )
            except InputError:
                break
            examples.append(Example(epics.acts(step, case.state), right, case.weight))
    fit(examples, FITTED / "epics.txt", size=10_000, rate=0.15, dropout=0.2)


def fit_doubt(rows: list[Row]) -> None:
    """It learns most from practice.tsv, where the other models err as they do on any unseen question."""
    chance, examples = random.Random(0), []
    rows = [row for row in rows if "proof" in row or chance.random() < 0.7] + rows_of(ASKING / "practice.tsv")
    for row in (row for row in rows if row["kind"] == "move"):
        game, state = table_after(row["game"], row["setup"])
        case = MoveCase(row["game"], state, row["question"], [row["expected"].partition(":")[2] or "-"])
        case = restyled(case, chance) if "proof" not in row and chance.random() < 0.5 else case
        question = read(case.question, game, state)
        reader = (virus if game.id == "virus" else epics).PlanReader(question, game, state, case.speaker)
        if readings := readings_of(question, reader, Reading(game, state)):
            right = {row["expected"].startswith("illegal")} & {each.refused for each in readings}
            examples.append(Example(doubt.contenders(question, readings), right or {None}))
    fit(examples, FITTED / "doubt.txt", size=6000, epochs=6, rate=0.07, dropout=0.2)


def _is_more_than_a_rule(row: Row) -> bool:
    """The card list answers it too; or the referee does, if "I" is somebody."""
    asks_leave = re.search(r"(?i)^(can|may) (i|we)|h[ae]t(ok|ek|om|em|juk|unk)\b", row["question"])
    return row["rules"].startswith("virus.card") or bool(asks_leave and row["rules"] != "none")


def _kinds(rows: list[Row]) -> Iterator[tuple[str, str, str, bool, float]]:
    """The game, the question, its kind, whether "I" is somebody, and how much it counts."""
    chance = random.Random(0)
    for row in rows:
        if row["kind"] == "move" and row["game"] == "virus" and "proof" not in row and chance.random() < 0.4:
            continue  # there are more than enough
        kind = f"{row['game']}.{row['topic']}" if row["kind"] == "state" else row["kind"]
        yield row["game"], row["question"], kind, row["game"] == "epics" or chance.random() < 0.5, 1
        if (
            row["kind"] == "state"
            and (mine := re.sub(r"(?i)\b(adam|ruth|jennie)('s)", "my", row["question"])) != row["question"]
        ):
            yield row["game"], mine, kind, True, 0.5
    for game, count in (("virus", 1300), ("epics", 700)):
        for case in _move_cases([], game, count):
            yield game, case.question, "move", True, 0.6
    for case in _move_cases(rows, "virus", 0):
        if case.speaker:
            yield "virus", case.question, "move", True, 0.6
    for row in (*rows_of(RULEBOOK / "tuning.tsv"), *rows_of(RULEBOOK / "stories.tsv")):
        kind = "none" if row["rules"] == "none" else "story"
        if not (len(row["question"]) < 60 and _is_more_than_a_rule(row)):
            yield row["about"], row["question"], kind, len(row["question"]) > 70 or kind == "none", 0.4
    for game, topics in tomllib.loads((ASKING / "topics.toml").read_text(encoding="utf-8")).items():
        names = PLAYERS if game == "virus" else list(hero_cards())
        for topic, written in topics.items():
            for way in parts(written):
                for ending in ("", "?", " now?", " most"):
                    text = way.format(p=chance.choice(names)).rstrip("?") + ending
                    if ending[:1] != " " or (ending == " most") != way.isascii():
                        yield game, text, f"{game}.{topic}", chance.random() < 0.7, 1.5


def fit_kinds(rows: list[Row]) -> None:
    labelled = [each for each in _kinds(rows) if not each[2].endswith(".")]
    labels = sorted({kind for _, _, kind, _, _ in labelled})
    examples = (
        Example(kinds(read(text, *table_after(game, "")), game, labels, seated=seated), {kind}, weight)
        for game, text, kind, seated, weight in labelled
    )
    fit(examples, FITTED / "kind.txt", size=35_000, rate=0.25, dropout=0.2)


def fit_searches(_: list[Row]) -> None:
    for game in files.contents():
        fit_search(game)


def main() -> None:
    fitters = {
        "kind": fit_kinds,
        "virus": fit_virus,
        "epics": fit_epics,
        "doubt": fit_doubt,
        "search": fit_searches,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", nargs="*")
    parser.add_argument("--hold-out", type=int, default=0)
    arguments = parser.parse_args()
    rows = rows_of(ASKING / "tuning.tsv") + rows_of(ASKING / "plans.tsv")
    rows = [row for at, row in enumerate(rows) if not arguments.hold_out or at % arguments.hold_out]
    for name in arguments.models or fitters:
        fitters[name](rows)


if __name__ == "__main__":
    main()
