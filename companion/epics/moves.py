"""A move, and how it is written as a line."""

from typing import Literal, NamedTuple

from companion.core.text import DEFAULT_LANGUAGE, Localized, Text
from companion.core.verdict import Offer
from companion.epics.dice import Dice, spelled

Verb = Literal[
    "episode", "hero", "roll", "keep", "open", "dice", "met", "correct",
    "reroll", "use", "solved", "rest", "own", "advise",
]  # fmt: skip
Way = Literal["all", "up", "down", "add", "remove", "aside"]

# The first word of each is the one that the app writes; all are understood in either language.
HUNGARIAN = {
    "episode": ("epizód", "rész"),
    "hero": ("karakter", "hős"),
    "roll": ("dob", "dobás"),
    "keep": ("félretesz", "megtart", "tart", "félrerak"),
    "open": ("nyit", "nyitódobás", "nyitás"),
    "dice": ("kockák", "kocka"),
    "met": ("sikerült", "teljesül"),
    "correct": ("javít", "javítás"),
    "reroll": ("újradob", "újradobás"),
    "use": ("használ", "képesség"),
    "solved": ("megoldva", "megold", "kész", "teljesítve"),
    "rest": ("pihen", "pihenő", "pihenés"),
    "own": ("saját",),
    "advise": ("tanács", "tanácsol", "javasol"),
    "all": ("mind", "mindet", "összes"),
    "up": ("fel", "növel"),
    "down": ("le", "csökkent"),
    "add": ("hozzáad",),
    "remove": ("elvesz",),
    "aside": ("félretett",),
    "to": ("legyen", "erre"),
    "as": ("mint",),
}


class Move(NamedTuple):
    verb: Verb
    faces: Dice = ()
    name: str | None = None
    """The episode or hero that is picked, helped, rewarded or owned."""
    to: int | None = None
    way: Way | None = None
    lender: str | None = None
    """Whose ability River uses."""
    player: int | None = None

    def written(self, lang: str) -> str:
        def word(english: str) -> str:
            return HUNGARIAN[english][0] if lang == "hu" else english

        faces, way = spelled(self.faces), word(self.way) if self.way else ""
        parts = (
            word(self.verb),
            self.lender and f"{word('as')} {self.lender}",
            self.player and str(self.player),
            self.name,
            *((way, faces) if self.way == "remove" else (faces, way)),
            self.to and f"{word('to')} {self.to}",
        )
        return " ".join(part for part in parts if part)

    @property
    def line(self) -> str:
        return self.written(DEFAULT_LANGUAGE)

    @property
    def text(self) -> Text:
        return Localized({DEFAULT_LANGUAGE: self.line, "hu": self.written("hu")})

    @property
    def offer(self) -> Offer:
        return Offer(self.text, self.line, self)
