"""The heroes and episodes as words, from the game's own data."""

from companion.asking.words import KnownName
from companion.epics.episodes import rulebook_episodes
from companion.epics.game import Rules
from companion.epics.heroes import hero_cards
from companion.epics.state import State


def names(game: Rules, state: State | None) -> tuple[KnownName, ...]:
    titles = (
        dict.fromkeys(episode.name for episode in (*state.episodes, *rulebook_episodes())) if state else ()
    )
    episodes = (KnownName(title, ("episode_name",), (title, title.removeprefix("The "))) for title in titles)
    heroes = (
        KnownName(name, ("name", f"can-{card.ability.kind}"), (name,)) for name, card in hero_cards().items()
    )
    return (*episodes, *heroes)
