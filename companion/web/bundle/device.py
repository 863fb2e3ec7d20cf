"""The room and its one phone, inside a browser's worker.

There are no threads. Slow work runs between messages, and the page interrupts it with a signal whose handler
answers the tap. To the work, that is the same as another thread's turn.
"""

import json
import signal
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from types import FrameType
from typing import Any

from jinja2 import FileSystemBytecodeCache

from companion import web
from companion.web.messages import Hello, Tap
from companion.web.painting import TEMPLATES
from companion.web.phone import Phone
from companion.web.room import Room
from companion.web.screen import PhoneScreen

_WEB = Path(web.__file__).parent
_COMPILED = FileSystemBytecodeCache(str(_WEB))


def compile_templates() -> None:
    TEMPLATES.bytecode_cache = _COMPILED
    for path in sorted(_WEB.glob("*/*.html")):
        TEMPLATES.get_template(path.relative_to(_WEB).as_posix().removeprefix("templates/"))


class Device:
    """`interrupted` is called in the midst of slow work, and may call `greet` and `answer`."""

    def __init__(self, interrupted: Callable[[], object], hand_over: Callable[[str], object]) -> None:
        TEMPLATES.bytecode_cache = _COMPILED
        self._interrupted = interrupted
        self._jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._working = self._stale = self._tended = False
        self._room = Room(None, self._changed, follow=True, alone=True)
        self._phone = Phone(self._room, Hello(), self._queue, self._changed)
        self._phone.lobby.desk.hand_over = lambda path: hand_over(str(path))
        self._screen = PhoneScreen(self._phone)
        signal.signal(signal.SIGINT, self._on_signal)

    def greet(self, hello: str) -> str:
        """Gives the whole screen. Like all that passes here, it is JSON."""
        greeting = Hello.model_validate_json(hello)
        self._phone.holder = self._phone.holder.stored_as(greeting.holder)
        self._phone.greet(greeting)
        self._screen = PhoneScreen(self._phone)
        return self._update()

    def answer(self, tap: str) -> str:
        self._tended = False
        return self._update(Tap.model_validate_json(tap))

    @property
    def has_work(self) -> bool:
        return bool(self._stale or self._jobs or not self._tended)

    def work(self) -> str | None:
        """Does one piece of it, and gives the update if that was to catch up."""
        if not self._tended:
            self._tended = True
            self._room.tend()
        elif self._stale:
            return self._update()
        elif self._jobs:
            work, future = self._jobs.popleft()
            try:
                future.set_result(self._interruptibly(work))
            except Exception as error:  # raised again by whoever takes the result, as with an executor
                future.set_exception(error)
        return None

    def _update(self, tap: Tap | None = None) -> str:
        self._stale = False
        update, table = self._screen.update(tap), self._phone.seating and self._phone.seating.table
        under_way = bool(table and table.seq and not table.state.outcome)
        return json.dumps({**update, "underWay": under_way})

    def _changed(self) -> None:
        self._stale = True

    def _queue(self, work: Callable[[], Any]) -> Future[Any]:
        self._jobs.append((work, future := Future[Any]()))
        return future

    def _interruptibly(self, work: Callable[[], Any]) -> Any:
        self._working = True
        try:
            return work()
        finally:
            self._working = False

    def _on_signal(self, _: int, frame: FrameType | None) -> None:
        """The page signals again and again until it has its reply."""
        if self._working and not _is_importing(frame):
            self._working = False
            try:
                self._interrupted()
            finally:
                self._working = True


def _is_importing(frame: FrameType | None) -> bool:
    """A tap would be given the half-made module. None needs numpy, or anything that waits for numpy."""
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        if frame.f_code.co_name == "<module>":
            return frame.f_globals.get("__name__", "").partition(".")[0] not in ("numpy", "__main__")
        frame = frame.f_back
    return False
