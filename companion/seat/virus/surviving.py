"""Can we survive this? First only whether, then a hint, and then the steps, each recorded by one key."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.names import all_of
from companion.core.text import Joined
from companion.core.verdict import Kind, Verdict
from companion.seat.options import Effect, Option, Play, Question, Tell, Think
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import board_of, whole_table
from companion.seat.virus.hand import enter_hand
from companion.virus.language.moves import Move

if TYPE_CHECKING:
    from companion.virus.solver.plan import Plan


_STEPS_IN_ROWS = 7


def survive(actor: Actor, *, in_steps: bool = False) -> Effect:
    """`in_steps` is for a player who has already asked to see them."""
    from companion.virus.solver import plan as solver  # loaded only on request

    search = Think(
        partial(solver.survive, actor.box, actor.state),
        partial(_steps if in_steps else _whether, actor),
        whole_table,
        again=partial(survive, actor, in_steps=in_steps),
    )
    return Tell(Verdict(Kind.LEGAL, say("survive.thinking")), search)


def _tell(actor: Actor, plan: "Plan", more: Iterable[object], then: Effect) -> Tell:
    """The answer is worked out again whenever a friend moves, for as long as the fight lasts."""
    kind = Kind.DEPENDS if not plan.certain else Kind.ILLEGAL if plan.dies else Kind.LEGAL
    reply: Verdict[None] = Verdict(kind, Joined([Joined([plan.headline, "."], ""), *more], "\n"))
    fight_is_on = any(player.attacking for player in actor.state.players)
    return Tell(reply, then, partial(survive, actor) if fight_is_on else None)


def go_on(name: str, label: object, effect: Effect) -> list[Option]:
    """Space takes an offer everywhere else."""
    option = Option(name, label, effect, "enter")
    return [option, option._replace(id=f"{name}-too", key="space", group="unlisted", likely=False)]


def _whether(actor: Actor, plan: "Plan") -> Effect:
    holders = [actor._replace(name=name) for name in plan.lacking]
    options = [
        Option(
            each.name,
            say("survive.hand_of", who=each.player.label),
            partial(enter_hand, each, then=partial(survive, actor)),
            key,
            basis=board_of(each.name),
        )
        for each, key in zip(holders, ("t", "2", "3"), strict=False)
    ]
    if plan.moves and not plan.dies:
        options += go_on("hint", say("survive.hint"), partial(_hint, actor, plan))
    title = say("survive.what_hand", who=holders[0].player.label) if holders else say("key.survive")
    assumed = () if plan.moves else plan.assumptions  # those of a way out name its cards
    return _tell(actor, plan, assumed, Question(title, options, basis=whole_table) if options else None)


def _hint(actor: Actor, plan: "Plan") -> Effect:
    steps = go_on("steps", say("survive.steps"), partial(_steps, actor, plan))
    return _tell(actor, plan, [plan.hint], Question(say("key.survive"), steps, basis=whole_table))


def _steps(actor: Actor, plan: "Plan") -> Effect:
    """A seat of one's own lists one's own steps, and says whom else the way out needs."""
    if plan.dies or not plan.moves:
        return _whether(actor, plan)
    seat = actor.table.seat
    moves = _own_first(actor, plan.moves, seat)
    own = [(n, move) for n, move in enumerate(moves, 1) if seat in (None, move.player)]
    told = (Joined([f"{n}.", actor.table.game.describe_move(actor.state, move)]) for n, move in own)
    friends = [
        player.label
        for player in actor.state.players
        if seat not in (None, player.name) and any(move.player == player.name for move in moves)
    ]
    more = [
        *plan.keep,  # first, since a small screen cuts the end, and the steps come one by one anyway
        Joined(told, "\n" if len(own) <= _STEPS_IN_ROWS else "  "),
        say("survive.others" if own else "survive.only_others", who=all_of(friends)) if friends else "",
        *plan.assumptions,
    ]
    return _tell(actor, plan, more, partial(_step, actor, moves, 0))


def _own_first(actor: Actor, moves: Sequence[Move], seat: str | None) -> Sequence[Move]:
    """Nobody need wait for a friend's steps where the order makes no difference."""

    def outcome(line: Sequence[Move]) -> object:
        state = actor.state
        for move in line:
            if (after := actor.table.game.judge(state, move).after) is None:
                return None
            state = after
        return state

    reordered = sorted(moves, key=lambda move: move.player != seat)
    return reordered if seat and outcome(reordered) == outcome(moves) else moves


def _step(actor: Actor, moves: Sequence[Move], done: int) -> Effect:
    """If someone moves meanwhile, the way is sought again from there."""
    if done == len(moves):
        return None
    move, again = moves[done], partial(survive, actor, in_steps=True)
    label = actor.table.game.describe_move(actor.state, move)
    record = Play(move, partial(_step, actor, moves, done + 1), answered=True)
    title = say("survive.step", n=done + 1, of=len(moves))
    if actor.table.seat in (None, move.player):
        return Question(title, go_on("step", label, record), basis=whole_table, again=again)
    # Not on Enter: whoever steps through their own part must not run on into a friend's.
    waiting = Joined([title, say("survive.waiting", who=actor.state.player(move.player or "").label)], ": ")
    return Question(waiting, [Option("theirs", label, record, "f")], basis=whole_table, again=again)
