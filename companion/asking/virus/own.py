"""Questions that name one of the owner's own cards, of which the rulebook knows nothing."""

import re

from companion.asking.question import Inquiry
from companion.core.names import fold
from companion.virus.game import Rules


def rules_named(question: Inquiry, game: Rules) -> list[str]:
    named = question.names("card_name")
    return [card.rule for card in game.box.own.cards if card.name in named]


def beyond_the_game(question: Inquiry, game: Rules) -> Rules | None:
    """The rules with all the owner's cards, if the question is only about one that is not in this game."""
    absent = [card for card in game.library.own.cards if card.name not in game.box.card]
    names = "|".join(re.escape(fold(name)) for card in absent for name in card.spellings.values())
    named = names and re.search(rf"\b({names})\w{{0,3}}\b", fold(question.typed))
    return game.whole() if named and not question.has("card_name", "name") else None
