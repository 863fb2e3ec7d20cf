"""Who is selected at After the Virus, and the actions open to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from companion import rulebook
from companion.core.text import Joined
from companion.core.verdict import Step
from companion.seat.controls import GameControls
from companion.seat.feed import LastMove
from companion.seat.options import Basis, Effect, Option, Play, anything
from companion.seat.presenter import Presenter
from companion.seat.view import Group
from companion.seat.virus import cards, counts, hand, markers, reshuffling, say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import basis_of, board_of
from companion.seat.virus.boards import enters_cards, player_board
from companion.seat.virus.card_keys import CardKeys
from companion.seat.virus.matching import match
from companion.seat.virus.surviving import survive
from companion.seat.virus.view import PlayerBoard, VirusTableView
from companion.store.entries import Entry
from companion.table import Table
from companion.virus.goals import can_be_seen, describe_goals
from companion.virus.guidance import next_step
from companion.virus.language.moves import SHAPES, Move
from companion.virus.mission import FREE_PLAY
from companion.virus.setup import mission_title
from companion.virus.state import SLOTS, State
from companion.virus.view import status

# Within this long of another seat ending the round, this seat's key means that same round.
SAME_ROUND_SECONDS = 3.0


class Controls(GameControls):
    welcome = say("welcome")

    def __init__(self, table: Table, player: str | None, clock: Callable[[], float]) -> None:
        super().__init__(table, player, clock)
        self._start = State.model_validate(table.journal.header.start)
        self._names = [each.name for each in self._start.players]
        self.selected = self._names.index(player) if player else 0
        self._round_ended_elsewhere = float("-inf")
        self._card_keys = {name: CardKeys() for name in self._names}
        self._boards: dict[str, tuple[object, PlayerBoard, dict[str, Option]]] = {}

    @property
    def actor(self) -> Actor:
        return Actor(self.table, self._names[self.selected], self.lang)

    @property
    def speaker(self) -> str:
        return self.actor.name

    def select(self, index: int) -> None:
        self.selected = index % len(self._names)

    def enters_cards(self, name: str) -> bool:
        return enters_cards(self.table.state.player(name), self._start.player(name))

    def basis(self, move: Any = None) -> Basis:
        return board_of(self.speaker) if move is None else basis_of(move)

    def concerns(self, entry: Entry) -> bool:
        if self.player is None or entry.seat == self.player:
            return True
        others = {("players", index) for index, name in enumerate(self._names) if name != self.player}
        return any(change.path[:2] not in others for change in entry.changes)

    def others_moved(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if any(change.path == ("round",) for change in entry.changes):
                ended = entry.kind == "move" and "virus.round-end" in entry.rules
                self._round_ended_elsewhere = self.clock() if ended else float("-inf")

    def meant(self, play: Play) -> Effect:
        move = play.move
        if move == Move("round") and not play.force:
            return partial(self._end_round, self.table.state.round)
        if move == Move("survive"):
            return partial(survive, self.actor)
        actor = self.actor._replace(name=move.player or self.speaker)
        names_cards = actor.player.hand is not None and not play.line
        return (
            partial(cards.turn_up, actor, "reward") if names_cards and move == actor.move("reward") else play
        )

    def todo(self) -> object:
        """The whole table's seat has the boards for that."""
        state = self.actor.state
        return (self.player and next_step(self.actor.box, state, state.player(self.player))) or ""

    def not_so(self, step: Step, made: LastMove) -> Effect:
        actor = self.actor._replace(name=step.who or made.move.player)
        return (
            partial(reshuffling.not_so, actor, made)
            if made.move.verb.startswith("reshuffle")
            else partial(match, actor)
        )

    def follow_ups(self, made: LastMove) -> list[Option]:
        names = (made.move.at or [made.move.player]) if made.move.verb.startswith("reshuffle") else []
        return reshuffling.counts_offered(self._own(names))

    def overdue(self) -> list[Option]:
        return reshuffling.overdue(self._own(self._names))

    def _own(self, names: Iterable[str]) -> list[Actor]:
        """Those whom this seat looks after."""
        return [self.actor._replace(name=name) for name in names if self.player in (None, name)]

    def variations(self, move: Move) -> Iterator[Move]:
        """The wrong player, the wrong wound, or the wrong zombie card."""
        if move.player:
            yield from (
                move._replace(player=name) for name in self._names if name not in (move.player, *move.at)
            )
        if len(move.words) == 1 and move.words[0] in SLOTS:
            yield from (move._replace(words=(slot,)) for slot in ("leg", "arm") if slot not in move.words)
        if len(move.numbers) == 1 and SHAPES[move.verb].values == (1, 4):
            yield from (move._replace(numbers=(n,)) for n in markers.SIZES if n not in move.numbers)

    def round_meant(self, seen: int) -> int:
        """Two players who end the round together end one."""
        just_ended = self.clock() - self._round_ended_elsewhere < SAME_ROUND_SECONDS
        return min(seen, self.table.state.round - just_ended)

    def _end_round(self, seen: int) -> Play:
        return Play(Move("round", numbers=(self.round_meant(seen),)))

    def warm_up(self) -> None:
        self.table.game.judge(self.table.state, Move("round")).message.in_all_languages()
        if self.table.game.id in rulebook.GAMES:
            rulebook.topics(self.table.game.id)

    def board(self, show: Presenter) -> VirusTableView:
        state: State = self.table.state
        mission = show.text(mission_title(state.mission))
        ending = [say(f"title.{state.outcome}"), mission, say("title.round", n=state.round)]
        return VirusTableView(
            round=show.text(status(state)),
            mission=mission,
            mission_short=mission if state.mission.id == FREE_PLAY else state.mission.id,
            goal=show.text(say("title.goal", goal=describe_goals(state.mission))),
            banner=show.text(Joined(ending, " · ")) if state.outcome else "",
            players=tuple(self._board(index, show) for index in range(len(self._names))),
        )

    def _board(self, index: int, show: Presenter) -> PlayerBoard:
        """Most moves touch one board, and the others need not be made again."""
        actor, selected = self.actor._replace(name=self._names[index]), index == self.selected
        moves = self._card_keys[actor.name].moves(actor) if selected else {}
        keys = {(move.cards[0], move.verb): key for key, move in moves.items()}
        basis = (board_of(actor.name)(actor.state), actor.box, self.lang, selected, keys)
        if actor.name not in self._boards or self._boards[actor.name][0] != basis:
            own = Presenter(show.lang, show.state, show.entries, show.acts, None)
            with_cards = self.enters_cards(actor.name)
            board = player_board(
                actor, own, self._selecting(index), keys, selected=selected, with_cards=with_cards
            )
            self._boards[actor.name] = basis, board, own.options
        _, board, options = self._boards[actor.name]
        show.options |= options
        return board

    def _selecting(self, index: int) -> Option:
        label, select = self.table.state.players[index].label, partial(self.select, index)
        return Option(f"select:{index}", label, select, str(index + 1), "", "select", False, basis=anything)

    def options(self) -> Iterator[Option]:
        yield from map(self._selecting, range(len(self._names)))
        for key, step in (("left", -1), ("right", 1), ("tab", 1)):
            select, hint = (
                partial(self.select, self.selected + step),
                say("help.player") if key == "tab" else "",
            )
            yield Option(key, say("key.player"), select, key, hint, "unlisted", False, basis=anything)
        yield from self._card_keys[self.speaker].options(self.actor)
        yield from self._moves(self.actor)

    def _moves(self, actor: Actor) -> Iterator[Option]:
        """The key bar shows what is likely now. A phone's buttons keep their places, for the thumb's sake."""
        state, player = actor.state, actor.player
        fighting, playing, wounds = bool(player.attacking), not state.outcome, player.wounds
        has_tick = not all(map(can_be_seen, state.mission.goals))

        def option(
            key: str,
            what: str,
            effect: Effect,
            group: Group = "main",
            *,
            likely: object = True,
            can: object = True,
        ) -> Option:
            enabled = bool(playing and can)
            basis = board_of(actor.name) if callable(effect) else None
            label, hint = say(f"key.{what}"), say(f"help.{what}")
            return Option(
                what, label, effect, key, hint, group, enabled and bool(likely), enabled, basis=basis
            )

        kill = partial(markers.strike, actor, actor.move("kill", numbers=(1,)))
        by_hand = player.hand is None  # else the cards themselves are the menu
        calm, fight = by_hand and not fighting, by_hand and fighting
        can_scout = player.cards_in_hand or "scout" in player.pending
        yield option(
            "l", "leg", markers.wound(actor, "leg"), can="leg" not in wounds, likely=by_hand or fighting
        )
        yield option(
            "a", "arm", markers.wound(actor, "arm"), can="arm" not in wounds, likely=by_hand or fighting
        )
        yield option("b", "brain", markers.wound(actor, "brain"), "more", likely=len(wounds) == 2)
        yield option("h", "heal", markers.heal(actor), can=wounds, likely=by_hand)
        yield option("s", "save", actor.play("save"), likely=calm or "reward" in player.pending)
        yield option("r", "reshuffle", reshuffling.reshuffle(actor), likely=calm)
        yield option("z", "return", partial(markers.return_card, actor), likely=calm)
        yield option("g", "goal", markers.toggle_goal(actor), "more", can=has_tick, likely=calm)
        yield option("d", "draw", partial(markers.draw, actor), likely=calm)
        yield option("x", "kill_all", actor.play("kill", words=("all",)), can=fighting, likely=by_hand)
        yield option("k", "kill", kill, "more", likely=fight)
        yield option("f", "fight", partial(markers.fight, actor), "more", likely=fight)
        yield option("t", "hand", partial(hand.enter_hand, actor), likely=by_hand)
        yield option("q", "scout", partial(cards.turn_up, actor, "scout"), "more", likely=can_scout)
        yield option("c", "card", partial(cards.pick, actor), "more")
        anyone_fights = any(each.attacking for each in state.players)
        yield option("y", "survive", partial(survive, actor), "more", likely=anyone_fights)._replace(
            basis=anything
        )
        yield option("n", "round", self.meant(Play(Move("round"))))._replace(basis=anything)
        yield option(
            "o", "danger", partial(counts.danger, actor), "more", likely=calm and player.drawn is not None
        )
        yield option("m", "moves", partial(cards.moves, actor), "more", likely=False)
        yield option("e", "edit", partial(match, actor), "more", likely=calm)
        yield option("!", "fail", actor.play("fail"), "more", likely=False)
