"""Damaged, foreign and newer files are named, left as they are, and rescued where possible."""

import contextlib
import random
import sqlite3

import pytest

from companion.core.errors import DamagedFileError, NewerFormatError, StoreError
from companion.store.rescue import rescue
from companion.store.settings import Settings, corrections_path, load_settings, settings_path, update_settings
from companion.table import Table
from tests.running import replies, run

MOVES = 120


@pytest.fixture
def long_game(new_virus_game):
    return new_virus_game("Adam", lines=["save"] * MOVES)


@pytest.mark.parametrize("kept", [0.6, 0.999])
def test_a_cut_off_game_is_left_alone_and_its_start_is_rescued(long_game, kept):
    content = long_game.read_bytes()
    long_game.write_bytes(cut := content[: int(len(content) * kept)])
    refused = run("do", "save", "--game", long_game)
    assert refused.returncode == 2
    assert b"companion rescue" in refused.stderr
    (rescued,) = replies(run("rescue", long_game, "--json"))
    assert long_game.read_bytes() == cut
    assert MOVES * (kept - 0.3) < rescued["kept"] <= MOVES
    assert (
        replies(run("show", "--json", "--game", rescued["file"]))[0]["players"][0]["saved"] == rescued["kept"]
    )


@pytest.mark.long
def test_a_changed_byte_never_gives_a_wrong_game_or_a_traceback(long_game):
    content, rng, refused = long_game.read_bytes(), random.Random(3), 0
    places = [*range(100), *rng.sample(range(len(content)), 200)]
    for place in places:
        damaged = bytearray(content)
        damaged[place] ^= rng.randint(1, 255)
        long_game.write_bytes(damaged)
        try:
            with Table(long_game) as table:
                assert table.state.players[0].saved == MOVES
                assert len(table.journal.entries()) == MOVES
        except StoreError:
            refused += 1
            with contextlib.suppress(StoreError), Table(rescue(long_game).copy) as copy:
                assert copy.state.players[0].saved == copy.seq
        assert long_game.read_bytes() == damaged
    assert refused > len(places) / 3


@pytest.mark.parametrize("content", [b"", b"hello", b"\0" * 5000])
def test_a_file_that_is_no_game(tmp_path, content):
    (path := tmp_path / "notes").write_bytes(content)
    with pytest.raises(StoreError, match="not a companion game"):
        Table(path)
    assert path.read_bytes() == content


def test_another_programs_database_is_no_game(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "other")) as database:
        database.execute("CREATE TABLE things (name)")
    with pytest.raises(StoreError, match="not a companion game"):
        Table(tmp_path / "other")


def test_a_newer_game_is_refused_by_name(long_game):
    with contextlib.closing(sqlite3.connect(long_game)) as database:
        database.execute("PRAGMA user_version = 7")
    content = long_game.read_bytes()
    with pytest.raises(NewerFormatError, match=r"game\.sqlite comes from a newer companion \(format 7"):
        Table(long_game)
    assert long_game.read_bytes() == content


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ('format = 1\nlanguage = "hu"\ntheme = "comp', DamagedFileError),
        ("format = 1\nlanguage = 3", DamagedFileError),
        ("", DamagedFileError),
        ("format = 2", NewerFormatError),
    ],
)
def test_unusable_settings_are_never_written_over_and_stop_nothing(home, content, error):
    home.mkdir()
    settings_path().write_text(content)
    with pytest.raises(error):
        update_settings(language="en")
    started = run("new", "virus", "--players", "Adam")
    assert started.returncode == 0
    assert b"settings.toml" in started.stderr
    assert run("do", "save").returncode == 0
    assert settings_path().read_text() == content


def test_settings_are_rescued_up_to_the_damage(home):
    home.mkdir()
    settings_path().write_text('format = 1\nlanguage = "hu"\ntheme = "comp')
    rescue(settings_path()).copy.replace(settings_path())
    assert load_settings() == Settings(language="hu")


@pytest.mark.parametrize(
    "content", ["cards = 3", "[cards.Dog]\nretrieve = 'x'", "[characters.Ruth]\nin_play = 'Cat'"]
)
def test_unusable_corrections_are_reported_and_the_game_opens(home, new_virus_game, content):
    home.mkdir()
    corrections_path("virus").write_text(text := f"format = 1\n{content}")
    with Table(new_virus_game()) as table:
        assert "virus-corrections.toml" in str(table.warnings[0])
        with pytest.raises(DamagedFileError):
            table.run("confirm Crowbar")
    assert corrections_path("virus").read_text() == text
