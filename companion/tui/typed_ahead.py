"""Keeps keys in order when they arrive faster than the widgets take them."""

import asyncio
import contextlib

from textual.widget import Widget

# A widget that closes meanwhile never answers.
_PATIENCE_SECONDS = 0.5


async def caught_up(focused: Widget) -> None:
    """Returns once what was typed into the widget, and each message that this raised, has been handled.

    Textual runs a priority binding at once, ahead of the letters still queued for the focused widget.
    """
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            # The widget twice, since it posts its own messages to itself before they bubble.
            for node in (focused, *focused.ancestors_with_self):
                reached = asyncio.Event()
                if isinstance(node, Widget) and node.call_later(reached.set):
                    await reached.wait()
