"""Turns keys and taps into moves, asking for whatever a move still lacks. The referee judges them."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from companion.core.verdict import Kind, Verdict
from companion.epics.dice import FACES
from companion.epics.moves import Move
from companion.epics.state import Hero
from companion.tui.epics import say
from companion.tui.screens.game import Question
from companion.tui.widgets.canvas import Action
from companion.tui.widgets.key_bar import Key

if TYPE_CHECKING:
    from companion.tui.epics.screen import Screen


class Moves:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen
        self._hero_question: Question | None = None
        self._hero_answers: dict[str, Action] = {}

    def _playing(self, move: Move) -> Action:
        return partial(self._screen.play, move)

    # Dice

    def face(self, face: int) -> None:
        """The next face of a throw, or else one more die to mark."""
        screen, entry = self._screen, self._screen.entry
        if not screen.state.to_throw:
            entry.mark_face(face)
        elif len(entry.typed) + 1 < screen.state.to_throw:
            entry.typed.append(face)
        else:
            return screen.play(Move("roll", (*entry.typed, face)))
        return screen.entry_changed()

    def ask_face(self) -> None:
        """For the mouse: asks until the throw is complete."""

        def answer(face: int) -> None:
            self.face(face)
            if self._screen.entry.typed:
                self.ask_face()

        self._ask_faces(say("ask.thrown"), FACES, answer)

    def toggle(self, place: int) -> None:
        self._screen.entry.toggle(place)
        self._screen.entry_changed()

    def erase(self) -> None:
        self._screen.entry.erase()
        self._screen.entry_changed()

    def throw(self) -> None:
        """On-screen dice, for those that have not been typed."""
        typed, count = self._screen.entry.typed, self._screen.state.to_throw
        if count:
            self._screen.play(Move("roll", (*typed, *random.choices(FACES, k=count - len(typed)))))

    def keep(self) -> None:
        marked = self._screen.entry.marked_faces
        self._screen.play(Move("keep", marked) if marked else Move("keep", way="all"))

    def reroll(self) -> None:
        if marked := self._screen.entry.marked_faces:
            self._screen.play(Move("reroll", marked))
        else:
            self._mark_first()

    def _mark_first(self) -> None:
        self._screen.tell(Verdict(Kind.ERROR, say("mark_first")))

    # Heroes

    def touch_hero(self, name: str) -> None:
        """A click on a hero answers the open question, if that is about heroes; else it takes their turn."""
        screen = self._screen
        if screen.question and screen.question is self._hero_question and name in self._hero_answers:
            screen.question = None
            self._hero_answers[name]()
            screen.show_keys()
        else:
            screen.play(Move("hero", name=name))

    def own(self) -> None:
        state = self._screen.state
        answers = {
            hero.name: self._playing(Move("own", name=hero.name, player=state.player))
            for hero in state.heroes
            if not hero.owner
        }
        self._ask_heroes(say("ask.own", player=state.player), answers)

    def solve(self) -> None:
        state = self._screen.state
        self._play_for(
            Move("solved"),
            [hero for hero in state.heroes if hero.wounded and state.reward and state.met],
            say("ask.reward"),
        )

    def _play_for(self, move: Move, heroes: list[Hero], question: object) -> None:
        if not heroes:
            return self._screen.play(move)
        answers = {hero.name: self._playing(move._replace(name=hero.name)) for hero in heroes}
        return self._ask_heroes(question, answers, Key("0", say("ask.nobody"), self._playing(move)))

    def use(self) -> None:
        state, user = self._screen.state, self._screen.state.active
        if user is None or state.to_throw:
            self._screen.play(Move("use"))  # refused, with the reason
        elif user.ability.kind == "borrow":
            answers: dict[str, Action] = {
                lender.name: partial(
                    self._use, user, lender, Move("use", self._screen.entry.marked_faces, lender=lender.name)
                )
                for lender in state.lenders(user)
            }
            self._ask_heroes(say("ask.lender"), answers)
        else:
            self._use(user, user, Move("use", self._screen.entry.marked_faces))

    def _use(self, user: Hero, lender: Hero, move: Move) -> None:
        screen, ability = self._screen, lender.ability
        if ability.helps and not (move.faces or screen.state.in_need(ability, user)):
            self._mark_first()
        elif ability.helps:
            self._play_for(move, screen.state.in_need(ability, user), say(f"ask.{ability.kind}"))
        elif ability.kind == "resize" and move.faces:
            screen.play(move._replace(way="remove"))
        elif ability.kind == "resize":
            remove = partial(self._ask_die, user, lender, move)
            add = self._playing(move._replace(way="add"))
            screen.ask(lender.name, [Key("1", say("ask.add"), add), Key("2", say("ask.remove"), remove)])
        elif not move.faces and ability.dice > 1:
            self._mark_first()
        elif not move.faces:
            self._ask_die(user, lender, move)
        elif ability.kind == "shift":
            up, down = self._playing(move._replace(way="up")), self._playing(move._replace(way="down"))
            screen.ask(
                say("ask.shift", face=move.faces[0]),
                [Key("1", say("ask.up"), up), Key("2", say("ask.down"), down)],
            )
        elif ability.kind == "turn" and not ability.to:
            self._ask_faces(say("ask.to"), FACES, lambda face: screen.play(move._replace(to=face)))
        else:
            screen.play(move)

    def _ask_die(self, user: Hero, lender: Hero, move: Move) -> None:
        shown = sorted(set(self._screen.state.lying))
        self._ask_faces(
            say("ask.die"), shown, lambda face: self._use(user, lender, move._replace(faces=(face,)))
        )

    def _ask_faces(self, question: object, faces: Iterable[int], answer: Callable[[int], object]) -> None:
        self._screen.ask(question, [Key(str(face), f"[{face}]", partial(answer, face)) for face in faces])

    def _ask_heroes(self, question: object, answers: dict[str, Action], *more: Key) -> None:
        """A hero's key is always the number beside their name."""
        self._hero_answers = answers
        numbered = enumerate(self._screen.state.heroes, 1)
        keys = [
            Key(str(number), hero.name, answers[hero.name])
            for number, hero in numbered
            if hero.name in answers
        ]
        self._screen.ask(question, [*keys, *more])
        self._hero_question = self._screen.question
