"""Which dice a step means, and the uses of an ability that would turn them as it says."""

from companion.asking.notation import EVERY, PlanStep
from companion.epics.dice import FACES, MAX_DICE, Dice
from companion.epics.heroes import Ability
from companion.epics.moves import Move, Way

_OPPOSITE = 7


def dice_meant(step: PlanStep, among: Dice) -> Dice:
    """Empty if any would do."""

    def faces(symbols: list[str] | tuple[str, ...]) -> list[int]:
        return [int(symbol) for symbol in symbols if symbol.isdigit() and int(symbol) in FACES]

    count = step.number("count")
    every = [face for face in faces(step.values("every")) for _ in range(max(1, among.count(face)))]
    if named := [*every, *faces(step.things)]:
        return tuple(named * min(count, MAX_DICE + 1) if count and count > 1 and len(named) == 1 else named)
    if step.has("but") or count == EVERY:
        return tuple(face for face in among if face not in faces(step.values("but")))
    if step.has("low", "high") and (count or 1) <= len(among):
        return tuple(sorted(among, reverse=step.has("high"))[: count or 1])
    return ()


def changes(step: PlanStep, ability: Ability, faces: Dice, lying: Dice) -> list[Move]:
    """Empty if the ability cannot."""
    if ability.kind == "flip":
        return _flipping(step, ability, faces)
    if ability.kind == "shift" and not (step.has("flip") and not step.has("to")):
        return _shifting(step, faces, lying)
    return _setting(step, ability, faces) if ability.kind == "turn" else []


def _aim(step: PlanStep, face: int) -> int | None:
    """The face that the die is to show, if that is said."""
    if step.has("by"):
        return face + (step.number("by") or 1) * (-1 if step.has("down") else 1)
    return step.number("to") if step.has("to") else _OPPOSITE - face if step.has("flip") else None


def _suits(step: PlanStep, face: int, to: int) -> bool:
    if (aim := _aim(step, face)) is not None:
        return to == aim
    return to < face if step.has("down") else to > face or not step.has("up")


def _flipping(step: PlanStep, ability: Ability, faces: Dice) -> list[Move]:
    nudges = step.has("up", "down") and not step.has("to", "flip")
    if nudges or not all(_suits(step, face, _OPPOSITE - face) for face in faces):
        return []
    size = ability.dice if max(step.number("times") or 0, step.number("lives") or 0) > 1 else len(faces)
    return [Move("use", faces[at : at + size]) for at in range(0, len(faces), max(1, size))]


def _shifting(step: PlanStep, faces: Dice, lying: Dice) -> list[Move]:
    uses, moves = max(1, step.number("times") or 0, step.number("lives") or 0), []
    for face in sorted(set(faces), reverse=not step.has("down")):
        down = step.has("down") or (face == FACES[-1] and not step.has("up"))
        aim = _aim(step, face)
        by = (uses if len(set(faces)) == 1 else 1) * (-1 if down else 1) if aim is None else aim - face
        if (step.has("only") and lying.count(face) > faces.count(face)) or abs(by) > uses:
            return []
        way: Way = "up" if by > 0 else "down"
        moves += [Move("use", (now,), way=way) for now in range(face, face + by, 1 if by > 0 else -1)]
    return moves


def _setting(step: PlanStep, ability: Ability, faces: Dice) -> list[Move]:
    if step.number("to") == EVERY:
        return [] if ability.to else [Move("use", (face,), to=FACES[-1]) for face in faces]
    aims = [max((to for to in ability.targets if _suits(step, face, to)), default=0) for face in faces]
    if not all(aims):
        return []
    return [Move("use", (face,), to=None if ability.to else to) for face, to in zip(faces, aims, strict=True)]
