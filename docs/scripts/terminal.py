"""A program in a real pseudo-terminal, and the moment at which a text is first on its screen. Unix only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from typing import Self

import pyte

PATIENCE_SECONDS = 30
QUIET_SECONDS = 0.06


class Terminal:
    def __init__(self, command: Sequence[str], columns: int = 80, rows: int = 24) -> None:
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    def press(self, keys: str) -> None:
        self._since = time.perf_counter()
        os.write(self._master, keys.encode())

    def start_clock(self) -> None:
        self._since = time.perf_counter()

    def seconds_until(self, *texts: str) -> float:
        """From the launch or the last key until all the texts show.

        Output is stamped as it arrives and emulated only once it pauses, so emulation is never timed.
        """
        shown_at = None
        while shown_at is None:
            if time.perf_counter() - self._since > PATIENCE_SECONDS:
                raise TimeoutError(f"{texts} never showed:\n{self.text}")
            chunks = []
            while select.select([self._master], [], [], QUIET_SECONDS if chunks else 1)[0]:
                chunks.append((os.read(self._master, 1 << 16), time.perf_counter()))
            for chunk, arrived in chunks:
                self._stream.feed(chunk)
                if shown_at is None and all(text in self.text for text in texts):
                    shown_at = arrived
        return shown_at - self._since

    def mebibytes(self) -> float:
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])
        return int(resident) / 1024
