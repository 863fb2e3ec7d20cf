"""No acknowledged move is ever lost, shown on the real program."""

import contextlib
import ctypes
import os
import random
import sqlite3
import subprocess
import sys
import time

import pytest

from companion.table import Table
from tests.running import COMMAND, Stream, replies

KILLS = int(os.environ.get("COMPANION_TEST_KILLS", "5"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="sets limits the Linux way")


def saved(path, player=0):
    with Table(path) as table:
        return table.state.players[player].saved


def test_killed_at_random_moments(new_virus_game):
    path, rng, kept = new_virus_game("Adam"), random.Random(1), 0
    for _ in range(KILLS):
        with Stream(path) as stream:
            assert stream.say("set saved 0")["verdict"] == "legal"
            stream.process.stdin.write(b"save\n" * 2000)
            stream.process.stdin.flush()
            time.sleep(rng.uniform(0, 0.15))
            stream.process.kill()
            acknowledged = stream.process.stdout.read().count(b"\n")
        assert saved(path) - acknowledged in (0, 1)
        kept += acknowledged
    assert kept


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


def test_locked_file(new_virus_game):
    path = new_virus_game("Adam")
    with Stream(path) as stream, contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        assert_refused_then_mended(
            stream, path, lambda: other.execute("BEGIN EXCLUSIVE"), other.rollback, "locked"
        )
