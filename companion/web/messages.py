"""All that passes between a page and its phone, however it is carried."""

from collections.abc import Iterable
from typing import TypedDict

from pydantic import BaseModel, Field

from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES
from companion.table import MAX_RECEIPT_LENGTH


class Hello(BaseModel):
    """What a page says each time that it connects."""

    holder: str = ""
    """As the last update gave it."""
    seat: str = ""
    lang: str = ""
    theme: str = ""
    """These three are what the link asks for, and come only once."""
    languages: list[str] = []
    """To start in: language tags, the likeliest first."""
    columns: int = 1
    """How many boards would fit side by side."""


class Tap(BaseModel):
    """All else that a page can say. `id` is only ever looked up among what it was offered."""

    do: str
    id: str = ""
    text: str = ""
    game: str = ""
    seat: str = ""
    seen: int = 0
    entries: int = -1
    """These four are from the update that the player was looking at."""
    once: str = Field("", max_length=MAX_RECEIPT_LENGTH)
    """Differs from tap to tap, and is the same in one that is sent again."""


class Reply(TypedDict):
    once: str
    made: int
    """How many entries it added to the journal."""
    dropped: bool
    """It no longer meant what it did, and changed nothing."""
    remark: str


class Update(TypedDict):
    reply: Reply | None
    game: str
    kind: str
    """Which of the games it is, for the styles."""
    seat: str
    seen: dict[str, int]
    """The number of each seat's view."""
    entries: int
    lang: str
    theme: str
    holder: str
    parts: dict[str, str]
    """The HTML of those that have changed, by their element's id."""


def first_language(tags: Iterable[str]) -> str:
    codes = (tag.strip().lower().partition(";")[0].partition("-")[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), DEFAULT_LANGUAGE)
