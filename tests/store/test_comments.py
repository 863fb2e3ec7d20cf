"""What people write in their files stays when the app changes them."""

import tomllib

import pytest

from companion.cli.main import main
from companion.core.game import Wording
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import find_mission, list_missions, save_mission
from companion.store.settings import corrections_path, load_settings, settings_path, update_settings
from companion.store.toml_editing import edited
from companion.virus.mission import Goal, shipped_missions

MISSION = """\
# From the sheet, page 3
id = "3A"  # top left
name = Vihar
wave = 1 # as usual

[setup]
add_to_deck = [
    "Kutya",  # ours is torn
]

# The only goal
[[goals]]
kind = "saved"
count = 7  # each
"""
COMMENTS = [
    "# From the sheet, page 3",
    "# top left",
    "# as usual",
    "# ours is torn",
    "# The only goal",
    "# each",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_a_mission_keeps_its_comments_when_imported_and_edited(tmp_path, encoding):
    (typed := tmp_path / "typed.toml").write_text(
        MISSION + "# Gyönyörű őszi este\n", encoding, newline="\r\n"
    )
    assert main(["missions", "import", str(typed)]) == 0
    goals = (Goal(kind="saved", count=8), Goal(kind="text", text=Wording(en="Sing")))
    for change in ({}, {"goals": goals, "wave": 2}, {"id": "3B", "goals": goals[1:]}):
        mission = find_mission("3A").model_copy(update=change)
        text = save_mission(mission, replacing="3A").read_text("utf-8")
        assert [comment for comment in [*COMMENTS, "# Gyönyörű őszi este"] if comment not in text] == []
        assert "# From the sheet, page 3\nid =" in text and f"wave = {mission.wave} # as usual" in text
        assert find_mission(mission.id) == mission
    assert not list_missions().problems


def test_any_mission_can_be_written_over_any_other():
    for mission in [*shipped_missions(), *reversed(shipped_missions())]:
        save_mission(own := mission.model_copy(update={"id": "3A"}), replacing="3A")
        assert find_mission("3A") == own


def test_settings_keep_their_comments_and_spelling(home):
    home.mkdir()
    settings_path().write_text("# Nagyi gépe\nNyelv = magyar # mindig\n", "utf-8")
    assert main(["new", "virus", "--players", "Adam"]) == 0
    update_settings(language="en")
    assert settings_path().read_text("utf-8").startswith('# Nagyi gépe\nNyelv = "en"')
    assert "# mindig" in settings_path().read_text("utf-8").split("\n")[1]
    assert load_settings().last_game


@pytest.mark.parametrize("heading", ["cards.Crowbar", "CARD.crowbar", 'cards."Feszítővas"'])
def test_corrections_keep_their_comments_also_in_a_backup(home, tmp_path, monkeypatch, heading):
    home.mkdir()
    corrections_path("virus").write_text(
        f"# 2nd printing\n[{heading}] # worn\nprepare = 2 # counted\n", "utf-8"
    )
    for command in (["new", "virus", "--players", "Adam"], ["do", "confirm Dog"], ["do", "confirm Crowbar"]):
        assert main(command) == 0
    assert main(["backup", str(tmp_path / "all.zip")]) == 0
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "other"))
    assert main(["restore", str(tmp_path / "all.zip")]) == 0
    text = corrections_path("virus").read_text("utf-8")
    assert all(comment in text for comment in ("# 2nd printing", "# worn", "# counted"))
    assert users_box().card["Crowbar"].prepare == 2


def test_scattered_and_dotted_tables_come_out_as_meant():
    text = "a.x.n = 1 # one\n[b.p]\nn = 1\n[c]\n# two\n[b.q]\nn = { m = 2 }\n"
    document = {
        "a": {"x": {"n": 2}, "y": {"n": 3}},
        "b": {"q": {"n": {"m": 2, "o": {"p": 1}}}, "r": {}},
        "d": 1,
    }
    new = edited(text, document)
    assert tomllib.loads(new) == document
    assert "# one" in new and "# two" in new
