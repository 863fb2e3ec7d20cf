"""An owner's cards, characters and mission rules are asked about as the printed ones are, with no refit."""

import pytest

from companion.asking.answering import as_report, ask
from companion.replies import as_json
from companion.virus import setup
from companion.virus.cards import Box, Card, Character, Effect, printed_box
from companion.virus.game import Rules
from companion.virus.mission import Reminder, Wording

OWN = (
    Card(
        name="Katana",
        hungarian="Szamurájkard",
        type="melee",
        retrieve=2,
        pay=("discard",),
        effect=Effect(kind="kill", amount=4),
    ),
    Card(
        name="Bandage",
        hungarian="Pólya",
        type="medical",
        retrieve=1,
        pay=("destroy",),
        effect=Effect(kind="heal"),
    ),
    Card(
        name="Knife",
        hungarian="Bicska",
        type="melee",
        retrieve=1,
        once_per_round=True,
        effect=Effect(kind="kill"),
    ),
)
MAC = Character(
    name="Mac", in_play="Katana", deck=("Run",) * 3 + ("Survivor",) * 3 + ("Safe House", "Knife", "Bandage")
)


def asked(question, lines="", reminder=""):
    rules = Rules({})
    rules.box = Box(cards=(*printed_box().cards, *OWN), characters=(*printed_box().characters, MAC))
    reminders = (Reminder(when="round", text=Wording(en=reminder)),) if reminder else ()
    mission = setup.free_play(saved=4).model_copy(update={"reminders": reminders})
    state = setup.new_game(rules.box, [setup.Seat("Mac"), setup.Seat("Adam")], mission)
    for line in filter(None, lines.split(";")):
        state = rules.judge_line(state, line).after
    return as_json(as_report(ask(question, rules, state)), "en")


@pytest.mark.parametrize(
    ("question", "line", "allowed"),
    [
        ("can Mac swing the katana?", "Mac use Katana", True),
        ("Mac levághatja a zombit a katanával?", "Mac use Katana", True),
        ("Mac használhatja a szamurájkardot?", "Mac use Katana", True),
        ("can Mac give Adam the katana", "Mac give Katana to Adam", False),
        ("can Mac use the knife twice?", "Mac use Knife", False),
        ("használhatja Mac kétszer a bicskát?", "Mac use Knife", False),
        ("can Mac use the bandage on Adam?", "Mac use Bandage at Adam", True),
        ("can Mac heal Adam?", "Mac use Bandage at Adam", True),
    ],
)
def test_moves_with_own_cards(question, line, allowed):
    table = "Mac prepare Katana;Mac prepare Knife;Mac prepare Bandage;Adam wound leg;Mac draw 1 1;Adam draw"
    reply = asked(question, table)
    assert (reply["line"], reply["verdict"] != "illegal") == (line, allowed)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("what does the Katana do?", "kill 4"),
        ("mennyibe kerül a katana?", "2 cards to retrieve"),
        ("what does Mac start with?", "Knife"),
        ("which cards heal?", "Bandage"),
    ],
)
def test_facts_of_own_cards(question, part):
    assert part in asked(question)["answer"]


@pytest.mark.parametrize(
    ("reminder", "verdict"),
    [("Nobody may run from a zombie.", "depends"), ("Facilities cost one more card.", "legal")],
)
def test_a_missions_reminder_is_quoted_where_it_may_forbid_the_move(reminder, verdict):
    reply = asked("can Adam run from it?", "Adam draw 1", reminder)
    assert (reply["verdict"], reminder in reply["message"]) == (verdict, verdict == "depends")


def test_the_missions_special_rule_is_told():
    assert (
        "Nobody may run."
        in asked("what is this mission's special rule?", reminder="Nobody may run.")["answer"]
    )
