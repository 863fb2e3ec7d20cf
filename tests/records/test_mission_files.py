import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import InputError
from companion.core.text import LANGUAGES
from companion.records.virus.mission_files import mission_as_toml, mission_from, read_mission
from companion.records.virus.mission_form import MissionForm
from companion.records.virus.mission_schema import mission_schema
from companion.records.virus.missions import preview
from companion.virus.mission import shipped_folder, shipped_missions
from companion.virus.setup import read_seats

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/formats/v1/mission.toml"
CLEAN = """format = 1
id = "3A"
name = { en = "Őrség" }
wave = 2
unofficial = true
starting_zombies = [1, 2, 3]

[setup]
in_play = ["Weapon Skill", "Survivor", "Survivor"]

[[goals]]
kind = "prepared"
count = 2
types = ["trap"]
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_mission(path)

    return read


@pytest.mark.parametrize("mission", [*shipped_missions(), read_mission(SAMPLE)], ids=lambda each: each.id)
def test_a_mission_survives_its_file_and_the_editors_form(mission, read):
    assert read(mission_as_toml(mission)) == mission
    for lang in LANGUAGES:
        assert MissionForm(mission, lang).mission() == mission


def test_shipped_missions_pass_the_users_checks_and_only_the_five_known_are_official():
    missions = shipped_missions()
    assert [read_mission(shipped_folder() / f"{each.id}.toml") for each in missions] == missions
    assert [each.id for each in missions if not each.unofficial] == ["1A", "1B", "1C", "2A", "2B"]
    assert sum(each.unofficial for each in missions) == 3


def test_the_documented_example_and_schema_are_true(read):
    example = (ROOT / "docs/reference/box-files.md").read_text("utf-8").split("```toml\n")[1].split("```")[0]
    schema = mission_schema()
    assert read(example).goals[1].cards == ("Pub",)
    assert tomllib.loads(example).keys() == schema["properties"].keys()
    assert json.loads((ROOT / "docs/mission.schema.json").read_text("utf-8")) == schema


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_way_of_saving_reads_the_same(read, encoding, line_end):
    assert read(CLEAN.replace("\n", line_end).encode(encoding)) == read(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("format = 1\n", ""),
        ("format = 1", 'FORMAT = "1"'),
        ('"3A"', '" 3a "'),
        ('"3A"', "3A"),
        ('"3A"', '"３Ａ"'),
        (CLEAN, f"```toml\n{CLEAN}```\n"),
        ('"3A"', "“3A”"),
        ('"3A"', "‘3A’"),
        ('{ en = "Őrség" }', "„Őrség”"),
        ('{ en = "Őrség" }', "Őrség # a watch"),
        ('{ en = "Őrség" }', '{ EN = "O\u030brse\u0301g" }'),
        ("wave = 2", 'Wave\u00a0=\u00a0" 2"'),
        ("wave = 2", "wave = 2.0"),
        ("wave = 2", "wave = 02"),
        ("true", "True"),
        ("true", '"igen"'),
        ("starting_zombies = [1, 2, 3]", 'Starting-Zombies = "1, 2, 3"'),
        ("[[goals]]", "[Goals]"),
        ('"prepared"', '"PREPARED "'),
        ('["trap"]', '"Trap"'),
        ('"Weapon Skill", "Survivor", "Survivor"', "“fegyverismeret”, “2 TULELO”"),
        ('["Weapon Skill", "Survivor", "Survivor"]', '"weapon  skill, 2x survivors"'),
    ],
)
def test_any_way_of_typing_reads_the_same(read, clean, typed):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


def test_mending_one_slip_leaves_sound_texts_alone(read):
    typed = CLEAN.replace("true", "True").replace("Őrség", "say “x = Yes”, # twice")
    assert read(typed).name.en == "say “x = Yes”, # twice"


FAILURE = 'types = ["trap"]\n[[failures]]\nkind = "{}"\ncount = {}\n'
ROUNDS = '[[goals]]\nkind = "rounds"\ncount = 9\n'


@pytest.mark.parametrize(
    ("clean", "typed", "told"),
    [
        (CLEAN, "\n", "is empty"),
        ("count", "cuont", "'goals[1].cuont': There is no such key. Did you mean 'count'?"),
        ('"prepared"', '"prepard"', "'goals[1].kind': 'prepard' is not known here. Did you mean 'prepared'?"),
        ("Weapon Skill", "Pistl", "'setup.in_play': There is no card 'Pistl'. Did you mean 'Pistol'?"),
        ("count = 2", "count = 2\nwave = 3", "'goals[1].wave': There is no such key. Move this line above"),
        ("wave = 2", "wave = 2\nWave = 3", "given twice"),
        ("wave = 2", 'wave = "two"', "'wave': 'two' is not a whole number"),
        ("wave = 2", "wave = true", "'wave': 'True' is not a whole number"),
        ("wave = 2", "wave = 2.5", "not a whole number"),
        ("wave = 2", "wave = 0x" + "f" * 5000, "not valid TOML"),
        ("wave = 2", "wave 2", "The line reads “wave 2”"),
        ("wave = 2", "wave = -1", "'wave': -1 is too low; the least is 0"),
        ("[1, 2, 3]", "15", "'starting_zombies': 15 is too high; the most is 14"),
        ("[1, 2, 3]", "[1, 2, 15]", "'starting_zombies[3]': 15 is too high"),
        ("[1, 2, 3]", "[1, 2]", "exactly 3"),
        ("[1, 2, 3]\n\n[setup]", "13\n[setup]\nzombies_in_area = [4, 4]", "needs 15 zombie cards"),
        ("[setup]", "[setup]\nzombies_in_area = [4, 4, 4]", "only 2 zombie cards of size 4"),
        ("[setup]", '[setup]\nscouted = ["2 Survivor"]', "4 of Survivor, and a player's set has 3"),
        ("[setup]", '[setup]\nprepared = ["Pistol", "Rifle", "Machete"]', "No more than 2 of the weapons"),
        ("Weapon Skill", "Run", "Run is an event"),
        ("count = 2", "count = 6", "'goals[1].count': No more than 5"),
        ("count = 2\n", "", "'goals[1].count': Say how many"),
        ('"prepared"', '"saved"', "'goals[1].types': This means nothing"),
        (
            '"prepared"\ncount = 2\ntypes = ["trap"]',
            '"text"\ntext = " "',
            "'goals[1].text': The text is empty",
        ),
        (CLEAN[CLEAN.index("[[goals]]") :], "", "'goals': It is missing"),
        ('types = ["trap"]', FAILURE.format("wave", 2), "lost at once"),
        ('types = ["trap"]', FAILURE.format("wounds", 4), "dies at 3"),
        ('types = ["trap"]', FAILURE.format("rounds", 8) + ROUNDS, "cannot be met before round 8"),
        ('"3A"', '"../../x"', "'id': An id is"),
        ('"3A"', '"Free"', "stands for free play"),
        ("Őrség", "x" * 61, "'name': This has 61 characters; shorten it to 60"),
        ("format = 1", 'Format = "2"\nnew_key = 1', "comes from a newer companion (format 2"),
        ("format = 1", "#" * 256 * 1024, "the limit is 256 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_the_file_the_key_and_the_fix(read, clean, typed, told):
    with pytest.raises(InputError) as refusal:
        read(CLEAN.replace(clean, typed))
    assert str(refusal.value.message).startswith("mine.toml")
    assert told in str(refusal.value.message)
    assert refusal.value.message.render("hu") != str(refusal.value.message)


def test_no_escape_gets_through_a_text(read):
    assert read(CLEAN.replace("Őrség", r"a\u001b[2J\n\u202eb")).name.en == "a\ufffd[2J b"


def assert_playable_or_explained(attempt):
    try:
        mission = attempt()
    except InputError as error:
        told = error.message
    else:
        assert mission_from(tomllib.loads(mission_as_toml(mission).decode())) == mission
        told = preview(mission, read_seats("Ruth,Adam,Robert"))
    assert all(text and "\x1b" not in text for text in told.in_all_languages().values())


@settings(max_examples=200)
@given(st.data())
def test_any_text_gives_a_mission_or_a_clear_error(tmp_path_factory, data):
    text = SAMPLE.read_bytes()
    start = data.draw(st.integers(0, len(text)))
    slip = data.draw(st.binary(max_size=8) | st.text("\"'“”=[]{},#\n\\\x1b 019a", max_size=6).map(str.encode))
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_bytes(text[:start] + slip + text[start + data.draw(st.integers(0, 30) | st.just(len(text))) :])
    assert_playable_or_explained(lambda: read_mission(path))


WORDS = st.sampled_from(
    ["en", "kind", "count", "text", "saved", "wave", "Run", "3 Survivor", "Pub", "trap", ""]
)
VALUES = st.recursive(
    WORDS | st.text(max_size=5) | st.integers(-1, 15) | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.data())
def test_any_value_at_any_key_gives_a_mission_or_a_clear_error(data):
    document = tomllib.loads(SAMPLE.read_text("utf-8"))
    tables = [document, document["setup"], document["saving"], *document["goals"], *document["failures"]]
    table = data.draw(st.sampled_from(tables))
    table[data.draw(st.sampled_from(list(table)))] = data.draw(VALUES)
    assert_playable_or_explained(lambda: mission_from(document))


@pytest.mark.long
@settings(max_examples=200)
@given(st.data())
def test_anything_typed_into_the_form_gives_a_mission_or_a_clear_error(data):
    form = MissionForm(read_mission(SAMPLE), "en")
    field = data.draw(st.sampled_from(form.fields))
    field.typed = field.wording["en"] = data.draw(WORDS | st.text("0129?, -x\x1b²", max_size=6))
    assert_playable_or_explained(form.mission)
