"""A question is a small plan, and its verdict is on the whole of it."""

import pytest

from companion.asking.answering import ask
from tests.asking.asked import CALM, firefly, first_rule, virus
from tests.virus.playing import Playing

LAME = "Adam wound leg; Adam draw 1"
TWO = "Adam draw 1 1; Jennie draw; Ruth draw"
PISTOL = "Jennie hand Pistol, Run, Survivor, Survivor zombies 1"
ZOE = "episode Serenity; hero Zoe; dice 6 5 5 3 3 1"


def allowed(reply):
    return reply["verdict"] != "illegal"


@pytest.mark.parametrize(
    ("lines", "question", "expected"),
    [
        (LAME, "if my leg were healed, could I run?", True),
        (LAME, "without the leg wound, could Adam run?", True),
        (LAME, "ha meggyógyulna a lábam, elfuthatnék?", True),
        (LAME, "if Adam had an arm wound, could he run?", False),
        ("Adam draw 1", "suppose Adam had a leg wound, could he flee?", False),
        ("Adam draw 1", "Adam has a bad wound on his leg. Can he run?", False),
        (f"Adam prepare Dog; {CALM}", "if a zombie attacked Adam, could he use the Dog?", True),
        ("Adam prepare Food; Adam wound arm; Adam draw 1", "if there were no zombies, could Adam eat?", True),
        ("Adam scout VIP; Adam draw 1 1 1", "if Adam had three cards, could he buy the VIP?", True),
        ("Adam set draw-pile 7", "if Adam had four cards in his draw pile, could he reshuffle?", True),
        (
            f"Adam prepare Machete; {TWO}",
            "if Adam had already used the Machete, could he use it again?",
            False,
        ),
        (f"Adam prepare Machete; {TWO}; Adam use Machete", "next round, could Adam use the Machete?", True),
    ],
)
def test_what_is_supposed_holds_for_the_answer(lines, question, expected):
    assert allowed(virus(question, lines, speaker="Adam")) == expected


def test_the_answer_says_what_it_supposed():
    reply = virus("if my leg were healed, could I run?", LAME, speaker="Adam")
    assert "supposing that Adam's leg is not wounded" in reply["message"]


@pytest.mark.parametrize(
    ("lines", "question", "played", "expected"),
    [
        (TWO, "can Adam prepare the Machete, kill one, then swing again?", ["prepare", "use", "use"], False),
        (TWO, "can I prepare it, kill one, then swing again?", ["prepare", "use", "use"], False),
        (LAME, "can Adam scout and run?", ["scout", "play"], False),
        (LAME, "Ádám felderíthet, aztán elfuthat?", ["scout", "play"], False),
        (LAME, "can Adam run or scout?", ["scout"], True),
        (TWO, "can Adam scout three times?", ["scout"] * 3, True),
        (TWO, "Ádám négyszer felderíthet?", ["scout"] * 4, False),
        (TWO, "can Adam take a wound on the leg and then run?", ["attack", "play"], False),
        (TWO, "can Adam take both bites on the leg?", ["attack"] * 2, False),
        (f"Adam prepare Machete; {TWO}", "can Adam kill both with the Machete?", ["use"] * 2, False),
        (f"Adam prepare Machete; {TWO}", "can Adam discard a card and use the Machete?", ["use"], True),
        (f"Adam prepare Machete; Adam prepare Dog; {TWO}", "can Adam kill both zombies?", ["use"] * 2, True),
        (TWO, "can Adam go and scout?", ["scout"], True),
        (TWO, "can Adam keep his cards and take it on the leg?", ["attack"], True),
        (TWO, "can Adam give the Safe House to Ruth?", ["give"], False),
        (PISTOL, "can Jennie play both Survivors?", ["play"] * 2, True),
        (PISTOL, "can Jennie play the Pistol and the Survivor?", ["play"] * 2, True),
        ("Adam wound leg; Adam draw 1; Jennie draw 1", "can Jennie and Adam both run?", ["play"] * 2, False),
    ],
)
def test_every_step_is_played(lines, question, played, expected):
    reply = virus(question, lines, speaker="Adam")
    assert ([line.split()[1] for line in reply["lines"]], allowed(reply)) == (played, expected)
    assert reply["line"] == reply["lines"][-1]


def test_a_no_names_the_step_that_fails():
    message = virus("can Adam scout and run?", LAME)["message"]
    assert message.startswith("No") and "Step 2" in message and "leg wound" in message


