"""What a player should do now, in the terms of what they have chosen to enter."""

from typing import NamedTuple

from companion.core.names import all_of
from companion.core.text import Catalog, Joined, Text
from companion.core.verdict import Offer
from companion.virus.cards import Box
from companion.virus.goals import can_be_seen, goal_met, progress
from companion.virus.guidance import draw_pile
from companion.virus.language.moves import Move
from companion.virus.referee.owed import Owed, owed
from companion.virus.state import HAND_SIZE, Player, State

say = Catalog(__file__)


class NextStep(NamedTuple):
    text: Text
    controls: tuple[str, ...] = ()
    """The ids of the seat's actions that take it. "hand-cards" and "fight-cards" stand for cards."""
    pressing: bool = False
    """The round cannot go on without it."""
    offer: Offer | None = None
    """The move that takes it, where no everyday control does."""


def next_step(box: Box, state: State, player: Player) -> NextStep | None:
    """None once the game is over."""
    if state.outcome:
        return None
    return (
        _owed(box, state, player)
        or _fight(box, state, player)
        or _draw(box, state, player)
        or _play(box, state, player)
    )


def worth_offering(box: Box, state: State, player: Player) -> list[Owed]:
    """What is owed, but for a card to be named by a player who names none."""
    return [
        debt for debt in owed(box, state, player) if debt.kind != "short-pile" or player.last_entered.card
    ]


def _owed(box: Box, state: State, player: Player) -> NextStep | None:
    """A reaction may be let pass, so it does not hold the round up."""
    for debt in worth_offering(box, state, player):
        rewards = ("save", "scout") if state.mission.saving.free_card else ("save",)
        controls = {"reward": rewards, "scout": ("scout",)}.get(debt.kind, ())
        return NextStep(debt.text, controls, pressing=debt.kind != "reaction")
    return None


def _fight(box: Box, state: State, player: Player) -> NextStep | None:
    if not (zombies := sum(card.left for card in player.attacking)):
        return None
    wounds = tuple(slot for slot in ("leg", "arm") if slot not in player.wounds)
    if player.hand is None:
        key, controls = "fight", ("kill_all", *["run"] * ("leg" in wounds), *wounds)
    else:
        key, controls = "fight_by_cards", ("fight-cards", *wounds)
    if player.shields or player.shields_this_round:
        harmless = Move("attack", player.name, ("prevented",)).offered(say("let_it_attack"))
        return NextStep(say("shielded", n=zombies), controls[:1], pressing=True, offer=harmless)
    if not wounds and player.hand is not None and not _has_fighting_card(box, state, player):
        last_wound = Move("attack", player.name, ("brain",)).offered(say("last_wound"))
        return NextStep(say("defenceless"), ("survive",), pressing=True, offer=last_wound)
    return NextStep(say(key if wounds else f"{key}_or_die", n=zombies), controls, pressing=True)


def fights(box: Box, move: Move) -> bool:
    """Whether a move uses, or brings nearer, a card that stops zombies."""
    traits = [box.card[name].traits for name in move.cards[:1]]
    return any(each.blow or each.shields for each in traits) and move.verb != "destroy"


def _has_fighting_card(box: Box, state: State, player: Player) -> bool:
    from companion.virus.options import open_moves  # rarely needed, and `show` must start quickly

    return any(fights(box, move) for move, _ in open_moves(box, state, player))


def _draw(box: Box, state: State, player: Player) -> NextStep | None:
    pile = draw_pile(box, state, player)
    if pile.missed:
        return NextStep(say("missed", wave=player.wave), ("reshuffle",))
    if pile.due == "now" and pile.certain:
        return NextStep(say("reshuffle"), ("reshuffle",), pressing=True)
    if _hand_lacks_its_zombies(player):
        return NextStep(say("rest_of_hand", n=player.cards_in_hand), ("draw",))
    if _is_under_way(state, player):
        return None
    drawing = None if player.has_drawn else _way_of_drawing(state, player)
    if pile.due == "now":
        otherwise = drawing.controls if drawing else ("round",)
        return NextStep(say("probably_reshuffle"), ("reshuffle", *otherwise))
    return drawing


def _hand_lacks_its_zombies(player: Player) -> bool:
    """Fewer than five cards were named, and nothing has been said of the others or done since."""
    short = player.hand is not None and player.drawn is None and len(player.hand) < HAND_SIZE
    return short and bool(player.deck.drawable) and not player.cards_used


def _way_of_drawing(state: State, player: Player) -> NextStep | None:
    """As they did it in the last round. None for a player who enters no draws."""
    if state.round == 1:
        return NextStep(say("first_draw"), ("draw",))
    if player.last_entered.hand == state.round - 1:
        return NextStep(say("hand"), ("hand",))
    return NextStep(say("draw"), ("draw",)) if player.last_entered.draw == state.round - 1 else None


def _is_under_way(state: State, player: Player) -> bool:
    """Whether they have entered something in this round that comes after drawing."""
    return player.last_entered.move == state.round and not player.deck.shuffling


def _play(box: Box, state: State, player: Player) -> NextStep:
    if fighting := [other.label for other in state.players if other.attacking]:
        return NextStep(say("help", who=all_of(fighting)), ("fight-cards", "survive"))
    if all(goal_met(box, state, each) for each in state.players):
        return NextStep(say("win"), ("round",))
    if player.cards_in_hand:
        step = NextStep(say("play_hand", n=player.cards_in_hand), ("hand-cards", "scout", "round"))
    elif player.hand is not None or player.most_in_hand == 0:
        step = NextStep(say("end_round"), ("round",))
    elif player.has_drawn:
        step = NextStep(say("play"), ("round",))
    else:
        step = NextStep(say("markers"), ("round",))
    unticked = any(not (can_be_seen(part.goal) or part.met) for part in progress(box, state, player))
    if unticked and player.hand is None:
        return step._replace(text=Joined([step.text, say("tick_goal")]))
    return step
