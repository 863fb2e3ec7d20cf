"""Whether a state that came from elsewhere is one that play could have reached."""

from companion.epics.dice import MAX_DICE
from companion.epics.heroes import hero_cards
from companion.epics.state import State

_MOST_LIFE = 99


def is_sound(state: State, start: State) -> bool:
    """Raises InputError for an event that cannot be read."""
    cards, episodes = hero_cards(), {episode.name for episode in state.episodes}
    return (
        bool(episodes)
        and state.episodes == start.episodes
        and (state is not start or all(episode.parsed() for episode in state.episodes))
        and [hero.name for hero in state.heroes] == list(cards)
        and state.hero in (None, *cards)
        and all(hero.life <= hero.full_life <= _MOST_LIFE for hero in state.heroes)
        and state.episode in (None, *episodes)
        and set(state.solved) <= episodes
        and 1 <= state.player <= state.players <= len(cards)
        and min(state.to_throw, state.event_index) >= 0
        and state.dice_count <= MAX_DICE
    )
