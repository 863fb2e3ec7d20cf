"""What a referee answers, and the notepad on which it works the answer out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NoReturn, TypeVar

from companion.core import say
from companion.core.errors import InputError
from companion.core.names import all_of
from companion.core.text import Joined, Sentences, Text

S = TypeVar("S")


class Kind(StrEnum):
    LEGAL = "legal"
    DEPENDS = "depends"
    ILLEGAL = "illegal"
    ERROR = "error"

    @property
    def allowed(self) -> bool:
        return self in (Kind.LEGAL, Kind.DEPENDS)


@dataclass(frozen=True)
class Offer:
    """A line that the player may want next: a reaction, a choice, or what they probably meant."""

    label: Text
    line: str
    move: Any = field(default=None, compare=False)
    """The line as the game's typed move."""


@dataclass(frozen=True)
class Step:
    """One thing to do with the physical pieces, worded to stay true after a forgotten entry."""

    text: Text
    who: str | None = None
    """The one player whom it is for, as `Game.speakers` names them."""
    expect: tuple[int, ...] = ()
    """What the player should see on the pieces, if the app is in step with the table."""
    addressee: str = ""
    """Begins the sentence where several players are instructed in one message."""

    @property
    def sentence(self) -> Text:
        check = say("should_be", values=Joined(self.expect, ", ")) if self.expect else ""
        return Joined([f"{self.addressee}:" if self.addressee else "", self.text, check])


class UnclearError(InputError):
    """A line that was not understood, with what it may have meant."""

    def __init__(self, message: Text, offers: Iterable[Offer] = ()) -> None:
        super().__init__(message)
        self.offers = tuple(offers)


@dataclass(frozen=True)
class Verdict(Generic[S]):
    kind: Kind
    message: Text
    rules: tuple[str, ...] = ()
    after: S | None = None
    """The state once the move is made. None for a refusal, and for a line that only asks."""
    offers: tuple[Offer, ...] = ()
    must_choose: bool = False
    """The offers are a question that wants its answer now."""
    forced: bool = False
    condition: Text | None = None
    """For `depends`: the sentence at the end of the message that says on what."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further keys for the JSON reply."""
    learned: Mapping[str, Any] | None = None
    """The game's corrections to its own content, changed by this line and to be kept for later games."""
    steps: tuple[Step, ...] = ()
    headline: Text | None = None
    """The message without its steps and its condition."""
    next_step: Text | None = None
    """The part of the message that says what to do next. A screen has its own place for that."""


def misunderstood(error: InputError) -> Verdict[Any]:
    return Verdict(Kind.ERROR, error.message, offers=error.offers if isinstance(error, UnclearError) else ())


class _RefusedError(Exception):
    def __init__(self, verdict: Verdict[Any]) -> None:
        self.verdict = verdict


class Hearing:
    """Collects what a referee finds while it carries a move out on a copy of the state."""

    def __init__(self, *, force: bool = False) -> None:
        self._force = force
        self._rules: list[str] = []
        self._broken: list[str] = []
        self._conditions: list[Text] = []
        self._told: list[Text | Step] = []
        self._offers: list[Offer] = []
        self._must_choose = False

    def cite(self, *rules: str) -> None:
        self._rules += rules

    def tell(self, text: Text, *rules: str) -> None:
        """Adds a sentence on what happens."""
        self._told.append(text)
        self.cite(*rules)

    def instruct(self, step: Step, *rules: str) -> None:
        """Adds a sentence on what to do with the physical pieces, which a screen sets apart."""
        self._told.append(step)
        self.cite(*rules)

    def assume(self, condition: Text, *rules: str) -> None:
        """Makes the verdict `depends`. The condition is a clause that completes "Only if ..."."""
        if not self._conditions or str(condition) not in map(str, self._conditions):
            self._conditions.append(condition)
        self.cite(*rules)

    def offer(self, offers: Iterable[Offer], *, must_choose: bool = False) -> None:
        self._offers += offers
        self._must_choose |= must_choose

    def forbid(self, reason: Text, *rules: str, offers: Iterable[Offer] = ()) -> None:
        """Ends the hearing as `illegal`, unless the move is forced: then it returns, and the move goes on."""
        if not self._force:
            self.impossible(reason, *rules, offers=offers)
        self._broken += rules

    def impossible(self, reason: Text, *rules: str, offers: Iterable[Offer] = ()) -> NoReturn:
        """Ends the hearing as `illegal`, forced or not."""
        raise _RefusedError(Verdict(Kind.ILLEGAL, reason, tuple(dict.fromkeys(rules)), offers=tuple(offers)))

    def ambiguous(self, question: Text, offers: Iterable[Offer]) -> NoReturn:
        """Ends the hearing as `error`: the move can be read in several ways, each offered as a line."""
        raise _RefusedError(Verdict(Kind.ERROR, question, offers=tuple(offers), must_choose=True))

    def hold(self, carry_out: Callable[[], S]) -> Verdict[S]:
        """Runs the referee's work, which returns the new state, and sums the findings up."""
        try:
            after = carry_out()
        except _RefusedError as refusal:
            return refusal.verdict
        except InputError as error:
            return misunderstood(error)
        condition = say("only_if", conditions=all_of(self._conditions)) if self._conditions else None
        told = [say("house_rule") if self._broken else "", *self._told]
        sentences = [*(each.sentence if isinstance(each, Step) else each for each in told), condition or ""]
        return Verdict(
            Kind.DEPENDS if self._conditions else Kind.LEGAL,
            Sentences(sentences),
            tuple(dict.fromkeys(self._broken + self._rules)),
            after,
            tuple(self._offers),
            self._must_choose,
            forced=bool(self._broken),
            condition=condition,
            steps=tuple(each for each in told if isinstance(each, Step)),
            headline=Sentences(each for each in told if not isinstance(each, Step)),
        )
