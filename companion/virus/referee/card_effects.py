"""What each kind of effect does to the table. A card's data picks the kind; no card has code of its own."""

from collections.abc import Callable, Collection
from itertools import combinations
from typing import NoReturn

from companion.virus import say
from companion.virus.cards import SURVIVOR, Box, Card, Effect
from companion.virus.effects import Blow, EffectKind, Extent
from companion.virus.referee import actions, fights, markers, saving
from companion.virus.referee.case import Case
from companion.virus.referee.owed import owed
from companion.virus.referee.preparing import stand_up
from companion.virus.referee.whereabouts import in_play
from companion.virus.state import LIMITED, InPlay, Player
from companion.virus.wording import card_list

_MOST_CHOICES = 20


def carry_out(case: Case, card: Card) -> None:
    """A lasting effect is not carried out, but looked up by the rule that it bends."""
    effect, traits = card.effect, card.traits
    if effect is None or not traits.is_used:
        return
    case.rest_on(card, "effect")
    if card.text:
        case.tell(card.text.text)
        case.assume(say("if.card_allows", card=card.label))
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
    amount += sum(each.effect.amount for each in case.standing_effects("boost", card) if each.effect)
    told = case.move.numbers[0] if case.move.numbers else amount
    if told > amount and _may_be_stronger(case, card, effect, told):
        case.assume_unentered(say("if.stronger", card=card.label, n=told), "virus.effects")
        amount = told
    amount = min(amount, told)
    attacking = [attacker.size for attacker in owner.attacking] + owner.could_be_attacking
    only_in_discard = not attacking or not set(case.move.on) <= set(attacking)
    wants_discard = "from-discard" in case.move.words
    if wants_discard and effect.reach == "attacking":
        case.forbid(say("use.attackers_only", card=card.label), "virus.use", card.rule)
    if wants_discard or effect.reach == "discard" or (effect.reach == "either" and only_in_discard):
        fights.hit_discard_pile(case, blow.fate, amount)
    else:
        fights.hit(case, blow.fate, amount)


def _may_be_stronger(case: Case, card: Card, effect: Effect, amount: int) -> bool:
    """Whether prepared cards that were not entered could bring the effect up to that amount."""
    cards = [other for other in case.box.cards if other.name not in case.player.destroyed or other.copies > 1]
    counted = sum(other.copies for other in cards if other.type == effect.per) + 1 if effect.per else 1
    boosts = (other.effect for other in cards if other.does("boost") and other.effect)
    most = effect.amount * counted + sum(boost.amount for boost in boosts if boost.per == card.type)
    return amount <= most and not (case.player.record == "complete" and case.player.cards_in_hand == 0)


def _strike_card(case: Case, _card: Card, _effect: Effect, blow: Blow) -> None:
    if attacker := fights.whole_card(case, case.move.on or case.move.numbers):
        fights.finish(case, attacker, blow.fate)
    for other in list(case.target.attacking) if blow.extent == "sweep" else ():
        fights.finish(case, other, "discard")


def _strike_all(case: Case, _card: Card, _effect: Effect, blow: Blow) -> None:
    owner = case.target
    unsure = not fights.discard_pile_is_known(owner) or owner.could_be_attacking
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
    for due in owed(case.box, case.state, player):
        case.offer(due.offers if due.kind == "retrieve" else ())


def can_be_prepared(box: Box, player: Player, card: Card) -> list[Card]:
    """The player's sideways cards that this card's effect can prepare."""
    sideways = (box.card[entry.card] for entry in player.play_area if not entry.prepared)
    return [other for other in sideways if card.can_act_on(other)]


def _fit_the_limits(case: Case, more: Collection[Card]) -> bool:
    player = case.player
    after = player.model_copy(
        update={"play_area": [*player.play_area, *(InPlay(card=card.name, prepared=True) for card in more)]}
    )
    return len(after.over_limit(case.box)) == len(player.over_limit(case.box))


def _ask_which_to_prepare(case: Case, waiting: list[Card]) -> NoReturn:
    """Offers the cards that no limit concerns together, and with them each limited one in turn."""
    free = [card for card in waiting if not any(map(card.is_a, LIMITED))]
    limited = [card for card in waiting if card not in free]
    fitting = [
        more for count in (3, 2, 1) for more in combinations(limited, count) if _fit_the_limits(case, more)
    ]
    fullest = [more for more in fitting if len(more) == len(fitting[0])]
    choices = [*fullest, *[()] * bool(free), *((card,) for card in limited)]
    names = dict.fromkeys(tuple(card.name for card in (*free, *more)) for more in choices)
    offers = [
        case.move._replace(cards=(*case.move.cards, *cards)).offered(card_list(case.box, cards))
        for cards in names
    ]
    case.choose(say("use.prepare_which"), offers[:_MOST_CHOICES])


def _prepare(case: Case, card: Card, _effect: Effect) -> None:
    named = [case.box.card[name] for name in case.move.cards[1:]]
    chosen = named or can_be_prepared(case.box, case.player, card)
    if not (named or _fit_the_limits(case, chosen)):
        _ask_which_to_prepare(case, chosen)
    if not chosen:
        case.assume_unentered(say("if.something_to_prepare"), "virus.effects")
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
