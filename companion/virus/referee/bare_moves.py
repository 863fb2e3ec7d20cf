"""Bare moves that need a card: healing, saving and fighting with no card named.

A player who only moves markers vouches for the card, and is believed. One who asks whether they may has
vouched for nothing; nor has one whose entered cards do not account for the move. Healing is rare, and the
cards that do it are few, so it always says which.
"""

from companion.core.names import one_of
from companion.core.text import Text
from companion.virus import say
from companion.virus.cards import SAFE_HOUSE, Card
from companion.virus.effects import Fate
from companion.virus.referee.case import Case

_FATES: dict[str, Fate] = {
    "kill": "kill",
    "kill-card": "kill",
    "discard": "discard",
    "discard-card": "discard",
    "remove": "remove",
}
_MOST_NAMED = 4


def check(case: Case) -> None:
    verb = case.move.verb
    case.unnamed += _perhaps_spent(case)
    if verb in (*_FATES, "return") and not case.move.cards and not case.free_effect:
        _doubt_record(case)
    if verb == "heal":
        _check_healing(case)
    elif verb == "save":
        _check_saving(case)
    elif case.asking and verb in _FATES and not case.move.cards:
        case.assume(say("if.card_fights", cards=_some(case, _cards_for(case, verb))), "virus.use")
    elif case.asking and verb == "return":
        case.assume(say("if.all_killed"), "virus.kill")


def _doubt_record(case: Case) -> None:
    """Anyone's card may have done it, and left the play area or spent its ammo unentered."""
    verb = "kill" if case.move.verb == "return" else case.move.verb
    able = {card.name for card in _cards_for(case, verb) if card.leaves_play or "ammo" in card.pay}
    for player in case.state.players:
        if any(entry.card in able for entry in player.play_area):
            player.record = "partial"


def _perhaps_spent(case: Case) -> list[Card]:
    """What may have been used up in a fight of which only the outcome was entered."""
    verb = "kill" if case.move.verb == "return" else case.move.verb
    if verb not in (*_FATES, "heal") or case.move.cards:
        return []
    return [card for card in _cards_for(case, verb) if card.leaves_play]


def _cards_for(case: Case, verb: str) -> list[Card]:
    allowed = [card for card in case.box.cards if card.name not in case.state.mission.banned_cards]
    return [
        card for card in allowed if (card.traits.heals if verb == "heal" else card.traits.deals(_FATES[verb]))
    ]


def _some(case: Case, cards: list[Card]) -> Text:
    """The first few, with those that the player has at hand in front."""
    near = [*(entry.card for entry in case.player.play_area), *(case.player.hand or ())]
    return one_of(card.label for card in sorted(cards, key=lambda card: card.name not in near)[:_MOST_NAMED])


def _check_healing(case: Case) -> None:
    """An open reaction that heals is taken to be what did it, so that it cannot heal twice."""
    cards = _cards_for(case, "heal")
    reactions = [card.name for card in cards if card.reacts_to]
    used_up = False
    for player in sorted(case.state.players, key=lambda player: player is not case.player):
        for entry in player.play_area:
            if entry.card in reactions and not case.asking and player.settle(entry.card):
                entry.used = True
                return
            used_up |= entry.card in reactions and entry.used
    key = "if.another_card_heals" if used_up else "if.card_heals"
    left = [card for card in cards if not (used_up and card.reacts_to)]
    case.lost += [card for card in left if card.leaves_play]
    _doubt_record(case)
    case.assume(say(key, cards=_some(case, left)), "virus.heal", *(card.rule for card in left))


def _check_saving(case: Case) -> None:
    player = case.player
    unaccounted = (case.move.numbers or (1,))[0] - player.pending.count("reward")
    played = SAFE_HOUSE in player.discarded and not player.rescue.played
    cards = case.box.card
    ready = sum(cards[entry.card].saved_as for entry in case.prepared())
    if (
        0 < unaccounted <= ready
        and player.most_in_hand
        and any(cards[name].does("save") for name in player.hand or ())
    ):
        return
    if unaccounted > 0 and played:
        case.assume(say("if.saved_more", n=unaccounted), "virus.save")
    elif unaccounted > 0 and (case.asking or player.hand is not None or not player.most_in_hand):
        case.assume(say("if.safe_house", n=unaccounted), "virus.save")
