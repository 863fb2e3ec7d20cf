"""What holds for every question: rules questions get their rule, and replies are sentences."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.asking.answering import as_report, ask, read
from companion.asking.facts import LONGEST_ANSWER
from companion.asking.features import model
from companion.asking.virus.moves import PLACE_FOR
from companion.core.text import LANGUAGES
from companion.games import game_part
from companion.replies import as_json
from companion.seat.seat import Seat
from companion.table import Table
from companion.virus.cards import printed_box
from tests.asking.asked import first_rule, labelled, virus
from tests.epics import playing as epics
from tests.seat.playing import enquire
from tests.virus.playing import Playing

RULES_QUESTIONS = {
    "can I shoot my friend's zombies": {"virus.helping"},
    "Lábsérüléssel eldobhatom a futást fizetésnek?": {"virus.leg", "virus.card.run"},
    "can I run with a hurt leg?": {"virus.leg", "virus.card.run"},
    "can you reload a weapon?": {"virus.reload"},
    "gyógyíthatom a társamat?": {"virus.heal", "virus.helping"},
    "can I use a sideways card": {"virus.play-card", "virus.use", "virus.prepare"},
    "how many weapons can I have?": {"virus.weapon-limit"},
}
ENTRIES = [
    "Adam prepare Shotgun ammo 1", "Adam destroy Shotgun", "Adam wound leg", "Adam wound arm",
    "Adam prepare Dog", "Adam hand Dog, Raid, Survivor, Survivor zombies 1", "Adam draw", "Ruth draw 1",
    "Ruth draw", "Adam scout Medkit", "Adam prepare Machete", "Adam play Run", "Ruth wound leg", "round",
]  # fmt: skip
BUSY = "Ruth prepare Shotgun ammo 1; Ruth wound leg; Ruth scout Car; Ruth draw 1; Ruth hand Raid; Ruth save 6"
PRINTED_OBJECT = re.compile(r"\w\(\w*[=']|<companion|0x[0-9a-f]{6}|[{}]|\bNone\b(?! of)")


@settings(max_examples=15)
@given(st.lists(st.sampled_from(ENTRIES), max_size=6))
def test_entering_more_never_makes_the_answer_to_a_rules_question_worse(lines):
    table = Playing("Adam,Ruth")
    for line in lines:
        table.state = table.check(line).after or table.state
    for question, rules in RULES_QUESTIONS.items():
        reply = as_json(as_report(ask(question, table.rules, table.state, speaker="Adam")), "en")
        assert reply.keys() == {"matches"} and first_rule(reply) in rules, question


def texts_in(value):
    if isinstance(value, dict | list | tuple):
        return [
            text for item in (value.values() if isinstance(value, dict) else value) for text in texts_in(item)
        ]
    return (
        texts_in([getattr(value, name) for name in value.__slots__])
        if hasattr(value, "__dataclass_fields__")
        else [value]
    )


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", ["virus", "epics"])
def test_the_reply_to_every_verb_is_sentences_on_every_screen(tmp_path, game, lang):
    """The dashboard and the phone draw an `Enquiry` as it is."""
    if game == "virus":
        table = Playing("Adam,Ruth")
        table.do("Adam prepare Shotgun ammo 1; Adam scout Car; Ruth wound leg; Adam hand Run, Dog zombies 1")
        asked = [
            f"{verb} {card}" for verb in PLACE_FOR for card in ("Run", "the Dog", "the Shotgun", "the Car")
        ]
        asked += [
            "scout",
            "reshuffle",
            "end the round",
            "take the bite",
            "draw",
            "save",
            "take the free card",
        ]
        asked += ["heal Ruth", "kill a zombie", "keep a card", "pay with a zombie card"]
        state, questions = table.state, [f"can Adam {each}?" for each in asked]
    else:
        asked = [
            "go on",
            "switch episode",
            "reroll",
            "keep the 6",
            "roll for free",
            "solve it",
            "rest",
            "flip a die",
        ]
        asked += ["use her ability", "add a die", "remove a die", "heal Zoe", "wake Zoe"]
        state, questions = epics.at_turn("River"), [f"can River {each}?" for each in asked]
    with Table.create(tmp_path / "game.sqlite", game, state) as table:
        seat = Seat(table, lang=lang)
        for question in questions:
            reply, shown = table.ask(question), enquire(question, seat)
            assert shown.ruling or shown.readings, question
            texts = [
                reply.message.render(lang),
                *texts_in(as_json(reply, lang)),
                *texts_in([shown.ruling, shown.readings]),
            ]
            assert [text for text in texts if isinstance(text, str) and PRINTED_OBJECT.search(text)] == []


@pytest.mark.parametrize("card", printed_box().cards, ids=lambda card: card.name)
def test_every_card_is_known_by_its_names(card):
    for question in (
        f"what is the {card.name} card",
        f"mi az a {card.hungarian}",
        f"kérem a {card.accusative}",
    ):
        assert read(question, Playing("Adam").rules, None).names("card_name") == [card.name], question


def tables(game):
    if game == "epics":
        return [(epics.RULES, state) for state in (epics.game(), epics.at_turn("River"))]
    table = Playing("Jennie,Adam,Ruth")
    return [(table.rules, table.state), (table.rules, table.do(BUSY).after)]


@pytest.mark.parametrize("game", ["virus", "epics"])
def test_every_topic_has_its_sentence(game):
    topics = [label.partition(".")[2] for label in model("kind").labels if label.startswith(game)]
    usual = "which weapons can Ruth use the Pistol" if game == "virus" else "can Zoe flip"
    for rules, state in tables(game):
        for topic in topics:
            words = "who can use the Pistol?" if topic == "who_may" else usual
            told = game_part(game, "facts", layer="asking").tell(
                [topic], read(words, rules, state), rules, state, None
            )
            assert told or topic == "listing", topic
            for text in told.text.in_all_languages().values() if told and not told.request else ():
                assert 0 < len(text) <= LONGEST_ANSWER and not PRINTED_OBJECT.search(text), topic


@pytest.mark.parametrize("game", ["virus", "epics"])
def test_any_jumble_of_words_gets_a_well_formed_reply(game):
    rows = [
        row["question"].split()[:14]
        for row in labelled.rows_of(labelled.ASKING / "practice.tsv")
        if row["game"] == game
    ]
    both = tables(game)

    @settings(max_examples=60)
    @given(
        st.sampled_from(rows),
        st.sampled_from(rows),
        st.integers(0, 9),
        st.text(max_size=3),
        st.sampled_from(both),
    )
    def holds(start, end, cut, noise, table):
        reply = as_json(as_report(ask(" ".join([*start[:cut], noise, *end[2:]]), *table, typing=True)), "hu")
        assert len({"verdict", "readings", "answer"} & reply.keys()) <= 1 and len(reply["matches"]) <= 3

    holds()


def test_asking_loads_no_heavy_library():
    script = "import sys, companion.asking.answering as a; a.ask('which wepons heal?'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "sklearn", "textual"}.isdisjoint(loaded)


def test_a_rules_question_has_no_verdict_from_this_table():
    assert "verdict" not in virus("can I shoot my friend's zombies", "Adam destroy Shotgun", speaker="Adam")
