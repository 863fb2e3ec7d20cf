"""What a player of Firefly Epics may do next. A player's seat plays only on that player's turn."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.epics.dangers import rest_warning
from companion.epics.game import Rules, only_names_owner
from companion.epics.moves import Move, Verb
from companion.epics.state import State
from companion.epics.wording import next_step, own_next_step, whose_turn
from companion.seat.controls import GameControls
from companion.seat.epics import correcting, dice, heroes, say
from companion.seat.epics.basis import basis_of, ownership, play
from companion.seat.epics.boards import BoardMaker
from companion.seat.epics.cards import cost_for
from companion.seat.epics.dice import PendingDice
from companion.seat.epics.odds import LiveOdds, sure_odds
from companion.seat.epics.picks import digit_options
from companion.seat.epics.view import EpicsBoard
from companion.seat.options import Basis, Effect, Option, Play, Tell, Think, anything
from companion.seat.presenter import Presenter
from companion.seat.view import Group
from companion.store.entries import Entry
from companion.table import Table

_DOUBLE_TAP_SECONDS = 1.0


class Controls(GameControls):
    def __init__(self, table: Table, player: str | None, clock: Callable[[], float]) -> None:
        super().__init__(table, player, clock)
        self.number = Rules().player_number(table.state, player)
        """Of the seat's player, counted from 1."""
        self._entry = PendingDice(table.state)
        self._odds = LiveOdds()
        self._said_met = float("-inf")

    @property
    def state(self) -> State:
        state: State = self.table.state
        return state

    @property
    def entry(self) -> PendingDice:
        """Any move that bears on the dice, from this seat or another, drops what was half entered."""
        state, entry = self.state, self._entry
        if entry.state is not state:
            if play(entry.state) == play(state):
                entry.state = state
            else:
                self._entry = PendingDice(state)
        return self._entry

    @property
    def odds(self) -> LiveOdds:
        self._odds.follow(self.state, self.entry.marked_faces, tips=self.tips)
        return self._odds

    @property
    def my_turn(self) -> bool:
        return self.number in (None, self.state.player)

    @property
    def _asks_own(self) -> bool:
        """Whether the seat's player, or else the active one, is to name their own hero. Not in mid-turn."""
        state = self.state
        if self.my_turn and state.hero:
            return False
        return state.players > 1 and all(hero.owner != (self.number or state.player) for hero in state.heroes)

    def board(self, show: Presenter) -> EpicsBoard:
        return BoardMaker(self.entry, show, self.number, self._on_turn).board(self.odds)

    def todo(self) -> object:
        state = self.state
        if self.number is None or state.outcome:
            return next_step(state)
        turn = [say("turn.yours"), own_next_step(state)] if self.my_turn else [whose_turn(state)]
        return Joined([*turn, say("turn.choose_own") if self._asks_own else ""])

    def basis(self, move: Any = None) -> Basis:
        return basis_of(move)

    def concerns(self, entry: Entry) -> bool:
        return self.player in (None, entry.seat) or not only_names_owner(entry.changes)

    def background(self) -> Iterable[Think]:
        return self.odds.work()

    def warm_up(self) -> None:
        self._allows("rest")

    def own_undo(self, plain_undo: Effect) -> Effect:
        return self.entry.erase if self.entry.typed or self.entry.marked else plain_undo

    def variations(self, move: Any) -> Iterable[Move]:
        return correcting.variations(self.state, move)

    # Whose turn it is

    def meant(self, play: Play) -> Effect:
        return self.advise if play.move == Move("advise") else play

    def _on_turn(self, option: Option) -> Option:
        """What the table would refuse anyway is not offered, and half-entered dice are not begun."""
        refusal = None if self.my_turn else self.table.game.out_of_turn(self.state, self.player, None)
        return (
            option._replace(effect=Tell(refusal), group="unlisted", enabled=False, likely=False, lit=False)
            if refusal
            else option
        )

    # The actions

    def advise(self) -> Think:
        """Players may confer, so anyone may ask; only the active one is offered the move."""

        def tell(advice: Verdict[State]) -> Tell:
            return Tell(advice if self.my_turn else replace(advice, offers=()))

        return Think(partial(self.table.game.judge, self.state, Move("advise")), tell, _everything)

    def tell_sure_way(self) -> Think:
        """In full, since a board may have only one line for it."""

        def tell(way: Text | None) -> Tell:
            return Tell(Verdict(Kind.LEGAL, way or say("no_sure_way")))

        return Think(partial(sure_odds, self.state), tell, _everything)

    def toggle_tips(self) -> None:
        self.tips = not self.tips

    def say_met(self) -> Effect:
        """The next event offers this again at once, so a double tap would solve two."""
        before, self._said_met = self._said_met, self.clock()
        if self._said_met - before < _DOUBLE_TAP_SECONDS:
            return None
        return heroes.solve(self.state, "met")

    def ask_own(self) -> Effect:
        state = self.state
        if state.players == 1 or state.outcome:  # refused, with the reason
            return Play(Move("own", name=state.heroes[0].name, player=1))
        return heroes.ask_own(state, self.number or state.player, for_table=self.number is None)

    def options(self) -> Iterator[Option]:
        state = self.state
        if not state.outcome:
            yield from map(self._on_turn, digit_options(self.entry))
        yield from map(self._on_turn, self._moves(self.entry))
        throwing = state.hero and state.to_throw
        yield self._option("a", "advice", self.advise, can=not throwing)
        prompted = self._asks_own and (self.number or state.episode)
        own = self._option("m", "own", self.ask_own, "more", can=state.players > 1, likely=prompted)
        yield own._replace(basis=ownership(self.number) if self.number else None)
        # Between episodes that letter picks one.
        key = "c" if state.episode else ""
        unmet = state.lying and not (state.to_throw or state.met)
        yield self._option(key, "sure", self.tell_sure_way, "more", can=unmet, likely=False)
        tips = self._option("h", "tips", self.toggle_tips, "more", likely=state.lying)
        yield tips._replace(label=say("key.no_tips") if self.tips else tips.label, basis=anything)

    def _moves(self, entry: PendingDice) -> Iterator[Option]:
        """Typing a face brings up no new button, which would move the faces under the thumb."""
        state, option = self.state, self._option
        throwing, lying = state.hero and state.to_throw, state.hero and not state.to_throw
        acting = lying and not state.met
        solve = partial(heroes.solve, state)
        solves = state.met and not entry.marked

        keep = option(
            "" if solves else "enter", "keep", partial(dice.keep, entry), can=state.thrown and not solves
        )
        yield keep if entry.marked else keep._replace(label=say("key.keep_all"))
        yield option("s", "solved", solve, can=state.met)._replace(lit=state.met)
        yield option("k", "met", self.say_met, can=throwing and state.within_reach)
        yield option("t", "throw", partial(dice.throw, entry), can=throwing)
        yield option("backspace", "erase", entry.erase, "unlisted", can=entry.typed or entry.marked)
        yield option("o", "open", Play(Move("open")), can=state.can_open, likely=acting)
        price = cost_for(state.active) if state.active else ""
        reroll, use = partial(dice.reroll, entry), partial(heroes.use, state, entry.marked_faces)
        yield option("r", "reroll", reroll, can=lying, likely=acting)._replace(detail=price)
        yield option("e", "use", use, can=lying, likely=acting)._replace(detail=price)
        can_rest = lying or (throwing and self._allows("rest"))
        due = lying or not state.rethrows
        rest = option(
            "n",
            "rest",
            Play(Move("rest")),
            "main" if due else "more",
            can=can_rest,
            likely=due and not state.met,
        )
        yield rest._replace(label=say("key.rest_loses")) if rest_warning(state) else rest
        change = partial(correcting.which_die, entry)
        group: Group = "main" if state.lying else "more"
        yield option(
            "x", "change", change, group, can=state.lying or entry.typed, likely=state.thrown and not solves
        )
        if solves:
            yield Option("enter", say("key.solved"), solve, "enter", group="unlisted", likely=False)

    def _allows(self, verb: Verb) -> bool:
        return self.table.game.judge(self.state, Move(verb)).kind.allowed

    def _option(
        self,
        key: str,
        what: str,
        effect: Effect,
        group: Group = "main",
        *,
        can: object = True,
        likely: object = True,
    ) -> Option:
        enabled = bool(can and not self.state.outcome)
        label, hint = say(f"key.{what}"), say(f"help.{what}")
        # What cannot be done takes no room; its key still says why not.
        return Option(
            what,
            label,
            effect,
            key,
            hint,
            group if enabled else "unlisted",
            enabled and bool(likely),
            enabled,
        )


def _everything(state: State) -> State:
    return state
