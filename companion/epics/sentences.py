"""Moves in a player's words, for those who never see a line. None has a full stop."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce

from companion.core.names import all_of
from companion.core.text import Text
from companion.epics import say
from companion.epics.dice import Dice, spelled
from companion.epics.heroes import Ability, hero_cards
from companion.epics.moves import Move
from companion.epics.state import State


def move_in_words(state: State, move: Move) -> Text:
    """Such as "Malcolm turns a 3 to 6". `state` is the one that the move is made in."""
    hero = state.hero or say("does.someone")
    match move.verb:
        case "use":
            return uses_in_words(state.hero, [move])
        case "keep" if move.way:
            return say("does.keep_all")
        case "keep":
            others = len(state.thrown) - len(move.faces)
            return say("does.keep_some" if others > 0 else "does.keep", dice=_dice(move.faces), count=others)
        case "reroll":
            return say("does.reroll", hero=hero, dice=_dice(move.faces))
        case "solved" if move.name:
            return say("does.solved_for", name=move.name)
    return say(
        f"does.{move.verb}", hero=hero, name=move.name, player=move.player or "", faces=spelled(move.faces)
    )


def uses_in_words(user: str | None, moves: Iterable[Move]) -> Text:
    """One hero's uses of their ability, one after another."""
    deeds = [_deed(user, move) for move in _merged(user, moves)]
    in_order = reduce(lambda first, second: say("does.then", first=first, second=second), deeds)
    return say("does.use", hero=user or say("does.someone"), deeds=in_order)


def _ability(user: str | None, move: Move) -> Ability | None:
    name = move.lender or user
    return hero_cards()[name].ability if name else None


def _merged(user: str | None, moves: Iterable[Move]) -> list[Move]:
    """Uses that do the same to different dice are told as one."""
    merged: list[Move] = []
    for move in moves:
        ability = _ability(user, move)
        alike = merged and merged[-1]._replace(faces=()) == move._replace(faces=())
        if alike and move.faces and ability and ability.kind != "shift":
            merged[-1] = move._replace(faces=merged[-1].faces + move.faces)
        else:
            merged.append(move)
    return merged


def _deed(user: str | None, move: Move) -> Text:
    parts = list(_parts(_ability(user, move), move))
    if not parts:
        return say("deed.lent", lender=move.lender) if move.lender else say("deed.ability")
    return say("deed.as", lender=move.lender, deed=all_of(parts)) if move.lender else all_of(parts)


def _parts(ability: Ability | None, move: Move) -> Iterator[Text]:
    """A move that the ability does not allow is told too: it may be what was asked about."""
    kind, to = ability.kind if ability else "", move.to or (ability and ability.to)
    faces: Dice = move.faces
    if kind == "turn" and not to and len(faces) == 2:  # as the referee reads Book's two faces
        faces, to = faces[:1], faces[-1]
    dice = _dice(faces) if faces else say("deed.a_die")
    if move.name:
        yield say(
            f"deed.{kind}" if kind in ("stand", "heal") else "deed.help", name=say(f"object.{move.name}")
        )
    if move.way in ("up", "down"):
        every = all_of(say("deed.every", face=say(f"deed.face.{face}")) for face in dict.fromkeys(faces))
        yield say(f"deed.{move.way}", dice=every if faces else dice)
    elif move.way:
        yield say("deed.add") if move.way == "add" else say("deed.remove", dice=dice)
    elif to and (faces or move.to):
        yield say("deed.turn", dice=dice, to=say(f"deed.to.{to}"))
    elif faces:
        yield say(
            "deed.flip" if kind == "flip" else "deed.reroll" if ability and ability.helps else "deed.on",
            dice=dice,
        )


def _dice(faces: Dice) -> Text:
    """Such as "two 6s and a 5", as the object of a verb."""
    return all_of(
        say("deed.one", face=say(f"deed.face.{face}"))
        if count == 1
        else say("deed.several", number=say(f"goal.number.{count}"), faces=say(f"deed.faces.{face}"))
        for face, count in Counter(faces).items()
    )
