import hashlib
import json
import random
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.core.errors import StoreError
from companion.records.restoring import restore
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import find_mission
from companion.store import backup
from companion.store.settings import load_settings, update_settings
from companion.table import Table
from tests.records.conftest import attempts

FORMATS = Path(__file__).parents[1] / "formats"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def enter_mission(cli, folder, code, count):
    (file := folder / "typed.toml").write_text(
        f'id = "{code}"\nname = "Ours"\n[[goals]]\nkind = "saved"\ncount = {count}'
    )
    cli("missions", "import", file)


@pytest.fixture
def archive(cli, play, home, tmp_path):
    """Of a folder with some of everything."""
    cli("games", "--delete", play("1A", "Adam=Anna"))
    play("1B", "Adam=Anna", won=False, options=["--game", tmp_path / "elsewhere.db"])
    cli("stats")
    cli("new", "virus", "--players", "Ruth")
    cli("do", "correct Crowbar prepare 2")
    cli("note", "Rainy evening")
    enter_mission(cli, tmp_path, "3A", 7)
    update_settings(theme="companion-light")
    (home / "episodes").mkdir()
    shutil.copy(FORMATS / "v1/episodes.toml", home / "episodes" / "a:b.TOML")
    (home / "link.toml").write_text('format = 1\ntoken = "very-secret"')
    cli("backup", tmp_path / "all.zip")
    return tmp_path / "all.zip"


def test_everything_arrives_on_another_computer_and_twice_is_once(cli, archive, move_to, tmp_path):
    (tmp_path / "elsewhere.db").unlink()
    other = move_to("other")
    assert cli("restore", archive, "--json") == [
        {
            "games": 2,
            "results": 2,
            "files": 3,
            "set_aside": [],
            "continued": 0,
            "changed": 0,
            "notes": 0,
            "renamed": {},
        }
    ]
    once = contents(other)
    assert "nothing to add" in cli("restore", archive)
    assert contents(other) == once
    assert attempts(cli("campaign", "--players", "Anna", "--json")[0]) == {"1A": ["won"], "1B": ["lost"]}
    assert cli("note", "--json") == [{"notes": ["Rainy evening"]}]
    assert (users_box().card["Crowbar"].prepare, find_mission("3A").goals[0].count) == (2, 7)
    assert load_settings().theme == "companion-light"
    cli("new", "epics", "--episodes", "The Long Haul")


def test_a_backup_holds_no_path_and_no_link(archive, tmp_path):
    with zipfile.ZipFile(archive) as packed:
        everything = b"".join(name.encode() + packed.read(name) for name in packed.namelist())
    assert not any(word in everything for word in (b"very-secret", b"link.toml", tmp_path.name.encode()))


def test_restoring_at_home_changes_nothing_and_no_backup_overwrites(cli, archive, home):
    cli("do", "save")
    cli("stats")
    before, packed = contents(home), archive.read_bytes()
    cli("restore", archive)
    cli("backup", archive, status=2)
    assert (contents(home), archive.read_bytes()) == (before, packed)


def test_what_differs_is_kept_beside_what_is_there(cli, play, archive, move_to, home, tmp_path):
    [name] = [path.name for path in (home / "games").glob("*.sqlite")]
    other = move_to("other")
    own = play("1C", "Adam=Anna", won=False, options=["--game", other / "games" / name])
    cli("do", "correct Crowbar prepare 3")
    enter_mission(cli, tmp_path, "3a", 2)
    before = contents(other)
    [done] = cli("restore", archive, "--json")
    assert sorted(Path(file).name for file in done["set_aside"]) == ["3A.toml", "virus-corrections.toml"]
    after = contents(other)
    assert all(
        after[file] == before[file] for file in before if file not in ("campaign.toml", "settings.toml")
    )
    assert attempts(cli("campaign", "--players", "Anna", "--json")[0]).keys() == {"1A", "1B", "1C"}
    assert cli("games", "--json")[0]["file"] == str(own)
    cli("restore", archive)
    assert contents(other) == after


