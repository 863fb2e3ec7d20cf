"""Whether a state that came from elsewhere is one that play could have reached."""

from collections import Counter

from companion.core.names import MAX_NAME_LENGTH
from companion.virus.cards import Box, printed_box
from companion.virus.own import own_tables, read_own
from companion.virus.state import MAX_PLAYERS, Player, State


def is_sound(state: State, start: State) -> bool:
    names = [player.name for player in state.players]
    box = printed_box().plus(state.own)
    return (
        state.mission.id == start.mission.id
        and read_own(own_tables(state.own)) == state.own
        and {*state.mission.named_cards, *state.mixed_in} <= box.card.keys()
        and state.round >= 1
        and names == [player.name for player in start.players]
        and 1 <= len(set(names) & box.character.keys()) == len(names) <= MAX_PLAYERS
        and all(player.extra_zombies == sorted(state.mission.setup.extra_zombies) for player in state.players)
        and all(_is_sound_board(box, player) for player in state.players)
    )


def _is_sound_board(box: Box, player: Player) -> bool:
    deck, in_play = player.deck, [entry.card for entry in player.play_area]
    cards = [*in_play, *player.scouted, *player.gained, *player.discarded, *player.destroyed]
    cards += [*player.dealt, *player.shelved, *(deck.cards or ()), *deck.top_cards, *deck.rest_cards]
    cards += [*player.struck_in_doubt, *player.given_away, *player.received, *player.saved_cards]
    cards += [name for entry in player.play_area for name in entry.loaded]
    counts = [
        player.wave,
        player.saved,
        player.kills,
        player.gone,
        player.scouted_unnamed,
        deck.size,
        deck.expected,
        deck.rest_expected,
    ]
    zombies = deck.zombies + [card.size for card in player.attacking] + player.zombies_in_area
    return (
        {*cards, *(player.hand or ())} <= box.card.keys()
        and not Counter(zombies) - Counter(player.zombie_cards)
        and all(0 < card.left <= card.size for card in player.attacking)
        and {*deck.maybe_on_top, *deck.took} <= set(player.zombie_cards)
        and all(count is None or count >= 0 for count in counts)
        and len(player.nickname) <= MAX_NAME_LENGTH
        and len(set(player.wounds)) == len(player.wounds)
    )