@pytest.mark.parametrize(
    ("lines", "question", "way", "cost"),
    [
        (PISTOL, "can I use my pistol?", ["play Pistol", "prepare Pistol", "use Pistol"], "2 cards"),
        ("Jennie draw 1", "can I use Weapon Skill?", ["prepare Weapon Skill", "use Weapon Skill"], "2 cards"),
        (
            "Jennie scout Rifle; round; Jennie draw 1",
            "can I prepare the Rifle?",
            ["retrieve Rifle", "prepare Rifle"],
            "3 cards",
        ),
    ],
)
def test_a_move_that_is_not_possible_yet_gets_its_way_and_its_cost(lines, question, way, cost):
    reply = virus(question, lines, speaker="Jennie")
    assert reply["lines"] == [f"Jennie {line}" for line in way]
    assert (
        reply["verdict"] == "depends" and reply["message"].startswith("Not yet") and cost in reply["message"]
    )
    table = Playing("Jennie,Adam,Ruth")
    assert table.do("; ".join([lines, *reply["lines"]])).kind.allowed


def test_a_way_that_this_hand_cannot_pay_is_a_no():
    reply = virus("can Jennie use her pistol?", "Jennie add 1 1; Jennie hand Pistol zombies 1 1 1 1")
    assert (reply["line"], reply["verdict"]) == ("Jennie prepare Pistol", "illegal")


@pytest.mark.parametrize(
    "question",
    [
        "can I use a zombie card as ammo",
        "can I pay with a zombie card",
        "fizethetek zombikártyával?",
        "can I take the Medkit for free?",
        "can I keep my Run for the next round?",
        "can I skip the reshuffle?",
        "can I pass my zombie to Ruth?",
    ],
)
def test_what_no_move_allows_is_a_no_whatever_lies_on_the_table(question):
    assert not allowed(virus(question, "Adam prepare Dog; Adam scout Medkit; Adam draw 1", speaker="Adam"))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("can Zoe flip a die?", False),
        ("can Zoe make the fives sixes?", True),
        ("can Zoe make the 1 a 6?", False),
        ("can Zoe raise only one of the fives?", False),
        ("can Zoe keep going?", True),
        ("can Zoe use her ability five times?", True),
        ("can Zoe use her ability six times?", False),
        ("if Zoe rests, can Wash flip the 1?", True),
        ("if it were Wash's turn, could he flip the 1?", True),
        ("ha Zoé pihen, használhatja még a képességét?", False),
        ("can I reroll two dice without spending a life?", False),
    ],
)
def test_epics(question, expected):
    assert allowed(firefly(question, ZOE)) == expected


def test_another_heros_ability_is_named_as_theirs():
    assert "Wash" in firefly("can Zoe flip a die?", ZOE)["message"]


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        ("Adam draw 1", "can Adam run with Robert?"),
        ("Adam draw 1", "if the Pistol sang, could Adam run?"),
    ],
)
def test_what_no_plan_says_gets_no_verdict(lines, question):
    reply = virus(question, lines)
    assert "verdict" not in reply and len(reply.get("readings", ())) <= 2


def test_a_step_that_a_sequence_leaves_out_is_shown_as_its_way():
    reply = virus("can Adam play the Dog and use it?", "Adam hand Dog, Run, Raid zombies 1 1")
    assert reply["lines"] == ["Adam play Dog", "Adam prepare Dog", "Adam use Dog"]
    assert reply["verdict"] == "depends"


@pytest.mark.parametrize("name", ["D'Arcy", "Anna-Lena", "Ő", "R2"])
def test_any_name_is_a_name(name):
    reply = virus(f"can {name} play Run?", "Adam draw 1", players=f"Adam={name},Ruth")
    assert (reply["line"], reply["verdict"]) == ("Adam play Run", "legal")


@pytest.mark.parametrize(
    ("question", "part", "rule"),
    [
        ("how do I win?", "6 saved", "virus.win"),
        ("how do I end my turn?", "press n", None),
        ("how do I undo?", "press u", None),
        ("what is in my deck", "Raid", None),
        ("mi van a paklimban?", "Raid", None),
        ("where is my Dog?", "1 in the deck", None),
        ("what's the chance I scout a facility", "10% in 1 scout", None),
        ("what's the chance that I draw the Dog?", "%", None),
        ("what now?", "raw", None),
    ],
)
def test_questions_reach_the_rest_of_the_app(question, part, rule):
    reply = virus(question, players="Adam")
    assert part in reply["answer"] and rule in (None, first_rule(reply))


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("what should I buy?", "Adam advise"),
        ("leg or arm?", "Adam advise leg arm"),
        ("should I take the Rifle or the Chainsaw?", "Adam advise Rifle, Chainsaw"),
        ("what are my chances?", "Adam advise"),
        ("mit vegyek?", "Adam advise"),
        ("how do I lay out the table?", "layout"),
    ],
)
def test_slow_answers_are_offered_while_typing(question, line):
    table = Playing("Adam")
    assert [offer.line for offer in ask(question, table.rules, table.state, typing=True).offers] == [line]


@pytest.mark.long
@pytest.mark.parametrize(
    ("question", "part"), [("should I run or scout?", "Run"), ("what are my chances?", "%")]
)
def test_the_coach_answers(question, part):
    assert part in virus(question, "Adam hand Dog, Run, Raid, Survivor zombies 1", players="Adam")["message"]
