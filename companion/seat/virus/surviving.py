"""Can we survive this? First only whether, then a hint, and then the steps, each recorded by one key."""

from functools import partial
from typing import TYPE_CHECKING

from companion.core.text import Joined
from companion.core.verdict import Kind, Verdict
from companion.seat.options import Effect, Option, Play, Question, Tell, Think
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import board_of, whole_table
from companion.seat.virus.hand import enter_hand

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


def _reply(plan: "Plan", *more: object) -> Verdict[None]:
    kind = Kind.DEPENDS if not plan.certain else Kind.ILLEGAL if plan.dies else Kind.LEGAL
    return Verdict(kind, Joined([Joined([plan.headline, "."], ""), *more], "\n"))


def _go_on(name: str, label: object, effect: Effect) -> list[Option]:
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
        options += _go_on("hint", say("survive.hint"), partial(_hint, actor, plan))
    title = say("survive.what_hand", who=holders[0].player.label) if holders else say("key.survive")
    assumed = () if plan.moves else plan.assumptions  # those of a way out name its cards
    return Tell(_reply(plan, *assumed), Question(title, options, basis=whole_table) if options else None)


def _hint(actor: Actor, plan: "Plan") -> Effect:
    steps = _go_on("steps", say("survive.steps"), partial(_steps, actor, plan))
    return Tell(_reply(plan, plan.hint), Question(say("key.survive"), steps, basis=whole_table))


def _steps(actor: Actor, plan: "Plan") -> Effect:
    if plan.dies or not plan.moves:
        return _whether(actor, plan)
    told = (
        Joined([f"{n}.", actor.table.game.describe_move(actor.state, move)])
        for n, move in enumerate(plan.moves, 1)
    )
    return Tell(
        _reply(
            plan,
            *plan.keep,  # first, since a small screen cuts the end, and the steps come one by one anyway
            Joined(told, "\n" if len(plan.moves) <= _STEPS_IN_ROWS else "  "),
            *plan.assumptions,
        ),
        partial(_step, actor, plan, 0),
    )


def _step(actor: Actor, plan: "Plan", done: int) -> Effect:
    """If someone moves meanwhile, the way is sought again from there."""
    if done == len(plan.moves):
        return None
    move = plan.moves[done]
    label = actor.table.game.describe_move(actor.state, move)
    record = _go_on("step", label, Play(move, partial(_step, actor, plan, done + 1), answered=True))
    title = say("survive.step", n=done + 1, of=len(plan.moves))
    return Question(title, record, basis=whole_table, again=partial(survive, actor, in_steps=True))
