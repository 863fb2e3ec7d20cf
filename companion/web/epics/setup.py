"""Players, episodes and the optional rules."""

from companion.epics import setup
from companion.epics.episodes import FOLDER, read_deck, rulebook_episodes
from companion.epics.heroes import hero_cards
from companion.epics.setup import win_chance
from companion.epics.state import State
from companion.records.starting import last_result
from companion.store.files import home
from companion.web.setup import Fields

_DEALS = {"fewer": -1, "deal": 0, "more": 1}
_NEAR_CERTAIN = 99


class Form:
    game = "epics"

    def __init__(self) -> None:
        self.deck = read_deck(home() / FOLDER).episodes
        self.picked = setup.deal(rulebook_episodes(), setup.EASY)
        self.player_counts = range(1, len(hero_cards()) + 1)
        last = last_result(self.game)
        self.players = last.players if last else 1
        self.reward, self.episode_heal = True, False

    @property
    def level(self) -> str:
        return {setup.EASY: "easy", setup.HARD: "hard"}.get(len(self.picked), "")

    def percent(self, player: str) -> int:
        """No simulation shows that a game cannot be lost, or cannot be won."""
        chance = win_chance(player, len(self.picked), reward=self.reward, episode_heal=self.episode_heal)
        return min(max(round(100 * chance), 100 - _NEAR_CERTAIN), _NEAR_CERTAIN)

    def fill(self, fields: Fields, pressed: str) -> None:
        self.players = next((n for n in self.player_counts if str(n) in fields.get("players", ())), 1)
        self.reward, self.episode_heal = "reward" in fields, "episode_heal" in fields
        self.picked = [episode for episode in self.deck if episode.name in fields.get("episodes", ())]
        if pressed in _DEALS:
            count = min(max(len(self.picked) + _DEALS[pressed], 1), setup.MAX_EPISODES)
            self.picked = setup.deal(rulebook_episodes(), count)
        elif pressed == "clear":
            self.picked = []

    def starting_state(self) -> State:
        return setup.new_game(
            self.picked, players=self.players, reward=self.reward, episode_heal=self.episode_heal
        )
