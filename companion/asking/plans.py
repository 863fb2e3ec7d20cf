"""Plays each plan that a question may mean, and tells whether they agree on a verdict."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Protocol

from companion.asking.features import FITTED
from companion.asking.notation import Plan, PlanStep, plan_of
from companion.asking.question import Inquiry
from companion.asking.reading import Reading
from companion.asking.translating.inputs import seen_words
from companion.asking.translating.network import network_in

MOST_WORDS = 70
_MOST_STEPS = 10
_SURE = 0.9
"""The chance that a verdict needs. All that was not translated, or cannot be played, counts against it."""
_LIKELY = 0.25
"""The chance that the reading shown with it needs."""
_WORTH_SEEKING, _WORTH_SHOWING = 0.1, 0.03
_SHARE_OF_OTHERS = 1 / 3
"""The network was fitted on some three times as many `other` questions as get past the model of kinds."""


class StepReader(Protocol):
    """A game's part."""

    def attempts(self, step: PlanStep, plan: Plan, trial: Reading) -> Iterable[Reading]:
        """The step played on, in each way that it leaves open; in none, if it makes no sense here."""


def plans_in(question: Inquiry, game: str) -> Iterator[tuple[float, Plan]]:
    """Each with its chance, the likeliest first."""
    if not 0 < len(question.words) <= MOST_WORDS:
        return
    for chance, symbols in network_in(FITTED / "plans.bin").translations(seen_words(question, game)):
        try:
            plan = plan_of(symbols)
        except ValueError:
            continue
        if 0 < len(plan) <= _MOST_STEPS:
            yield chance, plan


def played(plan: Plan, reader: StepReader, start: Reading) -> list[Reading]:
    def onward(trial: Reading, step: PlanStep) -> list[Reading]:
        attempts = [trial] if trial.refused else reader.attempts(step, plan, trial)
        return [each for each in attempts if each.chance]

    before = trials = [start]
    for step in plan:
        if step.link != "or":
            before, trials = trials, [each for trial in trials for each in onward(trial, step)]
        elif all(trial.refused for trial in trials):
            others = [each for trial in before for each in onward(trial, step)]
            trials = others if trials and not (others and others[0].refused) else trials
    return [trial for trial in trials if trial.played]


def readings_of(question: Inquiry, reader: StepReader, start: Reading) -> list[Reading]:
    """The likeliest first, with those that play the same moves as one.

    It stops at a verdict, or once there can be none and there is enough to show.
    """
    found: dict[object, Reading] = {}
    ranked: list[Reading] = []
    whole = untried = 1.0
    for chance, plan in plans_in(question, start.game.id):
        for trial in played(plan, reader, start.weighted(chance)):
            same = found.get(key := (*trial.lines, trial.refused, trial.in_doubt))
            found[key] = replace(same, chance=same.chance + trial.chance) if same else trial
        untried -= chance
        whole -= chance * (1 - _SHARE_OF_OTHERS) * (plan == (PlanStep("other"),))
        ranked = sorted((each.weighted(1 / whole) for each in found.values()), key=lambda each: -each.chance)
        in_vain = max(_agreeing(ranked, refused) for refused in (True, False)) + untried / whole < _SURE
        if is_sure(ranked) or (in_vain and (ranked[1:] or min(untried, chance) < _WORTH_SEEKING)):
            break
    return ranked if is_sure(ranked) else [trial for trial in ranked if trial.chance > _WORTH_SHOWING]


def _agreeing(readings: list[Reading], refused: bool) -> float:
    return sum(each.chance for each in readings if each.refused == refused and not each.in_doubt)


def is_sure(readings: list[Reading]) -> bool:
    """Of the first one's verdict."""
    if not readings or readings[0].in_doubt or readings[0].chance < _LIKELY:
        return False
    return _agreeing(readings, readings[0].refused) >= _SURE
