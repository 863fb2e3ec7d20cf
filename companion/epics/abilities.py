"""What each ability can do to the dice, as moves. The referee, the odds and the advisor all read this."""

from collections.abc import Iterator

from companion.epics.dice import FACES, MAX_DICE, Dice, picks, without
from companion.epics.heroes import Ability
from companion.epics.moves import Move
from companion.epics.state import Hero, State


def ways(ability: Ability, dice: Dice) -> Iterator[Move]:
    """Every use of the ability that changes these dice, leaving out whom it helps."""
    shown = sorted(set(dice))
    match ability.kind:
        case "turn":
            for face in shown:
                for to in ability.targets:
                    if to != face:
                        yield Move("use", (face,), to=None if ability.to else to)
        case "shift":
            yield from (Move("use", (face,), way="up") for face in shown if face < FACES[-1])
            yield from (Move("use", (face,), way="down") for face in shown if face > FACES[0])
        case "resize":
            if len(dice) < MAX_DICE:
                yield Move("use", way="add")
            if len(dice) > 1:
                yield from (Move("use", (face,), way="remove") for face in shown)
        case "flip" | "stand" | "heal":
            yield from (Move("use", faces) for faces in picks(dice, ability.dice))


def effect(ability: Ability, move: Move, dice: Dice) -> tuple[Dice, int]:
    """The dice that lie still after the use, and how many are then to be thrown."""
    match ability.kind:
        case "turn":
            return _replaced(dice, move.faces, move.to or ability.targets[0]), 0
        case "flip":
            return _replaced(dice, move.faces, None), 0
        case "shift":
            step = 1 if move.way == "up" else -1
            return tuple(face + step * (face == move.faces[0]) for face in dice), 0
        case "resize":
            return without(dice, move.faces), int(move.way == "add")
    return without(dice, move.faces), len(move.faces)


def _replaced(dice: Dice, faces: Dice, to: int | None) -> Dice:
    """Each die stays in its place, as on the table. Without `to`, it shows its opposite face."""
    waiting, result = list(faces), []
    for face in dice:
        if face in waiting:
            waiting.remove(face)
            face = to or 7 - face
        result.append(face)
    return tuple(result)


def uses(state: State, user: Hero, dice: Dice) -> Iterator[Move]:
    """Every useful `use` line of the hero."""
    for lender in state.lenders(user):
        ability, borrowed = lender.ability, None if lender is user else lender.name
        on_dice = [move._replace(lender=borrowed) for move in ways(ability, dice)]
        yield from on_dice
        if ability.helps:
            for helped in state.in_need(ability, user):
                for move in (Move("use", lender=borrowed), *on_dice):
                    yield move._replace(name=helped.name)
