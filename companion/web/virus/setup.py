"""Characters, mission and difficulty, starting from those of the last game."""

from typing import get_args

from companion.core.names import MAX_NAME_LENGTH, whole_number
from companion.core.text import Text
from companion.records.campaign import seats_of
from companion.records.missions import all_missions, users_box
from companion.records.starting import last_result
from companion.virus.mission import FREE_PLAY
from companion.virus.setup import Seat, free_play, mission_title, new_game
from companion.virus.state import Difficulty, State
from companion.web.setup import Fields


class Form:
    game = "virus"
    levels: tuple[Difficulty, ...] = get_args(Difficulty)
    longest_name = MAX_NAME_LENGTH

    def __init__(self) -> None:
        self._box = users_box()
        self._missions = {mission.id: mission for mission in (*all_missions(), free_play())}
        self.characters = list(self._box.character)
        last = last_result(self.game)
        self.names = dict(seats_of(last)) if last else {self.characters[0]: ""}
        """Each character who plays, with their player's own name."""
        self.level: Difficulty = last.difficulty if last else "normal"
        self.mission = last.mission if last and last.mission in self._missions else next(iter(self._missions))
        self.free = {"wave": "1", "saved": "0", "goal": ""}

    @property
    def titles(self) -> dict[str, Text]:
        return {code: mission_title(mission) for code, mission in self._missions.items()}

    @property
    def is_free(self) -> bool:
        return self.mission == FREE_PLAY

    def fill(self, fields: Fields, pressed: str) -> None:
        typed = {name: values[0] for name, values in fields.items() if values}
        playing = [name for name in self.characters if name in fields.get("players", ())]
        self.names = {name: typed.get(f"name-{name}", "") for name in playing}
        self.level = next((level for level in self.levels if level == typed.get("level")), self.level)
        self.mission = next((code for code in self._missions if code == typed.get("mission")), self.mission)
        self.free = {name: typed.get(name, value) for name, value in self.free.items()}

    def starting_state(self) -> State:
        mission = self._missions[self.mission]
        if self.is_free:
            wave, saved = self.free["wave"] or "1", self.free["saved"] or "0"
            mission = free_play(whole_number(wave, 0, 99), whole_number(saved, 0, 999), self.free["goal"])
        return new_game(self._box, [Seat(*pair) for pair in self.names.items()], mission, self.level)
