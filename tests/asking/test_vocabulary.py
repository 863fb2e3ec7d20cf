"""The words, the cues and the sentences fit each other and the games' content."""

import runpy
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import companion
from companion.core.asking.comparing import LONGEST_ANSWER
from companion.core.asking.cues import cues_in
from companion.core.asking.focus import Focus
from companion.core.asking.lexicon import lexicon_in
from companion.core.asking.reader import read
from companion.core.text import LANGUAGES
from companion.games import game_part
from companion.virus.asking.boards import Board
from companion.virus.cards import printed_box
from tests.epics import playing as epics
from tests.virus.playing import Playing

ROOT = Path(companion.__file__).parent
SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "docs/scripts/ask_quality.py"))
CASES = SCRIPT["read_cases"](Path(__file__).parent / "questions/tuning.tsv")
BUSY = "Ruth prepare Shotgun ammo 1; Ruth wound leg; Ruth scout Car; Ruth draw 1; Ruth hand Raid; Ruth save 6"


def lexicon(game):
    return lexicon_in(ROOT / game / "asking")


@pytest.mark.parametrize("card", printed_box().cards, ids=lambda card: card.name)
def test_every_card_is_known_by_its_names(card):
    for question in (
        f"what is the {card.name} card",
        f"mi az a {card.hungarian}",
        f"kérem a {card.accusative}",
    ):
        assert read(lexicon("virus"), question, {}).has(card.name), question


@pytest.mark.parametrize("game", ["virus", "epics"])
def test_cues_ask_only_for_tags_that_exist(game):
    words = lexicon(game)
    lists = [*words.stems.values(), *words.whole_words.values()]
    lists += [phrases for by_start in words.phrases.values() for phrases in by_start.values()]
    known = {tag for listed in lists for tags in listed.values() for tag in tags}
    known |= words.ending_tags | {"unknown", "episode_name"}
    cues = [cue for table in cues_in(ROOT / game / "asking").values() for cue in table.all]
    wanted = {tag for cue in cues for tags in (*cue.wanted, cue.unwanted) for tag in tags if tag[0] != "@"}
    assert wanted - known == set()


@pytest.mark.parametrize("lines", ["", BUSY])
def test_every_topic_of_a_board_has_its_sentence(lines):
    table = Playing("Ruth")
    table.do(lines)
    board = Board(
        Focus(read(lexicon("virus"), "", {}), []), table.rules.box, table.state, table.state.players[0]
    )
    for topic in {cue.meaning for cue in cues_in(ROOT / "virus/asking")["boards"].all}:
        assert all("Ruth" in board.tell(topic).text.render(lang) for lang in LANGUAGES), topic


def test_the_tuning_questions_do_no_worse():
    asked, right, wrong = Counter(), Counter(), []
    for case in CASES:
        reply = SCRIPT["reply_to"](case)
        passed = SCRIPT["is_right"](case, reply)
        asked[case.kind] += 1
        right[case.kind] += passed
        if case.kind == "move" and "verdict" in reply and not passed:
            wrong.append(case.question)
    assert wrong == []
    floors = {"move": 0.98, "state": 0.98, "story": 0.93, "none": 0.93}
    assert {kind for kind, floor in floors.items() if right[kind] < floor * asked[kind]} == set()


@pytest.mark.parametrize("game", ["virus", "epics"])
@settings(max_examples=100)
@given(data=st.data())
def test_any_jumble_of_words_gets_a_well_formed_finding(game, data):
    if game == "virus":
        table = Playing("Jennie,Adam,Ruth")
        rules, state = table.rules, table.do(BUSY).after
    else:
        rules, state = epics.RULES, epics.at_turn("River")
    questions = st.sampled_from([case.question.split()[:12] for case in CASES if case.game == game])
    start, end = data.draw(questions), data.draw(questions)
    question = " ".join([*start[: data.draw(st.integers(0, 8))], data.draw(st.text(max_size=3)), *end[2:]])
    finding = game_part(game, "asking").consult(question, rules, state, None)
    assert all(isinstance(move, rules.move_type) for ways in finding.moves for move in ways)
    for text in finding.text.in_all_languages().values() if finding.text else ():
        assert 0 < len(text) <= LONGEST_ANSWER
