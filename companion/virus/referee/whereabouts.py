"""Where a named card can be, given only what the app was told.

A discarded card comes back only through a reshuffle, and reshuffles are always entered. So a card
seen in the discard pile or the play area cannot be in hand before the next one.
"""

from companion.virus import say
from companion.virus.card_places import card_set, named_ammo, owned_cards
from companion.virus.cards import Card, Payment
from companion.virus.referee.case import Case
from companion.virus.setup import starting_deck
from companion.virus.state import HAND_SIZE, InPlay, Player


def entries_of(player: Player, card: Card) -> list[InPlay]:
    return [entry for entry in player.play_area if entry.card == card.name]


def _copies(player: Player, card: Card) -> int:
    return card.copies + player.received.count(card.name) - player.given_away.count(card.name)


def _loose_copies(player: Player, card: Card) -> int:
    """Copies whose place is not recorded."""
    on_table = sum(not entry.cured for entry in entries_of(player, card))
    elsewhere = [*player.discarded, *player.destroyed].count(card.name) + named_ammo(player)[card.name]
    return _copies(player, card) - on_table - elsewhere


def _copies_at_large(player: Player, card: Card) -> int:
    """The loose copies, and those that may have left the play area unannounced."""
    return _loose_copies(player, card) + sum(
        may_have_left(player, card, each) for each in entries_of(player, card)
    )


def check_allowed(case: Case, card: Card) -> None:
    mission = case.state.mission
    if card.name in mission.banned_cards or mission.setup.remove_from_area.count(card.name) >= card.copies:
        case.forbid(say("mission.banned", card=card.label), "virus.missions")
    if card.name in case.player.left_out and card.name not in case.player.received:
        case.forbid(say("own.not_theirs", card=card.label, who=case.player.label), "virus.own-cards")
        case.player.left_out = [name for name in case.player.left_out if name != card.name]


def claim_copy(case: Case, card: Card, rule: str, *, held: bool = False, copies: int = 1) -> None:
    """Makes room in the record for the copies that the player says they have, or refuses.

    A banned card of the starting deck may still be `held`, to pay a cost.
    """
    player = case.player
    if not (held and card.name in starting_deck(case.box, player.name, case.state.mission)):
        check_allowed(case, card)
    for _ in range(copies - max(0, _loose_copies(player, card))):
        _free_a_copy(case, card, rule)


def _free_a_copy(case: Case, card: Card, rule: str) -> None:
    player = case.player
    weapon = next((entry for entry in player.play_area if card.name in entry.loaded), None)
    lab = case.box.card_that("recycle", card)
    recyclable = card.name not in player.discarded
    if _drop_stale_entry(case, card):
        return
    if weapon and weapon.loaded_at < player.reshuffles:
        case.assume_unentered(say("if.no_longer_ammo", card=card.label), "virus.ammo")
        weapon.loaded.remove(card.name)
    elif card.name in player.destroyed and lab and recyclable and player.reshuffles:
        case.assume_unentered(say("if.recycled", card=card.label, lab=lab.label), "virus.destroy")
        player.destroyed.remove(card.name)
    elif card.name in player.discarded:
        case.forbid(say("card.discarded", card=card.label), rule, "virus.destroy")
        player.discarded.remove(card.name)
    elif weapon:
        case.forbid(say("card.is_ammo", card=card.label), rule, "virus.ammo")
        weapon.loaded.remove(card.name)
    elif on_table := [entry for entry in entries_of(player, card) if not entry.cured]:
        prepared = "card.already_prepared" if on_table[0].prepared else "card.already_in_play"
        case.impossible(say(prepared, card=card.label), rule)
    elif card.name not in player.destroyed:
        case.impossible(say("card.given_away", card=card.label), rule, "virus.own-cards")
    else:
        case.forbid(say("card.destroyed", card=card.label), "virus.destroy", rule)
        player.destroyed.remove(card.name)


def _drop_stale_entry(case: Case, card: Card) -> bool:
    player = case.player
    stale = next((entry for entry in entries_of(player, card) if may_have_left(player, card, entry)), None)
    if stale:
        case.assume_unentered(say("if.came_round", card=card.label))
        player.play_area = [entry for entry in player.play_area if entry is not stale]
    return stale is not None


