"""Small phrases that verdicts, the briefing and the screen all use."""

from collections import Counter
from collections.abc import Iterable

from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.cards import Box, Card, Fact


def sizes(zombie_cards: Iterable[int]) -> Text:
    return Joined(cards, ", ") if (cards := list(zombie_cards)) else say("none")


def size_name(size: int) -> Text:
    """What players call a zombie card: the 3, a 3-as."""
    return say(f"size.{size}")


def card_list(box: Box, names: Iterable[str], unconfirmed: Iterable[str] = ()) -> Text:
    """Such as "3 Run, Dog, Raid?"."""
    doubted = set(unconfirmed)
    return Joined(
        (
            Joined([f"{copies} " * (copies > 1), box.card[name].label, "?" * (name in doubted)], "")
            for name, copies in Counter(names).items()
        ),
        ", ",
    )


def fact_value(box: Box, card: Card, fact: Fact) -> Text:
    """One of a card's values in words."""
    if fact == "type":
        return say(f"type.{card.type}")
    if fact == "retrieve":
        return say("cost.cards", n=card.retrieve)
    if fact == "effect":
        return effect_in_words(card)
    parts: list[Text] = [say("cost.cards", n=card.prepare)] if card.prepare else []
    if card.prepare_with:
        parts.append(box.card[card.prepare_with].label)
    if card.ammo:
        parts.append(say("cost.ammo", n="X" if card.ammo == "any" else card.ammo))
    return Joined(parts, " + ") if parts else say("cost.cards", n=0)


def effect_in_words(card: Card, *, when: bool = True) -> Text:
    if card.effect is None:
        return say("effect.saved", n=card.saved_as)
    effect = card.effect
    if effect.per and effect.kind in ("free-preparing", "recycle"):
        return say(f"effect.{effect.kind}_of", group=say(f"types.{effect.per}"))
    each = say("effect.each", group=say(f"type.{effect.per}")) if effect.per else ""
    where = say(f"effect.reach_{effect.reach}") if effect.reach != "attacking" else ""
    trigger = say(f"effect.on_{card.reacts_to}") if when and card.reacts_to else ""
    limit = say("effect.once") if when and card.once_per_round else ""
    return Joined([say(f"effect.{effect.kind}", n=effect.amount), where, each, trigger, limit])
