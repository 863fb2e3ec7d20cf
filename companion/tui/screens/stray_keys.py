"""Keys that a player is still typing for a question that another seat's move has closed."""

import time

from companion.seat.view import Prompt

_PAUSE_SECONDS = 1.5


class StrayKeys:
    """On the dashboard they would be moves: the s of Survivor saves, and the a of Raid wounds."""

    def __init__(self, prompt: Prompt) -> None:
        actions = [*prompt.choices, *(action for row in prompt.rows for action in row.actions)]
        self._keys = {action.key for action in actions}
        self._any_letter = prompt.kind in ("list", "text")
        self._until = time.monotonic() + _PAUSE_SECONDS

    def swallows(self, key: str) -> bool:
        """Until the player pauses, or presses a key that was never meant for the question."""
        meant = key.lower() in self._keys or (
            self._any_letter and (len(key) == 1 or key in ("space", "enter"))
        )
        stray = meant and time.monotonic() < self._until
        self._until = time.monotonic() + _PAUSE_SECONDS if stray else 0
        return stray
