"""The After the Virus table: a board for each player, and one key for each marker."""

import time
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from textual.containers import Container
from textual.widget import Widget

from companion.core.names import fold
from companion.store.records import Entry
from companion.table import Table
from companion.tui.screens.game import GameScreen
from companion.tui.virus import say
from companion.tui.virus.board import Board
from companion.tui.virus.marker_keys import MarkerKeys
from companion.tui.virus.number_keys import NumberKeys
from companion.tui.virus.title_bar import TitleBar
from companion.tui.widgets.canvas import Action
from companion.tui.widgets.key_bar import Key
from companion.virus.cards import Box
from companion.virus.game import Rules
from companion.virus.goals import can_be_seen
from companion.virus.language.vocabulary import vocabulary
from companion.virus.state import Player, State

if TYPE_CHECKING:
    from companion.tui.virus.card_keys import CardKeys

# Within this long of another seat ending the round, this seat's key means that same round.
SAME_ROUND_SECONDS = 3.0


class Screen(GameScreen):
    DEFAULT_CLASSES = "virus"
    DEFAULT_CSS = """
    .virus #boards { layout: horizontal; height: 1fr; max-height: 26; align-horizontal: center; }
    .virus Board { width: 1fr; max-width: 80; height: 100%; }
    .virus.-phone #boards { layout: vertical; }
    .virus.-phone Board { height: 1; max-width: 100%; }
    .virus.-phone Board.selected { height: 1fr; }
    """
    SCOPED_CSS = False

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._start = State.model_validate(table.journal.header.start)
        seat = fold(table.seat or "")
        seated = [seat in (fold(player.name), fold(player.label)) for player in self.state.players]
        self.selected = seated.index(True) if any(seated) else 0
        self.moves = MarkerKeys(self)
        self.numbers = NumberKeys(self)
        self._boards = [Board(self, index) for index in range(len(self.state.players))]
        self._round_ended_elsewhere = float("-inf")

    @cached_property
    def cards(self) -> "CardKeys":
        from companion.tui.virus.card_keys import CardKeys  # not needed for the first frame

        return CardKeys(self)

    @property
    def state(self) -> State:
        return cast(State, self.table.state)

    @property
    def rules(self) -> Rules:
        return cast(Rules, self.table.game)

    @property
    def box(self) -> Box:
        return self.rules.box

    @property
    def player(self) -> Player:
        return self.state.players[self.selected]

    def enters_cards(self, player: Player) -> bool:
        start = self._start.player(player.name)
        laid_out = [(entry.card, entry.prepared) for entry in start.play_area]
        now = [(entry.card, entry.prepared) for entry in player.play_area]
        return now != laid_out or player.scouted != start.scouted or player.hand is not None

    def board(self) -> Iterable[Widget]:
        yield TitleBar(self)
        yield Container(*self._boards, id="boards")

    def on_mount(self) -> None:
        self.set_timer(0.05, self._warm_up)
        self.set_timer(0.2, lambda: self.cards)

    def _warm_up(self) -> None:
        """Loads the referee and the texts after the first frame, and before the first key."""
        self.rules.judge_line(self.state, "round").message.in_all_languages()

    def on_resize(self) -> None:
        self._mark_selection()
        height = self.size.height
        # The boards stop growing on a tall screen, and the log gets the rest.
        self.feed.styles.height = max(5, height - 32) if self.on_phone else max(6, height - 29)

    def _mark_selection(self) -> None:
        if self.on_phone:
            for index, board in enumerate(self._boards):
                board.set_class(index == self.selected, "selected")

    def update_board(self) -> None:
        self.rules.speaker = self.player.name
        super().update_board()

    def select(self, index: int) -> None:
        index %= len(self._boards)
        if index != self.selected:
            self.selected, self.question = index, None
            self._mark_selection()
            self.update_board()
            self.show_keys()

    def act_as(self, index: int, action: Action) -> None:
        self.select(index)
        action()

    def others_moved(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if any(change.path == ("round",) for change in entry.changes):
                ended = entry.kind == "move" and "virus.round-end" in entry.rules
                self._round_ended_elsewhere = time.monotonic() if ended else float("-inf")

    def as_meant(self, line: str) -> str:
        """Names the round to end, so that two players who end it together end one."""
        if vocabulary().verbs.get(line) != "round":
            return line
        just_ended = time.monotonic() - self._round_ended_elsewhere < SAME_ROUND_SECONDS
        return f"round {self.state.round - just_ended}"

    def game_keys(self) -> list[Key]:
        """The bar shows what is likely now. A phone's buttons keep their places, for the thumb's sake."""
        moves, player = self.moves, self.player
        fighting = bool(player.attacking)
        has_tick = not all(map(can_be_seen, self.state.mission.goals))
        roomy = self.size.width > 100

        def key(name: str, what: str, action: Action, *, bar: bool, phone: bool) -> Key:
            playing = not self.state.outcome
            return Key(
                name, say(f"key.{what}"), action, say(f"help.{what}"), bar and playing, phone and playing
            )

        return [
            *(
                Key(str(number + 1), other.label, partial(self.select, number), in_bar=False)
                for number, other in enumerate(self.state.players)
            ),
            Key("left", "", partial(self.select, self.selected - 1), in_bar=False),
            Key("right", "", partial(self.select, self.selected + 1), in_bar=False),
            key("tab", "player", partial(self.select, self.selected + 1), bar=False, phone=False),
            key("l", "leg", partial(moves.wound, "leg"), bar="leg" not in player.wounds, phone=True),
            key("a", "arm", partial(moves.wound, "arm"), bar="arm" not in player.wounds, phone=True),
            key("b", "brain", partial(moves.wound, "brain"), bar=len(player.wounds) == 2, phone=True),
            key("h", "heal", moves.heal, bar=bool(player.wounds), phone=True),
            key("s", "save", moves.save, bar=True, phone=True),
            key("r", "reshuffle", moves.reshuffle, bar=roomy or not fighting, phone=True),
            key("z", "return", moves.return_card, bar=roomy or not fighting, phone=True),
            key("g", "goal", moves.toggle_goal, bar=has_tick, phone=has_tick),
            key(
                "o",
                "danger",
                self.numbers.show_danger,
                bar=roomy or player.drawn is not None,
                phone=not has_tick,
            ),
            key("d", "draw", moves.draw, bar=not fighting, phone=not fighting),
            key("x", "kill_all", partial(moves.say, "kill all"), bar=fighting, phone=fighting),
            key("k", "kill", partial(moves.strike, "kill 1 on"), bar=fighting, phone=True),
            key("f", "fight", moves.fight, bar=fighting, phone=True),
            key("c", "card", lambda: self.cards.pick(), bar=True, phone=True),
            key("n", "round", partial(self.submit, "round"), bar=True, phone=True),
            key("i", "may_i", lambda: self.cards.pick(only_check=True), bar=True, phone=False),
            key("m", "moves", lambda: self.cards.show_moves(), bar=roomy, phone=False),
            key("t", "hand", lambda: self.cards.enter_hand(), bar=False, phone=False),
            key("e", "edit", self.numbers.choose, bar=roomy or player.drawn is None, phone=False),
            key("!", "fail", partial(moves.say, "fail"), bar=False, phone=False),
        ]
