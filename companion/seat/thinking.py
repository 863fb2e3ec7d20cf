"""Does a seat's slow work on another thread, so that no key or tap waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from companion.seat.seat import Seat

# One thread: more would only contend for the interpreter, and each would keep a heap of its own.
_THINKER = ThreadPoolExecutor(max_workers=1)


async def think(seat: Seat, changed: Callable[[], object]) -> None:
    """Returns when the seat has no work left. Start it after each change; several may run at once."""
    while job := seat.next_job():
        result = await asyncio.get_running_loop().run_in_executor(_THINKER, job.think.work)
        if seat.finish(job, result):
            changed()
