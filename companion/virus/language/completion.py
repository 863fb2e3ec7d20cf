"""Finishes a half-typed line."""

from collections.abc import Iterable

from companion.core.names import fold
from companion.virus.cards import Box
from companion.virus.language.moves import SHAPES
from companion.virus.language.reader import Reader
from companion.virus.language.vocabulary import vocabulary
from companion.virus.shortlist import likeliest_cards
from companion.virus.state import State


def completions(box: Box, state: State, typed: str, lang: str, default_player: str) -> list[str]:
    words = vocabulary()
    first, space, rest = typed.partition(" ")
    named = Reader(box, state).players.get(first) if space else None
    if named not in [player.name for player in state.players]:
        named, rest = None, typed
    spelled, space, begun = rest.partition(" ")
    if not space:
        names = [] if named else [player.name for player in state.players]
        return _finishing(typed, rest, [*(words.written("verbs", verb, lang) for verb in SHAPES), *names])
    verb = words.verbs.get(spelled)
    if verb not in SHAPES:
        return []
    shape = SHAPES[verb]
    options = [words.written("words", word, lang) for word in shape.words]
    options += [words.written("words", "took", lang)] * ("took" in shape.clauses)
    if shape.cards[1] and verb != "set":
        cards = likeliest_cards(box, state, state.player(named or default_player), verb)
        options = [card.label.render(lang) for card in cards] + [card.name for card in cards] + options
    return _finishing(typed, begun.rpartition(",")[2].lstrip(), options)


def _finishing(typed: str, begun: str, options: Iterable[str]) -> list[str]:
    fitting = (option for option in options if fold(option).startswith(fold(begun)))
    return list(dict.fromkeys(typed + option[len(begun) :] for option in fitting))
