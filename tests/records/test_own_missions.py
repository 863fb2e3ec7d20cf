from pathlib import Path

import pytest

from companion.records.virus.missions import find_mission, list_missions, save_mission
from companion.store.missions import file_name, missions_folder


@pytest.fixture
def mission_file(tmp_path):
    def write(mission_id="3A", count=2, path=None):
        path = path or tmp_path / "typed.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        text = f'id = "{mission_id}"\nname = "../Mine"\n[[goals]]\nkind = "saved"\ncount = {count}\n'
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_an_override_can_be_reset_and_never_changes_a_game_under_way(cli, mission_file):
    cli("missions", "import", mission_file("1b", 2))
    assert {row["id"]: row["source"] for row in cli("missions", "--json")}["1B"] == "changed"
    cli("new", "virus", "--players", "Adam", "--mission", "1B")
    cli("missions", "reset", "1b")
    assert find_mission("1B").goals[0].count == 4
    assert "Goal: 2 saved" in cli("show")
    cli("missions", "reset", "1B", status=2)


def test_import_replaces_an_own_mission_only_when_told_to(cli, mission_file):
    cli("missions", "import", mission_file(count=2))
    cli("missions", "import", mission_file(count=3), status=2)
    assert find_mission("3A").goals[0].count == 2
    cli("missions", "import", "--replace", mission_file(count=3))
    assert find_mission("3A").goals[0].count == 3
    assert [path.name for path in missions_folder().iterdir()] == ["3A.toml"]


def test_a_shared_file_can_be_checked_and_played(cli, tmp_path):
    shared = tmp_path / "shared.txt"
    cli("missions", "export", "X2", shared)
    cli("missions", "export", "X1", shared, status=2)
    assert cli("missions", "check", shared, "--json")[0]["id"] == "X2"
    assert cli("new", "virus", "--players", "Ruth", "--mission", shared, "--json")[0]["mission"] == "X2"
    assert (
        cli("missions", "check", tmp_path / "none.toml", shared, "--json", status=2)[0]["verdict"] == "error"
    )


def test_a_broken_or_newer_file_hides_no_other_and_is_left_alone(cli, mission_file):
    mission_file("3B", path=missions_folder() / "any name.TOML")
    mission_file("3b", path=missions_folder() / "twin.toml")
    (missions_folder() / "1A.toml").write_bytes(b"\xff[")
    newer = missions_folder() / "3A.toml"
    newer.write_text("format = 2")
    assert {"1A", "3B"} < {row["id"] for row in cli("missions", "--json")}
    assert [line.split()[0] for line in cli.err.splitlines()] == ["1A.toml", "3A.toml", "twin.toml"]
    cli("missions", "import", mission_file("3A"))
    assert newer.read_text() == "format = 2"
    assert find_mission("3A").name.en == "../Mine"


def test_a_broken_override_is_not_passed_over_in_silence(cli, mission_file):
    mission_file("1A", count=0, path=missions_folder() / "1A.toml")
    cli("new", "virus", "--players", "Adam", "--mission", "1A", status=2)
    assert "1A.toml, key 'goals[1].count'" in cli.err


def test_changing_the_id_renames_a_mission(mission_file):
    save_mission(find_mission(str(mission_file("3A"))))
    save_mission(find_mission(str(mission_file("3B"))), replacing="3A")
    assert [each.mission.id for each in list_missions().listed if each.path] == ["3B"]


@pytest.mark.parametrize("mission_id", ["../x", "/etc/x", "C:\\x", "..", "nul", "COM1", "語"])
def test_no_id_steers_a_file(mission_id):
    stem = Path(file_name(mission_id)).stem
    assert file_name(mission_id) == f"{stem}.toml"
    assert stem.replace("-", "").isalnum() and stem not in ("NUL", "COM1")
