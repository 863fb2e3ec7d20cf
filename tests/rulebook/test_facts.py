"""A card's or a hero's facts stand in its game's data file alone, and the rule texts follow them."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from companion.core.text import LANGUAGES
from companion.rulebook import as_text, entry, files, topics
from companion.virus.cards import printed_box

SCRIPT = """
import json, companion.rulebook as r
entries = [e for game in r.files.contents() for topic in r.topics(game) for e in topic.entries]
print(json.dumps({e.id: r.as_text(e).in_all_languages() for e in entries}))
"""


@pytest.fixture
def package(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "tui", "web", "fitted")
    return shutil.copytree(files.FOLDER.parent, tmp_path / "companion", ignore=ignored)


def texts_in(package):
    return json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=package.parent))


def change(path, row, **lines):
    before, after = path.read_text(encoding="utf-8").split(f'name = "{row}"')
    for key, value in lines.items():
        after = re.sub(rf'\b{key} = (\d+|".*?"|\[.*?\])', f"{key} = {value}", after, count=1)
    path.write_text(f'{before}name = "{row}"{after}', encoding="utf-8")


def test_a_changed_card_changes_every_text_about_it(package):
    box = package / "virus/data/box.toml"
    change(box, "Flamethrower", retrieve=5, prepare=4, amount=7, hungarian='"Égető"', pay='["destroy"]')
    change(box, "Medkit", unconfirmed="[]")
    change(box, "Crowbar", unconfirmed='["retrieve"]', type='"trap"')
    texts = texts_in(package)
    english, hungarian = (texts["virus.card.flamethrower"][lang] for lang in LANGUAGES)
    assert "is destroyed to kill up to seven zombies" in english
    assert "To retrieve: 5 cards. To prepare: 4 cards." in english
    assert "Égető elpusztítva legfeljebb hét zombit" in hungarian
    assert not re.search(r"three|3|három", english + hungarian)
    assert "spares you 5 cards" in texts["virus.card.raid"]["en"]
    assert [rule for rule, text in texts.items() if "Lángszór" in text["hu"]] == []
    assert "Unconfirmed" not in texts["virus.card.medkit"]["en"]
    assert "Unconfirmed: What it costs to retrieve (1 card)." in texts["virus.card.crowbar"]["en"]
    assert "The traps are Crowbar, " in texts["virus.card.trapper-skill"]["en"]


def test_a_changed_hero_changes_every_text_about_them(package):
    change(package / "epics/data/heroes.toml", "Malcolm", life=9, to=5)
    texts = texts_in(package)
    assert "changes one die to a 5.\nHe has 9 life." in texts["epics.malcolm"]["en"]
    assert "Malcolm 9, " in texts["epics.setup"]["hu"]
    assert "5-ös értékre" in texts["epics.river"]["hu"]


def test_a_game_brings_its_rule_texts_in_its_own_files(package):
    rules = package / "rulebook/rules"
    (rules / "nim").mkdir()
    (rules / "nim.toml").write_text('place = 3\n[topics.all]\ntitle.en = "All"\nentries = ["nim.take"]')
    (rules / "nim/all.toml").write_text(
        '["nim.take"]\nrelated = []\ntitle.en = "Taking"\nanswer.en = "A move takes one."\nexample.en = "."'
    )
    assert texts_in(package)["nim.take"]["en"].startswith("A move takes one.")


def test_the_texts_and_the_referee_read_the_cards_alike():
    for card in printed_box().cards:
        shown = entry(card.rule)
        assert shown.title.in_all_languages() == card.label.in_all_languages()
        assert ("once a round" in str(shown.answer)) == card.once_per_round, card.name
        assert ("no zombie is attacking" in str(shown.answer)) == card.needs_calm, card.name


def test_no_card_text_spells_out_a_cards_name():
    names = "|".join(name for card in printed_box().cards for name in (card.name, card.hungarian))
    for path in files.FOLDER.glob("rules/virus/*-cards.toml"):
        assert re.findall(names, path.read_text(encoding="utf-8")) == []


def test_the_general_rules_call_the_cards_by_their_present_names():
    known = [*(card.hungarian for card in printed_box().cards), *printed_box().character, "Tisztogatás"]
    for found in (found for topic in topics("virus") for found in topic.entries):
        text = found.example.render("hu") + "\n" + found.detail.render("hu").split("\n")[0]
        named = re.findall(r"\b[Aa]z? ([A-ZÁÉÍÓÖŐÚÜŰ][a-záéíóöőúüű]+)", text)
        assert [word for word in named if not any(word[:3] == name[:3] for name in known)] == [], found.id
        assert "{" not in str(as_text(found))
