"""Which cards a player most likely means, and how a half-typed line goes on."""

from collections.abc import Iterable

from companion.core.names import fold
from companion.virus.card_places import card_set, owned_cards
from companion.virus.cards import Box, Card
from companion.virus.language.moves import SHAPES
from companion.virus.language.reader import LineReader
from companion.virus.language.vocabulary import vocabulary
from companion.virus.setup import starting_deck
from companion.virus.state import Player, State


def likeliest_cards(box: Box, state: State, player: Player, verb: str = "") -> list[Card]:
    """Every card, with those that fit the verb and are known to be near at hand first."""
    prepared = [entry.card for entry in player.play_area if entry.prepared]
    sideways = [entry.card for entry in player.play_area if not entry.prepared]
    gone = player.destroyed + player.discarded
    deck = [
        name for name in starting_deck(box, player.name, state.mission) + player.gained if name not in gone
    ]
    hand = deck if player.hand is None else player.hand
    out, whole = owned_cards(box, state, player), card_set(box, state, player)
    in_area = [card.name for card in box.cards if out[card.name] < whole[card.name]]
    first = {
        "play": [name for name in hand if name not in prepared + sideways] + hand,
        "hand": deck,
        "prepare": sideways + [name for name in hand if box.card[name].type != "event"],
        "retrieve": player.scouted + in_area,
        "scout": in_area,
        "reward": in_area,
    }.get(verb, prepared + sideways + hand + player.scouted)
    return [box.card[name] for name in dict.fromkeys([*first, *deck, *sorted(box.card)])]


def completions(box: Box, state: State, typed: str, lang: str, default_player: str) -> list[str]:
    words = vocabulary()
    first, space, rest = typed.partition(" ")
    named = LineReader(box, state).players.get(first) if space else None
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
