"""Where a named card can be, given only what the app was told.

A discarded card comes back only through a reshuffle, and reshuffles are always entered. So a card
seen in the discard pile or the play area cannot be in hand before the next one.
"""

from companion.virus import say
from companion.virus.card_places import owned_cards
from companion.virus.cards import Card, Payment
from companion.virus.referee.case import Case
from companion.virus.setup import starting_deck
from companion.virus.state import InPlay, Player


def entries_of(player: Player, card: Card) -> list[InPlay]:
    return [entry for entry in player.play_area if entry.card == card.name]


def _loose_copies(player: Player, card: Card) -> int:
    """Copies whose place is not recorded."""
    on_table = sum(not entry.cured for entry in entries_of(player, card))
    return card.copies - on_table - player.discarded.count(card.name) - player.destroyed.count(card.name)


def _copies_at_large(player: Player, card: Card) -> int:
    """The loose copies, and those that may have left the play area unannounced."""
    return _loose_copies(player, card) + sum(
        may_have_left(player, card, each) for each in entries_of(player, card)
    )


def check_allowed(case: Case, card: Card) -> None:
    mission = case.state.mission
    if card.name in mission.banned_cards or mission.setup.remove_from_area.count(card.name) >= card.copies:
        case.forbid(say("mission.banned", card=card.label), "virus.missions")


def claim_copy(case: Case, card: Card, rule: str, *, held: bool = False) -> None:
    """Makes room in the record for a copy that the player says they have, or refuses.

    A banned card of the starting deck may still be `held`, to pay a cost.
    """
    player = case.player
    if not (held and card.name in starting_deck(case.box, player.name, case.state.mission)):
        check_allowed(case, card)
    if _loose_copies(player, card) > 0:
        return
    stale = next((entry for entry in entries_of(player, card) if may_have_left(player, card, entry)), None)
    lab = case.box.card_that("recycle")
    recyclable = lab and lab.effect and lab.effect.per == card.type and card.name not in player.discarded
    if stale:
        case.assume(say("if.came_round", card=card.label))
        player.play_area.remove(stale)
    elif card.name in player.destroyed and lab and recyclable and player.reshuffles:
        case.assume(say("if.recycled", card=card.label, lab=lab.label), "virus.destroy")
        player.destroyed.remove(card.name)
    elif card.name in player.discarded:
        case.forbid(say("card.discarded", card=card.label), rule, "virus.destroy")
        player.discarded.remove(card.name)
    elif on_table := entries_of(player, card):
        prepared = "card.already_prepared" if on_table[0].prepared else "card.already_in_play"
        case.impossible(say(prepared, card=card.label), rule)
    else:
        case.forbid(say("card.destroyed", card=card.label), "virus.destroy", rule)
        player.destroyed.remove(card.name)


def may_have_left(player: Player, card: Card, entry: InPlay) -> bool:
    if entry.cured:
        return False
    if "area" in card.pay:  # it needs no reshuffle to be found again
        return True
    can_return = card.leaves_play and (card.pay[-1:] != ("destroy",) or card.type == "medical")
    return can_return and entry.seen_at < player.reshuffles


def owned(case: Case) -> list[str]:
    """The cards known to be out of the player's area deck."""
    return list(owned_cards(case.box, case.state, case.player).elements())


def note_owned(case: Case, card: Card, copies: int = 1) -> int:
    """The player has at least so many copies. Returns how many of them are news."""
    player = case.player
    news = max(0, copies - owned(case).count(card.name))
    for _ in range(news):
        player.gained.append(card.name)
        if card.name in player.scouted:
            player.scouted.remove(card.name)
    return news


def note_drawn(case: Case, card: Card, copies: int = 1) -> None:
    """Before the first reshuffle a card that is news can only stand in for another of the starting deck."""
    news = note_owned(case, card, copies)
    if not case.player.reshuffles:
        case.player.deck.unseen -= news


