"""One move before the referee."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from companion.core.errors import InputError
from companion.core.names import one_of
from companion.core.text import Joined, Text
from companion.core.verdict import Hearing, Offer, Step
from companion.virus import say
from companion.virus.cards import Box, Card, Fact
from companion.virus.effects import EffectKind
from companion.virus.language.moves import SHAPES, Move
from companion.virus.language.vocabulary import vocabulary
from companion.virus.state import InPlay, Player, State
from companion.virus.wording import fact_value, size_name, try_lines


class Case(Hearing):
    """`state` is a copy, on which the move is carried out as it is judged."""

    def __init__(self, box: Box, state: State, move: Move, *, force: bool, asking: bool = False) -> None:
        super().__init__(force=force)
        self.asking = asking
        """The player asks whether they may, and does not vouch for what the move needs."""
        self.box = box
        self.state = state
        self.move = move
        self.for_several = False
        """`move` is one player's part of a move that several make at once."""
        self.free_effect = False
        """`move` is the effect that preparing a card gave."""
        self.lost: list[Card] = []
        """Cards that this move may have taken from among the prepared ones."""
        self.saved: list[str] = []
        """Cards that it has saved."""
        self.unnamed: list[Card] = []
        """Cards that it took only if the player has not entered all that happened."""

    @property
    def player(self) -> Player:
        assert self.move.player, "the reader names a player for every verb that needs one"
        return self.state.player(self.move.player)

    @property
    def target(self) -> Player:
        """The player whose wounds or zombies the move touches."""
        return self.state.player(self.move.at[0]) if self.move.at else self.player

    @property
    def card(self) -> Card:
        return self.box.card[self.move.cards[0]]

    def direct(self, text: Text, *rules: str, who: Player | None = None, expect: Iterable[int] = ()) -> None:
        """Tells a player, by default the one who moves, what to do with their cards."""
        player = who or self.player
        self.instruct(Step(text, player.name, tuple(expect), player.label * self.for_several), *rules)

    def assume_unentered(self, condition: Text, *rules: str) -> None:
        """As `assume`, where the condition means that cards were moved and not entered."""
        self.assume(condition, *rules)
        self.player.record = "partial"

    def restore_to_hand(self, name: str) -> None:
        """Takes back the guess that a card came from the hand: a copy lay in the play area after all."""
        player = self.player
        player.struck_in_doubt.remove(name)
        player.hand, player.gone = [*(player.hand or ()), name], player.gone - 1
        self.assume_unentered(say("if.lay_in_play", card=self.box.card[name].label))

    def must_exist(self, zombie_cards: Iterable[int], among: Iterable[int]) -> None:
        wanted = Counter(zombie_cards)
        for size in wanted - Counter(among):
            owned = self.target.zombie_cards.count(size)
            key = (
                "zombie.none"
                if not owned
                else "zombie.too_many"
                if wanted[size] > owned
                else "zombie.no_more"
            )
            reason = say(key, size=size_name(size), n=owned)
            self.impossible(reason, "virus.zombie-pile")

    def lacks_cards(self, needed: int, reason: Text, *rules: str) -> None:
        """Refuses the move, unless the hand is short only by what an unconfirmed cost took from it."""
        player = self.player
        while player.struck_in_doubt and needed > player.most_in_hand:
            self.restore_to_hand(player.struck_in_doubt[0])
        if needed <= player.most_in_hand:
            return None
        if needed > player.most_in_hand + player.spent_in_doubt:
            return self.forbid(reason, *rules)
        player.spent_in_doubt -= needed - player.most_in_hand
        player.spent -= needed - player.most_in_hand
        return self.assume(say("if.paid_less"), *rules)

    def missed_offer(self, count: int = 1) -> list[Offer]:
        return [self.option(say("offer.missed", who=self.player.label, n=count), "missed", numbers=(count,))]

    def reshuffle_offer(self) -> list[Offer]:
        return [self.option(say("offer.reshuffle"), "reshuffle")]

    def must_be_for_self(self, rule: str) -> None:
        if self.target is not self.player:
            self.forbid(say("help.own_wounds" if rule == "virus.prevent" else "help.limited"), rule)

    def prepared(self, group: str | None = None) -> list[InPlay]:
        cards = [entry for entry in self.player.play_area if entry.prepared]
        return [entry for entry in cards if group is None or self.box.card[entry.card].is_a(group)]

    def standing_effect(self, kind: EffectKind, on: Card) -> Card | None:
        return next(self.standing_effects(kind, on), None)

    def standing_effects(self, kind: EffectKind, on: Card) -> Iterator[Card]:
        """The player's prepared cards whose lasting effect applies to `on`."""
        for entry in self.prepared():
            card = self.box.card[entry.card]
            if card.effect and card.effect.kind == kind and card.effect.per == on.type:
                self.cite(card.rule)
                self.rest_on(card, "effect")
                yield card

    def rest_on(self, card: Card, fact: Fact) -> bool:
        """Makes the verdict depend on a card's value if that is unconfirmed, and says whether it is."""
        if fact in card.unconfirmed:
            value = fact_value(self.box, card, fact)
            self.assume(say(f"if.unconfirmed_{fact}", card=card.label, value=value), card.rule)
        return fact in card.unconfirmed

    def line(self, verb: str, **parts: Any) -> str:
        """Another move by the same player."""
        return Move(verb, self.move.player, **parts).line

    def option(self, label: Text, verb: str, **parts: Any) -> Offer:
        """Another move, by default by the same player, as an offer."""
        return Move(verb, **{"player": self.move.player, **parts}).offered(label)

    def choose_cards(self, orders: Iterable[tuple[int, ...]]) -> NoReturn:
        """Asks which zombie cards the move is aimed at."""
        offers = [self.move._replace(on=order).offered(Joined(order, "+")) for order in orders]
        self.choose(say("fight.which_card"), offers)

    def choose(self, question: Text, offers: list[Offer]) -> NoReturn:
        self.ambiguous(question, offers)

    def needs(self, kind: str, choices: Iterable[str] = ()) -> NoReturn:
        """Ends the hearing as `error`: the move lacks a "word", a "card" or a "number"."""
        words = vocabulary()
        choice = one_of(words.in_words("words", word) for word in choices)
        self.incomplete(
            say(f"read.needs_{kind}", verb=words.in_words("verbs", self.move.verb), choices=choice)
        )

    def incomplete(self, cause: Text) -> NoReturn:
        """Ends the hearing as `error`, with a valid line to follow."""
        example = f"{self.move.player or self.state.players[0].name} {SHAPES[self.move.verb].example}"
        raise InputError(Joined([cause, try_lines(self.box, self.state, [example])]))
