"""Numbers large enough to read from across the table."""

_PIXELS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def figure(number: int, rows: int) -> list[str]:
    """The number in 1, 3 or 5 rows."""
    if rows < 3:
        return [str(number)]
    pixels = [
        ".".join(parts) for parts in zip(*(_PIXELS[digit].split() for digit in str(number)), strict=True)
    ]
    if rows >= 5:
        return ["".join("██" if pixel == "#" else "  " for pixel in row) for row in pixels]
    pixels.append("." * len(pixels[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(pixels[row], pixels[row + 1], strict=True))
        for row in (0, 2, 4)
    ]
