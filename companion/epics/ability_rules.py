"""Judges the words of a `use` line against the hero's ability."""

from typing import NoReturn

from companion.core.verdict import Hearing
from companion.epics import say
from companion.epics.abilities import uses
from companion.epics.dice import FACES, MAX_DICE, holds, spelled
from companion.epics.lines import LineError
from companion.epics.moves import Move
from companion.epics.state import Hero, State


def lender_for(hearing: Hearing, state: State, user: Hero, move: Move) -> Hero:
    """The hero whose ability the line uses."""
    borrows = user.ability.kind == "borrow"
    if move.lender is None:
        if borrows:
            example = next(uses(state, user, state.lying), Move("rest"))
            raise LineError(say("use.whose", hero=user.name), example)
        return user
    lender = state.named(move.lender)
    rule = next(hero.card.rule for hero in state.heroes if hero.ability.kind == "borrow")
    if not borrows:
        hearing.forbid(say("use.cannot_borrow", hero=user.name), rule, user.card.rule)
    if lender.ability.kind == "borrow":
        hearing.impossible(say("use.borrow_self", hero=lender.name), rule)
    if not lender.alive:
        hearing.forbid(say("use.lender_dead", hero=lender.name), rule, "epics.death")
    hearing.tell(say("use.borrowed", hero=user.name, lender=lender.name), rule)
    return lender


def checked_use(hearing: Hearing, state: State, lender: Hero, move: Move) -> Move:
    """The move as `abilities.effect` takes it, once its words suit the ability and the dice."""
    ability, rule, dice = lender.ability, lender.card.rule, state.lying
    can = say("use.can", hero=lender.name, ability=ability.in_words())

    def incomplete() -> NoReturn:
        options = [use._replace(lender=move.lender) for use in uses(state, lender, dice)]
        raise LineError(can, min(options, key=lambda use: use.faces != move.faces, default=Move("rest")))

    if ability.kind == "turn" and not ability.to and not move.to and len(move.faces) == 2:
        move = move._replace(faces=move.faces[:1], to=move.faces[1])
    own_ways = {"shift": ("up", "down"), "resize": ("add", "remove")}.get(ability.kind, ())
    if (
        (move.way and move.way not in own_ways)
        or (move.to and ability.kind != "turn")
        or (move.name and not ability.helps)
        or (move.faces and move.way == "add")
        or (ability.kind == "shift" and len(set(move.faces)) > 1)
    ):
        hearing.impossible(can, rule)
    needs_face = not ability.helps and move.way != "add"
    needs_target = ability.kind == "turn" and not ability.to
    if (own_ways and not move.way) or (needs_face and not move.faces) or (needs_target and not move.to):
        incomplete()
    if ability.kind != "shift" and len(move.faces) > ability.dice:
        hearing.forbid(can, rule)
    if move.to and move.to not in ability.targets:
        hearing.forbid(can, rule)
    if not holds(dice, move.faces):
        hearing.impossible(say("dice.missing", faces=spelled(move.faces), dice=spelled(dice)), rule)
    if (move.way, move.faces[:1]) in (("up", FACES[-1:]), ("down", FACES[:1])):
        hearing.impossible(say("use.off_the_die"), rule)
    if move.way == "remove" and len(move.faces) == len(dice):
        hearing.impossible(say("use.last_die"), rule)
    if move.way == "add" and len(dice) == MAX_DICE:
        hearing.impossible(say("line.too_many_dice", most=MAX_DICE), rule)
    return move


def help_hero(hearing: Hearing, user: Hero, lender: Hero, helped: Hero) -> None:
    """Inara's standing up, or Simon's healing."""
    rule = lender.card.rule
    if not helped.alive:
        hearing.impossible(say("life.no_revival", hero=helped.name), rule, "epics.death")
    if lender.ability.kind == "stand":
        if not helped.resting:
            hearing.impossible(say("use.not_resting", hero=helped.name), rule)
        helped.resting = False
        hearing.tell(say("use.stood", hero=helped.name))
        return
    if helped is user:
        hearing.forbid(say("use.heal_self", hero=user.name), rule)
    give_life(hearing, helped, rule)


def give_life(hearing: Hearing, hero: Hero, rule: str) -> None:
    if not hero.alive:
        hearing.impossible(say("life.no_revival", hero=hero.name), rule, "epics.death")
    if not hero.wounded:
        hearing.tell(say("life.full", hero=hero.name, life=hero.full_life), rule)
        return
    hero.life += 1
    hearing.tell(say("life.gained", hero=hero.name, life=hero.life), rule)
