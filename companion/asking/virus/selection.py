"""The cards that a question picks out by type, cost or effect."""

import operator
from collections.abc import Callable, Iterable

from companion.asking.clauses import Passage
from companion.asking.virus.kinds import GROUPS, in_group
from companion.virus.cards import WEAPON_TYPES, Card, Fact

Test = Callable[[Card], bool]


def kills(card: Card) -> int:
    return card.effect.amount if card.effect and card.does("kill") else 0


def price(card: Card, fact: Fact) -> int:
    """In cards from the hand, with no more ammo than must go in."""
    ammo = 0 if card.ammo == "any" else card.ammo
    return card.retrieve if fact == "retrieve" else card.prepare + bool(card.prepare_with) + ammo


def costs_asked(focus: Passage) -> list[Fact]:
    words: dict[Fact, tuple[str, ...]] = {"retrieve": ("get", "pick"), "prepare": ("ready", "stand")}
    return [fact for fact, tags in words.items() if focus.has(*tags)] or list(words)


# By the tag that asks for each. The first that a question has is meant.
_TRAITS: dict[str, Test] = {
    "heal": lambda card: card.traits.heals,
    "prevent": lambda card: bool(card.traits.shields),
    "hindrance": lambda card: bool(card.traits.shields),
    "load": lambda card: card.reloadable or card.does("ammo"),
    "ammo": lambda card: "ammo" in card.pay,
    "once": lambda card: card.once_per_round,
    "discard_pile": lambda card: (
        card.does("kill-all") or bool(card.effect and card.effect.reach != "attacking")
    ),
    "destroy": lambda card: "destroy" in card.pay,
    "remove": lambda card: card.traits.deals("remove"),
    "hit": lambda card: card.traits.deals("kill"),
    "react": lambda card: bool(card.reacts_to),
    "save": lambda card: bool(card.saved_as) or card.does("save"),
    "unconfirmed": lambda card: bool(card.unconfirmed),
    "scout": lambda card: card.does("scout"),
    "discard": lambda card: card.traits.deals("discard"),
}


class Selection:
    def __init__(self, focus: Passage, named: list[Card]) -> None:
        self._focus = focus
        self._named = named
        numbers = (word.number for word in focus.words if not word.has("it") or word.precedes("card", "cost"))
        self._number = 0 if focus.has("free") else next((each for each in numbers if each is not None), None)
        self._by_cost = focus.has("cost", "free", "get", "ready")
        self._groups = self._groups_asked()
        self._test = self._test_asked()

    @property
    def narrows(self) -> bool:
        return bool(self._groups or self._test)

    @property
    def asks_an_opinion(self) -> bool:
        """As in "which weapon is the best?"."""
        return self._focus.has("most", "least", "worst") and self._number is None

    @property
    def prices(self) -> bool:
        """It asks what each of the cards costs."""
        return self._focus.has("cost") and self._test is None

    @property
    def fact(self) -> Fact:
        """The value that it goes by."""
        if self._by_cost:
            return (
                "prepare" if self._number == 0 and not self._focus.has("get") else costs_asked(self._focus)[0]
            )
        return "effect" if self._test or self._focus.has("most", "least") else "type"

    def among(self, cards: Iterable[Card]) -> list[Card]:
        of_type = (card for card in cards if not self._groups or any(in_group(card, g) for g in self._groups))
        preparable = (card for card in of_type if card.type != "event" or self.fact != "prepare")
        return list(filter(self._test, preparable))

    def leaders(self, cards: list[Card]) -> list[Card]:
        """Empty unless it asks for the most or the least of something."""
        focus = self._focus
        if self._number is not None or not focus.has("most", "least", "dear", "cheap"):
            return []
        if not (self._by_cost or focus.has("fight", "heal", "strong")):
            return []
        amounts = [self._amount(card) for card in cards]
        best = min(amounts) if focus.has("least", "cheap") else max(amounts)
        return [card for card, amount in zip(cards, amounts, strict=True) if amount == best]

    def _amount(self, card: Card) -> int:
        if self._by_cost:
            return price(card, self.fact)
        return card.effect.amount if card.effect and self._focus.has("heal") else kills(card)

    def _groups_asked(self) -> list[str]:
        focus = self._focus
        groups = [group for group in GROUPS if focus.has(group)]
        if focus.has("shoot") and groups in ([], ["weapon"]):
            return ["shooting"]
        if focus.has("throw") and groups in ([], ["weapon"]):
            return ["throwing"]
        return [group for group in groups if group != "weapon" or not focus.has(*WEAPON_TYPES)]

    def _test_asked(self) -> Test | None:
        focus, number = self._focus, self._number
        if self._named and not focus.has("besides"):
            return lambda card: card.prepare_with in [each.name for each in self._named]
        if number is not None and (self._by_cost or focus.has("fight")):
            compare = self._comparison()
            return lambda card: compare(self._amount(card), number)
        tags = focus.tags | ({"heal"} if {"remove", "wound"} <= focus.tags else set())
        tags -= {"scout"} if self._groups else set()  # "I am looking for the traps"
        trait = next((test for tag, test in _TRAITS.items() if tag in tags), None)
        if trait is None or (self._by_cost and focus.has("discard", "scout")):
            return None
        return (lambda card: not trait(card)) if focus.has("not") else trait

    def _comparison(self) -> Callable[[int, int], bool]:
        """As in "more than 2", "at least 2" and "2 or less"."""
        focus = self._focus
        if focus.has("than"):
            return operator.gt if focus.has("most", "dear") else operator.lt
        if focus.has("or") and focus.has("most", "least"):
            return operator.ge if focus.has("most") else operator.le
        return operator.ge if focus.has("least") else operator.le if focus.has("most") else operator.eq
