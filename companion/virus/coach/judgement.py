"""What a way of playing must provide: prices for a fight, and a liking for every other deed."""

from abc import ABC, abstractmethod

from companion.virus.coach.pieces import Piece
from companion.virus.coach.playout import Camp, Deed, Playout

DEATH = 1000.0
"""A cost above that of any fight that is survived."""


class Judgement(ABC):
    """What one player makes of the table as it stands. Costs are in any unit; a gain is below 0."""

    def __init__(self, game: Playout, side: Camp) -> None:
        self.game, self.side = game, side
        self.to_save = max(0, game.terms.saves - side.saved)
        self.to_prepare = game.still_to_prepare(side)
        self.clog_card = self.clog_zombie = 0.0
        """The cost of a zombie card that goes to the discard pile, and of each zombie on it."""
        self.spare_ammo = 0
        """How many more cards than a fight needs to put under a weapon."""

    def is_needed(self, card: Piece) -> bool:
        """Whether the goal needs it prepared, besides the cards that are."""
        return bool(card.goals) and any(self.to_prepare[goal] > 0 for goal in card.goals)

    def is_counted(self, card: Piece) -> bool:
        """Whether the goal would miss this prepared card."""
        by_saving = self.game.terms.by_saving
        return bool(card.goals) and any(self.to_prepare[it] >= 0 and not by_saving[it] for it in card.goals)

    @abstractmethod
    def of_cards(self, count: int) -> float: ...

    @abstractmethod
    def of_wounds(self, count: int) -> float: ...

    @abstractmethod
    def of_fetching(self, card: Piece) -> float:
        """Of having it prepared, apart from the cards that pay for that."""

    @abstractmethod
    def of_using(self, card: Piece, how: str) -> float: ...

    @abstractmethod
    def liking(self, deed: Deed, cards: int) -> float:
        """Of a deed outside a fight, which takes so many cards from the hand. Above 0 it is worth doing."""


class Policy(ABC):
    @abstractmethod
    def judge(self, game: Playout, side: Camp) -> Judgement: ...

    @abstractmethod
    def keeping(self, side: Camp, card: Piece) -> float:
        """Costs are paid with the cards for which this is lowest."""
