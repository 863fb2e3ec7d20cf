"""The answer to "can we survive this?": the search's best line, once the referee has accepted it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.referee import judge
from companion.virus.solver.clock import Clock
from companion.virus.solver.fight import LOST, SHORT, WOUND, Fight
from companion.virus.solver.lucky_scouts import lucky_find
from companion.virus.solver.solving import Solver
from companion.virus.solver.wording import answer, doubts, say
from companion.virus.state import State
from companion.virus.wording import move_in_words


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
    certain: bool = False
    """It rests on nothing untold or unconfirmed, beyond that nobody scouts."""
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
        return Plan(
            None if lost else 0, lost, True, say(f"over.{state.outcome}"), say("hint.over"), certain=True
        )
    clock, refused = Clock(out_of_time), list[str]()
    while True:
        fight = Fight(box, state, left_out=refused)
        solver = Solver(fight, clock)
        solver.solve()
        if solver.line.cost >= SHORT:
            return _no_way(box, state, fight, solver, refused)
        played = _refereed(box, state, solver.line.moves)
        if isinstance(played, _Played):
            return _way_through(box, state, fight, solver, refused, played)
        # The record contradicts itself about this card, as it can after a forced move.
        culprits = [name for name in played.cards if name not in refused]
        if not culprits:
            return _not_found([])
        refused.append(culprits[-1])


class _Played(NamedTuple):
    after: State
    conditions: list[Text]
    rules_in_doubt: set[str]


def _refereed(box: Box, state: State, moves: Sequence[Move]) -> _Played | Move:
    """What the referee makes of the moves, or the first one that it refuses."""
    conditions: dict[str, Text] = {}
    rules: set[str] = set()
    for move in moves:
        verdict = judge(box, state, move)
        if verdict.after is None or verdict.after.outcome:
            return move
        if verdict.condition:
            condition = doubts.naming_its_card(box, move, verdict.condition)
            conditions[str(condition)] = condition
            rules.update(verdict.rules)
        state = verdict.after
    return _Played(state, list(conditions.values()), rules)


def _way_through(
    box: Box, state: State, fight: Fight, solver: Solver, refused: list[str], played: _Played
) -> Plan:
    cost, moves, _ = solver.line
    wounds, floor = cost // WOUND, 0 if refused else solver.floor
    hurt = {move.player for move in moves if move.verb == "attack" and "prevented" not in move.words}
    vague = doubts.vaguely_held(state, played.after)
    unsure = [
        *played.conditions,
        *doubts.on_cards_paid(box, state, vague),
        *doubts.on_hands(state, could_be_better=wounds > 0),
        *(doubts.on_cards(box, state, fight, refused, played.rules_in_doubt) if wounds else ()),
        *([say("assume.out_of_time")] if cost > solver.floor else ()),
        *(doubts.on_rules(state) if moves else ()),
    ]
    return Plan(
        wounds,
        dies=False,
        complete=cost == floor,
        headline=answer.yes(state, wounds, fewest=wounds == floor // WOUND),
        hint=answer.hint(box, state, moves),
        moves=moves,
        assumptions=[*unsure, *(doubts.on_unseen_cards(box, state) if wounds else ())],
        lacking=doubts.lacking(state, hurt, could_be_better=wounds > 0, could_be_worse=True, vague=vague),
        keep=answer.cards_to_keep(box, state, played.after),
        certain=not unsure,
        cards_lost=cost % WOUND // LOST,
        discarded=cost % LOST,
    )


def _no_way(box: Box, state: State, fight: Fight, solver: Solver, refused: list[str]) -> Plan:
    short = {player.name: left for player, left in zip(state.players, solver.line.left, strict=True) if left}
    lacking = doubts.lacking(state, short, could_be_better=True, could_be_worse=False)
    unsure = [*doubts.on_hands(state, could_be_better=True), *doubts.on_cards(box, state, fight, refused)]
    unsure += doubts.on_rules(state)
    assumptions = [*unsure, *doubts.on_unseen_cards(box, state)]
    if solver.floor < SHORT or refused:
        assumptions += [] if refused else [say("assume.out_of_time")]
        return _not_found(assumptions, lacking)
    if solver.line.cost > solver.floor:  # it is lost, though the time ran out before it was known by how much
        short = {}
    if fight.most_wounds < 2:
        assumptions.insert(0, say("assume.wound_limit", n=fight.most_wounds + 1))
    if lucky := lucky_find(box, state, fight, solver):
        assumptions.append(say("assume.lucky", who=lucky[0].label, card=lucky[1].label))
    return Plan(
        None,
        dies=True,
        complete=True,
        headline=answer.no(state, short, sure=not lacking),
        hint=say("hint.lacking" if lacking else "hint.lucky" if lucky else "hint.none"),
        assumptions=assumptions,
        lacking=lacking,
        certain=not unsure,
        short=short,
    )


def _not_found(assumptions: list[Text], lacking: tuple[str, ...] = ()) -> Plan:
    return Plan(
        None, False, False, say("headline.not_found"), say("hint.not_found"), (), assumptions, lacking
    )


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
    kind = Kind.LEGAL if plan.certain else Kind.DEPENDS
    return Verdict(kind, message, ("virus.attack",), data=data, headline=headline)
