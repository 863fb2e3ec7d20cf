"""Keeps keys in order when they arrive faster than the widgets take them."""

import asyncio

from textual.widget import Widget

# A widget that closes meanwhile never answers. Many short waits, so that a stalled machine uses up only one.
_WAITS, _WAIT_SECONDS = 50, 0.01


async def caught_up(focused: Widget) -> None:
    """Returns once what was typed into the widget, and each message that this raised, has been handled.

    Textual runs a priority binding at once, ahead of the letters still queued for the focused widget.
    """
    handled = asyncio.create_task(_handled(focused))
    for _ in range(_WAITS):
        await asyncio.wait([handled], timeout=_WAIT_SECONDS)
        if handled.done():
            return
    handled.cancel()


async def _handled(focused: Widget) -> None:
    # The widget twice, since it posts its own messages to itself before they bubble.
    for node in (focused, *focused.ancestors_with_self):
        reached = asyncio.Event()
        if isinstance(node, Widget) and node.call_later(reached.set):
            await reached.wait()