def take_from_hand(case: Case, card: Card, rule: str, *, named: bool = True) -> None:
    """A player who names a card of their own deck is believed, unless they entered their hand."""
    player = case.player
    absent = say("card.not_in_hand", who=player.label, card=card.label)
    if player.hand is not None and card.name not in player.hand:
        case.forbid(absent, rule)
    claim_copy(case, card, rule)
    if not player.most_in_hand:
        reason = absent if player.hand is not None else say("cost.none_left", who=player.label)
        case.lacks_cards(1, reason, rule, *["virus.draw"] * (player.hand is None))
    if player.hand is None:
        doubted = card.name in case.box.character[player.name].unconfirmed and card.name not in player.gained
        if not named:
            case.assume(say("if.named_in_hand", card=card.label))
        elif doubted or card.name not in owned(case):
            case.assume(say("if.in_hand", card=card.label))
        player.spent += 1
        player.dealt.append(card.name)
    elif card.name in player.hand:
        player.hand.remove(card.name)
        player.gone += 1
    note_drawn(case, card)


def put_in_play(case: Case, card: Card) -> InPlay:
    entry = InPlay(card=card.name, seen_at=case.player.reshuffles)
    case.player.play_area.append(entry)
    return entry


def in_play(case: Case, card: Card, *, prepared: bool) -> InPlay:
    """The card in the play area, lying as the move needs it. It need not have been entered before."""
    player, rule = case.player, "virus.use" if prepared else "virus.prepare"
    check_allowed(case, card)
    # Of equal cards the one seen last, so that one that may have left is not vouched for by its twin.
    entries = sorted(entries_of(player, card), key=lambda entry: -entry.seen_at)
    entry = next((entry for entry in entries if entry.prepared == prepared), None)
    if entry is None and prepared and entries:
        entry = entries[0]
        case.assume(
            say("if.prepared_since", card=card.label), "virus.use", "virus.prepare", "virus.play-card"
        )
    elif entry is None and not prepared and _only_in_hand(player, card):
        take_from_hand(case, card, rule)
        entry = put_in_play(case, card)
    elif entry is None:
        claim_copy(case, card, rule)
        case.assume(say("if.prepared" if prepared else "if.in_play", card=card.label), rule)
        note_owned(case, card)
        entry = put_in_play(case, card)
    entry.prepared, entry.seen_at = prepared, player.reshuffles
    return entry


def _only_in_hand(player: Player, card: Card) -> bool:
    """False if another copy could lie in the play area unannounced."""
    return 0 < (player.hand or []).count(card.name) >= _copies_at_large(player, card)


def send_away(case: Case, card: Card, how: Payment, entry: InPlay | None = None) -> None:
    """Discards or destroys a card, or puts it into the area deck; from the play area if `entry` is given."""
    player = case.player
    player.play_area = [other for other in player.play_area if other is not entry]
    if how == "destroy" and case.standing_effect("recycle", card):
        how = "discard"
    case.lost += [card] * (entry is not None)
    if how == "area":
        player.gained = [name for name in player.gained if name != card.name]
        player.shelved += [card.name] * (card.name in owned(case))
    else:
        (player.destroyed if how == "destroy" else player.discarded).append(card.name)
    case.direct(say(f"card.to_{how}", card=card.label), *(["virus.destroy"] if how == "destroy" else []))
    if entry and entry.ammo:
        case.direct(say("ammo.discarded"), "virus.ammo")


def take_from_area(case: Case, card: Card, rule: str) -> None:
    """Checks that the card can still be in the area deck."""
    player = case.player
    check_allowed(case, card)
    # Of equal cards, one that left the play area unannounced and came round again is recorded twice.
    unplaced = _copies_at_large(player, card) if card.copies > 1 else _loose_copies(player, card)
    if "area" in card.pay:
        if unplaced < 1:
            claim_copy(case, card, rule)
    elif unplaced < 1 or player.gained.count(card.name) >= card.copies:
        case.impossible(say("card.not_in_area", card=card.label), rule, "virus.area-deck")
    elif owned(case).count(card.name) >= card.copies:
        # The decks come from fan sources, and the card on the table wins.
        case.assume(say("if.not_in_deck", card=card.label), "virus.area-deck")
