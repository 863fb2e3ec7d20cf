"""Playing a card from the hand, and using a prepared one."""

from companion.virus import say
from companion.virus.cards import Card, Payment
from companion.virus.referee.card_effects import carry_out
from companion.virus.referee.case import Case
from companion.virus.referee.costs import enforce_limits, limit_rules, pay_cards
from companion.virus.referee.preparing import prepare_from_hand
from companion.virus.referee.whereabouts import ammo_is_sure, in_play, put_in_play, send_away, take_from_hand
from companion.virus.state import LIMITED, InPlay


def play(case: Case) -> None:
    card, player = case.card, case.player
    if card.type == "event":
        _check_conditions(case, card)
    case.tell(say("play.done", who=player.label, card=card.as_object))
    case.rest_on(card, "type")
    if card.type == "event":
        case.cite("virus.play-event", card.rule)
        _check_reach(case, card)
        in_hand = not (card.does("save") and player.rescue.played)
        if in_hand:
            take_from_hand(case, card, "virus.play-event")
        carry_out(case, card)
        if in_hand:
            send_away(case, card, "discard")
        return
    if case.target is not player:
        case.impossible(say("give.never"), "virus.own-cards", "virus.helping")
    if case.move.on:
        case.impossible(say("play.prepare_first", card=card.label), "virus.play-card", "virus.use")
    take_from_hand(case, card, "virus.play-card")
    put_in_play(case, card)
    case.cite("virus.play-card")


def _check_reach(case: Case, card: Card) -> None:
    if card.effect and not card.traits.helps_others:
        case.must_be_for_self("virus.prevent" if card.traits.shields else "virus.helping")


def use(case: Case) -> None:
    card, player = case.card, case.player
    if card.type == "event":
        return play(case)
    _check_usable(case, card)
    if "sideways" in case.move.words:  # understood, so that it can be refused
        case.forbid(say("use.sideways", card=card.label), "virus.use", "virus.play-card")
    _check_reach(case, card)
    prepare_from_hand(case, card)
    case.tell(say("use.done", who=player.label, card=card.as_object), "virus.use", card.rule)
    entry = in_play(case, card, prepared=True)
    if card.once_per_round and entry.used:
        case.forbid(say("use.once", card=card.label), "virus.use", card.rule)
    _check_conditions(case, card)
    if card.reacts_to and not player.settle(card.name):
        case.assume(
            say("if.reacts_again", card=card.label) if entry.used else say(f"if.reacts_to_{card.reacts_to}")
        )
    if card.reacts_to:
        case.cite("virus.reactions")
    for group in LIMITED:
        if card.is_a(group) and group in player.must_destroy:
            case.assume(say("if.destroyed_first"), *limit_rules(player, group))
    payment = _payment(case, card, entry)
    carry_out(case, card)
    entry.used = card.once_per_round or card.reacts_to == "save"  # a deck has one Safe House
    _pay(case, card, entry, payment)
    return enforce_limits(case)


def _check_usable(case: Case, card: Card) -> None:
    if card.does("ammo"):
        weapons = [case.box.card[entry.card] for entry in case.prepared("weapon")]
        offers = [case.option(weapon.label, "load", cards=(weapon.name, card.name)) for weapon in weapons]
        gun = next((other for other in case.box.cards if "ammo" in other.pay), card)
        example = case.option(gun.label, "load", cards=(gun.name, card.name))
        case.choose(say("ammo.which_weapon"), offers or [example])
    if card.effect is None:
        case.impossible(say("use.only_saved", card=card.label), "virus.save", "virus.use")
    if not card.traits.is_used:
        case.impossible(say("use.works_alone", card=card.label), "virus.use", card.rule)


def _check_conditions(case: Case, card: Card) -> None:
    player, patient = case.player, case.target
    if card.needs_legs and "leg" in player.wounds:
        case.forbid(say("play.leg", who=player.label, card=card.label), "virus.leg")
    if not card.needs_calm:
        return
    if player.attacking:
        case.forbid(say("use.not_calm", who=player.label, card=card.label), "virus.use", card.rule)
    elif player.could_be_attacking:
        case.assume(say("if.calm", who=player.label))
    if patient is not player and patient.attacking:
        case.assume(say("if.card_allows_under_attack", who=patient.label))


def _payment(case: Case, card: Card, entry: InPlay) -> Payment | None:
    with_itself = next((how for how in card.pay if how not in ("ammo", "card")), None)
    if "itself" in case.move.words:
        if with_itself is None:
            case.impossible(say("use.not_with_itself", card=card.label), "virus.discard-wording", card.rule)
        return with_itself
    if "ammo" not in card.pay or entry.ammo:
        return card.pay[0] if card.pay else None
    if with_itself and entry.ammo_round is not None:
        return with_itself
    spare = (other for other in case.box.cards if other.does("ammo"))
    could_reload = card.reloadable or any(it.copies > case.player.destroyed.count(it.name) for it in spare)
    # Ammo entered this round stands. After that, a reload may have gone unsaid.
    if entry.ammo_round == case.state.round or (entry.ammo_round is not None and not could_reload):
        offers = [
            case.option(say("label.load", card=card.label), "load", cards=(card.name,))
        ] * card.reloadable
        case.forbid(
            say("ammo.empty", card=card.label), "virus.ammo", "virus.reload", "virus.use", offers=offers
        )
    else:
        case.assume_unentered(say("if.has_ammo", card=card.label), "virus.ammo")
    return "ammo"


def _pay(case: Case, card: Card, entry: InPlay, payment: Payment | None) -> None:
    if payment == "ammo":
        entry.ammo = max(0, entry.ammo - 1)
        step = say("ammo.spent_one") if entry.ammo_round is None else say("ammo.spent", n=entry.ammo)
        if entry.loaded:  # named ammo is spent first, the last one loaded before the others
            spent = entry.loaded.pop()
            case.player.discarded += [spent] * ammo_is_sure(case.player, entry)
            step = (
                say("ammo.spent_named", card=case.box.card[spent].label, n=entry.ammo)
                if entry.ammo_round
                else step
            )
        case.direct(step, "virus.ammo")
    elif payment == "card":
        pay_cards(case, 1, "virus.discard-wording")
    elif payment:
        send_away(case, card, payment, entry)
