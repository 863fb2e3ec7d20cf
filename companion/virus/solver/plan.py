"""The answer to "can we survive this?": the search's best line, once the referee has accepted it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.phrases import move_in_words
from companion.virus.referee import judge
from companion.virus.solver.clock import Clock
from companion.virus.solver.cost import LOST, SHORT, WOUND
from companion.virus.solver.fight import Fight
from companion.virus.solver.horde import head_count
from companion.virus.solver.luck import lucky_find
from companion.virus.solver.search import Search
from companion.virus.solver.trimming import trimmed
from companion.virus.solver.wording import answer, doubts, say
from companion.virus.state import State

__all__ = ["Plan", "survive", "verdict_on"]


@dataclass(frozen=True)
class Plan:
    wounds: int | None
    """Taken by all players together. None if no line was found that everyone survives."""
    dies: bool
    """With the cards known, the round is lost whatever the players do. Never a guess."""
    complete: bool
    """No better line exists with the cards known."""
    headline: Text
    hint: Text
    moves: tuple[Move, ...] = ()
    assumptions: list[Text] = field(default_factory=list)
    lacking: tuple[str, ...] = ()
    """The characters whose hand could change the answer, the most useful first."""
    keep: list[Text] = field(default_factory=list)
    """To go with the moves: which cards in hand must not be paid as a cost."""
    cards_lost: int = 0
    discarded: int = 0
    """The zombies on the cards that the line sends to a discard pile."""
    short: dict[str, int] = field(default_factory=dict)
    """In a lost round, the zombies that each character has too many."""


def survive(box: Box, state: State, *, out_of_time: Callable[[], bool] | None = None) -> Plan:
    """The way through this round with no death and the fewest wounds.

    Once `out_of_time` says so, or after two seconds without it, the answer is the best so far.
    """
    if state.outcome:
        lost = state.outcome == "lost"
        return Plan(None if lost else 0, lost, True, say(f"over.{state.outcome}"), say("hint.over"))
    clock, refused = Clock(out_of_time), list[str]()
    while True:
        fight = Fight(box, state, left_out=refused)
        search = Search(fight, clock)
        cost, line, floor = search.best_line()
        line = trimmed(fight, line, cost) if cost < SHORT else line
        moves = tuple(move for step in line for move in step.moves) if cost < SHORT else ()
        conditions, stopped_at = _refereed(box, state, moves)
        if stopped_at is None:
            break
        # The record contradicts itself about this card, as it can after a forced move.
        culprits = [name for name in stopped_at.cards if name not in refused]
        if not culprits:
            return Plan(None, False, False, say("headline.not_found"), say("hint.not_found"))
        refused.append(culprits[-1])

    end = line[-1].after if line else fight.start
    survives = cost < SHORT
    dies = floor >= SHORT and not refused
    complete = (cost == floor or dies) and not refused
    short = {
        player.name: head_count(side.horde)
        for player, side in zip(state.players, end, strict=True)
        if dies and side.horde and cost == floor
    }
    lacking = doubts.lacking(state, fight, end, moves, could_be_better=cost >= LOST)
    assumptions = [
        *conditions,
        *doubts.on_hands(box, state, fight, end, could_be_better=cost >= LOST, survives=survives),
        *(doubts.on_cards(box, state, fight, refused) if cost >= WOUND else ()),
        *(() if complete or refused else (say("assume.out_of_time"),)),
    ]
    if not survives:
        lucky = lucky_find(box, state, fight, search) if dies else None
        if lucky:
            assumptions.append(say("assume.lucky", who=lucky[0].label, card=lucky[1].label))
        headline = answer.no(state, short, sure=not lacking) if dies else say("headline.not_found")
        hint = say(
            "hint.lacking"
            if lacking
            else "hint.lucky"
            if lucky
            else "hint.none"
            if dies
            else "hint.not_found"
        )
        return Plan(None, dies, complete, headline, hint, (), assumptions, lacking, short=short)
    wounds = cost // WOUND
    return Plan(
        wounds,
        dies,
        complete,
        answer.yes(state, wounds, fewest=(wounds == floor // WOUND and not refused) or not wounds),
        answer.hint(box, state, moves),
        moves,
        assumptions,
        lacking,
        answer.cards_to_keep(box, state, fight, end),
        cards_lost=cost % WOUND // LOST,
        discarded=cost % LOST,
    )


def _refereed(box: Box, state: State, moves: Sequence[Move]) -> tuple[list[Text], Move | None]:
    """The conditions that the referee sets on the moves, and the first move that it refuses."""
    conditions: dict[str, Text] = {}
    for move in moves:
        verdict = judge(box, state, move)
        if verdict.after is None or verdict.after.outcome == "lost":
            return [], move
        if verdict.condition:
            conditions[str(verdict.condition)] = verdict.condition
        state = verdict.after
    return list(conditions.values()), None


def verdict_on(box: Box, state: State) -> Verdict[State]:
    """The reply to the line `survive`. It records nothing."""
    plan = survive(box, state)
    steps = [
        Joined([f"{number}.", move_in_words(box, state, move)]) for number, move in enumerate(plan.moves, 1)
    ]
    questions = [say("ask_hand", who=state.player(name).label) for name in plan.lacking]
    headline = Joined([plan.headline, "."], "")
    data = {
        "wounds": plan.wounds,
        "dies": plan.dies,
        "complete": plan.complete,
        "lines": [move.line for move in plan.moves],
        "cards_lost": plan.cards_lost,
        "discarded": plan.discarded,
        "short": plan.short,
        "lacking": list(plan.lacking),
        "headline": plan.headline,
        "hint": plan.hint,
        "assumptions": plan.assumptions,
    }
    message = Joined([headline, *steps, *plan.keep, *plan.assumptions, *questions], "\n")
    kind = Kind.LEGAL if plan.complete and not plan.lacking else Kind.DEPENDS
    return Verdict(kind, message, ("virus.attack",), data=data, headline=headline)
