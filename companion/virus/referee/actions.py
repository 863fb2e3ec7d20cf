"""Getting and losing cards: scouting, retrieving, destroying."""

from collections import Counter

from companion.virus import say
from companion.virus.cards import Card
from companion.virus.referee import fights
from companion.virus.referee.case import Case
from companion.virus.referee.costs import limit_rules, pay_cards
from companion.virus.referee.owed import destroy_offers
from companion.virus.referee.whereabouts import (
    claim_copy,
    disown,
    entries_of,
    may_have_left,
    note_owned,
    owned,
    put_in_play,
    send_away,
    take_from_area,
    take_from_hand,
)
from companion.virus.state import LIMITED, Attacker, InPlay, Player
from companion.virus.wording import size_name


def scout(case: Case) -> None:
    player = case.player
    case.tell(say("scout.done", who=player.label), "virus.scout")
    if _may_start_scouted(case):
        case.tell(say("scout.from_start"), "virus.missions")
    elif not player.settle("scout"):
        pay_cards(case, 1, "virus.scout", unconfirmed=player.scouts_paid < _free_scouts_unentered(case))
        player.scouts_paid += 1
    if case.move.numbers:
        turn_up_zombie(case)
    elif case.move.cards:
        card = case.card
        if player.scouted.count(card.name) >= card.copies and "area" not in card.pay:
            case.impossible(say("scout.already", card=card.label), "virus.scout")
        take_from_area(case, card, "virus.scout")
        if player.scouted.count(card.name) < card.copies:
            player.scouted.append(card.name)
        case.tell(say("scout.found", card=card.label))
    else:
        player.scouted_unnamed += 1


def _free_scouts_unentered(case: Case) -> int:
    """How many a card could have given this round without its use having been entered."""
    player = case.player
    near = Counter(entry.card for entry in player.play_area)
    if player.record != "complete":
        near |= Counter(owned(case)) - Counter([*player.discarded, *player.destroyed])
    cards = (case.box.card[name] for name in near.elements())
    return sum(card.effect.amount for card in cards if card.effect and card.does("scout"))


def _may_start_scouted(case: Case) -> bool:
    """A player who enters their hands would have said so by the end of the first round."""
    player = case.player
    offered = bool(case.move.cards) and case.card.name in case.state.mission.setup.may_be_scouted
    return offered and "scout" not in player.pending and (case.state.round == 1 or player.hand is None)


def turn_up_zombie(case: Case) -> None:
    player, size = case.player, case.move.numbers[0]
    if size not in player.zombies_in_area:
        case.impossible(say("scout.no_zombie", size=size_name(size)), "virus.area-deck")
    player.zombies_in_area.remove(size)
    player.attacking.append(Attacker(size=size))
    case.direct(say("scout.zombie", size=size_name(size)), "virus.missions")


def retrieve(case: Case) -> None:
    card = case.card
    case.tell(say("retrieve.done", who=case.player.label, card=card.as_object), "virus.retrieve")
    take_scouted(case, card)
    if not case.player.settle("retrieve"):
        pay_cards(case, card.retrieve, "virus.retrieve", unconfirmed=case.rest_on(card, "retrieve"))
    gain(case, card)


def take_scouted(case: Case, card: Card) -> None:
    take_from_area(case, card, "virus.retrieve")
    if card.name in case.player.scouted:
        case.player.scouted.remove(card.name)
    else:
        case.assume(say("if.scouted", card=card.label), "virus.scout")
        case.player.scouted_unnamed = max(0, case.player.scouted_unnamed - 1)


def gain(case: Case, card: Card) -> None:
    if card.name in case.player.shelved:
        case.player.shelved.remove(card.name)
    else:
        case.player.gained.append(card.name)
    case.rest_on(card, "type")
    if card.type == "event":
        send_away(case, card, "discard")
    else:
        put_in_play(case, card)


def discard(case: Case) -> None:
    """With a number it is a fight. With a card, that card has gone to the discard pile."""
    if not case.move.cards:
        return fights.strike(case)
    case.must_be_for_self("virus.helping")
    card, player = case.card, case.player
    case.cite("virus.costs")
    entries = entries_of(player, card)
    if card.name not in (player.hand or ()) and _left_with_its_reward(case, card):
        return None
    if entries and card.name not in (player.hand or ()):
        case.assume(say("if.told_to_discard", card=card.label), "virus.discard-wording")
        entry = max(entries, key=lambda entry: entry.prepared)
        _leave_play(case, card, entry, destroyed=False)
        if may_have_left(player, card, entry):  # it may be entered late, and be back in the deck by now
            player.discarded.remove(card.name)
        return None
    take_from_hand(case, card, "virus.costs")
    case.lost += [card] * (player.hand is None)  # it may have come from the play area
    return send_away(case, card, "discard")