def keep_in_one_place(case: Case, card: Card) -> None:
    """After a move has put a card somewhere, takes it out of wherever else the record had it."""
    player, name = case.player, card.name
    copies, own = card_set(case.box, case.state, player)[name], owned(case).count(name)

    def recorded() -> int:
        in_hand = (player.hand or []).count(name)
        return _copies(player, card) - _loose_copies(player, card) + in_hand

    while recorded() > min(own, copies) and _drop_stale_entry(case, card):
        pass
    loaded = [entry.loaded for entry in player.play_area]
    for place in (player.scouted, player.discarded, player.hand or [], *loaded, player.destroyed):
        while name in place and recorded() + player.scouted.count(name) > copies:
            place.remove(name)
            player.gone += place is player.hand
    if recorded() > own:
        note_owned(case, card, recorded())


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
    if news:
        player.record = "partial"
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
    if card.name in player.struck_in_doubt and card.name not in (player.hand or ()):
        case.restore_to_hand(card.name)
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
    elif entry is None and not prepared and _comes_from_hand(player, card):
        if _may_lie_unentered(player, card):
            player.struck_in_doubt.append(card.name)
        take_from_hand(case, card, rule)
        entry = put_in_play(case, card)
    elif entry is None:
        claim_copy(case, card, rule)
        condition = say("if.prepared" if prepared else "if.in_play", card=card.label)
        if player.hand is None:  # it may be from this round's hand, which is judged as the round ends
            case.assume(condition, rule)
        else:
            case.assume_unentered(condition, rule)
        if not note_owned(case, card) and player.hand is None:
            player.dealt.append(card.name)
            player.deck.listed &= card.copies == 1  # an equal card may have been drawn and named before
        entry = put_in_play(case, card)
    entry.prepared, entry.seen_at = prepared, player.reshuffles
    return entry


def _comes_from_hand(player: Player, card: Card) -> bool:
    """Of a hand that was entered only in part, the missing cards may have been played."""
    in_hand = (player.hand or []).count(card.name)
    whole = len(player.dealt) + (player.drawn or 0) >= HAND_SIZE
    return in_hand > 0 and (in_hand >= _copies_at_large(player, card) or (whole and player.most_in_hand > 0))


def _may_lie_unentered(player: Player, card: Card) -> bool:
    """Whether a copy besides those in the hand could be in the play area."""
    in_hand = (player.hand or []).count(card.name)
    return player.record != "complete" and in_hand < _copies_at_large(player, card)


def ammo_is_sure(player: Player, weapon: InPlay) -> bool:
    """Named ammo may have been spent unentered, and shuffled in since."""
    return weapon.loaded_at == player.reshuffles or player.record == "complete"


def send_away(case: Case, card: Card, how: Payment, entry: InPlay | None = None) -> None:
    """Discards or destroys a card, or puts it into the area deck; from the play area if `entry` is given."""
    player = case.player
    player.play_area = [other for other in player.play_area if other is not entry]
    if entry and ammo_is_sure(player, entry):
        player.discarded += entry.loaded
    if how == "destroy" and case.standing_effect("recycle", card):
        how = "discard"
    case.lost += [card] * (entry is not None)
    if how == "area":
        disown(player, card)
    else:
        (player.destroyed if how == "destroy" else player.discarded).append(card.name)
    case.direct(say(f"card.to_{how}", card=card.label), *(["virus.destroy"] if how == "destroy" else []))
    if entry and entry.ammo:
        case.direct(say("ammo.discarded"), "virus.ammo")


def disown(player: Player, card: Card) -> None:
    if card.name in player.gained:
        player.gained.remove(card.name)
    else:
        player.shelved.append(card.name)


def take_from_area(case: Case, card: Card, rule: str) -> None:
    """Checks that the card can still be in the area deck."""
    player = case.player
    check_allowed(case, card)
    # Of equal cards, one that left the play area unannounced and came round again is recorded twice.
    unplaced = _copies_at_large(player, card) if card.copies > 1 else _loose_copies(player, card)
    if "area" in card.pay:
        if unplaced < 1:
            claim_copy(case, card, rule)
        if owned(case).count(card.name) >= card.copies:  # it was used unentered
            disown(player, card)
            player.record = "partial"
    elif unplaced < 1 or player.gained.count(card.name) >= card.copies:
        case.impossible(say("card.not_in_area", card=card.label), rule, "virus.area-deck")
    elif owned(case).count(card.name) >= card.copies:
        # The decks come from fan sources, and the card on the table wins.
        case.assume_unentered(say("if.not_in_deck", card=card.label), "virus.area-deck")
        player.shelved.append(card.name)
        player.deck.unseen += 1  # some other card has its place
