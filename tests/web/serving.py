"""Real games and a real `companion serve`, on loopback."""

import contextlib
import subprocess
import sys
import time

from companion.table import Table

COMPANION = (sys.executable, "-m", "companion")
PATIENCE_SECONDS = 180
"""Only ever waited out by a test that fails."""


def eventually(condition, pause=time.sleep):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        pause(0.02)
    return value


@contextlib.contextmanager
def served(game, *options):
    """Gives the server's process and the first line that it prints."""
    command = [*COMPANION, "serve", *(["--game", str(game)] if game else []), "--port", "0", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()


def played(path, *options, moves=()):
    """Starts a game as the laptop would, and makes the moves."""
    for command, lines in ((["new", *options], ()), (["do", "-"], moves)):
        typed = "\n".join(lines).encode()
        subprocess.run(
            [*COMPANION, *command, "--game", str(path)], input=typed, check=True, capture_output=True
        )
    return path


def lines(game):
    return [entry.line for entry in Table(game).journal.entries()]
