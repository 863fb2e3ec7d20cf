"""The released names of `companion.tui.screens.files`."""

from companion.tui.screens.files import ask_for_file, attempt, export_to

__all__ = ["ask_for_file", "attempt", "export_to"]
