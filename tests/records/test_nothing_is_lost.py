"""Each of these once lost a win, a note or a name."""

import contextlib
import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.core.errors import StoreError
from companion.store import files, journal
from companion.store.saved_games import remember_game, table_game
from companion.store.settings import load_settings, settings_path, update_settings
from companion.table import REPEATED, Table
from tests.records.conftest import attempts
from tests.running import run


@pytest.fixture
def new(cli):
    def new(*options):
        return Path(
            cli("new", "virus", "--players", "Adam", "--mission", "1B", "--json", *options)[0]["file"]
        )

    return new


@pytest.fixture
def do(cli):
    return lambda *lines: [cli("do", line) for line in lines]


def shown(cli, key="outcome"):
    return [result[key] for result in cli("results", "--json")]


def test_a_win_stays_when_an_older_backup_of_its_deleted_game_is_played_on(cli, new, do, tmp_path):
    game = new()
    cli("backup", tmp_path / "b.zip")
    do("save 4", "round")
    cli("games", "--delete", game)
    cli("restore", tmp_path / "b.zip")
    do("wound leg", "wound arm")
    assert shown(cli) == ["won"]
    do("fail")
    assert attempts(cli("campaign", "--json")[0]) == {"1B": ["won", "lost"]}


@pytest.mark.parametrize(("lines", "outcomes"), [(["fail"], ["won", "lost"]), (["fail", "undo"], ["won"])])
def test_two_copies_that_part_ways_are_two_games(cli, new, do, tmp_path, lines, outcomes):
    new()
    cli("export", tmp_path / "e.txt")
    do("save 4", "round", "note Ours")
    cli("import", tmp_path / "e.txt")
    do(*lines)
    assert shown(cli) == outcomes
    assert shown(cli, "notes") == [["Ours"], []][: len(outcomes)]
    cli("results", "remove", shown(cli, "id")[0])
    assert shown(cli) == outcomes[1:]


@pytest.mark.parametrize("deleted_in", [(), ("home",), ("other",), ("home", "other")])
def test_notes_from_two_folders_all_stay(cli, new, do, home, move_to, tmp_path, deleted_in):
    game = new()
    do("note Before", "fail")
    shutil.copytree(home, tmp_path / "other")
    for place in ("home", "other"):
        if place in deleted_in:
            cli("games", "--delete", move_to(place) / "games" / game.name)
        move_to(place)
        cli("note", f"From {place}", "--result", shown(cli, "id")[0])
        cli("backup", tmp_path / f"{place}.zip")
    for place, source in (("home", "other"), ("other", "home")):
        move_to(place)
        assert "gained 1 note" in cli("restore", tmp_path / f"{source}.zip")
        assert shown(cli, "notes") == [["Before", "From home", "From other"]]
        if len(deleted_in) < 2:
            assert len(cli("games", "--json")) == 1
            assert cli("note", "--json") == [{"notes": ["Before", "From home", "From other"]}]


def test_a_note_stays_with_its_game_when_another_folder_takes_the_ending_back(
    cli, new, do, home, move_to, tmp_path
):
    new()
    do("fail")
    shutil.copytree(home, tmp_path / "other")
    do("undo", "note Again")
    cli("backup", tmp_path / "b.zip")
    move_to("other")
    do("note Bad luck")
    cli("restore", tmp_path / "b.zip")
    assert (shown(cli), cli("note", "--json")) == ([], [{"notes": ["Bad luck", "Again"]}])


def test_a_note_and_a_name_outlast_the_return_of_their_game(cli, new, do, tmp_path):
    game = new()
    do("fail")
    cli("backup", tmp_path / "b.zip")
    cli("games", "--delete", game)
    cli("note", "So close", "--result", shown(cli, "id")[0])
    cli("rename", "Adam", "Bence")
    cli("restore", tmp_path / "b.zip")
    assert (shown(cli, "notes"), shown(cli, "names")) == ([["So close"]], [["Bence"]])
    assert cli("show", "--json")[0]["players"][0]["nickname"] == "Bence"
    do("undo", "undo", "save 4", "round")
    assert (shown(cli), shown(cli, "notes")) == (["won"], [["So close"]])


