"""A plan is played as it is written, whatever the network makes of a question."""

import random

import pytest

from companion.asking.answering import read
from companion.asking.epics import moves as epics_moves
from companion.asking.epics import reader as epics_reader
from companion.asking.notation import PlanStep, as_symbol, plan_of
from companion.asking.plans import is_sure, played
from companion.asking.reading import Reading
from companion.asking.virus import moves as virus_moves
from companion.asking.virus import supposing
from companion.core.text import LANGUAGES
from companion.games import game_part
from tests.asking.asked import labelled

PRACTICE = [row for row in labelled.rows_of(labelled.ASKING / "practice.tsv") if row["plan"]]
VERBS = {
    "virus": [*virus_moves.DETAILS_OF, *supposing.FACTS, "hold"],
    "epics": [*epics_moves.DETAILS_OF, *epics_reader.FACTS],
}
ZOE = "episode Serenity; hero Zoe; dice 6 5 5 3 3 1"


def readings(plan, setup, game_id="virus", question=""):
    game, state = labelled.table_after(game_id, setup)
    reader = game_part(game_id, "reader", layer="asking").PlanReader(
        read(question, game, state), game, state, None
    )
    return played(plan, reader, Reading(game, state))


def answer(found):
    return ("no" if found[0].refused else "yes") if is_sure(found) else "unsure"


@pytest.mark.parametrize(
    ("setup", "plan", "expected"),
    [
        ("Adam wound leg; Adam draw 1", "Adam healed leg; Adam use Run", "yes"),
        ("Adam wound leg; Adam draw 1", "Adam use Run; or Adam scout", "yes"),
        ("Adam draw 1", "told Adam hurt leg; Adam use Run", "no"),
        ("Adam draw 1", "told Adam lacks Run; Adam use Run", "no"),
        ("Adam hand Run, Dog, Raid, Survivor zombies 1", "told Adam lacks Run; Adam use Run", "yes"),
        ("Adam prepare Dog; Adam draw 1", "Adam fight Dog kept", "no"),
        ("Adam prepare Antidote; Adam wound leg", "Adam heal Antidote", "no"),
        ("Adam prepare Machete; Adam draw 1", "Adam fight Machete cost 0", "no"),
        ("Adam prepare Machete; Adam draw 1", "Adam prepare Machete; Adam fight Machete", "yes"),
        ("Adam prepare Machete; Adam draw 1 1; Adam use Machete", "Adam use Machete; Adam use Run", "unsure"),
        ("Adam scout Car; Adam hand Raid, Run zombies 1", "Adam retrieve Car with Raid", "yes"),
        (
            "Adam prepare Chainsaw; Adam draw 1; Ruth draw 1",
            "Adam fight Chainsaw at self at Ruth times 1",
            "no",
        ),
        ("Adam wound leg; Adam wound arm; Adam draw 1", "Adam bite", "yes"),
        ("Adam wound leg; Adam wound arm; Adam draw 1", "Adam bite survive", "no"),
        ("Adam wound arm", "Adam hold Machete Pistol", "no"),
        ("Adam draw 1", "Adam pass at Ruth", "no"),
        ("Adam draw 1", "Adam scout leg", "unsure"),
        ("Adam draw 1", "Robert use Run", "unsure"),
    ],
)
def test_after_the_virus(setup, plan, expected):
    assert answer(readings(labelled.written_plan(plan), setup)) == expected


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("Zoe turn every 5 to 6", "yes"),
        ("Zoe turn 5 up only", "no"),
        ("Zoe turn 1 to 3 times 2", "yes"),
        ("Zoe turn 1 up lives 0", "no"),
        ("Zoe ability times 5", "yes"),
        ("Zoe ability times 5 survive", "no"),
        ("Zoe ability times 6", "no"),
        ("Zoe rest; Kaylee add 6; solve", "no"),
        ("Zoe reroll 1 3 3; solve", "unsure"),
        ("Zoe rest to 6", "unsure"),
    ],
)
def test_epics(plan, expected):
    assert answer(readings(labelled.written_plan(plan), ZOE, "epics")) == expected


def test_an_own_card_may_have_the_name_of_a_detail():
    (step,) = plan_of(["me", "use", as_symbol("count"), "count", "2"])
    assert step == PlanStep("use", "me", (as_symbol("count"),), (("count", "2"),))


@pytest.mark.parametrize(
    "written", ["Adam", "Adam scout times", "Adam scout times Ruth", "Adam use Run at 2"]
)
def test_what_is_no_plan_is_refused(written):
    with pytest.raises(ValueError):
        labelled.written_plan(written)


@pytest.mark.parametrize("step", [20, pytest.param(2, marks=pytest.mark.long)])
def test_the_labelled_plans_give_the_labelled_verdicts(step):
    rows = PRACTICE[::step]
    answers = [
        answer(readings(labelled.written_plan(row["plan"]), row["setup"], row["game"], row["question"]))
        for row in rows
    ]
    expected = ["no" if row["expected"] == "illegal" else "yes" for row in rows]
    assert sum(got == wanted for got, wanted in zip(answers, expected, strict=True)) >= 0.98 * len(rows)


@pytest.mark.parametrize("count", [400, pytest.param(6000, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", ["virus", "epics"])
def test_any_plan_that_the_network_might_write_is_played_or_passed_over(game, count):
    chance = random.Random(count)
    rows = [row for row in PRACTICE if row["game"] == game]
    steps = [step for row in rows for step in labelled.written_plan(row["plan"])]
    details = sorted(
        {detail for step in steps for detail in step.details} | {("count", "0"), ("times", "99")}
    )

    def jumbled():
        step, other = chance.sample(steps, 2)
        return step._replace(
            verb=chance.choice([step.verb, chance.choice(VERBS[game])]),
            who=chance.choice([step.who, other.who, "anyone", "everyone", *other.things]),
            things=chance.choice([step.things, step.things + other.things, ()]),
            details=(*step.details, *chance.sample(details, chance.randrange(3))),
            link=chance.choice(["", "", "", "or", "told"]),
        )

    for _ in range(count):
        plan = tuple(jumbled() for _ in range(chance.randint(1, 3)))
        for reading in readings(plan, chance.choice(rows)["setup"], game):
            texts = [text.render(lang) for text in (reading.text, reading.understood) for lang in LANGUAGES]
            assert all(text and "{" not in text for text in texts), plan
