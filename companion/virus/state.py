"""Everything that the app has been told about the table, and what follows from it."""

from collections import Counter
from typing import Literal

from pydantic import Field

from companion.core.game import GameState, Model
from companion.virus.cards import Box, OwnContent
from companion.virus.mission import Mission

ZOMBIE_CARDS = (1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4)
HAND_SIZE = 5
MAX_PLAYERS = 3

Slot = Literal["leg", "arm", "brain"]
SLOTS: tuple[Slot, ...] = ("leg", "arm", "brain")
Limited = Literal["weapon", "vehicle"]
LIMITED: tuple[Limited, ...] = ("weapon", "vehicle")
Difficulty = Literal["easier", "normal", "harder"]
Record = Literal["complete", "hands", "partial"]
"""How fully a player's game was entered: every card of every hand accounted for; every hand, but some cards
were left over without a word; or less. It only ever goes down."""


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
    loaded: list[str] = Field(default_factory=list)
    """Those of its ammo cards that were named, in the order of loading."""
    loaded_at: int = 0
    """Its player's reshuffles when the first of them went in."""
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
    entered: list[Literal["draw", "hand", "size", "whole", "discard"]] = Field(default_factory=list)
    """What the player has told of the piles this round. A "whole" pile was counted before the draw."""

    expected: int | None = None
    """The draw pile as worked out, while `size` is unknown."""
    rest_expected: int | None = None
    maybe_on_top: list[int] = Field(default_factory=list)
    """Those `in_draw` that may lie in the rest of the old pile."""
    unseen: int = 0
    """How many more cards the deck holds than were entered, as counts have shown. Negative for fewer."""
    counted: bool = False
    """Whether `unseen` rests on a count."""
    margin: int = 0
    """How many cards short of `expected` the draw pile probably is, as cards are laid out unentered."""
    passed_over: bool = False
    """A hand was drawn when a reshuffle could have been due."""
    overdue: int = 0
    """Hands drawn since the draw pile seemed too small for one."""
    cards: list[str] | None = None
    """The named cards that may be in the draw pile, as of the start of this round."""
    top_cards: list[str] = Field(default_factory=list)
    """Those of them that lie in the rest of the old pile."""
    rest_cards: list[str] = Field(default_factory=list)
    """Those of them that may lie there."""
    listed: bool = False
    """Every card was accounted for up to the last reshuffle, so `cards` lacks none."""
    took: list[int] = Field(default_factory=list)
    """What this round's reshuffle took from the zombie pile."""
    just_shuffled: bool = False
    """No hand has been dealt since the last reshuffle."""
    shuffling: bool = False
    """The player's last move was a reshuffle, so they still hold the whole deck."""

    @property
    def drawable(self) -> list[int]:
        return sorted(self.on_top + self.in_draw)

    @property
    def zombies(self) -> list[int]:
        return sorted(self.drawable + self.in_discard)

    @property
    def reshuffle_due(self) -> bool:
        return self.size is not None and self.size < HAND_SIZE

    @property
    def past_this_draw(self) -> bool:
        """Whether the draw pile's size already allows for this round's five."""
        return bool({"draw", "hand", "size"} & set(self.entered))

    def deal_from(self, size: int) -> None:
        """Five cards come off a pile of this size. A certain size that is too small stays, and stays due."""
        self.overdue += size < HAND_SIZE and not self.just_shuffled
        if self.size is None:
            self.passed_over |= size - self.margin < HAND_SIZE and not self.just_shuffled
            self.expected = max(0, size - HAND_SIZE)
        elif size >= HAND_SIZE:
            self.size = size - HAND_SIZE
        self.just_shuffled = False

    def expect_more(self, cards: int) -> None:
        if self.expected is not None:
            self.expected = max(0, self.expected + cards)

    def run_out(self) -> None:
        self.in_discard, self.in_draw, self.on_top, self.placed = self.zombies, [], [], True

    def take_unseen(self, size: int) -> None:
        """Takes out a card that nobody saw leave. Equal cards in the discard pile are then no longer sure."""
        self.in_draw += [other for other in self.in_discard if other == size]
        self.in_discard = [other for other in self.in_discard if other != size]
        self.take(size)
        self.lose_track()

    def take(self, size: int) -> None:
        """Takes out one card that is there, from the top down."""
        next(cards for cards in (self.on_top, self.in_draw, self.in_discard) if size in cards).remove(size)

    def forget_order(self) -> None:
        self.in_draw, self.on_top, self.rest = self.drawable, [], 0
        self.maybe_on_top, self.rest_expected = [], None

    def lose_track(self) -> None:
        self.forget_order()
        self.placed = False


class LastEntered(Model):
    """The last round in which a player entered each kind of thing, or 0."""

    move: int = 0
    draw: int = 0
    hand: int = 0
    card: int = 0
    """Any move that names a card."""
    fight: int = 0
    """Anything that tells what became of their zombie cards."""
    pile: int = 0
    """The zombie pile as it really lies."""


class Rescue(Model):
    """What was entered of this round's saving ahead of the Safe House, so that nothing counts twice."""

    played: bool = False
    """The Safe House was taken from the entered hand."""
    persons: int = 0
    """Those who have left the play area."""
    worth: int = 0
    """The rewards that they give."""
    rewards: int = 0
    """Those taken, or on offer."""
    implied: int = 0
    """Persons whom the app took out of the play area itself, and whose discarding may yet be entered."""


