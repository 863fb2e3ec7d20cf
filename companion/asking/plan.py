"""Plays a question's plan before the referee, on a copy of the table, in each way that it can be read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.question import Inquiry, PlanStep
from companion.asking.words import Word
from companion.core.names import all_of
from companion.core.text import DEFAULT_LANGUAGE, Joined, Text
from companion.core.verdict import Kind, Verdict

if TYPE_CHECKING:
    from companion.core.game import Game

MOST_REPEATS = 12
_BEAM = 6
_FAINT = 0.01
_UNACCOUNTED = 0.2
_NEEDED = ("destroy", "play", "get", "scout", "reshuffle", "rest", "keep", "roll")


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
    left_over: tuple[str, ...] = ()
    """Words that matter, which no move accounts for."""
    cost: int = 0
    """In cards from the hand."""
    is_an_example: bool = False
    """The question left open which dice are meant, so its moves only show that some would do."""

    @property
    def refused(self) -> bool:
        return bool(self.played) and not self.played[-1].verdict.kind.allowed

    def then(self, move: Any, *, implied: bool = False) -> "Reading":
        """Nothing is played after a refusal. A move that leaves a choice open stands for the best one."""
        if self.refused:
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

    def leaving(self, words: Iterable[str]) -> "Reading":
        """A reading that accounts for every word is the likelier."""
        left_over = tuple(dict.fromkeys([*self.left_over, *words]))
        return replace(self, left_over=left_over).weighted(1 if left_over == self.left_over else _UNACCOUNTED)

    def doubting(self, words: Iterable[str]) -> "Reading":
        """Withholds the verdict, but does not make another reading the likelier."""
        return replace(self, left_over=(*self.left_over, *words))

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
    return trial if trial.refused or times <= MOST_REPEATS else trial.leaving([str(times)])


class MoveReader(Protocol):
    """A game's part of reading a plan."""

    def suppose(self, step: PlanStep, trial: Reading) -> Reading | None:
        """The table as the step has it be. None if the step is a move."""

    def attempts(self, step: PlanStep, trial: Reading) -> Iterable[Reading]:
        """The step played in each way that it can be read, weighted by that reading's chance."""


def _onward(reader: MoveReader, step: PlanStep, trial: Reading) -> Iterator[Reading]:
    if trial.refused:
        yield trial
    elif step.role in ("asked", "either"):
        yield from reader.attempts(step, trial)
    elif supposed := reader.suppose(step, trial):
        # What is contrary to fact must change something.
        contrary = step.role == "supposed" and step.fits("would|away|listed !cost|discard|use|die")
        in_vain = contrary and supposed.state is trial.state and not supposed.refused
        yield supposed.doubting([step.words[0].text] if in_vain else [])
    elif step.role == "told" or not step.fits("content|number", "name not"):
        yield trial
    elif not step.fits("act", "cost card_name") or step.has("denied"):
        yield trial.leaving(word.text for word in step.having("content", "number", "not"))
    else:
        for attempt in reader.attempts(step, trial):
            yield from _taken_as_done(attempt, trial, may_be_entered=step.role == "done" and step.has("past"))


def _taken_as_done(attempt: Reading, trial: Reading, *, may_be_entered: bool) -> Iterator[Reading]:
    """A move after "if" or "after" may be on the table already, or be supposed though it is not allowed."""
    if may_be_entered:
        yield replace(trial, chance=attempt.chance / (1 if attempt.refused else 2))
        yield attempt.weighted(0 if attempt.refused else 0.5)
    elif attempt.refused:
        last = attempt.played[-1]
        forced = trial.game.judge(last.before, last.move, force=True).after
        yield attempt.weighted(0.5 if forced else 1)
        if forced:
            yield attempt.undone().supposing(forced, last.words).weighted(0.5)
    else:
        yield attempt


def _merged(trials: Iterable[Reading]) -> list[Reading]:
    """The likeliest, with those that play the same moves as one."""
    same: dict[object, Reading] = {}
    for trial in sorted(trials, key=lambda trial: -trial.chance):
        first = same.get(key := (*trial.lines, trial.refused, len(trial.supposed)))
        same[key] = replace(first, chance=first.chance + trial.chance) if first else trial
    ranked = sorted(same.values(), key=lambda trial: -trial.chance)[:_BEAM]
    return [trial for trial in ranked if trial.chance > _FAINT * ranked[0].chance]


def _crowded_out(reader: MoveReader, step: PlanStep, start: Reading, trial: Reading) -> Reading:
    """ "Can she scout twice before she buys it?" is a no if the scouting leaves too little for the buying."""
    alone, after = (_merged(reader.attempts(step, each))[:1] for each in (start, trial))
    spoilt = alone and after and not (trial.refused or alone[0].refused) and after[0].refused
    costs = spoilt and any(rule.endswith(".costs") for rule in after[0].played[-1].verdict.rules)
    return (
        replace(after[0], chance=trial.chance)
        if costs
        else trial.doubting([step.words[0].text] * bool(spoilt))
    )


def readings_of(question: Inquiry, reader: MoveReader, start: Reading) -> list[Reading]:
    """Likeliest first."""
    before, trials = [start], [start]
    for step in question.steps:
        if step.role == "intended":
            trials = [_crowded_out(reader, step, start, trial) for trial in trials]
        elif step.role != "either":
            before, trials = (
                trials,
                _merged(each for trial in trials for each in _onward(reader, step, trial)),
            )
        elif trials and trials[0].refused:
            others = _merged(each for trial in before for each in _onward(reader, step, trial))
            trials = others if others and not others[0].refused else trials
    unplayed = [word.text for word in _unplayed(question)]
    return [trial if trial.refused else trial.doubting(unplayed) for trial in trials if trial.played]


def _unplayed(question: Inquiry) -> Iterator[Word]:
    """What no move answers for, so that there is no yes: "without destroying one", "half", "and then ..."."""
    for clause in question.clauses:
        if clause.has("without"):
            imagined = clause.opens("without") and question.has("would")  # "without the leg wound, could"
            needed = _NEEDED if imagined else (*_NEEDED, "limb")
            yield from (word for word in clause.having(*needed) if word.has("denied"))
    asked = [word for step in question.steps if step.role == "asked" for word in step.words]
    yield from Passage(asked).having("inexact")
    for step in question.steps:
        goes_on = step.role == "told" and step.earlier and step.earlier[-1] in asked
        if (
            goes_on
            and step.words[0].has("and", "then")
            and step.fits("content !is|have|does|not|wh|past|survive|alive", "then act")
        ):
            yield step.words[0]
