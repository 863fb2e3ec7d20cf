"""Games and data folders that are copied, moved, or lie in unusual places."""

import os
import shutil
import sqlite3

import pytest

from companion.core.errors import StoreError
from companion.store.files import create_file
from companion.store.saved_games import games_folder, remember_game, saved_games
from companion.store.settings import load_settings, settings_path
from companion.table import Table
from tests.move_log.playing import assert_whole


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.copy2, os.replace])
@pytest.mark.parametrize("played_in_copy", [0, 2, 5])
def test_another_copy_put_over_an_open_game(new_virus_game, tmp_path, put, played_in_copy):
    path = new_virus_game("Adam", lines=["save"])
    with Table(shutil.copy(path, tmp_path / "copy")) as copy:
        for _ in range(played_in_copy):
            copy.run("save 2")
    with Table(path) as table:
        table.run("save 3"), table.run("save 3")
        put(tmp_path / "copy", path)
        with pytest.raises(StoreError, match=r"NOT SAVED.*Another copy"):
            table.run("save")
        assert table.state == copy.state
        assert table.run("wound leg").kind == "legal"
    assert_whole(path)
    with Table(path) as again:
        assert (again.state, again.seq) == (table.state, played_in_copy + 2)


def test_another_game_put_over_an_open_one_is_left_alone(new_virus_game):
    path, other = new_virus_game("Adam"), new_virus_game("Ruth")
    with Table(path) as table:
        shutil.copyfile(other, path)
        for _ in range(2):
            with pytest.raises(StoreError, match="another game"):
                table.run("save")
    assert path.read_bytes() == other.read_bytes()


def test_a_game_deleted_while_open_takes_no_move(new_virus_game):
    with Table(path := new_virus_game("Adam")) as table:
        path.unlink()
        with pytest.raises(StoreError, match="NOT SAVED"):
            table.run("save")
    assert not path.exists()


@pytest.mark.parametrize("released", [False, True])
def test_a_copy_of_the_data_folder_plays_its_own_games(new_virus_game, home, tmp_path, monkeypatch, released):
    for name in ("last.sqlite", "newer.sqlite"):
        create_file(games_folder() / name, new_virus_game().read_bytes())
    remember_game(last := games_folder() / "last.sqlite")
    if released:
        settings_path().write_text(f"format = 1\nlast_game = '{last}'")
    monkeypatch.setenv("COMPANION_HOME", str(shutil.copytree(home, tmp_path / "copy")))
    assert saved_games(load_settings()) == [games_folder() / "last.sqlite", games_folder() / "newer.sqlite"]
    remember_game(last)
    assert saved_games(load_settings())[0] == last


def test_neither_serialize_nor_a_uri_nor_a_hard_link_is_needed(new_virus_game, monkeypatch):
    """Some builds of Python lack the first, a Windows share has no second, and a USB stick no third."""

    class Plain(sqlite3.Connection):
        serialize = None

    def no_links(*_):
        raise PermissionError

    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, uri=False, **rest: connect(path, factory=Plain, **rest)
    )
    monkeypatch.setattr(os, "link", no_links)
    path = new_virus_game("Adam", lines=["save"])
    with pytest.raises(StoreError, match="never overwritten"):
        create_file(path, b"")
    with Table(path) as table:
        assert table.seq == 1
    assert list(path.parent.iterdir()) == [path]


def test_a_snapshot_of_an_open_game_is_a_whole_game(new_virus_game, tmp_path):
    with Table(new_virus_game("Adam", lines=["save"] * 60)) as table:
        (tmp_path / "copy").write_bytes(table.journal.snapshot())
        table.run("save")
    assert_whole(tmp_path / "copy")
    with Table(tmp_path / "copy") as copy:
        assert copy.state.players[0].saved == 60
