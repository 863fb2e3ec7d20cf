"""The one referee. Tracking and "may I?" both call `judge`, so they cannot disagree."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.text import Joined
from companion.core.verdict import Kind, Verdict
from companion.virus import say
from companion.virus.cards import Box
from companion.virus.language.moves import ASK_ONLY, Move
from companion.virus.referee import (
    actions,
    bare_moves,
    drawing,
    fights,
    markers,
    matching,
    piles,
    preparing,
    reshuffling,
    rounds,
    saving,
    using,
    whereabouts,
)
from companion.virus.referee.case import Case
from companion.virus.state import State
from companion.virus.wording import try_lines

_VERBS: dict[str, Callable[[Case], None]] = {
    "wound": markers.wound,
    "heal": markers.heal,
    "set": matching.set_number,
    "save": saving.save,
    "reward": saving.reward,
    "reshuffle": reshuffling.reshuffle,
    "missed": reshuffling.make_up_missed,
    "draw": drawing.draw,
    "return": piles.return_to_pile,
    "add": piles.add_to_deck,
    "kill": fights.strike,
    "remove": fights.strike,
    "discard": actions.discard,
    "kill-card": fights.strike_card,
    "discard-card": fights.strike_card,
    "attack": fights.attack,
    "goal": rounds.claim_goal,
    "fail": rounds.fail,
    "round": rounds.end_round,
    "hand": drawing.show_hand,
    "play": using.play,
    "use": using.use,
    "scout": actions.scout,
    "retrieve": actions.retrieve,
    "destroy": actions.destroy,
    "give": actions.give,
    "prepare": preparing.prepare,
    "load": preparing.load,
    "unprepare": preparing.unprepare,
}
# `play` and `use` are judged by the card's effect, and `give` has a rule of its own.
_MAY_REACH_OTHERS = {"heal", "kill", "remove", "discard", "kill-card", "discard-card", "play", "use", "give"}


def judge(box: Box, state: State, move: Move, *, force: bool = False, asking: bool = False) -> Verdict[State]:
    """Pure: `state` is left as it is, and the verdict holds the state after an allowed move.

    A player who moves a marker vouches for the card that lets them. One who is `asking` does not.
    """
    verdict = _hear(box, state, move, force=force, asking=asking)
    if not verdict.offers:
        return verdict
    question, table = verdict.kind is Kind.ERROR, verdict.after or state
    offers = tuple(
        offer for offer in verdict.offers if (question and force) or may_be_offered(box, table, offer.move)
    )
    if not question:
        return replace(verdict, offers=offers, must_choose=verdict.must_choose and bool(offers))
    if not offers:  # whichever is chosen, the move is refused
        return judge(box, state, verdict.offers[0].move, asking=asking)
    hint = try_lines(box, state, (offer.line for offer in offers[:4]))
    return replace(verdict, message=Joined([verdict.message, hint]), headline=verdict.message, offers=offers)


def may_be_offered(box: Box, state: State, move: Move) -> bool:
    return move.verb in ASK_ONLY or _hear(box, state, move).kind is not Kind.ILLEGAL


def _hear(box: Box, state: State, move: Move, *, force: bool = False, asking: bool = False) -> Verdict[State]:
    case = Case(box, state.working_copy(), move, force=force, asking=asking)

    def carry_out() -> State:
        if state.outcome:
            case.forbid(say(f"over.{state.outcome}"), "virus.win" if state.outcome == "won" else "virus.lose")
        for player in case.state.players:
            player.must_destroy = player.over_limit(box)
        parts = reshuffling.reshuffles_of_all(case) if move.verb == "reshuffle-all" else [move]
        case.for_several = len(parts) > 1
        for case.move in parts:
            _carry_out(case)
            rounds.follow_up(case, state)
        return case.state

    return case.hold(carry_out)


def _carry_out(case: Case) -> None:
    move = case.move
    if len(move.at) > 1:
        case.impossible(say("help.one_player"), "virus.effects")
    if move.at and move.verb not in _MAY_REACH_OTHERS:
        case.must_be_for_self("virus.prevent" if "prevented" in move.words else "virus.helping")
    preparing.let_reactions_pass(case)
    bare_moves.check(case)
    _VERBS[move.verb](case)
    for name in dict.fromkeys(move.cards):
        whereabouts.keep_in_one_place(case, case.box.card[name])
