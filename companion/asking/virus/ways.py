"""What every move of a plan shares: its payment, and the short way to a card that is not ready yet."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from companion.asking import say
from companion.asking.notation import PlanStep, as_symbol
from companion.asking.reading import Reading, first_allowed
from companion.asking.virus.kinds import places_of
from companion.core.text import Joined, Text
from companion.virus.cards import Box, Card
from companion.virus.language.moves import Move
from companion.virus.state import HAND_SIZE, SLOTS, Player, Slot

AT_HAND = frozenset({"prepared", "sideways", "held", "scouted"})


@dataclass(frozen=True)
class Undertaking(ABC):
    """One step, with its players and cards settled."""

    box: Box
    step: PlanStep
    who: str
    card: Card | None = None
    target: str = ""
    """Empty if the question does not say."""
    helper: Card | None = None
    """The card by which it is done, as a retrieving is by Raid."""
    objects: tuple[Card, ...] = ()
    """The further cards that the step names: those that Gasoline prepares, or a second one to retrieve."""
    offered: tuple[Card, ...] = ()
    lacking: frozenset[str] = frozenset()
    """The cards that the question rules out."""

    @abstractmethod
    def on(self, trial: Reading) -> Reading:
        """Plays the step on."""

    @property
    def _card(self) -> Card:
        assert self.card
        return self.card

    @property
    def _times(self) -> int:
        return max(1, self.step.number("times") or 1)

    @property
    def _slots(self) -> list[Slot]:
        return [slot for key, _ in self.step.details for slot in SLOTS if slot == key]

    @property
    def _sizes(self) -> tuple[int, ...]:
        return tuple(int(size) for size in self.step.values("size") if size.isdigit() and int(size))

    def _player(self, trial: Reading) -> Player:
        player: Player = trial.state.player(self.who)
        return player

    def _places(self, trial: Reading, card: Card) -> set[str]:
        return places_of(self.box, self._player(trial), card.name)

    def _as(self, verb: str, card: Card | None, trial: Reading) -> Reading:
        return replace(self, step=self.step._replace(verb=verb), card=card).on(trial)

    def _by_helper(self, helper: Card, trial: Reading) -> Reading:
        """Raid retrieves the step's cards, or Gasoline prepares them."""
        step = PlanStep("use").but(asis="") if self.step.has("asis") else PlanStep("use")
        objects = (self.card, *self.objects) if self.card else ()
        return type(self)(self.box, step, self.who, helper, objects=objects, lacking=self.lacking).on(trial)

    def _is_ruled_out(self, trial: Reading, name: str) -> bool:
        """The question has the player do without it, and the table does not show otherwise."""
        player = self._player(trial)
        shown = [*(player.hand or ()), *(entry.card for entry in player.play_area if entry.prepared)]
        return name in self.lacking and (name not in shown or as_symbol(name) in self.step.values("without"))

    def _own(self, verb: str, *cards: str) -> Move:
        return Move(verb, self.who, cards=cards)

    def _aimed(self, verb: str, *cards: str) -> Move:
        return self._own(verb, *cards)._replace(at=(self.target,) * (self.target not in ("", self.who)))

    def _known(self, trial: Reading) -> list[Card]:
        """The cards at the player's disposal, the readiest first."""
        player = self._player(trial)
        near = [*(entry.card for entry in player.play_area), *(player.hand or ()), *player.scouted]
        cards = [self.box.card[name] for name in dict.fromkeys(near) if name not in self.lacking]
        return sorted(cards, key=lambda card: "prepared" not in self._places(trial, card))

    def _paid(self, trial: Reading) -> Reading:
        """A card that is offered in payment must be in hand, and is then credited against the cost."""
        for card in self.offered:
            state = trial.state.working_copy()
            player = state.player(self.who)
            laid_out = sum(entry.card == card.name for entry in player.play_area) >= card.copies
            if laid_out or (player.hand is not None and card.name not in player.hand):
                reason = say("refuse.not_in_hand", who=player.label, card=card.label)
                return trial.refusing(self._own("discard", card.name), reason, "virus.costs")
            if player.hand is not None and player.most_in_hand:
                player.hand.remove(card.name)
                player.spent, player.gone = player.spent - 1, player.gone + 1
            trial = trial.at(state)
        return trial

    def _is_missing(self, trial: Reading, card: Card, places: frozenset[str] = AT_HAND) -> bool:
        """With the hand entered, the card is in none of the places that the move could take it from."""
        unnamed = any(each.move.verb in ("scout", "reward") and not each.move.cards for each in trial.played)
        found = self._places(trial, card) & {*places, "gone"}
        return self._player(trial).hand is not None and not unnamed and not found

    def _missing(self, trial: Reading, move: Move, rule: str) -> Reading:
        """In a later round it may have come unentered, so only the first round's no is certain."""
        if trial.state.round > 1:
            return trial.then(move).doubted()
        key = "refuse.not_scouted" if move.verb == "retrieve" else "refuse.not_there"
        return trial.refusing(move, say(key, who=self._player(trial).label, card=self._card.label), rule)

    def _brought_out(self, trial: Reading, card: Card) -> Reading:
        places = self._places(trial, card)
        if "sideways" in places:
            return trial
        if self._player(trial).hand is not None and "held" in places:
            return trial.then(self._own("play", card.name), implied=True)
        return trial.then(self._own("retrieve", card.name), implied=True) if "scouted" in places else trial

    def _readied(self, trial: Reading, card: Card, shots: int = 1) -> Reading:
        out = self._brought_out(trial, card)
        if "sideways" not in self._places(out, card):
            return out
        loads = range(min(max(1, shots), HAND_SIZE), -1, -1) if card.ammo == "any" else [None]
        return first_allowed(
            out.then(self._own("prepare", card.name)._replace(ammo=n), implied=True) for n in loads
        )

    def _not_yet(self, trial: Reading, way: Reading, move: Move, reason: Text, *rules: str) -> Reading:
        """For a question that wants to skip the way."""
        first = Joined((each.words for each in way.played[len(trial.played) :]), "; ")
        cure = "" if way.refused or way.played == trial.played else say("first", moves=first)
        return trial.refusing(move, Joined([reason, cure]), *rules)


def attackers(trial: Reading, whose: str = "") -> int:
    return sum(
        card.left for each in trial.state.players if whose in ("", each.name) for card in each.attacking
    )
