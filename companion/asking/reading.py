"""One reading of a question: its moves, as the referee has judged them on a copy of the table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.asking import say
from companion.core.names import all_of
from companion.core.text import DEFAULT_LANGUAGE, Joined, Text
from companion.core.verdict import Kind, Verdict

if TYPE_CHECKING:
    from companion.core.game import Game

MOST_REPEATS = 12


class PlayedMove(NamedTuple):
    move: Any
    verdict: Verdict[Any]
    words: Text
    before: Any
    implied: bool = False
    """It was not asked about, but must come first."""


@dataclass(frozen=True)
class Reading:
    """One reading of the question, as far as it has been played."""

    game: "Game[Any]"
    state: Any
    chance: float = 1.0
    played: tuple[PlayedMove, ...] = ()
    supposed: tuple[Text, ...] = ()
    in_doubt: bool = False
    """The moves do not say all that was asked, so their verdict is not the question's."""
    cost: int = 0
    """In cards from the hand."""
    is_an_example: bool = False
    """The question left open which dice are meant, so its moves only show that some would do."""
    has_guessed: bool = False
    """Dice that the plan throws were taken to fall somehow."""
    kept: tuple[int, ...] = ()
    """Dice that the plan leaves lying."""

    @property
    def refused(self) -> bool:
        return bool(self.played) and not self.played[-1].verdict.kind.allowed

    def then(self, move: Any, *, implied: bool = False) -> "Reading":
        """Nothing is played after a refusal. A move that leaves a choice open stands for the best one."""
        if self.refused or not self.chance:
            return self
        verdict = self.game.judge(self.state, move, asking=True)
        if verdict.kind is Kind.ERROR and verdict.must_choose and verdict.offers:
            choices = (offer.move or self.game.read(self.state, offer.line) for offer in verdict.offers)
            return first_allowed(self.then(choice, implied=implied) for choice in choices)
        if verdict.kind is Kind.ERROR:
            return replace(self, chance=0)
        played = PlayedMove(move, verdict, self.game.describe_move(self.state, move), self.state, implied)
        return replace(self, state=verdict.after or self.state, played=(*self.played, played))

    def refusing(self, move: Any, reason: Text, *rules: str, words: Text | None = None) -> "Reading":
        """For what no move can say, such as paying with a zombie card."""
        if self.refused:
            return self
        words = words or self.game.describe_move(self.state, move)
        played = PlayedMove(move, Verdict(Kind.ILLEGAL, reason, rules), words, self.state)
        return replace(self, played=(*self.played, played))

    def provided(self, condition: Text) -> "Reading":
        """Makes the last move depend on something that the referee does not know."""
        if self.refused or not self.played:
            return self
        *earlier, last = self.played
        conditions = Joined([last.verdict.condition or "", condition])
        verdict = replace(last.verdict, kind=Kind.DEPENDS, condition=conditions)
        return replace(self, played=(*earlier, last._replace(verdict=verdict)))

    def citing(self, rule: str) -> "Reading":
        """Puts a rule first among those of the last move."""
        *earlier, last = self.played
        verdict = replace(last.verdict, rules=(rule, *last.verdict.rules))
        return replace(self, played=(*earlier, last._replace(verdict=verdict)))

    def supposing(self, state: Any, what: Text) -> "Reading":
        return self if state == self.state else replace(self, state=state, supposed=(*self.supposed, what))

    def at(self, state: Any) -> "Reading":
        return replace(self, state=state)

    def undone(self) -> "Reading":
        """Without its last move."""
        return replace(self, state=self.played[-1].before, played=self.played[:-1])

    def doubted(self, so: object = True) -> "Reading":
        return replace(self, in_doubt=True) if so else self

    def weighted(self, chance: float) -> "Reading":
        return replace(self, chance=self.chance * chance)

    @property
    def can_be_made(self) -> bool:
        return not (self.refused or self.supposed or self.is_an_example)

    @property
    def kind(self) -> Kind:
        if self.refused:
            return Kind.ILLEGAL
        plain = all(each.verdict.kind is Kind.LEGAL and not each.implied for each in self.played)
        return Kind.LEGAL if plain else Kind.DEPENDS

    @property
    def lines(self) -> list[str]:
        return [each.move.line for each in self.played]

    @property
    def rules(self) -> tuple[str, ...]:
        """Those of the deciding move first."""
        deciding = self.played[-1:] if self.refused else reversed(self.played)
        return tuple(dict.fromkeys(rule for each in deciding for rule in each.verdict.rules))

    @property
    def understood(self) -> Text:
        moves = Joined((each.words for each in self.played), "; ")
        return say("supposing_moves", supposed=all_of(self.supposed), moves=moves) if self.supposed else moves

    @property
    def text(self) -> Text:
        """Yes, no, "not yet" or "only if", and why. It stays clear after "is there a problem with ...?"."""
        *earlier, last = self.played
        told = last.verdict.headline or last.verdict.message
        supposing = say("supposing", supposed=all_of(self.supposed)) if self.supposed else ""
        if self.refused:
            step = say("fails_at", n=len(self.played), move=last.words) if earlier else ""
            return Joined([say("no"), supposing, step, told])
        conditions = {str(each.verdict.condition): each.verdict.condition or "" for each in self.played}
        if any(each.implied for each in self.played):
            moves = Joined((each.words for each in self.played), "; ")
            way = say("way", moves=moves, n=self.cost) if self.cost else Joined([moves, "."], "")
            return Joined([say("not_yet"), supposing, way, *conditions.values()])
        outcome = [told] if told.render(DEFAULT_LANGUAGE) else [step.sentence for step in last.verdict.steps]
        answer = conditions.values() if self.kind is Kind.DEPENDS else [say("yes")]
        return Joined(
            [*answer, supposing, say("finally" if earlier else "then") if outcome else "", *outcome]
        )


def first_allowed(trials: Iterable[Reading]) -> Reading:
    """Of several ways to do one thing; the first of them, if all are refused."""
    tried = []
    for trial in trials:
        if trial.chance and not trial.refused:
            return trial
        tried.append(trial)
    return max(tried, key=lambda trial: trial.chance > 0)


def repeated(trial: Reading, times: int, once: Callable[[Reading], Reading]) -> Reading:
    for _ in range(min(times, MOST_REPEATS)):
        trial = once(trial)
    return trial.doubted(times > MOST_REPEATS and not trial.refused)
