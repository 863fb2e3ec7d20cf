"""Answers from the card list, with the players' corrections and a ? on what is unconfirmed."""

from collections.abc import Callable, Iterator

from companion.core.asking.comparing import Fitted
from companion.core.asking.focus import Focus
from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.virus import say as game_text
from companion.virus.asking.facts import GROUPS, card_facts, in_group
from companion.virus.asking.texts import say
from companion.virus.cards import Box, Card, Fact
from companion.virus.wording import card_list, fact_value

__all__ = ["CardList"]

_TRAITS: dict[str, Callable[[Card], bool]] = {
    "heal": lambda card: card.does("heal"),
    "prevent": lambda card: "@prevents" in card_facts(card),
    "load": lambda card: card.reloadable or card.does("ammo"),
    "ammo": lambda card: "ammo" in card.pay,
    "once": lambda card: card.once_per_round,
    "discard_pile": lambda card: (
        card.does("kill-all") or (card.effect and card.effect.reach) not in (None, "attacking")
    ),
    "destroy": lambda card: "destroy" in card.pay,
    "remove": lambda card: card.does("remove"),
    "fight": lambda card: _kills(card) > 0 or card.does("kill-all") or card.does("run-over"),
    "react": lambda card: card.reacts_to is not None,
    "save": lambda card: card.saved_as > 0 or card.does("save"),
    "unconfirmed": lambda card: bool(card.unconfirmed),
}


def _kills(card: Card) -> int:
    return card.effect.amount if card.effect and card.effect.kind == "kill" else 0


def _doubted(text: Text, card: Card, *facts: Fact) -> Text:
    return Joined([text, "?" * any(fact in card.unconfirmed for fact in facts)], "")


