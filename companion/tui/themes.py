"""The app's two themes. Their backgrounds are near grey, or 256 colours would make them blue or pink."""

from textual.theme import Theme

DARK = Theme(
    name="companion-dark",
    primary="#5fa8d3",
    secondary="#7d8ca3",
    accent="#f2b544",
    success="#6fbf73",
    warning="#e9a23b",
    error="#ef5b5b",
    foreground="#e6e3da",
    background="#16181c",
    surface="#1f2227",
    panel="#2a2e35",
    dark=True,
)
LIGHT = Theme(
    name="companion-light",
    primary="#1f6aa0",
    secondary="#5a6678",
    accent="#a85c00",
    success="#26732c",
    warning="#9a6200",
    error="#c02626",
    foreground="#1d2026",
    background="#f7f4ec",
    surface="#efeeea",
    panel="#e4e2dd",
    dark=False,
)
