"""What every deed shares: its words, its payment, and the short way to a card that is not ready yet."""

from abc import ABC, abstractmethod

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.plan import Reading, first_allowed
from companion.asking.question import PlanStep
from companion.asking.virus.amounts import EVERY, amounts_in, copies_named
from companion.asking.virus.choosing import CARD_VERBS, Intent, places_of
from companion.asking.words import Word
from companion.core.text import Joined, Text
from companion.virus.cards import Box, Card
from companion.virus.language.moves import Move
from companion.virus.state import HAND_SIZE, Player

AT_HAND = ("prepared", "sideways", "held", "scouted")


class Undertaking(ABC):
    """One deed by one player."""

    def __init__(self, step: PlanStep, box: Box, who: str, deed: Intent, target: str) -> None:
        self._step, self._box, self._who, self._deed, self._target = step, box, who, deed, target
        self._amounts = amounts_in(step, deed.card)
        if not self._amounts.size and step.has("it", "them"):  # "It is a 2. Can she use the Cure on it?"
            told = Passage([word for word in step.earlier if not word.has("denied")])
            sizes = [word.number for word in told.having("number") if word.has("sized", "digits")]
            self._amounts = self._amounts._replace(size=next(filter(None, sizes), 0) * (len(sizes) == 1))
        named = [word.name for word in step.having("card_name") if not _is_in_passing(word)]
        refers = (
            step.fits("it !card_name !fight !limb !bite !zombie !number !take")
            and not step.whole.names("card_name")[1:]
        )
        named = step.whole.names("card_name") if refers and deed.verb in (*CARD_VERBS, "save") else named
        self._others = [box.card[name] for name in dict.fromkeys(named) if name != deed.card]
        """The other cards that the step names. A verb takes out those that it accounts for."""

    @abstractmethod
    def on(self, trial: Reading) -> Reading:
        """Plays the deed on."""

    @property
    def _card(self) -> Card:
        return self._box.card[self._deed.card]

    def _player(self, trial: Reading) -> Player:
        player: Player = trial.state.player(self._who)
        return player

    def _move(self, verb: str, *cards: str, target: str = "") -> Move:
        at = target or self._target
        return Move(verb, self._who, cards=cards, at=(at,) * (at != self._who))

    def _own(self, verb: str, *cards: str) -> Move:
        return Move(verb, self._who, cards=cards)

    def _take(self, *, kind: str = "", saved: bool = False) -> list[str]:
        """Accounts for the other cards with this effect, or that can be saved."""
        taken = [
            card
            for card in self._others
            if (card.effect and card.effect.kind == kind) or (saved and card.saved_as)
        ]
        self._others = [card for card in self._others if card not in taken]
        return [card.name for card in taken]

    def _known(self, trial: Reading) -> list[Card]:
        """The cards at the player's disposal, the readiest first."""
        player = self._player(trial)
        near = [*(entry.card for entry in player.play_area), *(player.hand or ()), *player.scouted]
        cards = [self._box.card[name] for name in dict.fromkeys(near)]
        return sorted(cards, key=lambda card: "prepared" not in places_of(self._box, player, card.name))

    def _as(self, deed: Intent, trial: Reading) -> Reading:
        return type(self)(self._step, self._box, self._who, deed, self._target).on(trial)

    def _offered(self, trial: Reading) -> list[Card]:
        """The other cards that are named as payment."""
        step, player = self._step, self._player(trial)
        pays = step.has(
            "discard", "cost", "ammo", "load", "under", "destroy", "throw", "with", "instrument", "reason"
        )
        lying = {
            entry.card
            for entry in player.play_area
            if entry.prepared and not step.has("discard", "cost", "ammo")
        }
        cards = (card for card in self._others if not (card.traits.takes_cards or card.does("ammo")))
        lying |= {
            card.name
            for card in self._others
            if card.does("retrieve") and self._deed.verb == "retrieve" and not step.has("discard", "cost")
        }
        return [card for card in cards if pays and card.name not in lying]

    def _paying_by_name(self, trial: Reading) -> Reading:
        """A card that is offered in payment must be in hand, and is then credited against the cost."""
        own = self._box.card.get(self._deed.card)
        takes_any = self._deed.verb != "use" or (own and ("card" in own.pay or "ammo" in own.pay))
        if not takes_any or (own and own.prepare_with and self._deed.verb == "prepare"):
            return trial
        for card in self._offered(trial):
            self._others.remove(card)
            for _ in range(min(copies_named(self._step, card.name), card.copies)):
                trial = paying_with(trial, self._who, card)
        return trial

    def _within_offer(self, before: Reading, after: Reading) -> Reading:
        """ "For free" and "with one card" are refused where the move takes more."""
        denied = PlanStep(self._step.whole.having("denied"))
        offered = 0 if denied.fits("without cost|discard !card_name") else self._amounts.cards
        named = self._player(after).gone - self._player(before).gone
        if named and offered is None and self._step.has("only"):  # "with just the two Runs"
            offered = named
        if (
            after.refused
            or not after.played
            or offered in (None, EVERY)
            or self._deed.verb in ("load", "draw")
        ):
            return after
        cost = self._player(after).cards_used - self._player(before).cards_used
        cost -= sum(each.move.verb == "play" for each in after.played[len(before.played) :])
        if (
            offered is None
            or cost <= offered
            or self._deed.verb not in ("retrieve", "prepare", "scout", "use")
        ):
            return after
        return before.refusing(after.played[-1].move, say("refuse.costs", n=cost), "virus.costs")

    def _is_missing(self, trial: Reading, card: Card, *places: str) -> bool:
        """With the hand entered, the card is in none of the places that the move could take it from."""
        player = self._player(trial)
        scouts = any(each.move.verb in ("scout", "reward") for each in trial.played)
        found = {*places_of(self._box, player, card.name)} & {*places, "gone"}
        return player.hand is not None and not scouts and not found

    def _missing(self, trial: Reading, move: Move, rule: str) -> Reading:
        """In a later round it may have come unentered, so only the first round's no is certain."""
        if trial.state.round > 1:
            return trial.then(move).leaving([self._card.name])
        key = "refuse.not_scouted" if move.verb == "retrieve" else "refuse.not_there"
        return trial.refusing(move, say(key, who=self._player(trial).label, card=self._card.label), rule)

    def _brought_out(self, trial: Reading, card: Card) -> Reading:
        player = self._player(trial)
        places = places_of(self._box, player, card.name)
        if "sideways" in places:
            return trial
        if player.hand is not None and "held" in places:
            return trial.then(self._own("play", card.name), implied=True)
        return trial.then(self._own("retrieve", card.name), implied=True) if "scouted" in places else trial

    def _readied(self, trial: Reading, card: Card, shots: int = 1) -> Reading:
        out = self._brought_out(trial, card)
        if "sideways" not in places_of(self._box, self._player(out), card.name):
            return out
        loads = range(min(shots, HAND_SIZE), -1, -1) if card.ammo == "any" else [None]
        return first_allowed(
            out.then(self._own("prepare", card.name)._replace(ammo=n), implied=True) for n in loads
        )

    def _is_lacking(self, name: str) -> bool:
        """The question says that this player has no such card, or is to do without it."""
        whole = self._step.whole
        denied = PlanStep(whole.having("denied"))
        theirs = set(denied.names()) - {self._who} or (denied.has("he", "she") and whole.names()[1:])
        said = (name in denied.names("card_name") and not denied.has("use")) or denied.fits("use without")
        return bool(said and not theirs) or (name in whole.names("card_name") and whole.has("gone"))

    def _is_to_be_as_it_lies(self, trial: Reading) -> bool:
        """The question rules the preparing out, or wants the move this instant from a known hand."""
        step, whole = self._step, self._step.whole
        skipped = any(
            word.has("denied") and word.has("ready", "stand", "cost", "get") for word in whole.words
        )
        skipped &= whole.has("without") or not step.has("first", "then")
        skipped |= PlanStep(step.to_come).fits("before get|ready|play !card_name")
        others = set(PlanStep(whole.having("denied")).names("card_name")) - {self._deed.card}
        skipped &= not any(not self._box.card[name].saved_as or self._deed.card for name in others)
        skipped &= not set(PlanStep(whole.having("denied")).names()) - {self._who} and not PlanStep(
            whole.having("denied")
        ).fits("he|she") & bool(whole.names()[1:])
        at_once = [word for word in step.having("at_once") if not (word.has("now", "past") or trial.played)]
        now = step.has("at_once") and self._player(trial).hand is not None and not trial.played
        return bool(skipped or at_once or now or whole.has("unreadied", "sideways") or step.fits("hand from"))

    def _not_yet(self, trial: Reading, way: Reading, move: Move, reason: Text, *rules: str) -> Reading:
        first = Joined((each.words for each in way.played[len(trial.played) :]), "; ")
        return trial.refusing(
            move, Joined([reason, "" if way.refused else say("first", moves=first)]), *rules
        )


def _is_in_passing(word: Word) -> bool:
    """As in "escape in the Car", "not the Pistol" and „a Pisztoly után”."""
    aside = word.precedes("postposition", "adjoined") or word.led_by("adjacent", "besides", "for")
    return word.has("denied", "act") or aside


def paying_with(trial: Reading, who: str, card: Card) -> Reading:
    state = trial.state.working_copy()
    player = state.player(who)
    laid_out = sum(entry.card == card.name for entry in player.play_area) >= card.copies
    if laid_out or (player.hand is not None and card.name not in player.hand):
        reason = say("refuse.not_in_hand", who=player.label, card=card.label)
        return trial.refusing(Move("discard", who, cards=(card.name,)), reason, "virus.costs")
    if player.hand is not None:
        player.hand.remove(card.name)
        player.spent, player.gone = player.spent - 1, player.gone + 1
    return trial.at(state)
