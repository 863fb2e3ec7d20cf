"""Answers from the card list, with the players' corrections and a ? on what is unconfirmed."""

from collections.abc import Callable, Iterable

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.facts import Fitted
from companion.asking.question import Inquiry
from companion.asking.virus.kinds import in_group
from companion.asking.virus.selection import Selection, costs_asked, kills, price
from companion.core.names import all_of, one_of
from companion.core.text import Joined, Text
from companion.virus import say as game_text
from companion.virus.cards import Box, Card, Fact
from companion.virus.wording import card_list, card_text, fact_value


def _doubted(text: Text, card: Card, *facts: Fact) -> Text:
    return Joined([text, "?" * any(fact in card.unconfirmed for fact in facts)], "")


def _answer(sentences: Iterable[Text], cards: Iterable[Card], *facts: Fact) -> Text:
    doubt = any(fact in card.unconfirmed for card in cards for fact in facts)
    return Fitted([*sentences, say("cards.doubt") if doubt else ""])


class CardList:
    """Each public method is a topic. It gives None if the question says too little for it."""

    def __init__(self, question: Inquiry, box: Box) -> None:
        self._question, self._focus, self._box = question, question.focus, box
        said: Passage = question.focus if question.focus.has("thing") else question
        names = said.names("card_name")
        if said.has("long_gun"):
            names += [card.name for card in box.cards if in_group(card, "long_gun")]
        self.named = [box.card[name] for name in dict.fromkeys(names)]

    def _value(self, card: Card, fact: Fact) -> Text:
        return _doubted(fact_value(self._box, card, fact), card, fact)

    def _compared(self, measure: Callable[[Card], int]) -> list[Card]:
        """The one that a comparison asks for comes first."""
        sign = -1 if self._focus.has("dear", "most") else int(self._focus.has("cheap", "least"))
        return sorted(self.named, key=lambda card: sign * measure(card))

    def cost(self) -> Text:
        asked = costs_asked(self._focus)
        cards = self._compared(lambda card: price(card, asked[0]))
        return _answer((self._cost_of(card, asked) for card in cards), cards, *asked)

    def _cost_of(self, card: Card, asked: list[Fact]) -> Text:
        facts = [fact for fact in asked if fact == "retrieve" or card.type != "event"]
        if not facts:
            return say("cards.never_prepared", card=card.label)
        prices = all_of(say(f"cards.to_{fact}", cost=self._value(card, fact)) for fact in facts)
        summed = facts[1:] and self._focus.has("total")
        total = say("cards.both", n=sum(price(card, fact) for fact in facts)) if summed else ""
        return Joined([say("cards.costs", card=card.label, prices=prices), total])

    def type(self) -> Text:
        types = (say("cards.type", card=card.label, type=self._value(card, "type")) for card in self.named)
        return _answer(types, self.named, "type")

    def effect(self) -> Text:
        return _answer(map(self._effect_of, self._compared(kills)), self.named, "effect")

    def _effect_of(self, card: Card) -> Text:
        if card.text:
            return card_text(self._box, card)
        ways = one_of(say(f"cards.pay_{way}") for way in card.pay)
        paid = say("cards.use_costs", ways=ways) if card.pay and card.effect else ""
        return Joined([say("cards.effect", card=card.label, effect=self._value(card, "effect")), paid])

    def copies(self) -> Text:
        return Fitted(say("cards.copies", card=card.label, n=card.copies) for card in self.named)

    def starting(self) -> Text | None:
        box, names = self._box, [card.name for card in self.named]
        if characters := [each for each in box.characters if each.name in self._question.names()]:
            decks = ((each, card_list(box, each.deck, each.unconfirmed)) for each in characters)
            return Fitted(
                say("cards.starting", who=each.name, card=box.card[each.in_play].label, deck=deck)
                for each, deck in decks
            )
        holders = [each.name for each in box.characters if {each.in_play, *each.deck}.intersection(names)]
        key = "cards.starters" if holders else "cards.nobody_starts"
        return say(key, cards=card_list(box, names), who=all_of(holders)) if names else None

    def listing(self) -> Text | None:
        selection = Selection(self._focus, self.named if self._focus.has("card_name") else [])
        cards, fact = selection.among(self._box.cards), selection.fact
        if cards and (leaders := selection.leaders(cards)):
            return self._leading(leaders, cards, fact)
        if not selection.narrows or selection.asks_an_opinion:
            return None
        if not cards:
            return say("cards.none")
        labels = [
            Joined([card.label, self._value(card, fact)], ": ")
            if selection.prices
            else _doubted(card.label, card, fact)
            for card in cards
        ]
        return _answer([say("cards.list", n=len(cards), cards=Joined(labels, ", "))], cards, fact)

    def _leading(self, leaders: list[Card], among: list[Card], fact: Fact) -> Text:
        labels = all_of(_doubted(card.label, card, fact) for card in leaders)
        if fact != "effect":
            cost = say(f"cards.to_{fact}", cost=game_text("cost.cards", n=price(leaders[0], fact)))
            return _answer([say("cards.effect", card=labels, effect=cost)], leaders, fact)
        # What kills them all has no number to be ranked by.
        unranked = [card for card in among if card.does("kill-all") and self._focus.has("most")]
        shown = leaders if leaders[1:] and not leaders[3:] else leaders[:1]
        return _answer(map(self._effect_of, [*shown, *unranked]), leaders, fact)
