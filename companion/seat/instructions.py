"""A reply's steps as one seat should read them: its own, or everybody's with each said once."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from companion.core.names import all_of
from companion.core.text import Text, render
from companion.core.verdict import Step
from companion.seat.view import Action, Instruction


def for_player(steps: Sequence[Step], player: str | None) -> tuple[Step, ...]:
    """A player who is given nothing to do sees what the others are."""
    if any(step.who == player for step in steps) and player:
        return tuple(step for step in steps if step.who in (None, player))
    return tuple(steps)


def instructions(
    steps: Sequence[Step],
    lang: str,
    labels: Mapping[str, Text],
    not_so: Mapping[int, Action],
    choose: Action | None,
) -> tuple[Instruction, ...]:
    """`not_so` is by a step's place. `choose` stands in where several players' steps are said as one."""
    everyone = {step.who for step in steps} - {None}
    said = [(render(step.text, lang), step.expect) for step in steps]
    if len(everyone) < 2:
        runs = [[place for place, _ in run] for _, run in groupby(enumerate(said), key=lambda pair: pair[1])]
    else:  # each in the place of its last saying, so that "then shuffle" follows everybody's first step
        alike = {each: [place for place, other in enumerate(said) if other == each] for each in said}
        runs = sorted(alike.values(), key=max)
    found = []
    for run in runs:
        text, expect = said[run[0]]
        whose = list(dict.fromkeys(filter(None, (steps[place].who for place in run))))
        if len(everyone) > 1 and whose and set(whose) != everyone:
            names = render(all_of(labels.get(who, who) for who in whose), lang)
            text = text if text.startswith(names) else f"{names}: {text}"
        if (times := len(run) // max(1, len(whose))) > 1:
            text = f"{text} (×{times})"
        found.append(
            Instruction(text, expect, choose if whose[1:] and run[0] in not_so else not_so.get(run[0]))
        )
    return tuple(found)
