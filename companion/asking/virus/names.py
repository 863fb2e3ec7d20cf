"""The cards and players as words, from the game's own data."""

from collections.abc import Iterator

from companion.asking.virus.kinds import traits_of
from companion.asking.words import KnownName
from companion.virus.cards import Card
from companion.virus.game import Rules
from companion.virus.state import State


def names(game: Rules, state: State | None) -> tuple[KnownName, ...]:
    box = game.box
    cards = [
        KnownName(card.name, ("card_name", *_tags_of(card)), (card.name,), (card.hungarian, card.accusative))
        for card in box.cards
    ]
    nicknames = {player.name: player.label for player in state.players} if state else {}
    return (*cards, *(KnownName(name, ("name",), (name, nicknames.get(name, ""))) for name in box.character))


def _tags_of(card: Card) -> Iterator[str]:
    """What a card does says much about what is done with it. A Run is a verb too."""
    yield from ("event_card", "act") if card.needs_legs else (f"card-{trait}" for trait in traits_of(card))
