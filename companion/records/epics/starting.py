"""What follows a game of Firefly Epics."""

from collections.abc import Iterator, Sequence

from companion.epics.episodes import rulebook_episodes
from companion.epics.setup import deal, new_game
from companion.epics.state import Episode, State
from companion.records import say
from companion.records.starting import Sequel
from companion.table import Table


def sequels(table: Table) -> Iterator[Sequel]:
    start = State.model_validate(table.journal.header.start)
    owned = [name for _, name in sorted((hero.owner, hero.name) for hero in start.heroes if hero.owner)]

    def with_episodes(episodes: Sequence[Episode]) -> State:
        options = {"reward": start.reward, "episode_heal": start.episode_heal}
        return new_game(episodes, players=start.players, owned=owned, **options)

    count = len(start.episodes)
    yield Sequel(
        "next", say("sequel.new_deal", n=count), lambda: with_episodes(deal(rulebook_episodes(), count))
    )
    yield Sequel("rematch", say("sequel.same_episodes"), lambda: with_episodes(start.episodes))