class Player(Model):
    name: str
    """The character."""
    nickname: str = ""
    shares_name: bool = False
    """Whether the same person plays another character too, so that their name does not tell which."""
    wounds: list[Slot] = Field(default_factory=list)
    saved: int = 0
    saved_cards: list[str] = Field(default_factory=list)
    wave: int = 1
    kills: int = 0
    reshuffles: int = 0
    goal_claimed: bool | None = None
    """The player's word on the parts of the goal that the app cannot see."""

    deck: Deck = Field(default_factory=Deck)
    attacking: list[Attacker] = Field(default_factory=list)
    zombies_in_area: list[int] = Field(default_factory=list)
    extra_zombies: list[int] = Field(default_factory=list)
    """The zombie cards that the mission adds."""
    left_out: list[str] = Field(default_factory=list)
    """Each copy of the own cards that only other characters bring."""
    drawn: int | None = None
    """How many zombie cards this round's draw held; None until it is entered."""

    hand: list[str] | None = None
    spent: int = 0
    """Cards known to have left the hand this round, besides those struck from `hand` by name."""
    gone: int = 0
    """The others: struck by name, or spent before the hand was entered."""
    spent_in_doubt: int = 0
    """How many of `spent` paid a cost that is unconfirmed, or that an unentered card may have waived."""
    scouts_paid: int = 0
    """This round."""
    struck_in_doubt: list[str] = Field(default_factory=list)
    """Cards taken to have come from `hand`, where a copy may have lain in the play area unentered."""
    dealt: list[str] = Field(default_factory=list)
    """The cards named as being in this round's hand."""
    play_area: list[InPlay] = Field(default_factory=list)
    scouted: list[str] = Field(default_factory=list)
    scouted_unnamed: int = 0
    gained: list[str] = Field(default_factory=list)
    """Cards known to have come out of the area deck."""
    shelved: list[str] = Field(default_factory=list)
    """Starting cards that have left the deck without being destroyed, as Food does."""
    discarded: list[str] = Field(default_factory=list)
    """Cards known to have gone to the discard pile since the last reshuffle."""
    destroyed: list[str] = Field(default_factory=list)
    given_away: list[str] = Field(default_factory=list)
    received: list[str] = Field(default_factory=list)
    """Cards change hands only by a house rule."""

    record: Record = "partial"
    last_entered: LastEntered = Field(default_factory=LastEntered)

    must_destroy: list[Limited] = Field(default_factory=list)
    """As of the last move. `over_limit` works it out afresh."""
    owed_before_healing: int = 0
    """Weapons that were over the limit when the arm was healed, and must still go."""
    tolerated: list[Limited] = Field(default_factory=list)
    """Cards over the limit that a house rule let stay."""
    pending: list[str] = Field(default_factory=list)
    """What this round still owes the player or asks of them: a card's reaction by its name, or
    "scout", "retrieve", "reward", "short-pile" or "save-cost"."""
    rescue: Rescue = Field(default_factory=Rescue)
    shields_this_round: int = 0
    shields: int = 0

    @property
    def label(self) -> str:
        return self.name if self.shares_name else self.nickname or self.name

    @property
    def zombie_cards(self) -> tuple[int, ...]:
        """All of them, wherever they are."""
        return (*ZOMBIE_CARDS, *self.extra_zombies)

    @property
    def zombie_sizes(self) -> list[int]:
        return sorted(set(self.zombie_cards))

    @property
    def zombie_pile(self) -> list[int]:
        """Top first. It is whatever is nowhere else, so no card can go missing."""
        cured = [1 for card in self.play_area if card.cured]
        out = self.deck.zombies + [card.size for card in self.attacking] + self.zombies_in_area + cured
        return sorted((Counter(self.zombie_cards) - Counter(out)).elements())

    @property
    def could_be_attacking(self) -> list[int]:
        """The zombie cards that may be attacking without the app having been told."""
        return (self.deck.drawable if self.drawn is None else []) + self.zombies_in_area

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

    @property
    def has_drawn(self) -> bool:
        """Whether this round's draw or hand has been entered."""
        return self.drawn is not None or self.hand is not None

    @property
    def cards_used(self) -> int:
        return self.spent + self.gone

    @property
    def cards_unaccounted(self) -> int:
        """Of this round's five, those that are neither entered zombies nor known to be used."""
        return HAND_SIZE - (self.drawn or 0) - self.cards_used

    @property
    def most_in_hand(self) -> int:
        """Until a draw is entered, the cards used may be those of a round that nobody ended."""
        if self.cards_in_hand is not None:
            return self.cards_in_hand
        return HAND_SIZE if self.drawn is None else max(0, HAND_SIZE - self.drawn - self.spent)

    @property
    def enters_every_card(self) -> bool:
        adds_up = not self.deck.unseen + self.pending.count("short-pile")
        return self.record != "partial" and self.last_entered.hand > 0 and adds_up

    def limit(self, group: Limited) -> int:
        return 2 if group == "weapon" and "arm" not in self.wounds else 1

    def over_limit(self, box: Box) -> list[Limited]:
        """One entry for each prepared card that must be destroyed, by the cards as they now read."""
        owed: list[Limited] = []
        for group in LIMITED:
            prepared = sum(entry.prepared and box.card[entry.card].is_a(group) for entry in self.play_area)
            over = prepared - self.limit(group) - self.tolerated.count(group)
            from_before = min(self.owed_before_healing, prepared - 1) if group == "weapon" else 0
            owed += [group] * max(over, from_before)
        return owed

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
    own: OwnContent = Field(default_factory=OwnContent)
    """The game's copy of the own cards and characters that it uses."""
    mixed_in: tuple[str, ...] = ()
    """The own cards that the players chose to play with."""

    @property
    def largest_zombie(self) -> int:
        return max(self.players[0].zombie_cards)

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def working_copy(self) -> "State":
        """Several times quicker than a deep copy. The content is never changed in place, and is shared."""
        shared = {"mission": self.mission, "own": self.own}
        return State.model_validate(self.model_dump(exclude=set(shared)) | shared)
