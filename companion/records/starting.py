"""Starting a game, and what can follow one: the same again, or whatever else its own part offers."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import StoreError
from companion.core.game import GameState
from companion.core.text import Text
from companion.games import game_part, has_part
from companion.records.results import gather, record, records_of
from companion.store.campaign import load_chronicle
from companion.store.facts import Party
from companion.store.results import Result
from companion.store.saved_games import new_game_path, remember_game
from companion.table import Table


class Sequel(NamedTuple):
    id: str
    """Such as "next" or "rematch"."""
    label: Text
    begin: Callable[[], GameState]
    """Makes the starting state, and readies the records for it. Raises CompanionError."""
    campaign: str = ""
    game_id: str = ""
    casual: bool = False

    def start(self) -> Path:
        """Raises CompanionError."""
        return start_game(self.game_id, self.begin(), casual=self.casual, campaign=self.campaign)


def sequels(table: Table) -> list[Sequel]:
    """The likeliest first; none while the game is on. A game offers them in `records/<game>/starting.py`."""
    if not (table.state.outcome and has_part(table.game.id, "starting", layer="records")):
        return []
    offered = game_part(table.game.id, "starting", layer="records").sequels(table)
    return [sequel._replace(game_id=table.game.id, casual=table.journal.header.casual) for sequel in offered]


def start_game(
    game_id: str, start: GameState, *, casual: bool = False, campaign: str = "", path: Path | None = None
) -> Path:
    """Saves a new game, and makes it the last one used. Raises CompanionError.

    It counts in the campaign with this id; by default, in the one that its players chose last.
    """
    if casual:
        campaign = ""
    elif campaign:
        game_part(game_id, "campaign_edits", layer="records").count_for(campaign)
    else:
        campaign = _chosen_campaign(game_id, start)
    table = Table.create(path or new_game_path(game_id), game_id, start, casual=casual, campaign=campaign)
    remember_game(table.path, at_table=True)
    with contextlib.suppress(StoreError):  # it is gathered from the game another time
        record(table)
    return table.path


def _chosen_campaign(game_id: str, start: GameState) -> str:
    details = records_of(game_id).facts(start)
    party = Party(game=game_id, characters=details.get("characters", ()), names=details.get("names", ()))
    with contextlib.suppress(StoreError):  # the campaign's own commands report it
        if run := load_chronicle().chosen_run(party):
            return run.id
    return ""


def last_result(game_id: str) -> Result | None:
    """The latest game of this kind, finished or not, whose players a new one starts from."""
    games = (result for result in gather().results if result.game == game_id)
    return max(games, key=lambda result: result.updated, default=None)
