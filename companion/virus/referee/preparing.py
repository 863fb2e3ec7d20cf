"""Preparing cards, loading weapons, and the reactions that these set off."""

from companion.virus import say
from companion.virus.cards import Card
from companion.virus.referee.case import Case
from companion.virus.referee.costs import enforce_limits, pay_cards, pay_named_card
from companion.virus.referee.owed import reaction
from companion.virus.referee.whereabouts import entries_of, in_play, take_from_hand
from companion.virus.state import InPlay
from companion.virus.wording import card_list, fact_value

_ACTIONS = ("play", "scout", "retrieve", "prepare", "load", "use", "attack", "wound")


def prepare(case: Case) -> None:
    card = case.card
    if card.type == "event":
        case.impossible(say("prepare.event", card=card.label), "virus.prepare", "virus.play-event")
    case.tell(say("prepare.done", who=case.player.label, card=card.as_object), "virus.prepare")
    named = list(case.move.cards[1:])
    if card.prepare_with in named:
        named.remove(card.prepare_with)
    if named and card.prepare_with and "ammo" not in card.pay:
        cost = fact_value(case.box, card, "prepare")
        case.forbid(say("prepare.named", card=card.label, cost=cost), "virus.prepare")
    named *= "ammo" in card.pay
    told = case.move.ammo if not named else max(len(named), case.move.ammo or 0)
    _prepare(case, card, told, named)


def prepare_from_hand(case: Case, card: Card) -> None:
    """A card of this round's entered hand that is used or loaded was prepared first, and paid for."""
    player, entries = case.player, entries_of(case.player, card)
    if (
        player.hand is None
        or card.name not in (*player.hand, *player.dealt)
        or any(it.prepared for it in entries)
    ):
        return
    if not (entries or card.name in player.hand):
        return
    key = "if.prepared_since" if entries else "if.prepared_from_hand"
    case.assume(say(key, card=card.label), "virus.use", "virus.prepare", "virus.play-card")
    fuel = case.box.card_that("prepare")
    may_be_free = fuel is not None and fuel.can_act_on(card) and _may_have_paid_unseen(case)
    entry = _prepare(case, card, None, [], in_doubt=may_be_free and case.state.round > 1)
    if card.reloadable and case.move.verb == "use":
        entry.ammo_round = None


def _prepare(case: Case, card: Card, told: int | None, named: list[str], *, in_doubt: bool = False) -> InPlay:
    """`told` is the number of ammo cards, if the player said; `named`, those that they named."""
    entry = in_play(case, card, prepared=False)
    unconfirmed = case.rest_on(card, "prepare")
    ammo = _ammo_loaded(case, card, told, unconfirmed=unconfirmed)
    if card.prepare_with:
        pay_named_card(case, case.box.card[card.prepare_with])
    for name in named:
        _put_under(case, entry, case.box.card[name])
    unnamed = (ammo or 0) - len(named)
    if case.standing_effect("free-preparing", card) is None:
        waiver = case.box.card_that("free-preparing", card)
        unless = say("if.prepared", card=waiver.label) if waiver and _may_have_paid_unseen(case) else None
        cost, unconfirmed = card.prepare + unnamed, unconfirmed or in_doubt
        pay_cards(case, cost, "virus.prepare", unconfirmed=unconfirmed, unless=unless, ammo=unnamed)
    else:  # ammo is no cost: it has to come from somewhere
        pay_cards(case, unnamed, "virus.prepare", ammo=unnamed)
    if ammo is None:
        case.tell(say("ammo.not_told"), "virus.reload")
        case.player.record = "partial"
    else:
        entry.ammo, entry.ammo_round = ammo, case.state.round
    if ammo:
        _direct_loading(case, card, named, unnamed)
    stand_up(case, card, entry)
    enforce_limits(case)
    return entry


def _put_under(case: Case, weapon: InPlay, ammo: Card) -> None:
    take_from_hand(case, ammo, "virus.ammo")
    _note_ammo(case, weapon, ammo)


def _note_ammo(case: Case, weapon: InPlay, ammo: Card) -> None:
    if not weapon.loaded:
        weapon.loaded_at = case.player.reshuffles
    weapon.loaded.append(ammo.name)


def _direct_loading(case: Case, weapon: Card, named: list[str], unnamed: int) -> None:
    if named:
        case.direct(
            say("ammo.under_named", cards=card_list(case.box, named), card=weapon.label), "virus.ammo"
        )
    if unnamed:
        case.direct(say("ammo.under", n=unnamed, card=weapon.label), "virus.ammo")