@pytest.mark.parametrize("here", [[], ["save"], ["fail"], ["rename Adam Bence"]])
@pytest.mark.parametrize("rename", [("rename", "Adam", "Bence"), ("do", "rename Adam Bence")])
def test_a_game_renamed_elsewhere_is_listed_once(cli, new, do, home, move_to, tmp_path, rename, here):
    new()
    shutil.copytree(home, tmp_path / "other")
    cli(*rename)
    cli("backup", tmp_path / "b.zip")
    move_to("other")
    do(*here)
    cli("restore", tmp_path / "b.zip")
    cli("backup", tmp_path / "back.zip")
    for place in ("other", "home"):
        move_to(place)
        cli("restore", tmp_path / "back.zip")
        [game] = cli("games", "--json")
        assert ("Bence" in game["title"], game["outcome"]) == (True, "lost" if "fail" in here else None)
        assert len(cli("campaign", "--json")) == 1


def test_a_name_that_was_given_up_is_free_for_someone_else(cli, play):
    play("1A", "Adam=Anna")
    cli("rename", "Anna", "Cili")
    play("1A", "Adam=Anna")
    assert shown(cli, "names") == [["Cili"], ["Anna"]]


@pytest.mark.parametrize("lock", ["EXCLUSIVE", "IMMEDIATE"])
def test_a_rename_names_a_locked_game_and_is_finished_by_the_next(cli, new, monkeypatch, lock):
    monkeypatch.setattr(journal, "LOCK_PATIENCE_SECONDS", 0.05)
    game, _ = new(), new()
    with contextlib.closing(sqlite3.connect(game)) as other_program:
        other_program.execute(f"BEGIN {lock}")
        cli("rename", "Adam", "Bence", status=2)
        assert game.name in cli.err and "locked" in cli.err
    cli("rename", "Adam", "Bence")
    assert ["Bence" in each["title"] for each in cli("games", "--json")] == [True, True]


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_locked_game_is_neither_left_out_nor_added_twice(cli, new, tmp_path, monkeypatch, command):
    monkeypatch.setattr(journal, "LOCK_PATIENCE_SECONDS", 0.05)
    game = new()
    cli("backup", tmp_path / "restore.zip")
    with contextlib.closing(sqlite3.connect(game)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        cli(command, tmp_path / f"{command}.zip", status=2)
    assert game.name in cli.err


@pytest.mark.parametrize("started_here", [True, False])
def test_an_unfinished_game_elsewhere_is_backed_up_and_renamed(
    cli, new, new_virus_game, move_to, tmp_path, started_here
):
    game = new("--game", tmp_path / "elsewhere.db") if started_here else new_virus_game("Adam")
    cli("do", "save", "--game", game)
    new()
    cli("rename", "Adam", "Bence")
    assert Table(game).state.players[0].nickname == "Bence"
    assert cli("backup", tmp_path / "b.zip", "--json")[0]["games"] == 2
    move_to("other")
    assert cli("restore", tmp_path / "b.zip", "--json")[0]["games"] == 2


@pytest.mark.parametrize(
    "look",
    [["log"], ["show"], ["check", "save"], ["ask", "can I save?"], ["summary"], ["export"], ["note"],
     ["stats"], ["do", "show"], ["do", "check save"], ["campaign"], ["results"]],
)  # fmt: skip
def test_a_look_changes_no_default(cli, new, look):
    old, current = new(), new()
    before = load_settings()
    cli(*look, "--game", old)
    assert load_settings() == before
    cli("do", "save")
    assert (Table(old).seq, Table(current).seq, table_game()) == (0, 1, current)
    cli("do", "save", "--game", old)
    assert cli("games", "--json")[0]["file"] == str(old)


@pytest.mark.skipif(sys.platform != "linux", reason="sets limits the Linux way")
@pytest.mark.parametrize(
    "command",
    [["do", "confirm Dog"], ["rename", "Adam", "Ben"], ["results", "add", "1A", "won"], ["restore", "{zip}"]],
)
def test_a_disk_without_room_is_not_called_read_only(cli, new, tmp_path, command):
    def no_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    game = new()
    cli("backup", tmp_path / "b.zip")
    cli("games", "--delete", game)
    new()
    done = run(*(word.format(zip=tmp_path / "b.zip") for word in command), preexec_fn=no_room)
    assert done.returncode == 2
    assert os.strerror(errno.EFBIG).encode() in done.stderr


def test_where_no_new_file_fits_the_disk_is_called_full(cli, new, monkeypatch):
    """SQLite then says no more than that it cannot open the lock."""

    def cannot_open(*_, **__):
        error = sqlite3.OperationalError()
        error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
        raise error

    def full(*_):
        raise OSError(errno.ENOSPC, "")

    new()
    monkeypatch.setattr(sqlite3, "connect", cannot_open)
    monkeypatch.setattr(os, "fsync", full)
    cli("results", "add", "1A", "won", status=2)
    assert "disk is full" in cli.err


def test_nothing_that_another_thread_does_drops_a_writers_lock(cli, new, tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "LOCK_PATIENCE_SECONDS", 0.02)
    game = new()
    intruder = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"

    def look_in_every_way():
        cli("stats")
        for command in (
            ["show"],
            ["rescue", game],
            ["backup", tmp_path / "b.zip"],
            ["games", "--delete", game],
        ):
            cli(*command, status=2)

    with Table(game).journal.transaction(write=True):
        with ThreadPoolExecutor() as pool:
            pool.submit(look_in_every_way).result()
        assert b"locked" in subprocess.run([sys.executable, "-c", intruder, game], capture_output=True).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_an_open_table_holds_no_file_that_windows_could_not_delete(new):
    with Table(game := new()) as table:
        table.run("save")
        assert game not in [handle.resolve() for handle in Path("/proc/self/fd").iterdir()]


def test_settings_that_are_being_read_on_windows_are_replaced_a_moment_later(home, monkeypatch):
    replace, refusals = os.replace, iter([PermissionError()] * 3)

    def in_use(*paths):
        if refusal := next(refusals, None):
            raise refusal
        replace(*paths)

    monkeypatch.setattr(os, "replace", in_use)
    update_settings(language="hu")
    assert load_settings().language == "hu"
    monkeypatch.setattr(files, "_IN_USE_PATIENCE_SECONDS", 0)
    refusals = iter([PermissionError(errno.EACCES, "")])
    assert isinstance(remember_game(home / "games" / "a.sqlite"), StoreError)


def test_the_drafts_that_a_kill_left_are_cleared_away(new, home):
    new()
    drafts = [folder / ".draft-0123456789ab" for folder in (home, home / "games")]
    for file in (*drafts, mine := home / ".draft-of-mine"):
        file.write_bytes(b"half")
    update_settings(language="hu")
    assert [file.exists() for file in (*drafts, mine)] == [False, False, True]


def test_a_write_survives_the_clearing_of_its_draft(home, monkeypatch):
    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", lambda handle: (fsync(handle), files.clear_drafts(home)))
    update_settings(language="hu")
    files.create_file(home / "new.txt", b"whole")
    assert ("hu" in settings_path().read_text(), (home / "new.txt").read_bytes()) == (True, b"whole")


def test_a_message_that_is_sent_again_counts_once_at_any_table(new):
    game = new()
    first, second = Table(game), Table(game)
    with first.receipt("tap-1"):
        assert [first.run(line).kind for line in ("save", "wound leg")] == ["legal"] * 2
    first.run("undo")
    for table in (first, second, Table(game)):
        with table.receipt("tap-1"):
            assert table.run("save") is REPEATED
    with second.receipt("tap-2"):
        second.run("save")
    assert (second.state.players[0].saved, second.journal.received("tap-2").seq) == (2, 4)