def _left_with_its_reward(case: Case, card: Card) -> bool:
    """A person who was saved a moment ago, and went when that was entered."""
    if not (card.saved_as == 1 and case.player.rescue.implied):
        return False
    case.player.rescue.implied -= 1
    case.direct(say("card.to_discard", card=card.label))
    return True


def destroy(case: Case) -> None:
    player = case.player
    if case.move.numbers or case.move.words:
        case.impossible(say("destroy.zombie"), "virus.short-pile", "virus.destroy")
    if not case.move.cards:
        case.needs("card")
    card = case.card
    entries = sorted(entries_of(player, card), key=lambda entry: not entry.prepared)
    owed = any(card.is_a(group) for group in player.must_destroy) and not (
        entries and not entries[0].prepared
    )
    paid_for_save = card.is_a("weapon") and player.settle("save-cost")
    # Where the zombie pile is a guess, only the player knows whether it ran short.
    ran_short = "short-pile" in player.pending or (player.deck.shuffling and not player.zombie_pile)
    if not (owed or paid_for_save) and ran_short and _may_be_in_deck(case, card):
        return _destroy_for_short_pile(case, card)
    if not (owed or paid_for_save):
        case.assume(say("if.told_to_destroy"))
    if entries:
        return _leave_play(case, card, entries[0], destroyed=True)
    if card.name in player.discarded:
        player.discarded.remove(card.name)
    claim_copy(case, card, "virus.destroy")
    if card.name not in (player.hand or ()):  # nobody said which pile it left
        player.record, player.deck.listed = "partial", False
    case.lost.append(card)
    return send_away(case, card, "destroy")


def _destroy_for_short_pile(case: Case, card: Card) -> None:
    player, deck = case.player, case.player.deck
    case.cite("virus.short-pile")
    claim_copy(case, card, "virus.short-pile")
    note_owned(case, card)
    foreseen, counted = player.settle("short-pile"), deck.size is not None
    if case.standing_effect("recycle", card):  # it is shuffled in after all
        deck.unseen += foreseen and not counted
        deck.expect_more(foreseen)
        return case.direct(say("card.to_discard", card=card.label))
    deck.unseen += foreseen or counted  # it was counted out at the reshuffle
    deck.expect_more(foreseen - 1)
    if deck.cards:
        deck.cards = sorted((Counter(deck.cards) - Counter([card.name])).elements())
    return send_away(case, card, "destroy")


def _may_be_in_deck(case: Case, card: Card) -> bool:
    player = case.player
    return (
        sum(not (entry.cured or may_have_left(player, card, entry)) for entry in entries_of(player, card))
        < card.copies
    )


def _leave_play(case: Case, card: Card, entry: InPlay, *, destroyed: bool) -> None:
    player = case.player
    note_departure(player, card)
    if entry.cured:
        player.play_area.remove(entry)
        case.lost.append(card)
        return case.direct(say("save.cured_returns"), "virus.kill")
    send_away(case, card, "destroy" if destroyed else "discard", entry)
    for group in LIMITED:
        if entry.prepared and card.is_a(group) and group in player.must_destroy:
            player.must_destroy.remove(group)
            player.owed_before_healing = min(player.owed_before_healing, player.must_destroy.count("weapon"))
            case.cite(*limit_rules(player, group))
            if group in player.must_destroy:
                case.tell(say("limit.one_more"))
                case.offer(destroy_offers(case.box, player, group), must_choose=True)
    return None


def note_departure(player: Player, card: Card) -> None:
    """A person who leaves was probably saved, so the reward that follows takes no second one."""
    player.rescue.persons += card.saved_as > 0
    player.rescue.worth += card.saved_as


def give(case: Case) -> None:
    card, giver, taker = case.card, case.player, case.target
    case.forbid(say("give.never"), "virus.own-cards")
    if taker is giver:
        case.incomplete(say("give.to_whom"))
    entry = next((entry for entry in entries_of(giver, card) if not entry.cured), None)
    if entry is None:
        claim_copy(case, card, "virus.own-cards")
    giver.play_area = [other for other in giver.play_area if other is not entry]
    taker.play_area.append(InPlay(card=card.name, seen_at=taker.reshuffles))
    if card.name in owned(case):
        disown(giver, card)
    giver.given_away.append(card.name)
    taker.received.append(card.name)
    taker.gained.append(card.name)
    case.lost.append(card)
    case.tell(say("give.done", who=giver.label, card=card.as_object, other=taker.label))
