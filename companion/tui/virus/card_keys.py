"""The card keys, as calls."""

from companion.seat.virus import cards, correcting, hand
from companion.tui.virus.driven import Driven


class CardKeys(Driven):
    def pick(self, *, only_check: bool = False) -> None:
        self._do(cards.pick, only_check=only_check)

    def act_on(self, name: str, *, only_check: bool = False) -> None:
        self._do(cards.act_on, name, only_check=only_check)

    def show_moves(self) -> None:
        self._do(cards.moves)

    def enter_hand(self, held: tuple[str, ...] = ()) -> None:
        self._do(hand.enter_hand, held)

    def correct(self, name: str) -> None:
        self._do(correcting.correct_card, name)

    def correct_deck(self) -> None:
        self._do(correcting.correct_deck)
