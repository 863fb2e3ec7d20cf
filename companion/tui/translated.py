"""Puts a text into the running app's language."""

from textual.app import active_app  # type: ignore[attr-defined]
from textual.content import Content

from companion.core.text import DEFAULT_LANGUAGE, render


def language() -> str:
    return str(getattr(active_app.get(), "lang", DEFAULT_LANGUAGE))


def tr(text: object) -> str:
    return render(text, language())


def plain(text: object, style: str = "") -> Content:
    """For Textual's own widgets, which would read a bare string as markup."""
    return Content.styled(tr(text), style) if style else Content(tr(text))
