"""Every move that a question tells of is played, once, however the sentence is built."""

import pytest

from tests.asking.asked import firefly, virus
from tests.asking.test_counts import answer

HAND = "Adam hand Run, Survivor, Safe House, Dog zombies 1; Jennie draw; Ruth draw"
TWO_ZOMBIES = "Adam prepare Machete; Adam prepare Dog; Adam draw 1 1; Jennie draw; Ruth draw"
ARMED = "Adam wound arm; Adam prepare Machete; Adam play Pistol"
SAVED = "Adam hand Survivor, Survivor, Safe House, Run, Run; Adam prepare Survivor; Adam play Safe House"


def best(reply):
    return reply.get("readings", [reply])[0]


@pytest.mark.parametrize(
    ("lines", "question", "played"),
    [
        ("Adam draw 1 1", "Adam takes the bite on his leg. Can he run?", "attack leg; play Run"),
        ("Adam draw 1 1", "Ha Ádám a lábára kapja az első zombit, még elfuthat?", "attack leg; play Run"),
        (HAND, "can adam play the dog prepare it and use it", "play Dog; prepare Dog; use Dog"),
        (TWO_ZOMBIES, "can Adam kill both with the Dog and the Machete?", "use Dog; use Machete"),
        ("Adam scout VIP", "can Adam discard three cards for the VIP?", "retrieve VIP"),
        ("Adam draw", "if Adam scouts the Car, can he retrieve it?", "scout Car; retrieve Car"),
        ("Adam prepare Food; Adam wound arm", "can Adam eat the food and fix his arm?", "use Food arm"),
        (
            "Adam wound arm; Adam draw 1",
            "Nem a lába sérült, hanem a karja, szóval nem futhat el Ádám?",
            "play Run",
        ),
    ],
)
def test_the_moves(lines, question, played):
    assert best(virus(question, lines))["lines"] == [f"Adam {line}" for line in played.split("; ")]


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (ARMED, "can Adam have the Machete and the Pistol both prepared?", "no"),
        (ARMED, "can Adam prepare the Pistol?", "yes"),
        (SAVED, "can Adam play Safe House again?", "no"),
        ("Adam play Pistol; Adam draw 1", "can Adam put a zombie card under the Pistol as ammo?", "no"),
    ],
)
def test_the_verdict(lines, question, expected):
    assert answer(virus(question, lines)) == expected


@pytest.mark.parametrize(
    ("lines", "question", "played"),
    [
        ("hero Wash; dice 6 5 4 2 1 1", "can Wash turn the two ones upside down?", ["use 1 1"]),
        ("hero Wash; dice 6 5 4 2 1 1", "can Wash stop and let someone else have a go?", ["rest"]),
        ("hero Zoe; dice 6 6 4 2 1 1", "can Zoe make the sixes into sevens?", ["use 6 up"]),
    ],
)
def test_the_moves_in_epics(lines, question, played):
    assert best(firefly(question, f"episode Serenity; {lines}"))["lines"] == played