class CardList:
    """Each public method is a topic of cues.toml. It gives None if the question says too little for it."""

    def __init__(self, focus: Focus, box: Box) -> None:
        self._focus = focus
        self._box = box
        refers_back = focus.has("it", "dummy") or focus.question.lang != "en"
        words = focus.question.words if refers_back and not focus.has("thing") else focus.words
        self.named = [box.card[name] for name in focus.question.named(box.card, words)]
        if any(word.has("long_gun") for word in words):
            self.named += [
                card for card in box.cards if in_group(card, "long_gun") and card not in self.named
            ]

    def tell(self, topic: str) -> Text | None:
        told: Callable[[], Text | None] = getattr(self, topic)
        return told()

    def _costs_asked(self) -> list[Fact]:
        asked: list[Fact] = ["retrieve"] * self._focus.has("get", "pick") + ["prepare"] * self._focus.has(
            "ready", "stand"
        )
        return asked or ["retrieve", "prepare"]

    def _value(self, card: Card, fact: Fact) -> Text:
        return _doubted(fact_value(self._box, card, fact), card, fact)

    def _each(self, sentences: Callable[[Card], list[Text]], *facts: Fact) -> Text:
        doubt = any(fact in card.unconfirmed for card in self.named for fact in facts)
        return Fitted(
            [*(each for card in self.named for each in sentences(card)), say("cards.doubt") if doubt else ""]
        )

    def cost(self) -> Text:
        asked = self._costs_asked()

        def sentences(card: Card) -> list[Text]:
            prices = [
                say(f"cards.to_{fact}", cost=self._value(card, fact))
                for fact in asked
                if fact == "retrieve" or card.type != "event"
            ]
            if not prices:
                return [say("cards.never_prepared", card=card.label)]
            total = (
                say("cards.both", n=card.retrieve + card.prepare)
                if prices[1:] and self._focus.has("total")
                else ""
            )
            return [Joined([say("cards.costs", card=card.label, prices=all_of(prices)), total])]

        self.named.sort(
            key=lambda card: (
                getattr(card, asked[0])
                * (-1 if self._focus.has("dear", "most") else self._focus.has("cheap", "least"))
            )
        )
        return self._each(sentences, *asked)

    def type(self) -> Text:
        return self._each(
            lambda card: [say("cards.type", card=card.label, type=self._value(card, "type"))], "type"
        )

    def effect(self) -> Text:
        def sentences(card: Card) -> list[Text]:
            ways = Joined((say(f"cards.pay_{way}") for way in card.pay), ", ", say("cards.or"))
            price = [say("cards.use_costs", ways=ways)] if card.pay and card.effect else []
            return [say("cards.effect", card=card.label, effect=self._value(card, "effect")), *price]

        self.named.sort(key=lambda card: -_kills(card) * self._focus.has("most"))
        return self._each(sentences, "effect")

    def copies(self) -> Text:
        return self._each(lambda card: [say("cards.copies", card=card.label, n=card.copies)])

    def starting(self) -> Text | None:
        characters = [each for each in self._box.characters if self._focus.question.has(each.name)]
        names = {card.name for card in self.named}
        if not characters:
            characters = [each for each in self._box.characters if names & {each.in_play, *each.deck}]
            if names and not characters:
                return say("cards.nobody_starts", cards=card_list(self._box, names))
            holders = all_of(each.name for each in characters)
            return (
                say("cards.starters", cards=card_list(self._box, sorted(names)), who=holders)
                if names
                else None
            )
        return Fitted(
            say(
                "cards.starting",
                who=each.name,
                card=self._box.card[each.in_play].label,
                deck=card_list(self._box, each.deck, each.unconfirmed),
            )
            for each in characters
        )

    def listing(self) -> Text | None:
        focus = self._focus
        groups = [group for group in GROUPS if focus.has(group)]
        if "weapon" in groups and {"shooting", "melee", "throwing"} & set(groups):
            groups.remove("weapon")
        if groups == ["weapon"] and focus.has("shoot", "throw"):
            groups = ["shooting" if focus.has("shoot") else "throwing"]
        cards = [
            card for card in self._box.cards if not groups or any(in_group(card, each) for each in groups)
        ]
        filters = list(self._filters(groups))
        for keeps in filters:
            cards = list(filter(keeps, cards))
        if cards and (measure := self._measure()):
            return self._extreme(cards, *measure)
        if not (groups or filters):
            return None
        if not cards:
            return say("cards.none")
        facts: list[Fact] = (
            self._costs_asked()
            if focus.has("cost", "free", "get", "ready")
            else ["type" if groups else "effect"]
        )
        labels = [_doubted(card.label, card, *facts) for card in cards]
        if focus.has("cost") and not filters:
            labels = [Joined([card.label, self._value(card, facts[0])], ": ") for card in cards]
        doubt = any(fact in card.unconfirmed for card in cards for fact in facts)
        return Fitted(
            [say("cards.list", n=len(cards), cards=Joined(labels, ", ")), say("cards.doubt") if doubt else ""]
        )

    def _filters(self, groups: list[str]) -> Iterator[Callable[[Card], bool]]:
        focus = self._focus
        number = next(
            (word.number for word in focus.words if word.number is not None and not word.has("it")), None
        )
        price = 0 if focus.has("free") else number
        trait = next((trait for trait in _TRAITS if focus.has(trait)), None)
        if self.named and focus.has("ready", "cost", "need"):
            yield lambda card: card.prepare_with in {each.name for each in self.named}
        elif price is not None and focus.has("cost", "free", "get", "ready"):
            if self._costs_asked()[0] == "retrieve" and (price or focus.has("get")):
                yield lambda card: card.retrieve == price
            else:
                yield (
                    lambda card: (
                        card.type != "event"
                        and card.prepare == price
                        and not (card.prepare_with or card.ammo)
                    )
                )
        elif trait == "fight" and number:
            more = focus.has("most")
            yield (
                lambda card: (
                    _kills(card) > number
                    if more
                    else _kills(card) >= number
                    if focus.has("least")
                    else _kills(card) == number
                )
            )
        elif trait and not (trait == "fight" and focus.has("shoot") and groups):
            yield lambda card: _TRAITS[trait](card) != focus.has("not")
        elif focus.has("discard") and focus.has("zombie"):
            yield lambda card: card.does("discard") or card.does("discard-card") or card.does("run-over")
        elif focus.has("scout"):
            yield lambda card: card.does("scout")

    def _measure(self) -> tuple[Fact, Callable[[Card], int]] | None:
        """What a question for the most or the least goes by."""
        focus = self._focus
        if not focus.has("most", "least", "dear", "cheap") or any(
            word.number and not word.has("it") for word in focus.words
        ):
            return None
        sign = -1 if focus.has("least", "cheap") else 1
        if focus.has("cost", "get", "ready"):
            fact = self._costs_asked()[0]
            return fact, lambda card: sign * getattr(card, fact)
        return (
            "effect",
            lambda card: (
                sign * (_kills(card) if not focus.has("heal") else card.effect.amount if card.effect else 0)
            ),
        )

    def _extreme(self, cards: list[Card], fact: Fact, measure: Callable[[Card], int]) -> Text:
        best = max(map(measure, cards))
        leaders = [card for card in cards if measure(card) == best]
        labels = all_of(_doubted(card.label, card, fact) for card in leaders)
        value = fact_value(self._box, leaders[0], fact)
        price = (
            value if fact == "effect" else say(f"cards.to_{fact}", cost=game_text("cost.cards", n=abs(best)))
        )
        sweeper = next(
            (card for card in cards if card.does("kill-all") and fact == "effect" and best > 0), None
        )
        more = (
            say("cards.effect", card=sweeper.label, effect=self._value(sweeper, "effect")) if sweeper else ""
        )
        return Fitted([say("cards.effect", card=labels, effect=price), more])
