"""Who is selected at After the Virus, and the actions open to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion import rulebook
from companion.core.text import Joined
from companion.core.verdict import Offer, Step
from companion.seat.controls import GameControls
from companion.seat.feed import LastMove
from companion.seat.options import Basis, Effect, Option, Play, anything
from companion.seat.presenter import Presenter
from companion.seat.virus import cards, coaching, drawing, reshuffling, say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import basis_of, board_of
from companion.seat.virus.boards import BoardMaker, enters_cards
from companion.seat.virus.card_keys import CardKeys
from companion.seat.virus.matching import match
from companion.seat.virus.move_keys import MoveKeys
from companion.seat.virus.my_cards import layout, my_cards
from companion.seat.virus.rounds import RoundEnding
from companion.seat.virus.surviving import survive
from companion.seat.virus.updating import UpdateWatch, enter_card, with_content
from companion.seat.virus.view import PlayerBoard, VirusTableView
from companion.store.entries import Entry
from companion.table import Table
from companion.virus.cards import Box
from companion.virus.goals import describe_goals
from companion.virus.language.moves import SHAPES, UPDATES, Move
from companion.virus.mission import FREE_PLAY
from companion.virus.next_step import NextStep, next_step, worth_offering
from companion.virus.setup import mission_title
from companion.virus.state import SLOTS, State
from companion.virus.view import status


class Controls(GameControls):
    welcome = say("welcome")

    def __init__(self, table: Table, player: str | None, clock: Callable[[], float]) -> None:
        super().__init__(table, player, clock)
        self._start = State.model_validate(table.journal.header.start)
        self._names = [each.name for each in self._start.players]
        self.selected = self._names.index(player) if player else 0
        self._round_ending = RoundEnding(clock)
        self._updates = UpdateWatch(table)
        self._card_keys = {name: CardKeys() for name in self._names}
        self._steps: dict[str, tuple[State, Box, NextStep | None]] = {}
        self._boards: dict[str, tuple[object, PlayerBoard, dict[str, Option]]] = {}

    @property
    def actor(self) -> Actor:
        new_card = partial(enter_card, "", self.open_page) if self.open_page else None
        return Actor(self.table, self._names[self.selected], self.lang, new_card)

    @property
    def speaker(self) -> str:
        return self.actor.name

    def select(self, index: int) -> None:
        self.selected = index % len(self._names)

    def enters_cards(self, name: str) -> bool:
        return enters_cards(self.table.state.player(name), self._start.player(name))

    def refresh(self) -> bool:
        return self._updates.refresh()

    def can_take(self, move: Any) -> bool:
        return not (isinstance(move, Move) and move.verb == "include") or bool(move.content or self.open_page)

    def basis(self, move: Any = None) -> Basis:
        return board_of(self.speaker) if move is None else basis_of(move)

    def concerns(self, entry: Entry) -> bool:
        if self.player is None or entry.seat == self.player:
            return True
        others = {("players", index) for index, name in enumerate(self._names) if name != self.player}
        return any(change.path[:2] not in others for change in entry.changes)

    def others_moved(self, entries: Sequence[Entry]) -> None:
        self._round_ending.hear(entries)

    def meant(self, play: Play) -> Effect:
        move = play.move
        actor = self.actor._replace(name=move.player or self.speaker)
        if move == Move("round") and not play.force:
            return partial(self._round_ending.end, actor, actor.state.round, typed=bool(play.line))
        if move.verb in UPDATES and not move.content:
            return with_content(self.table, move, self.open_page)
        if move.verb == "draw":
            return partial(drawing.record_draw, actor, play)
        if move.verb == "survive":
            return partial(survive, actor)
        if move.verb == "cards":
            return self._my_cards(actor)
        if move.verb == "layout":
            return self._layout()
        if move.verb == "advise":
            return partial(coaching.asked, actor, play)
        return cards.naming_its_card(actor, play) if self.enters_cards(actor.name) and not play.line else play

    def _my_cards(self, actor: Actor) -> Effect:
        card_moves = partial(self._card_keys[actor.name].options, actor)
        return partial(my_cards, actor, list if self.enters_cards(actor.name) else card_moves, self._layout())

    def _layout(self) -> Effect:
        return partial(layout, self._own(self._names), 0 if self.player else self.selected)

    def _next_step(self, actor: Actor) -> NextStep | None:
        """A view asks for it several times."""
        known = self._steps.get(actor.name)
        if known is None or known[0] is not actor.state or known[1] is not actor.box:
            known = self._steps[actor.name] = (
                actor.state,
                actor.box,
                next_step(actor.box, actor.state, actor.player),
            )
        return known[2]

    def _guidance(self) -> tuple[object, tuple[str, ...]]:
        """The next step's words and controls. The whole table's seat first sends to whoever holds it up."""
        actor = self.actor
        if (step := self._next_step(actor)) is None:
            return "", ()
        if self.player or len(self._names) == 1:
            return step.text, step.controls
        for other in () if step.pressing or actor.player.cards_in_hand else self._own(self._names):
            if (theirs := self._next_step(other)) and theirs.pressing:
                select = f"select:{self._names.index(other.name)}"
                return say("todo_for", who=other.player.label, step=theirs.text), (select,)
        return say("todo_for", who=actor.player.label, step=step.text), step.controls

    def todo(self) -> object:
        return self._guidance()[0]

    def owed(self) -> Iterator[Offer]:
        actors = self._own(self._names)
        for actor in actors:
            offers = [
                offer
                for debt in worth_offering(actor.box, actor.state, actor.player)
                for offer in debt.offers
            ]
            step = self._next_step(actor)
            for offer in [*offers, step.offer] if step and step.offer else offers:
                named = say("todo_for", who=actor.player.label, step=offer.label)
                yield replace(offer, label=named) if actors[1:] else offer

    def after_break(self) -> list[Option]:
        return [
            Option("lay-out", say("offer.lay_out"), self._layout(), basis=anything),
            *self._updates.offer(),
        ]

    def own_undo(self, plain_undo: Effect) -> Effect:
        return (self.player and reshuffling.made_for(self._own(self._names)[0])) or plain_undo

    def not_so(self, step: Step, made: LastMove) -> Effect:
        if not (step.expect or made.move.verb.startswith("reshuffle")):
            return None
        actor = self.actor._replace(name=step.who or made.move.player)
        return (
            partial(reshuffling.not_so, actor, made)
            if made.move.verb.startswith("reshuffle")
            else partial(match, actor)
        )

    def follow_ups(self, made: LastMove) -> list[Option]:
        move = made.move
        if not move.verb.startswith("reshuffle"):
            return [option for actor in self._own([move.player]) for option in cards.name_ammo(actor, made)]
        actors = self._own(move.at or [move.player])
        own_part = reshuffling.taking_back(actors[0], made) if self.player and actors else []
        return [*reshuffling.counts_offered(actors), *own_part]

    def overdue(self) -> list[Option]:
        if self.table.state.outcome:
            return [
                Option("review", say("coach.review"), partial(coaching.review, self.actor), basis=anything)
            ]
        return [*reshuffling.overdue(self._own(self._names)), *self._updates.offer()]

    def _own(self, names: Iterable[str]) -> list[Actor]:
        """Those whom this seat looks after."""
        return [self.actor._replace(name=name) for name in names if name and self.player in (None, name)]

    def variations(self, move: Move) -> Iterator[Move]:
        """The wrong player, the wrong wound, the wrong zombie card, or one reshuffle too many."""
        if move.verb == "reshuffle-all":
            yield from filter(None, (reshuffling.without(move, name) for name in move.at))
        if move.player:
            yield from (
                move._replace(player=name) for name in self._names if name not in (move.player, *move.at)
            )
        if len(move.words) == 1 and move.words[0] in SLOTS:
            yield from (move._replace(words=(slot,)) for slot in ("leg", "arm") if slot not in move.words)
        if len(move.numbers) == 1 and SHAPES[move.verb].takes_sizes:
            yield from (
                move._replace(numbers=(n,)) for n in self.actor.player.zombie_sizes if n not in move.numbers
            )

    def warm_up(self) -> None:
        self.table.game.judge(self.table.state, Move("round")).message.in_all_languages()
        rulebook.topics("virus")

    def board(self, show: Presenter) -> VirusTableView:
        state: State = self.table.state
        mission = show.text(mission_title(state.mission))
        ending = [say(f"title.{state.outcome}"), mission, say("title.round", n=state.round)]
        return VirusTableView(
            round=show.text(status(state)),
            mission=mission,
            mission_short=mission if state.mission.id == FREE_PLAY else state.mission.id,
            goal=show.text(say("title.goal", goal=describe_goals(state.mission, state.own))),
            banner=show.text(Joined(ending, " · ")) if state.outcome else "",
            players=tuple(self._board(index, show) for index in range(len(self._names))),
        )

    def _board(self, index: int, show: Presenter) -> PlayerBoard:
        """Most moves touch one board, and the others need not be made again."""
        actor, selected = self.actor._replace(name=self._names[index]), index == self.selected
        with_cards = self.enters_cards(actor.name)
        moves = self._card_keys[actor.name].moves(actor) if selected and with_cards else {}
        keys = {(move.cards[0], move.verb): key for key, move in moves.items()}
        lit = self._guidance()[1] if keys else ()
        basis = (board_of(actor.name)(actor.state), actor.box, self.lang, selected, keys, lit)
        if actor.name not in self._boards or self._boards[actor.name][0] != basis:
            own = Presenter(show.lang, show.state, show.entries, show.acts, None)
            board = BoardMaker(actor, own, keys, lit).board(
                own(self._selecting(index)), selected=selected, with_cards=with_cards
            )
            self._boards[actor.name] = basis, board, own.options
        _, board, options = self._boards[actor.name]
        show.options |= options
        return board

    def _selecting(self, index: int) -> Option:
        label, select = self.table.state.players[index].label, partial(self.select, index)
        return Option(f"select:{index}", label, select, str(index + 1), "", "select", False, basis=anything)

    def options(self) -> Iterator[Option]:
        actor, lit = self.actor, self._guidance()[1]
        for option in map(self._selecting, range(len(self._names))):
            yield option._replace(lit=True, likely=True) if option.id in lit else option
        for key, step in (("left", -1), ("right", 1), ("tab", 1)):
            select, hint = (
                partial(self.select, self.selected + step),
                say("help.player") if key == "tab" else "",
            )
            yield Option(key, say("key.player"), select, key, hint, "unlisted", False, basis=anything)
        if self.enters_cards(actor.name):
            yield from self._card_keys[actor.name].options(actor, lit)
        yield from MoveKeys(actor, lit, with_cards=self.enters_cards(actor.name)).options(
            end_round=self.meant(Play(Move("round"))), my_cards=self._my_cards(actor), layout=self._layout()
        )
