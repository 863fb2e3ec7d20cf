"""The coach, on request: advice with a plan, the chance to win, and a look back at a finished game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.core.text import Joined
from companion.core.verdict import Kind, Verdict
from companion.records.virus.review import review_steps
from companion.seat.options import Effect, Option, Play, Question, SheetRow, Tell, Think, anything
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import whole_table
from companion.seat.virus.cards import naming_its_card
from companion.seat.virus.hand import enter_hand
from companion.virus.language.moves import Move
from companion.virus.options import describe_move

if TYPE_CHECKING:
    from companion.virus.coach.advice import CoachAdvice
    from companion.virus.coach.review import Review

_SLICES_BETWEEN_NEWS = 15
"""An answer that changed with every slice could be neither read nor acted on."""


def _say(text: object, then: Effect = None, again: Effect = None) -> Tell:
    return Tell(Verdict(Kind.LEGAL, Joined([text])), then, again)


def _paced(answers: Iterable[Any], shown_as: Callable[[Any], object]) -> Iterator[Any]:
    """The first answer, the last, and now and then one that reads otherwise; None for each of the rest."""
    shown, waited = None, _SLICES_BETWEEN_NEWS
    for answer in answers:
        waited += 1
        if answer.done or (waited > _SLICES_BETWEEN_NEWS and shown_as(answer) != shown):
            shown, waited = shown_as(answer), 0
            yield answer
        else:
            yield None


def _while_this_round(actor: Actor, effect: Effect) -> Effect:
    """A friend's move renews the answer. In the next round nobody has asked."""
    asked_in = actor.state.round
    return lambda: effect if actor.state.round == asked_in and not actor.state.outcome else None


def asked(actor: Actor, play: Play) -> Effect:
    """The line `advise`, which may name what to compare. The referee refuses one with a single thing."""
    from companion.virus.coach.advice import named_moves

    between = list(dict.fromkeys(named_moves(actor.box, actor.state, play.move)))
    return play if len(between) == 1 else advise(actor, between)


def advise(actor: Actor, between: Sequence[Move] = ()) -> Effect:
    box, state = actor.box, actor.state
    again = _while_this_round(actor, partial(advise, actor, between))

    def answers() -> Iterator["CoachAdvice"]:
        from companion.virus.coach.advice import advising  # loaded on request, and off the keys' thread

        yield from advising(box, state, actor.name, between)

    thinking = Think.in_slices(
        _paced(answers(), lambda advice: advice.move), partial(_advised, actor, again), whole_table
    )
    return _say(say("coach.thinking"), thinking, again)


def _advised(actor: Actor, again: Effect, advice: "CoachAdvice") -> Effect:
    plan, options = _own_part(actor, advice.plan), []
    if advice.move:
        options.append(_making("best", actor, advice.move, "enter"))
    if plan[1:]:
        options.append(Option("plan", say("coach.record_plan", n=len(plan)), _in_a_row(actor, plan), "space"))
    if advice.move and advice.runner_up:
        second = _making("runner-up", actor, advice.runner_up, "=")
        options.append(second._replace(label=say("coach.instead", move=second.label)))
    if actor.player.hand is None:
        options.append(
            Option(
                "hand", say("coach.enter_hand"), partial(enter_hand, actor, then=partial(advise, actor)), "t"
            )
        )
    options.append(Option("outlook", say("key.outlook"), partial(outlook, actor), "."))
    steps = (Joined([f"{n}.", _described(actor, move)], "\xa0") for n, move in enumerate(plan, 1))
    lines = [
        advice.headline,
        advice.comparison,
        Joined(steps, "  ") if plan[1:] else "",
        advice.keep if plan[1:] else "",
        Joined([advice.chance.text if advice.done and advice.chance else "", *advice.assumptions]),
    ]
    title = say("coach.advice" if advice.done else "coach.so_far")
    return _say(
        Joined(lines, "\n"), Question(title, options, again=again, basis=whole_table, in_passing=True), again
    )


def _described(actor: Actor, move: Move) -> object:
    if move.player in (None, actor.name):
        return describe_move(actor.box, actor.state, move)
    return actor.table.game.describe_move(actor.state, move)


def _making(name: str, actor: Actor, move: Move, key: str) -> Option:
    return Option(name, _described(actor, move), naming_its_card(actor, Play(move)), key)


def _own_part(actor: Actor, plan: Sequence[Move]) -> Sequence[Move]:
    """A seat of one's own records no friend's move, nor any that waits for one, and ends no round."""
    if actor.table.seat is None or len(actor.state.players) == 1:
        return plan
    own, state = [], actor.state
    for move in (move for move in plan if move.player == actor.name):
        if (after := actor.table.game.judge(state, move).after) is None:
            break
        own.append(move)
        state = after
    return own


def _in_a_row(actor: Actor, moves: Sequence[Move]) -> Effect:
    """One action, and so one undo. Only the last move can turn up a card, which the player then names."""
    first, *rest = moves
    if rest:
        return Play(first, partial(_in_a_row, actor, rest), answered=True)
    return naming_its_card(actor, Play(first))


def outlook(actor: Actor) -> Effect:
    box, state = actor.box, actor.state
    again = _while_this_round(actor, partial(outlook, actor))

    def answers() -> Iterator[object]:
        from companion.virus.coach import chances
        from companion.virus.coach.study import goal_is_known

        if not goal_is_known(state):
            yield chances.outlook(box, state)
        for chance in _paced(chances.chances(box, state), lambda chance: str(chance.text)):
            yield chance and Joined(
                [chances.outlook(box, state, chance), "" if chance.done else say("coach.still_thinking")],
                "\n",
            )

    return _say(
        say("coach.thinking"), Think.in_slices(answers(), partial(_say, again=again), whole_table), again
    )


def review(actor: Actor) -> Effect:
    paced = _paced(review_steps(actor.table), lambda found: round(found.progress, 2))
    return _say(say("coach.reviewing", n=0), Think.in_slices(paced, _reviewed, whole_table))


def _reviewed(found: "Review") -> Effect:
    from companion.virus.coach.chances import percent

    if not found.done:
        return _say(say("coach.reviewing", n=round(100 * found.progress)))
    if not found.rounds:
        return _say(Joined(found.lines))
    rows = [SheetRow(f"{n}.", regret.text) for n, regret in enumerate(found.costliest, 1)]
    rows = rows or [SheetRow("", found.lines[-1])]
    rows += [
        SheetRow(say("title.round", n=number), percent(chance.rate), share=chance.rate)
        for number, chance in found.rounds
    ]
    sheet = Question(say("coach.review_title"), (), "sheet", say("coach.review_note"), rows, basis=anything)
    return _say(say("coach.reviewed"), sheet)
