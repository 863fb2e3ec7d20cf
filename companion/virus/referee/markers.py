"""Wound markers."""

from typing import cast

from companion.core.names import all_of
from companion.virus import say
from companion.virus.referee import piles
from companion.virus.referee.case import Case
from companion.virus.referee.costs import enforce_limits
from companion.virus.state import SLOTS, Slot
from companion.virus.wording import size_name


def wound(case: Case) -> None:
    player, slot = case.player, cast(Slot, case.move.words[0])
    if slot in player.wounds:
        free = [other for other in ("leg", "arm") if other not in player.wounds]  # death is not offered
        offers = [case.move._replace(words=(other,)).offered(say(f"slot.{other}")) for other in free]
        reason = say(
            "wound.taken" if free else "wound.only_brain", who=player.label, slot=say(f"slot_owned.{slot}")
        )
        case.impossible(reason, "virus.wounds", offers=offers)
    if player.shields or player.shields_this_round:
        case.assume(say("if.prevention_spent"), "virus.prevent")
        player.shields = player.shields_this_round = 0
    player.wounds = [each for each in SLOTS if each in (*player.wounds, slot)]
    case.tell(say(f"wound.{slot}", who=player.label), "virus.wounds")
    case.cite("virus.lose" if slot == "brain" else f"virus.{slot}")
    if slot == "brain":
        case.state.outcome = "lost"
        return
    if len(player.wounds) == 2:
        case.tell(say("wound.next_kills"))
    enforce_limits(case)
    if slot == "arm" and not player.must_destroy:
        case.unnamed += [card for card in case.box.cards if card.is_a("weapon")]
    if case.move.verb == "wound" and not player.must_destroy:
        _ask_for_dead_zombie(case)


def _ask_for_dead_zombie(case: Case) -> None:
    """The zombie that gave the wound died, and its card is the entry that players forget most."""
    player = case.player
    if player.attacking:
        case.direct(say("wound.attacker_stays"), "virus.attack")
        for size in sorted({card.size for card in player.attacking}):
            if any(card.size == size == card.killed + 1 for card in player.attacking):
                case.offer(piles.return_offers(case, player, [size]))
            else:
                label = say("offer.one_died", size=size_name(size))
                case.offer([case.option(label, "remove", numbers=(1,), on=(size,))])
    elif offers := piles.return_offers(case, player, player.deck.drawable * (player.drawn is None)):
        case.direct(say("wound.zombie_dies"), "virus.attack")
        case.offer(offers)


def heal(case: Case, amount: int = 1) -> None:
    patient = case.target
    named = [slot for slot in SLOTS if slot in case.move.words]
    if missing := next((slot for slot in named if slot not in patient.wounds), None):
        case.impossible(
            say("heal.no_such_wound", who=patient.label, slot=say(f"slot_owned.{missing}")), "virus.heal"
        )
    if not patient.wounds:
        offers = [
            case.move._replace(at=(other.name,)).offered(say("heal.offer", who=other.label))
            for other in case.state.players
            if other.wounds
        ]
        case.impossible(say("heal.unhurt", who=patient.label), "virus.heal", "virus.effects", offers=offers)
    healed = named or patient.wounds
    if len(healed) > amount:
        offers = [case.move._replace(words=(slot,)).offered(say(f"slot.{slot}")) for slot in healed]
        case.choose(say("heal.which"), offers)
    limbs = all_of(say(f"slot_owned.{slot}") for slot in healed)
    case.tell(say("heal.done", who=patient.label, slots=limbs, n=len(healed)), "virus.heal")
    if "arm" in healed:  # the weapon was to be destroyed at once
        patient.owed_before_healing = patient.must_destroy.count("weapon")
    patient.wounds = [slot for slot in patient.wounds if slot not in healed]
