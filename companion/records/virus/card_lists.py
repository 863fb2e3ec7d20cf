"""The owner's cards, and lists of cards and card types as people type them: "2 Survivor, pisztoly"."""

import re
from collections.abc import Iterable
from functools import cache
from typing import get_args

from companion.core import say as file_text
from companion.core.errors import StoreError
from companion.core.names import Names, fold
from companion.core.text import LANGUAGES, Joined
from companion.core.typed_files import Key, KeyValueError, quoted
from companion.records import say
from companion.store.settings import load_corrections
from companion.virus import say as game_text
from companion.virus.cards import Box, printed_box
from companion.virus.corrections import corrected_box
from companion.virus.mission import CardGroup
from companion.virus.wording import card_list

_COPIES = re.compile(r"([1-9]\d?) ?[x×]? (.+)", re.IGNORECASE)


def users_box() -> Box:
    """The cards with the user's corrections, and all their own."""
    try:
        return corrected_box(load_corrections("virus"))
    except (StoreError, ValueError):
        return printed_box()  # the game's table reports the file


@cache
def group_names() -> Names[str]:
    """Card types in either language, singular or plural."""
    groups: tuple[str, ...] = get_args(CardGroup)
    spelled = {
        game_text(f"{number}.{group}").render(lang): group
        for group in groups
        for number in ("type", "types")
        for lang in LANGUAGES
    }
    return Names(spelled | {group: group for group in groups})


def items_of(typed: str) -> list[str]:
    return [item for part in re.split("[,;]", typed) if (item := " ".join(part.split()))]


def read_cards(typed: Iterable[str], key: Key, box: Box) -> tuple[str, ...]:
    """Their English names, one for each copy. Raises KeyValueError."""
    cards: list[str] = []
    for item in (item for text in typed for item in items_of(text)):
        counted = _COPIES.fullmatch(item)
        copies, name = (int(counted[1]), counted[2]) if counted else (1, item)
        cards += [_card(name, key, box)] * copies
    return tuple(cards)


def _card(typed: str, key: Key, box: Box) -> str:
    names = box.card_names
    if name := names.get(typed) or names.get(typed.lower().removesuffix("s")):
        return name
    meant = names.nearest(typed[:40]) or group_names().nearest(typed[:40], 75)
    hint = file_text("file.meant", word=meant) if meant else say("check.card_names")
    raise KeyValueError(key, Joined([say("check.unknown_card", name=quoted(typed)), hint]))


def cards_as_typed(box: Box, lang: str, cards: Iterable[str]) -> str:
    return card_list(box, cards).render(lang)


def complete_card(box: Box, lang: str, typed: str) -> str | None:
    """The list with its last card, which is only begun, written out."""
    begun = typed.rpartition(",")[2].lstrip(" 0123456789")
    names = (card.label.render(lang) for card in box.cards)
    meant = next((name for name in names if begun and fold(name).startswith(fold(begun))), None)
    return typed + meant[len(begun) :] if meant else None
