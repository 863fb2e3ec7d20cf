"""Who is selected at After the Virus, and the actions open to them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from companion import rulebook
from companion.core.text import Joined
from companion.seat.controls import GameControls
from companion.seat.options import Basis, Effect, Option, Play, anything
from companion.seat.showing import Showing
from companion.seat.view import Group
from companion.seat.virus import cards, counts, hand, markers, say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import basis_of, board_of
from companion.seat.virus.boards import enters_cards, player_board
from companion.seat.virus.matching import match
from companion.seat.virus.view import Boards
from companion.store.records import Entry
from companion.table import Table
from companion.virus.goals import can_be_seen, describe_goals
from companion.virus.language.moves import Move
from companion.virus.mission import FREE_PLAY
from companion.virus.setup import mission_title
from companion.virus.state import State
from companion.virus.view import status

__all__ = ["SAME_ROUND_SECONDS", "Controls"]

# Within this long of another seat ending the round, this seat's key means that same round.
SAME_ROUND_SECONDS = 3.0


class Controls(GameControls):
    def __init__(self, table: Table, player: str | None, clock: Callable[[], float]) -> None:
        super().__init__(table, player, clock)
        self._start = State.model_validate(table.journal.header.start)
        self._names = [each.name for each in self._start.players]
        self.selected = self._names.index(player) if player else 0
        self._round_ended_elsewhere = float("-inf")

    @property
    def actor(self) -> Actor:
        return Actor(self.table, self._names[self.selected])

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
        return partial(self._end_round, self.table.state.round) if play.move == Move("round") else play

    def round_meant(self, seen: int) -> int:
        """Two players who end the round together end one."""
        just_ended = self.clock() - self._round_ended_elsewhere < SAME_ROUND_SECONDS
        return min(seen, self.table.state.round - just_ended)

    def _end_round(self, seen: int) -> Play:
        return Play(Move("round", numbers=(self.round_meant(seen),)))

    def warm_up(self) -> None:
        self.table.game.judge(self.table.state, Move("round")).message.in_all_languages()
        rulebook.topics(self.table.game.id)

    def board(self, show: Showing) -> Boards:
        state: State = self.table.state
        mission = show.text(mission_title(state.mission))
        ending = [say(f"title.{state.outcome}"), mission, say("title.round", n=state.round)]
        return Boards(
            round=show.text(status(state)),
            mission=mission,
            mission_short=mission if state.mission.id == FREE_PLAY else state.mission.id,
            goal=show.text(say("title.goal", goal=describe_goals(state.mission))),
            banner=show.text(Joined(ending, " · ")) if state.outcome else "",
            players=tuple(
                player_board(
                    Actor(self.table, name),
                    show,
                    self._selecting(index),
                    {},
                    selected=index == self.selected,
                    with_cards=self.enters_cards(name),
                )
                for index, name in enumerate(self._names)
            ),
        )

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
        yield option("l", "leg", markers.wound(actor, "leg"), can="leg" not in wounds)
        yield option("a", "arm", markers.wound(actor, "arm"), can="arm" not in wounds)
        yield option("b", "brain", markers.wound(actor, "brain"), "more", likely=len(wounds) == 2)
        yield option("h", "heal", markers.heal(actor), can=wounds)
        yield option("s", "save", actor.play("save"))
        yield option("r", "reshuffle", actor.play("reshuffle"), likely=not fighting)
        yield option("z", "return", partial(markers.return_card, actor), likely=not fighting)
        yield option("g", "goal", markers.toggle_goal(actor), "more", can=has_tick)
        yield option("d", "draw", partial(markers.draw, actor), likely=not fighting)
        yield option("x", "kill_all", actor.play("kill", words=("all",)), can=fighting)
        yield option("k", "kill", kill, "more", likely=fighting)
        yield option("f", "fight", partial(markers.fight, actor), "more", likely=fighting)
        yield option("t", "hand", partial(hand.enter_hand, actor), likely=player.hand is None)
        yield option("c", "card", partial(cards.pick, actor))
        yield option("n", "round", self.meant(Play(Move("round"))))._replace(basis=anything)
        yield option("o", "danger", partial(counts.danger, actor), "more", likely=player.drawn is not None)
        yield option("m", "moves", partial(cards.moves, actor), "more", likely=False)
        yield option("e", "edit", partial(match, actor), "more", likely=not fighting)
        yield option("!", "fail", actor.play("fail"), "more", likely=False)