def _may_have_paid_unseen(case: Case) -> bool:
    """Not if this is the game's first hand, and all five of its cards are accounted for."""
    player = case.player
    first_hand = case.state.round == 1 and not player.reshuffles and player.drawn is not None
    return not first_hand or player.cards_unaccounted > 0


def _ammo_loaded(case: Case, card: Card, told: int | None, *, unconfirmed: bool) -> int | None:
    """None where any number may go in and the player did not say."""
    if card.ammo == "any":
        return told
    if told is None or told == card.ammo:
        return card.ammo
    if not card.reloadable and not (unconfirmed and "ammo" in card.pay):
        key = "ammo.exactly" if card.ammo else "ammo.takes_none"
        case.forbid(say(key, card=card.label, n=card.ammo), "virus.reload", "virus.ammo")
    return told


def stand_up(case: Case, card: Card, entry: InPlay) -> None:
    entry.prepared = True
    if card.also_on_preparing and card.effect:
        _set_off(case, card)
    for group in ("weapon", "trap"):
        if card.is_a(group):
            react(case, group)


def react(case: Case, event: str) -> None:
    """Offers the effect of each prepared card that answers the event."""
    for entry in case.prepared():
        card = case.box.card[entry.card]
        if card.reacts_to == event:
            _set_off(case, card)


def let_reactions_pass(case: Case) -> None:
    """A reaction answers its action at once. After the next action it can only be a late entry."""
    move = case.move
    if move.verb in _ACTIONS and not (move.verb == "use" and case.card.reacts_to):
        case.player.pending = [owed for owed in case.player.pending if owed not in case.box.card]
    elif move.player and not move.cards:  # the free effect of preparing is entered as a bare fight
        cards = (case.box.card[owed] for owed in case.player.pending if owed in case.box.card)
        for card in cards:
            if card.also_on_preparing and card.effect and card.effect.kind == move.verb:
                case.free_effect = case.player.settle(card.name)
                break


def _set_off(case: Case, card: Card) -> None:
    case.player.pending.append(card.name)
    case.cite("virus.reactions", card.rule)
    if due := reaction(case.state, case.player, card):
        case.tell(due.text)
        case.offer(due.offers)


def load(case: Case) -> None:
    weapon, move = case.card, case.move
    loaded = case.box.card[move.cards[1]] if len(move.cards) > 1 else None
    magazine = loaded if loaded and loaded.does("ammo") else None
    if move.words or move.numbers:
        case.impossible(say("ammo.no_zombies"), "virus.ammo")
    if not weapon.is_a("weapon"):
        case.impossible(say("ammo.not_a_weapon", card=weapon.label), "virus.ammo", "virus.reload")
    if not (weapon.reloadable or magazine):
        case.forbid(say("ammo.no_reload", card=weapon.label), "virus.reload")
    case.tell(say("ammo.loads", who=case.player.label, card=weapon.as_object), "virus.reload", "virus.ammo")
    prepare_from_hand(case, weapon)
    entry = in_play(case, weapon, prepared=True)
    if magazine:
        _take_magazine(case, magazine)
        _note_ammo(case, entry, magazine)
    elif loaded:
        _put_under(case, entry, loaded)
    else:
        pay_cards(case, 1, "virus.ammo", ammo=1)
    _direct_loading(case, weapon, list(move.cards[1:]), unnamed=int(not loaded))
    entry.ammo += 1
    if entry.ammo_round is not None:
        entry.ammo_round = case.state.round
        case.tell(say("ammo.now", card=weapon.label, n=entry.ammo))
    enforce_limits(case)


def _take_magazine(case: Case, magazine: Card) -> None:
    player = case.player
    case.cite(magazine.rule)
    if "type" in magazine.unconfirmed or "prepare" in magazine.unconfirmed:
        case.assume(say("if.magazine_ready", card=magazine.label))
    if entries := entries_of(player, magazine):
        player.play_area.remove(entries[0])
        case.lost.append(magazine)
    elif player.hand is None or magazine.name in player.hand or magazine.type == "event":
        take_from_hand(case, magazine, "virus.ammo")
    else:
        player.play_area.remove(in_play(case, magazine, prepared=False))


def unprepare(case: Case) -> None:
    case.forbid(say("prepare.stays"), "virus.prepare")
    in_play(case, case.card, prepared=True).prepared = False
    case.lost.append(case.card)
    enforce_limits(case)
    case.tell(say("prepare.undone", card=case.card.label))
