"""The search's time limit."""

import time
from collections.abc import Callable

SECONDS = 2.0
_TICKS_PER_LOOK = 16
_SECONDS_PER_PAUSE = 0.002


class TimeUpError(Exception):
    pass


class Clock:
    def __init__(self, out_of_time: Callable[[], bool] | None = None) -> None:
        started = self._paused = time.monotonic()
        self._out_of_time = out_of_time or (lambda: time.monotonic() > started + SECONDS)
        self._ticks = 0

    def tick(self) -> None:
        """Called for each small piece of work. Raises TimeUpError."""
        self._ticks += 1
        if self._ticks % _TICKS_PER_LOOK:
            return
        if self._out_of_time():
            raise TimeUpError
        if time.monotonic() > self._paused + _SECONDS_PER_PAUSE:
            time.sleep(0)  # a screen's thread gets its turn sooner than the interpreter would give it
            self._paused = time.monotonic()
