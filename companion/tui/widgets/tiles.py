"""Numbered cards, drawn as cards."""

from collections.abc import Sequence

from companion.tui.widgets.canvas import Line, OnClick, Span

_FACE = "$text-success"


def tiles(
    faces: Sequence[int], room: int, action: OnClick | None = None, *, colour: str = _FACE
) -> list[Line]:
    """One piece for each card, as wide as there is room for. At worst, equal cards lie edge to edge."""
    style = f"bold reverse {colour}"
    if not faces or 4 * len(faces) <= room + 1:
        return [[Span(f" {face} ", style, action), Span(" ", "", action)] for face in faces]
    if 3 * len(faces) <= room:
        return [
            [Span("▐", colour, action), Span(str(face), style, action), Span("▌", colour, action)]
            for face in faces
        ]
    apart = 2 * len(faces) <= room + 1
    following = [*faces[1:], None]
    return [
        [Span(str(face), style, action), Span(" " * (apart or face != after), "", action)]
        for face, after in zip(faces, following, strict=True)
    ]
