"""Puts what a question wants done in the terms of a hero's ability, whether or not that allows it."""

from collections.abc import Iterator

from companion.core.asking.focus import Focus
from companion.epics.abilities import uses
from companion.epics.asking.faces import Faces
from companion.epics.dice import FACES, Dice, picks
from companion.epics.heroes import Ability
from companion.epics.moves import Move, Way
from companion.epics.state import Hero, State

_KIND_FOR = {"add": "resize", "remove": "resize"}
ABILITY_ACTS = ("heal", "stand", "flip", "shift", "turn", "use", "borrow", *_KIND_FOR)

_STEPS: dict[Way | None, int] = {"up": 1, "down": -1}
_OPPOSITES = FACES[0] + FACES[-1]


class Uses:
    def __init__(self, focus: Focus, state: State, faces: Faces, others: list[str]) -> None:
        """`others` are the heroes whom the question names besides the one who acts."""
        self._focus = focus
        self._state = state
        self._faces = faces
        self._others = [name for name in others if name != state.hero]

    def moves(self, act: str) -> Iterator[Move]:
        user = self._state.active
        if user is None:
            yield Move("use")
        elif lender := self._lender(user, act):
            yield from self._as(self._state.named(lender), user, act)
        else:
            lenders = self._state.lenders(user)
            fitting = [hero for hero in lenders if hero.ability.kind == _KIND_FOR.get(act, act)]
            yield from (move for hero in fitting or lenders for move in self._as(hero, user, act))

    def _lender(self, user: Hero, act: str) -> str | None:
        """The hero in "copy Book" and "Book's ability", but not in "heal Book's wound"."""
        for word in self._focus.words:
            lends = word.precedes("ability") or word.follows("borrow", "i_am", "than")
            owns = word.has("owner") and act not in ("heal", "stand")
            if (name := word.one_of(self._others)) and (lends or owns or act == "borrow"):
                return name
        if self._focus.fits("borrow self"):
            return user.name
        # "Wash is dead, may River use his flip?"
        theirs = self._focus.fits("his|they ability|use") and act not in ("heal", "stand")
        return next(iter(self._others), None) if theirs and user.ability.kind == "borrow" else None

    def _as(self, owner: Hero, user: Hero, act: str) -> Iterator[Move]:
        return (
            move._replace(lender=None if owner is user else owner.name)
            for move in self._shaped(owner, user, act)
        )

    def _shaped(self, owner: Hero, user: Hero, act: str) -> Iterator[Move]:
        state, (named, count, *_) = self._state, self._faces
        any_use = act in ("use", "borrow")
        if act in ("heal", "stand") or (owner.ability.helps and any_use):
            yield from self._helping(owner, user, act)
        elif act == "add":
            yield Move("use", way="add")
        elif any_use and not named:
            yield from (use for use in uses(state, owner, state.lying) if not use.lender)
            yield Move("use", state.lying[:1], way="add" if owner.ability.kind == "resize" else None)
        else:
            some = [pick for pick in picks(state.lying, count or 1) if len(pick) == (count or 1)]
            for faces in [named] if named else some or [FACES[:1]]:
                yield (
                    Move("use", faces, way="remove")
                    if act == "remove"
                    else self._changing(owner.ability, faces, act)
                )

    def _changing(self, ability: Ability, faces: Dice, act: str) -> Move:
        face, aim = faces[0], self._faces.aim
        way: Way | None = "up" if self._focus.has("raise") else "down" if self._focus.has("lower") else None
        if aim is None and (way or act == "flip"):
            aim = face + _STEPS[way] if way else _OPPOSITES - face
        if ability.kind == "shift" and (aim is None or abs(aim - face) == 1):
            return Move("use", tuple(dict.fromkeys(faces)), way="up" if aim is None or aim > face else "down")
        if ability.kind == "flip" and aim in (None, _OPPOSITES - face):
            return Move("use", faces)
        if ability.to and self._faces.aim in (None, ability.to):
            return Move("use", faces)
        return Move("use", faces, to=aim if aim in FACES else face % len(FACES) + 1)

    def _helping(self, owner: Hero, user: Hero, act: str) -> Iterator[Move]:
        if owner.ability.helps and act in ("heal", "stand") and act != owner.ability.kind:
            return  # the other kind of help, which no move can say
        named = (
            [user.name] if self._focus.has("self") else [name for name in self._others if name != owner.name]
        )
        needy = [hero.name for hero in self._state.in_need(owner.ability, user)]
        anyone = [hero.name for hero in self._state.heroes if hero is not user]
        if self._faces.named and not (named or needy):  # only the dice, then
            yield Move("use", self._faces.named)
        else:
            yield from (
                Move("use", self._faces.named, name=name) for name in named[-1:] or needy or anyone[:1]
            )
