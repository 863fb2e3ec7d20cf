"""Wound markers, and numbers set by hand."""

from typing import cast

from companion.core.names import all_of, one_of, whole_number
from companion.virus import say
from companion.virus.language.moves import SETTABLE
from companion.virus.referee import piles
from companion.virus.referee.case import Case
from companion.virus.referee.limits import enforce_limits
from companion.virus.referee.whereabouts import in_play
from companion.virus.state import SLOTS, Slot


def wound(case: Case) -> None:
    player, slot = case.player, cast(Slot, case.move.words[0])
    if slot in player.wounds:
        free = [other for other in ("leg", "arm") if other not in player.wounds]  # death is not offered
        offers = [case.move._replace(words=(other,)).offered(say(f"slot.{other}")) for other in free]
        reason = say(
            "wound.taken" if free else "wound.only_brain", who=player.label, slot=say(f"slot.{slot}")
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


def heal(case: Case, amount: int = 1) -> None:
    patient = case.target
    named = [slot for slot in SLOTS if slot in case.move.words]
    if missing := next((slot for slot in named if slot not in patient.wounds), None):
        case.impossible(
            say("heal.no_such_wound", who=patient.label, slot=say(f"slot.{missing}")), "virus.heal"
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
    case.tell(
        say("heal.done", who=patient.label, slots=all_of(say(f"slot.{s}") for s in healed)), "virus.heal"
    )
    patient.wounds = [slot for slot in patient.wounds if slot not in healed]


def set_number(case: Case) -> None:
    move = case.move
    if move.cards and move.ammo is not None:
        return _set_ammo(case, move.ammo)
    if not move.words or move.cards or move.ammo is not None:
        case.incomplete(say("read.needs_word", verb="set", choices=one_of(SETTABLE)))
    (what,) = move.words
    if what == "discard-zombies":
        return piles.set_discard_zombies(case, [whole_number(str(size), 1, 4) for size in move.numbers])
    if len(move.numbers) != 1:
        case.incomplete(say("read.needs_number", verb="set"))
    (number,) = move.numbers
    if what == "round":
        case.state.round = whole_number(str(number), 1)
        return case.tell(say("set.round", n=number), "virus.round-end")
    if what in ("draw-pile", "discard-pile"):
        piles.count_pile(case, what, whole_number(str(number), 0, 99))
    else:
        setattr(case.player, what, number)
    rule = {"saved": "virus.save-reward", "kills": "virus.kill"}.get(what, "virus.reshuffle")
    return case.tell(say("set.done", who=case.player.label, what=say(f"number.{what}"), n=number), rule)


def _set_ammo(case: Case, ammo: int) -> None:
    if not case.card.is_a("weapon"):
        case.impossible(say("ammo.not_a_weapon", card=case.card.label), "virus.ammo")
    weapon = in_play(case, case.card, prepared=True)
    weapon.ammo, weapon.ammo_round = ammo, case.state.round
    case.tell(say("ammo.now", card=case.card.label, n=ammo), "virus.ammo")
    enforce_limits(case)
