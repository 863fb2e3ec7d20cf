"""Preparing cards, loading weapons, and the reactions that these set off."""

from companion.core.text import Text
from companion.core.verdict import Offer
from companion.virus import say
from companion.virus.cards import Card
from companion.virus.referee.case import Case
from companion.virus.referee.costs import enforce_limits, pay_cards, pay_named_card
from companion.virus.referee.fights import could_be_attacking
from companion.virus.referee.whereabouts import entries_of, in_play, take_from_hand
from companion.virus.state import InPlay, Player
from companion.virus.wording import effect_in_words, fact_value

_ACTIONS = ("play", "scout", "retrieve", "prepare", "load", "use", "attack", "wound")


def prepare(case: Case) -> None:
    card = case.card
    if card.type == "event":
        case.impossible(say("prepare.event", card=card.label), "virus.prepare", "virus.play-event")
    case.tell(say("prepare.done", who=case.player.label, card=card.as_object), "virus.prepare")
    entry = in_play(case, card, prepared=False)
    unconfirmed = case.rest_on(card, "prepare")
    ammo = _ammo_loaded(case, card, unconfirmed=unconfirmed)
    if card.prepare_with:
        if case.move.cards[1:] not in ((), (card.prepare_with,)):
            case.forbid(
                say("prepare.named", card=card.label, cost=fact_value(case.box, card, "prepare")),
                "virus.prepare",
            )
        pay_named_card(case, case.box.card[card.prepare_with])
    if case.standing_effect("free-preparing", card) is None:
        waiver = case.box.card_that("free-preparing")
        may_waive = (
            waiver and waiver.effect and waiver.effect.per == card.type and _may_have_paid_unseen(case)
        )
        unless = say("if.prepared", card=waiver.label) if waiver and may_waive else None
        loaded = ammo or 0
        pay_cards(
            case, card.prepare + loaded, "virus.prepare", unconfirmed=unconfirmed, unless=unless, ammo=loaded
        )
    if ammo is None:
        case.tell(say("ammo.not_told"), "virus.reload")
    else:
        entry.ammo, entry.ammo_round = ammo, case.state.round
    if ammo:
        case.direct(say("ammo.under", n=ammo), "virus.ammo")
    stand_up(case, card, entry)
    enforce_limits(case)


def _may_have_paid_unseen(case: Case) -> bool:
    """Not if this is the game's first hand, and all five of its cards are accounted for."""
    player = case.player
    first_hand = case.state.round == 1 and not player.reshuffles and player.drawn is not None
    return not first_hand or player.cards_unaccounted > 0


def _ammo_loaded(case: Case, card: Card, *, unconfirmed: bool) -> int | None:
    """None where any number may go in and the player did not say."""
    told = case.move.ammo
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
        case.player.pending.append(card.name)
        amount = (card.effect.amount,) * (card.effect.amount > 1 and card.traits.takes_amount)
        offers = [
            case.option(_on_whom(card, owner), card.effect.kind, numbers=amount, at=_other(case, owner))
            for owner in _under_attack(case)
        ]
        _announce(case, card, offers)
    for group in ("weapon", "trap"):
        if card.is_a(group):
            react(case, group)


def _on_whom(card: Card, owner: Player) -> Text:
    return say("offer.effect", card=card.label, who=owner.label)


def _under_attack(case: Case) -> list[Player]:
    return [
        player
        for player in case.state.players
        if player.attacking or (player is case.player and could_be_attacking(player))
    ]


def _other(case: Case, player: Player) -> tuple[str, ...]:
    return () if player is case.player else (player.name,)


def react(case: Case, event: str) -> None:
    """Offers the effect of each prepared card that answers the event."""
    for entry in case.prepared():
        card = case.box.card[entry.card]
        if card.reacts_to == event:
            case.player.pending.append(card.name)
            wounded = [player for player in case.state.players if player.wounds]
            offers = [
                case.option(_on_whom(card, owner), "use", cards=(card.name,), at=_other(case, owner))
                for owner in (wounded if card.traits.heals else _under_attack(case))
            ]
            _announce(case, card, offers)


def let_reactions_pass(case: Case) -> None:
    """A reaction answers its action at once. After the next action it can only be a late entry."""
    move = case.move
    if move.verb in _ACTIONS and not (move.verb == "use" and case.card.reacts_to):
        case.player.pending = [owed for owed in case.player.pending if owed not in case.box.card]
    elif move.player and not move.cards:  # the free effect of preparing is entered as a bare fight
        cards = (case.box.card[owed] for owed in case.player.pending if owed in case.box.card)
        for card in cards:
            if card.also_on_preparing and card.effect and card.effect.kind == move.verb:
                case.player.settle(card.name)
                break


def _announce(case: Case, card: Card, offers: list[Offer]) -> None:
    case.cite("virus.reactions", card.rule)
    if offers:
        key = "react.fires" if card.reacts_to else "react.on_preparing"
        case.tell(say(key, card=card.label, effect=effect_in_words(card, when=False)))
        case.offer(offers)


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
    entry = in_play(case, weapon, prepared=True)
    if magazine:
        _take_magazine(case, magazine)
    elif loaded:
        take_from_hand(case, loaded, "virus.ammo")
        case.player.discarded.append(loaded.name)  # as far from the hand as a discarded card
    else:
        pay_cards(case, 1, "virus.ammo")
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
