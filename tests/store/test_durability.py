"""No acknowledged move is ever lost, shown on the real program."""

import contextlib
import ctypes
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time

import pytest

from companion.records.restoring import restore
from companion.records.transcript import export_game
from companion.store.files import create_file
from companion.store.saved_games import games_folder, saved_games
from companion.store.settings import Settings, load_corrections
from companion.table import Table
from companion.virus.cards import printed_box
from tests.move_log.playing import assert_whole
from tests.running import COMMAND, Stream, replies, run

KILLS = int(os.environ.get("COMPANION_TEST_KILLS", "5"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="sets limits the Linux way")


def saved(path, player=0):
    with Table(path) as table:
        return table.state.players[player].saved


def test_killed_at_random_moments(new_virus_game):
    path, rng = new_virus_game("Adam"), random.Random(1)
    for _ in range(KILLS):
        with Stream(path) as stream:
            assert stream.say("set saved 0")["verdict"] == "legal"
            stream.process.stdin.write(b"save\n" * 2000)
            stream.process.stdin.flush()
            stream.process.stdout.readline()
            time.sleep(rng.uniform(0, 0.15))
            stream.process.kill()
            acknowledged = 1 + stream.process.stdout.read().count(b"\n")
        assert saved(path) - acknowledged in (0, 1)


@pytest.mark.long
def test_killed_while_striking_and_renaming(new_virus_game):
    rng, kept = random.Random(2), 0
    for _ in range(KILLS):
        path = new_virus_game("Adam", lines=["save"] * 30)
        lines = [line for n in range(1, 31) for line in (f"strike {n} as save 2", f"rename Adam A{n}")]
        with Stream(path) as stream:
            stream.say("show")
            stream.process.stdin.write("\n".join([*lines, ""]).encode())
            stream.process.stdin.flush()
            stream.process.stdout.readline()
            time.sleep(rng.uniform(0, 0.15))
            stream.process.kill()
            acknowledged = 1 + stream.process.stdout.read().count(b"\n")
        assert_whole(path)
        with Table(path) as table:
            made, player = table.seq - 30, table.state.players[0]
        assert made - acknowledged in (0, 1)
        assert (player.saved, player.nickname) == (30 + (made + 1) // 2, f"A{made // 2}" * (made > 1))
        kept += made
    assert kept


def killed_while_writing(arguments, folder, rng):
    """Waits until the command begins to write in the folder, which is the moment that matters."""
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (folder.exists() and any(folder.iterdir())):
            time.sleep(0.0002)
        time.sleep(rng.choice([0, rng.uniform(0, 0.01)]))
        process.kill()


@pytest.mark.long
def test_a_killed_import_leaves_the_whole_game_or_none(new_virus_game, tmp_path, home):
    with Table(new_virus_game("Adam", lines=[f"note {'long ' * 90}", "save"] * 40)) as table:
        (tmp_path / "game.txt").write_text(export_game(table, "en"), "utf-8")
    rng = random.Random(3)
    for _ in range(KILLS // 2):
        killed_while_writing(["import", tmp_path / "game.txt"], games_folder(), rng)
        assert [saved(path) for path in saved_games(Settings())] in ([], [40])
        shutil.rmtree(home)


@pytest.mark.long
def test_a_killed_restore_leaves_whole_games_and_the_next_finishes_it(new_virus_game, tmp_path, home):
    for number in range(4):
        create_file(
            games_folder() / f"{number}.sqlite", new_virus_game("Adam", lines=["save 7"]).read_bytes()
        )
    run("backup", archive := tmp_path / "all.zip")
    rng = random.Random(4)
    for _ in range(KILLS // 2):
        shutil.rmtree(home)
        killed_while_writing(["restore", archive], games_folder(), rng)
        assert {saved(path) for path in saved_games(Settings())} <= {7}
        restore(archive)
        assert [saved(path) for path in saved_games(Settings())] == [7] * 4


@pytest.mark.long
def test_a_killed_rename_is_finished_by_the_next(new_virus_game):
    paths, rng = [games_folder() / f"{number}.sqlite" for number in range(8)], random.Random(5)
    for path in paths:
        create_file(path, new_virus_game("Adam=N0", lines=["save 7"]).read_bytes())
    for turn in range(KILLS // 2):
        arguments, stamps = (
            ["rename", f"N{turn}", f"N{turn + 1}"],
            [path.stat().st_mtime_ns for path in paths],
        )
        with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and stamps == [path.stat().st_mtime_ns for path in paths]:
                time.sleep(0.0002)
            time.sleep(rng.uniform(0, 0.005))
            process.kill()
        run(*arguments)
        for path in paths:
            with Table(path) as table:
                assert (table.state.players[0].label, table.seq) == (arguments[2], turn + 2)


@pytest.mark.long
def test_corrections_from_several_processes_at_once_are_all_kept(new_virus_game):
    path, cards = new_virus_game("Adam"), [card.name for card in printed_box().cards[:24]]
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(Stream(path)) for _ in range(4)]
        for stream in streams:
            stream.say("show")
        for number, stream in enumerate(streams):
            stream.process.stdin.write("".join(f"confirm {card}\n" for card in cards[number::4]).encode())
            stream.process.stdin.close()
        assert [stream.process.wait() for stream in streams] == [0] * 4
        for stream in streams:
            stream.process.stdin = None
    assert load_corrections("virus")["cards"].keys() == set(cards)


def test_a_commit_waits_for_the_removal_of_the_rollback_journal(new_virus_game):
    with Table(new_virus_game()) as table, table.journal.transaction(write=True) as database:
        extra = 3
        assert database.execute("PRAGMA synchronous").fetchone() == (extra,)


@pytest.mark.long
def test_four_processes_at_once_lose_nothing(new_virus_game, tmp_path):
    path = new_virus_game("Adam")
    (tmp_path / "moves").write_text("save\n" * 250)
    with contextlib.ExitStack() as stack:
        writers = [
            subprocess.Popen(
                [*COMMAND, "do", "-", "--json", "--game", path],
                stdin=stack.enter_context((tmp_path / "moves").open()),
                stdout=stack.enter_context((tmp_path / f"replies{number}").open("w")),
            )
            for number in range(4)
        ]
        assert [writer.wait() for writer in writers] == [0] * 4
    assert saved(path) == 1000


def assert_refused_then_mended(stream, path, break_it, mend_it, cause):
    assert stream.say("save")["verdict"] == "legal"
    break_it()
    reply = stream.say("save")
    assert reply["verdict"] == "error"
    assert "NOT SAVED" in reply["message"]
    assert cause in reply["message"]
    mend_it()
    assert stream.say("show")["players"][0]["saved"] == 1
    assert stream.say("save")["verdict"] == "legal"
    assert saved(path) == 2


@linux_only
def test_full_disk(new_virus_game):
    import resource

    path = new_virus_game("Adam")
    with Stream(path) as stream:

        def room(size):
            return lambda: resource.prlimit(
                stream.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
            )

        assert_refused_then_mended(stream, path, room(100), room(resource.RLIM_INFINITY), "full")


def obey_permissions():
    """Root writes read-only files, unless it gives up CAP_DAC_OVERRIDE."""
    drop_from_bounding_set, dac_override = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override)


@linux_only
def test_read_only_file(new_virus_game):
    path = new_virus_game("Adam")
    path.chmod(0o444)
    with Stream(path, preexec_fn=obey_permissions) as stream:
        assert stream.say("show")["round"] == 1
        assert "read-only" in stream.say("save")["message"]
        path.chmod(0o644)
        assert stream.say("save")["verdict"] == "legal"
    assert saved(path) == 1


@linux_only
def test_read_only_folder(new_virus_game, tmp_path):
    path = new_virus_game("Adam")
    with Stream(path, preexec_fn=obey_permissions) as stream:
        assert_refused_then_mended(
            stream, path, lambda: tmp_path.chmod(0o555), lambda: tmp_path.chmod(0o755), "read-only"
        )


@linux_only
def test_a_new_game_in_an_unwritable_folder(tmp_path):
    (folder := tmp_path / "locked").mkdir(0o555)
    arguments = [*COMMAND, "new", "virus", "--players", "Adam", "--json", "--game", folder / "game"]
    done = subprocess.run(arguments, capture_output=True, preexec_fn=obey_permissions)
    assert done.returncode == 2
    assert "permission denied" in replies(done)[0]["message"]
    assert list(folder.iterdir()) == []


@pytest.mark.long
def test_locked_file(new_virus_game):
    path = new_virus_game("Adam")
    with Stream(path) as stream, contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        assert_refused_then_mended(
            stream, path, lambda: other.execute("BEGIN EXCLUSIVE"), other.rollback, "locked"
        )
