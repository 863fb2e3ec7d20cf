"""The books: everything that the app has been told about the table, and what follows from it."""

from collections import Counter
from typing import Literal

from pydantic import Field

from companion.core.game import GameState, Model
from companion.virus.mission import Mission

ZOMBIE_CARDS = (1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4)
HAND_SIZE = 5
MAX_PLAYERS = 3

Slot = Literal["leg", "arm", "brain"]
SLOTS: tuple[Slot, ...] = ("leg", "arm", "brain")
Limited = Literal["weapon", "vehicle"]
Difficulty = Literal["easier", "normal", "harder"]


class Attacker(Model):
    size: int
    killed: int = 0
    discarded: int = 0

    @property
    def left(self) -> int:
        return self.size - self.killed - self.discarded


class InPlay(Model):
    card: str
    prepared: bool = False
    ammo: int = 0
    ammo_round: int | None = None
    """The round in which its ammo was last known; None if it never was."""
    used: bool = False
    seen_at: int = 0
    """Its player's reshuffles when it was last entered. It cannot be back in hand before the next one."""
    cured: bool = False
    """A 1-zombie card standing as a Survivor."""


class Deck(Model):
    """The zombie cards in one player's draw and discard piles, and what is known of those piles."""

    size: int | None = None
    """Cards in the draw pile. Draws that nobody entered can only make the true number smaller."""
    rest: int | None = 0
    """Between a reshuffle and the draw: how many cards of the old pile lie on top. None if unknown."""
    on_top: list[int] = Field(default_factory=list)
    """The zombie cards in that rest."""
    in_draw: list[int] = Field(default_factory=list)
    in_discard: list[int] = Field(default_factory=list)
    placed: bool = True
    """False once a draw went unentered: cards listed `in_draw` may then be in the discard pile."""
    discard_size: int | None = None
    """The discard pile as counted for the coming reshuffle."""
    entered: list[Literal["draw", "size", "discard"]] = Field(default_factory=list)
    """What the player has told of the piles this round."""

    @property
    def drawable(self) -> list[int]:
        return sorted(self.on_top + self.in_draw)

    @property
    def zombies(self) -> list[int]:
        return sorted(self.drawable + self.in_discard)

    @property
    def reshuffle_due(self) -> bool:
        return self.size is not None and self.size < HAND_SIZE

    def take(self, size: int) -> None:
        """Takes out one card that is there, from the top down."""
        next(cards for cards in (self.on_top, self.in_draw, self.in_discard) if size in cards).remove(size)

    def forget_order(self) -> None:
        self.in_draw, self.on_top, self.rest = self.drawable, [], 0

    def lose_track(self) -> None:
        self.forget_order()
        self.placed = False


class Player(Model):
    name: str
    """The character."""
    nickname: str = ""
    wounds: list[Slot] = Field(default_factory=list)
    saved: int = 0
    wave: int = 1
    kills: int = 0
    reshuffles: int = 0
    goal_claimed: bool | None = None
    """The player's word on the parts of the goal that the app cannot see."""

    deck: Deck = Field(default_factory=Deck)
    attacking: list[Attacker] = Field(default_factory=list)
    zombies_in_area: list[int] = Field(default_factory=list)
    drawn: int | None = None
    """How many zombie cards this round's draw held; None until it is entered."""

    hand: list[str] | None = None
    spent: int = 0
    """Cards known to have left the hand this round, besides those struck from `hand` by name."""
    play_area: list[InPlay] = Field(default_factory=list)
    scouted: list[str] = Field(default_factory=list)
    gained: list[str] = Field(default_factory=list)
    """Cards known to have come out of the area deck."""
    discarded: list[str] = Field(default_factory=list)
    """Cards known to have gone to the discard pile since the last reshuffle."""
    destroyed: list[str] = Field(default_factory=list)

    must_destroy: list[Limited] = Field(default_factory=list)
    pending: list[str] = Field(default_factory=list)
    """What this round still owes the player or asks of them: a card's reaction by its name, or
    "scout", "retrieve", "reward", "short-pile" or "save-cost"."""
    shields_this_round: int = 0
    shields: int = 0

    @property
    def label(self) -> str:
        return self.nickname or self.name

    @property
    def zombie_pile(self) -> list[int]:
        """Top first. It is whatever is nowhere else, so no card can go missing."""
        cured = [1 for card in self.play_area if card.cured]
        out = self.deck.zombies + [card.size for card in self.attacking] + self.zombies_in_area + cured
        return sorted((Counter(ZOMBIE_CARDS) - Counter(out)).elements())

    @property
    def next_reshuffle(self) -> list[int]:
        """The zombie cards that a reshuffle would bring in now."""
        return self.zombie_pile[: self.wave + 1]

    @property
    def pile_runs_short(self) -> bool:
        return len(self.zombie_pile) < self.wave + 1

    @property
    def cards_in_hand(self) -> int | None:
        return None if self.hand is None else max(0, len(self.hand) - self.spent)

    def settle(self, owed: str) -> bool:
        """Strikes one pending item, and says whether there was one."""
        if owed not in self.pending:
            return False
        self.pending.remove(owed)
        return True


class State(GameState):
    mission: Mission
    difficulty: Difficulty = "normal"
    round: int = 1
    players: list[Player]

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def working_copy(self) -> "State":
        """Several times quicker than a deep copy. The mission never changes, and is shared."""
        return State.model_validate({**self.model_dump(exclude={"mission"}), "mission": self.mission})
