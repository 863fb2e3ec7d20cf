"""Tells Caps Lock from Shift, which a terminal reports alike, by the letters that came before."""


class CapsLock:
    def __init__(self) -> None:
        self._on: bool | None = None

    def meant(self, pressed: str, *, has_own_meaning: bool, likely: bool) -> str:
        """A capital `has_own_meaning` if it is a key itself, and is `likely` if that has work to do."""
        if len(pressed) != 1 or not pressed.isalpha():
            return pressed
        shifted = has_own_meaning and (likely if self._on is None else not self._on)
        self._on = pressed.isupper() and not shifted
        return pressed if shifted else pressed.lower()
