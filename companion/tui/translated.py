"""Puts a text into the running app's language."""

from textual.content import Content
from textual.message_pump import MessagePump

from companion.core.text import DEFAULT_LANGUAGE, render

# Any message pump's `app` is the app in whose context it is asked.
_ANYWHERE = MessagePump()


def language() -> str:
    return str(getattr(_ANYWHERE.app, "lang", DEFAULT_LANGUAGE))


def tr(text: object) -> str:
    return render(text, language())


def plain(text: object, style: str = "") -> Content:
    """For Textual's own widgets, which would read a bare string as markup."""
    return Content.styled(tr(text), style) if style else Content(tr(text))
