"""What a game must offer to be kept at the table."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from companion.core.changes import Change
from companion.core.errors import InputError
from companion.core.text import Localized, Text
from companion.core.verdict import Verdict, misunderstood

Outcome = Literal["won", "lost"]
TABLE_WORDS = {
    "show": ("show", "mutasd", "állás"),
    "undo": ("undo", "visszavon", "visszavonás"),
    "redo": ("redo", "mégis"),
    "check": ("check", "ellenőriz", "ellenőrzés"),
    "ask": ("ask", "kérdés", "kérdez"),
    "force": ("force", "háziszabály", "kényszerít"),
    "strike": ("strike", "töröl", "töröld", "törlés", "kihúz", "áthúz"),
    "back": ("back", "rewind", "visszateker", "visszaugrás", "visszaugrik"),
    "rename": ("rename", "átnevez", "átnevezés"),
    "note": ("note", "jegyzet", "megjegyzés"),
}
"""What any table understands, ahead of its game's own words."""


class Model(BaseModel):
    """Base of all content and state. Validators are built on first use, to keep start-up short."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class Wording(Model):
    """A text in either language, or both."""

    en: str = ""
    hu: str = ""

    @property
    def text(self) -> Text:
        return Localized({"en": self.en or self.hu, "hu": self.hu})

    def __bool__(self) -> bool:
        return bool(self.en or self.hu)


class GameState(Model):
    outcome: Outcome | None = None


S = TypeVar("S", bound=GameState)


class Game(Protocol[S]):
    """Pure rules: nothing here touches a user's file, the clock or the screen.

    A game is built as `Rules(corrections)`, from what `Verdict.learned` last held, or an empty mapping.
    """

    id: str
    name: Text
    state_type: type[S]
    move_type: type[Any]
    """A named tuple of plain values, whose `line` reads as that move."""

    def at(self, state: S) -> Self:
        """These rules with the content that this game carries itself, for calls that take no state."""
        return self

    def speakers(self, state: S) -> Mapping[str, Text]:
        """The players, each by the name that a `speaker` or a table's seat gives them, with their label."""

    def read(self, state: S, line: str, speaker: str | None = None) -> Any:
        """The move that a line says. `speaker` makes it if the line names nobody. Raises InputError."""

    def judge(self, state: S, move: Any, *, force: bool = False, asking: bool = False) -> Verdict[S]:
        """Never changes `state`, and never raises: a malformed move is an `error`.

        `asking` is for "may I?", where moving a marker is no proof that a card allowed it.
        """

    def out_of_turn(self, state: S, seat: str | None, move: Any) -> Verdict[S] | None:
        """The refusal, if the move is not this seat's to make. No house rule lifts it."""
        return None

    def describe_move(self, state: S, move: Any) -> Text:
        """The move in a player's words."""

    def judge_line(self, state: S, line: str, *, force: bool = False) -> Verdict[S]:
        """`read`, then `judge`."""
        try:
            return self.judge(state, self.read(state, line), force=force)
        except InputError as error:
            return misunderstood(error)

    def show(self, state: S) -> dict[str, Any]:
        """The table as the public JSON."""

    def describe(self, state: S) -> Text:
        """The table as lines of plain text."""

    def briefing(self, state: S) -> Text:
        """What to lay out, given the starting state."""

    def title(self, state: S) -> Text:
        """One line that tells this game from the others in a list."""

    def independent(self, earlier: Sequence[Change], later: Sequence[Change]) -> bool:
        """Whether the earlier move can be taken back while the later one stands."""

    def note_on_rule(self, rule: str) -> Text | None:
        """What the user has corrected or confirmed about a rule's subject, to be shown with it."""

    def own_rule(self, rule: str) -> tuple[Text, Text] | None:
        """The title and the text of a rule that is made from the user's own content."""
        return None

    def completions(self, state: S, typed: str, lang: str, speaker: str | None = None) -> list[str]:
        """Whole lines that begin as the player has begun, likeliest first."""