def test_a_game_played_further_elsewhere_goes_on_from_there_and_counts_once(cli, home, move_to, tmp_path):
    cli("new", "virus", "--players", "Adam")
    shutil.copytree(home, tmp_path / "other")
    cli("do", "wound brain")
    cli("backup", tmp_path / "all.zip")
    move_to("other")
    cli("restore", tmp_path / "all.zip")
    assert [game["outcome"] for game in cli("games", "--json")] == ["lost"]
    assert len(cli("results", "--json")) == 1
    assert cli("show", "--json")[0]["outcome"] == "lost"


def test_playing_on_in_a_copy_that_was_left_behind_takes_no_result_away(cli, home, move_to, tmp_path):
    [new] = cli("new", "virus", "--players", "Adam", "--json")
    shutil.copytree(home, tmp_path / "other")
    cli("do", "wound brain")
    cli("backup", tmp_path / "ended.zip")
    other = move_to("other")
    cli("do", "save")
    cli("restore", tmp_path / "ended.zip")
    cli("do", "save", "--game", other / "games" / Path(new["file"]).name)
    cli("backup", tmp_path / "behind.zip")
    for place in ("other", "home"):
        move_to(place)
        cli("restore", tmp_path / "behind.zip")
        assert [result["outcome"] for result in cli("results", "--json")] == ["lost"]


@pytest.mark.parametrize(
    ("edit", "outcome", "told"),
    [
        (("rename", "Bela", "Bence"), "lost", "Bela is now called Bence"),
        (("do", "undo"), None, "1 of your results was taken back"),
    ],
)
def test_a_result_changes_only_by_later_play_and_never_in_silence(
    cli, home, move_to, tmp_path, edit, outcome, told
):
    cli("new", "virus", "--players", "Adam=Bela")
    cli("do", "wound brain")
    shutil.copytree(home, tmp_path / "other")
    cli(*edit)
    cli("backup", tmp_path / "all.zip")
    move_to("other")
    assert told in str(restore(tmp_path / "all.zip").message)
    kept = [(result["outcome"], result["names"]) for result in cli("results", "--json")]
    assert kept == [(outcome, ["Bence"])] * bool(outcome)


def test_a_removed_result_is_not_brought_back(cli, archive):
    cli("results", "remove", cli("results", "--json")[0]["id"])
    cli("restore", archive)
    assert [result["mission"] for result in cli("results", "--json")] == ["1B"]


def test_a_backup_during_a_move_holds_only_whole_moves(cli, move_to, tmp_path):
    [new] = cli("new", "virus", "--players", "Adam", "--json")
    with Table(Path(new["file"])) as table:
        table.run("save 2")
        writer = sqlite3.connect(new["file"])
        writer.execute("INSERT INTO entries VALUES (2, 'move', 2, NULL, 'half')")
        cli("backup", tmp_path / "all.zip")
        writer.close()
    move_to("other")
    cli("restore", tmp_path / "all.zip")
    assert cli("show", "--json")[0]["players"][0]["saved"] == 2


def test_damaged_files_cost_neither_a_backup_nor_a_restore(cli, play, archive, home, move_to, tmp_path):
    (home / "games/cut.sqlite").write_bytes(cut := play().read_bytes()[:5000])
    (home / "campaign.toml").write_text("format = 2\n[[resu")
    assert "cut.sqlite cannot be opened" in cli("backup", tmp_path / "later.zip")
    assert "set-aside" in cli("restore", archive)
    assert (home / "campaign.toml").read_text() == "format = 2\n[[resu"
    other = move_to("other")
    cli("restore", tmp_path / "later.zip")
    assert (other / "set-aside/cut.sqlite").read_bytes() == cut


def repacked(archive, changed, *, vouch=True, **manifest):
    with zipfile.ZipFile(archive) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    manifest = json.loads(files.pop("manifest.json")) | manifest
    files = {name: content for name, content in (files | changed).items() if content is not None}
    if vouch:
        manifest["files"] = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in {"manifest.json": json.dumps(manifest), **files}.items():
            packed.writestr(name, content)


