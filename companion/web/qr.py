"""The link as a QR code for the terminal."""

import io

import segno

_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


def qr_code(link: str, *, coloured: bool) -> str:
    """The light modules are the drawn ones, so without colours a light terminal shows it inverted."""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(out=drawing, compact=True)
    rows = drawing.getvalue().splitlines()
    return "\n".join(f"{_WHITE_ON_BLACK}{row}{_RESET}" if coloured else row for row in rows)
