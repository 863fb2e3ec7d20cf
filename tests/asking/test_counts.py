"""A number in a question is borne out by the moves that are judged, or there is no verdict."""

import pytest

from tests.asking.asked import firefly, virus

ARMED = "Adam prepare Machete; Adam draw 1 1 1"
ONE_RUN = "Adam hand Run, Survivor, Dog zombies 1 1"
WOUNDED = "Adam prepare Food; Adam wound arm; Adam wound leg"
THROWN = "episode Serenity; hero Simon; roll 6 6 5 5 2 1"


def answer(reply):
    return {"illegal": "no", "legal": "yes", "depends": "yes", None: "unsure"}[reply.get("verdict")]


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (ARMED, "can Adam kill one of the three zombies with the Machete?", "yes"),
        (ARMED, "Ádám megölhet egyet a három zombiból a machetével?", "yes"),
        (ARMED, "can Adam kill three zombies with the Machete?", "no"),
        (ONE_RUN, "can Adam run from one of the two zombies?", "yes"),
        (ONE_RUN, "can Adam run from two zombies?", "no"),
        (ONE_RUN, "Ádám futhat kétszer?", "no"),
        (WOUNDED, "can Adam heal both wounds with the Food?", "no"),
        (WOUNDED, "Ádám meggyógyíthatja mindkét sebet az élelemmel?", "no"),
    ],
)
def test_after_the_virus(lines, question, expected):
    assert answer(virus(question, lines)) == expected


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (THROWN, "can I keep four dice and throw the other two?", "yes"),
        ("episode Serenity; hero Wash; dice 6 5 4 2 1 1", "can Wash stop and end his turn?", "yes"),
    ],
)
def test_epics(lines, question, expected):
    assert answer(firefly(question, lines)) == expected


@pytest.mark.parametrize(
    "question", ["can Adam pay half now for the VIP?", "can Adam scout as often as he likes?"]
)
def test_no_yes_to_an_amount_that_no_move_says(question):
    assert answer(virus(question, "Adam scout VIP")) != "yes"