def test_what_macos_adds_to_a_zip_is_passed_over(cli, tmp_path, home):
    shutil.copy(FORMATS / "v2/backup.zip", archive := tmp_path / "all.zip")
    repacked(archive, {"__MACOSX/games/._a.sqlite": b"x", "games/.DS_Store": b"x"}, vouch=False)
    cli("restore", archive)
    assert {path.suffix for path in (home / "games").iterdir()} == {".sqlite"}


@pytest.mark.parametrize(
    "name",
    ["../out.toml", "games/../../out.toml", "{tmp}/out.toml", "..\\out.toml", "C:out.toml",
     "games/nul.sqlite", "LINK.toml", "games/a.sqlite-journal", ".hidden.toml",
     "missions/\x1b[2J.toml", "games/" + "x" * 300 + ".toml"],
)  # fmt: skip
def test_a_name_that_has_no_place_changes_nothing(cli, tmp_path, home, name):
    shutil.copy(FORMATS / "v2/backup.zip", archive := tmp_path / "all.zip")
    repacked(archive, {name.format(tmp=tmp_path): b"format = 1"})
    cli("restore", archive, status=2)
    assert "has no place" in cli.err
    assert "\x1b" not in cli.err
    assert list(tmp_path.iterdir()) == [archive]


@pytest.mark.parametrize(
    ("changed", "options", "cause"),
    [
        ({"campaign.toml": None}, {"vouch": False}, "damaged"),
        ({"settings.toml": b"format = 1"}, {"vouch": False}, "damaged"),
        ({"games/z.sqlite": b"no game"}, {}, "damaged"),
        ({"campaign.toml": b"format = 2\nresults = [1]"}, {}, "damaged"),
        ({"settings.toml": b"format = 1\ntheme = 3"}, {}, "damaged"),
        ({"virus-corrections.toml": b"format = 1\ncards = 3"}, {}, "damaged"),
        ({"campaign.toml": b"format = 99"}, {}, "newer"),
        ({}, {"format": 99}, "newer"),
        ({}, {"format": "one"}, "not a companion backup"),
        ({"exports/big.txt": bytes(2**21)}, {}, "past the limit"),
    ],
)
def test_an_unsound_backup_changes_nothing(cli, tmp_path, home, monkeypatch, changed, options, cause):
    monkeypatch.setattr(backup, "MAX_BACKUP_BYTES", 2**20)
    shutil.copy(FORMATS / "v2/backup.zip", archive := tmp_path / "all.zip")
    repacked(archive, changed, **options)
    cli("restore", archive, status=2)
    assert cause in cli.err
    assert not home.exists()


def test_a_cut_or_a_changed_byte_restores_all_or_nothing(cli, tmp_path, move_to):
    whole, rng = (FORMATS / "v2/backup.zip").read_bytes(), random.Random(1)
    expected = restore(FORMATS / "v2/backup.zip")
    refused = 0
    for attempt in range(120):
        at = rng.randrange(len(whole)) if attempt % 2 else len(whole) - 1 - rng.randrange(500)
        rest = bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :] if attempt % 5 else b""
        (tmp_path / "all.zip").write_bytes(whole[:at] + rest)
        folder = move_to(str(attempt))
        try:
            assert restore(tmp_path / "all.zip") == expected
        except StoreError:
            refused += 1
            assert not folder.exists()
    assert refused > 60


DYING = """
import os, sys
from companion.cli.main import main
writes = int(sys.argv.pop(1))
def die(event, arguments):
    global writes
    if event in ("os.link", "os.rename") and (writes := writes - 1) < 0:
        os._exit(9)
sys.addaudithook(die)
sys.exit(main())
"""


@pytest.mark.parametrize("writes", [1, 3, 5])
@pytest.mark.long
def test_a_restore_that_is_killed_is_finished_by_the_next(cli, move_to, writes):
    def outcome():
        cli("restore", FORMATS / "v2/backup.zip")
        return cli("campaign", "--json"), cli("show", "--json"), len(cli("games", "--json")), cli("missions")

    expected = outcome()
    move_to("other")
    command = [sys.executable, "-c", DYING, str(writes), "restore", FORMATS / "v2/backup.zip"]
    assert subprocess.run(command).returncode == 9
    assert not any("error" in game for game in cli("games", "--json"))
    assert outcome() == expected
