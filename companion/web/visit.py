"""A served phone and the connection that it has now. Its work is done on threads, so it holds up no other."""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from companion.web.messages import Hello, Tap, Update
from companion.web.phone import Phone
from companion.web.room import Room
from companion.web.screen import PhoneScreen

_T = TypeVar("_T")

MESSAGES_A_SECOND = 50
MOST_WAITING = 8
SILENCE_SECONDS = 15.0
_MOST_THREADS = 48  # more than all phones can keep busy; they are only started when needed
_QUEUE_SECONDS = 0.15


class Workers:
    """Taps are taken at once. Other work queues, as threads only contend for the interpreter and each keeps a
    heap of its own; but it never waits long behind a slow job."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.threads = ThreadPoolExecutor(_MOST_THREADS)
        self._repainting = asyncio.Lock()
        self._thinking = asyncio.Lock()

    async def at_once(self, work: Callable[[], _T]) -> _T:
        return await self.loop.run_in_executor(self.threads, work)

    async def repaint(self, work: Callable[[], _T]) -> _T:
        return await self._queued(self._repainting, work)

    def think(self, work: Callable[[], _T]) -> Future[_T]:
        """The phones' `Runner`."""
        return asyncio.run_coroutine_threadsafe(self._queued(self._thinking, work), self.loop)

    async def _queued(self, queue: asyncio.Lock, work: Callable[[], _T]) -> _T:
        async with contextlib.AsyncExitStack() as turn:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_QUEUE_SECONDS):
                    await turn.enter_async_context(queue)
            return await self.at_once(work)


class Visit:
    def __init__(self, room: Room, hello: Hello, workers: Workers) -> None:
        self.phone = Phone(room, hello, workers.think, partial(workers.loop.call_soon_threadsafe, self.wake))
        self._workers = workers
        self._inbox: deque[Tap] = deque()
        self._woken: asyncio.Event | None = None
        """Of the connection, if there is one."""
        self._busy = threading.Lock()
        """A connection may end while a thread is still at work for it."""
        self._heard = 0.0

    @property
    def connected(self) -> bool:
        return self._woken is not None

    def wake(self) -> None:
        if self._woken:
            self._woken.set()

    def hang_up(self) -> None:
        self.wake()
        self._woken = None

    def post(self, tap: Tap) -> bool:
        """False if too many are waiting already."""
        if len(self._inbox) >= MOST_WAITING:
            return False
        self._heard = self._workers.loop.time()
        self._inbox.append(tap)
        self.wake()
        return True

    async def updates(self, hello: Hello) -> AsyncGenerator[Update, None]:
        """Ends when the page falls silent or connects anew.

        Nothing piles up for a slow phone: when it can take more, it gets the screen as it is then.
        """
        self.hang_up()
        workers, loop, screen = self._workers, self._workers.loop, PhoneScreen(self.phone)
        woken = self._woken = asyncio.Event()
        self._heard = next_message = loop.time()
        try:
            yield await workers.at_once(partial(self._turn, screen, hello=hello))
            while self._woken is woken:
                if self._inbox:
                    tap = self._inbox.popleft()
                    if loop.time() < next_message:
                        await asyncio.sleep(next_message - loop.time())
                    next_message = loop.time() + 1 / MESSAGES_A_SECOND
                    woken.clear()
                    if tap.do == "ping":
                        yield await workers.repaint(partial(self._turn, screen, tap))
                    else:
                        yield await workers.at_once(partial(self._turn, screen, tap))
                        await workers.at_once(self.phone.room.look)  # the others hear of it only now
                elif woken.is_set():
                    woken.clear()
                    yield await workers.repaint(partial(self._turn, screen))
                else:
                    async with asyncio.timeout_at(self._heard + SILENCE_SECONDS):
                        await woken.wait()
        except TimeoutError:
            return
        finally:
            if self._woken is woken:
                self._woken = None

    def _turn(self, screen: PhoneScreen, tap: Tap | None = None, hello: Hello | None = None) -> Update:
        with self._busy:
            if hello:
                self.phone.greet(hello)
            return screen.update(tap)
