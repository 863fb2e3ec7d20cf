"""What each kind of effect does to the table. A card's data picks the kind; no card has code of its own."""

from collections.abc import Callable

from companion.virus import say
from companion.virus.cards import SURVIVOR, Card, Effect
from companion.virus.effects import Blow, EffectKind, Extent
from companion.virus.referee import actions, fights, markers, saving
from companion.virus.referee.case import Case
from companion.virus.referee.preparing import stand_up
from companion.virus.referee.whereabouts import in_play
from companion.virus.state import InPlay


def carry_out(case: Case, card: Card) -> None:
    """A lasting effect is not carried out, but looked up by the rule that it bends."""
    effect, traits = card.effect, card.traits
    if effect is None or not traits.is_used:
        return
    case.rest_on(card, "effect")
    if traits.blow:
        _BLOWS[traits.blow.extent](case, card, effect, traits.blow)
    elif traits.heals:
        _heal(case, effect)
    elif traits.shields:
        _prevent(case, card, effect)
    else:
        _OTHERS[effect.kind](case, card, effect)


def _strike_zombies(case: Case, card: Card, effect: Effect, blow: Blow) -> None:
    amount, owner = effect.amount, case.target
    if effect.per:
        amount *= len(case.prepared(effect.per))
        case.tell(say("use.counted", n=amount, group=say(f"types.{effect.per}")))
        if not amount:
            case.assume(say("if.any_prepared", group=say(f"type.{effect.per}")), "virus.effects")
    if (booster := case.standing_effect("boost", card)) and booster.effect:
        amount += booster.effect.amount
    amount = min([amount, *case.move.numbers])
    attacking = [attacker.size for attacker in owner.attacking] + fights.could_be_attacking(owner)
    only_in_discard = not attacking or not set(case.move.on) <= set(attacking)
    wants_discard = "from-discard" in case.move.words
    if wants_discard and effect.reach == "attacking":
        case.forbid(say("use.attackers_only", card=card.label), "virus.use", card.rule)
    if wants_discard or effect.reach == "discard" or (effect.reach == "either" and only_in_discard):
        fights.hit_discard_pile(case, blow.fate, amount)
    else:
        fights.hit(case, blow.fate, amount)


def _strike_card(case: Case, _card: Card, _effect: Effect, blow: Blow) -> None:
    if attacker := fights.whole_card(case, case.move.on or case.move.numbers):
        fights.finish(case, attacker, blow.fate)
    for other in list(case.target.attacking) if blow.extent == "sweep" else ():
        fights.finish(case, other, "discard")


def _strike_all(case: Case, _card: Card, _effect: Effect, blow: Blow) -> None:
    owner = case.target
    unsure = not fights.discard_pile_is_known(owner) or fights.could_be_attacking(owner)
    if not (owner.attacking or owner.deck.in_discard):
        if not unsure:
            case.forbid(say("fight.no_target", who=owner.label), "virus.effects")
        case.assume(say("if.attacked", who=owner.label), "virus.effects")
    for attacker in list(owner.attacking):
        fights.finish(case, attacker, blow.fate)
    fights.clear_from_discard(case, blow.fate, list(owner.deck.in_discard))
    if unsure:
        fights.ask_for_returns(case, owner.deck.zombies)


def _cure(case: Case, card: Card, _effect: Effect, _blow: Blow) -> None:
    owner = case.target
    if set(case.move.on) - {1}:
        case.impossible(say("use.cure_ones"), "virus.use", card.rule)
    owner.attacking.remove(fights.aimed_at(case, (1,))[0])
    owner.play_area.append(InPlay(card=SURVIVOR, prepared=True, cured=True, seen_at=owner.reshuffles))
    case.direct(say("use.cured", who=owner.label), who=owner)


def _heal(case: Case, effect: Effect) -> None:
    markers.heal(case, effect.amount)
    if case.target is not case.player:
        case.cite("virus.helping")


def _prevent(case: Case, card: Card, effect: Effect) -> None:
    if card.traits.shields == "until-used":
        case.player.shields += effect.amount
    else:
        case.player.shields_this_round += effect.amount
    case.tell(say(f"use.{effect.kind}", n=effect.amount), "virus.prevent")


def _scout(case: Case, _card: Card, effect: Effect) -> None:
    case.player.pending += ["scout"] * effect.amount
    case.tell(say("use.scout", n=effect.amount), "virus.scout")


def _retrieve(case: Case, _card: Card, _effect: Effect) -> None:
    player = case.player
    case.cite("virus.retrieve")
    for name in case.move.cards[1:2]:
        card = case.box.card[name]
        case.tell(say("retrieve.done", who=player.label, card=card.as_object))
        actions.take_scouted(case, card)
        actions.gain(case, card)
        return
    player.pending.append("retrieve")
    case.tell(say("use.retrieve"))
    if not player.scouted:
        case.assume(say("if.any_scouted"), "virus.effects")
    case.offer(
        case.option(case.box.card[name].label, "retrieve", cards=(name,))
        for name in dict.fromkeys(player.scouted)
    )


def _prepare(case: Case, card: Card, _effect: Effect) -> None:
    sideways = [case.box.card[entry.card] for entry in case.player.play_area if not entry.prepared]
    named = [case.box.card[name] for name in case.move.cards[1:]]
    chosen = named or [other for other in sideways if card.can_act_on(other)]
    if not chosen:
        case.assume(say("if.something_to_prepare"), "virus.effects")
    for other in chosen:
        if not card.can_act_on(other):
            case.forbid(say("use.cannot_prepare", card=card.label, other=other.label), "virus.use", card.rule)
        case.tell(say("prepare.done", who=case.player.label, card=other.as_object), "virus.prepare")
        stand_up(case, other, in_play(case, other, prepared=False))


def _by_hand(case: Case, card: Card, _effect: Effect) -> None:
    case.assume(say("if.card_allows", card=card.label))
    case.tell(say("use.by_hand"))


_BLOWS: dict[Extent, Callable[[Case, Card, Effect, Blow], None]] = {
    "zombies": _strike_zombies,
    "card": _strike_card,
    "sweep": _strike_card,
    "lone": _cure,
    "all": _strike_all,
}
_OTHERS: dict[EffectKind, Callable[[Case, Card, Effect], None]] = {
    "save": lambda case, _card, _effect: saving.play_safe_house(case),
    "scout": _scout,
    "retrieve": _retrieve,
    "prepare": _prepare,
    "by-hand": _by_hand,
}
