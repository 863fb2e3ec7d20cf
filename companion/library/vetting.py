"""Checks a game that came from elsewhere: every state that it leads to must be one the app can show."""

import json
from collections import Counter
from datetime import datetime
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from companion import rulebook
from companion.core.changes import Document, applied, inverse
from companion.core.errors import CompanionError
from companion.core.names import MAX_LINE_LENGTH, MAX_NAME_LENGTH, printable
from companion.core.text import DEFAULT_LANGUAGE
from companion.games import GAMES, load_game
from companion.store.records import Entry, Header

if TYPE_CHECKING:
    from companion.epics.state import State as EpicsState
    from companion.virus.state import State as VirusState

MAX_VALUE = 100_000
MAX_ITEMS = 1000
MAX_MESSAGE_LENGTH = 10_000
_ENTRY = TypeAdapter(Entry)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("not as a game would have it")


def _harmless(value: Any, longest: int = MAX_LINE_LENGTH) -> Any:
    """The JSON value with no control character left in any text. Raises ValueError if it is outsized."""
    if isinstance(value, str):
        _require(len(value) <= longest)
        return value if value.isprintable() else printable(value)
    if isinstance(value, list):
        _require(len(value) <= MAX_ITEMS)
        return [_harmless(item) for item in value]
    if isinstance(value, dict):
        return {_harmless(key): _harmless(item) for key, item in value.items()}
    _require(value is None or (isinstance(value, int) and abs(value) <= MAX_VALUE))
    return value


def _check_time(time: str) -> None:
    moment = datetime.fromisoformat(time)
    _require(moment.tzinfo and 1971 < moment.year < 3000)


def _can_be_looked_up(rule: str) -> bool:
    """The screen links each cited rule to its text."""
    try:
        return bool(rulebook.entry(rule))
    except KeyError:
        return False


def _check_virus(state: "VirusState", start: "VirusState") -> None:
    from companion.virus.cards import printed_box
    from companion.virus.state import MAX_PLAYERS, ZOMBIE_CARDS

    box, players = printed_box(), state.players
    _require(state.mission == start.mission and state.round >= 1)
    _require(
        [(each.name, each.label) for each in players] == [(each.name, each.label) for each in start.players]
    )
    _require(1 <= len({each.name for each in players} & box.character.keys()) == len(players) <= MAX_PLAYERS)
    for player in players:
        in_play = [entry.card for entry in player.play_area]
        cards = [*in_play, *player.scouted, *player.gained, *player.discarded, *player.destroyed]
        _require({*cards, *(player.hand or ())} <= box.card.keys())
        zombies = player.deck.zombies + [card.size for card in player.attacking] + player.zombies_in_area
        _require(not Counter(zombies) - Counter(ZOMBIE_CARDS))
        _require(all(0 < card.left <= card.size for card in player.attacking))
        _require(min(player.wave, player.saved, player.kills, player.deck.size or 0) >= 0)
        _require(len(player.nickname) <= MAX_NAME_LENGTH and len(set(player.wounds)) == len(player.wounds))


def _check_epics(state: "EpicsState", start: "EpicsState") -> None:
    from companion.epics.dice import MAX_DICE
    from companion.epics.heroes import hero_cards

    cards, episodes = hero_cards(), {episode.name for episode in state.episodes}
    _require(state.episodes == start.episodes and episodes)
    _require(state is not start or all(episode.parsed() for episode in state.episodes))
    _require([hero.name for hero in state.heroes] == list(cards) and state.hero in (None, *cards))
    _require(all(hero.life <= hero.full_life <= 99 for hero in state.heroes))
    _require(state.episode in (None, *episodes) and set(state.solved) <= episodes)
    _require(1 <= state.player <= state.players <= len(cards))
    _require(min(state.to_throw, state.event_index) >= 0 and state.dice_count <= MAX_DICE)


class Vetting:
    """Takes a game entry by entry. Raises ValueError, LookupError or TypeError at the first unsound one."""

    def __init__(self, header: Header) -> None:
        _require(header.game in GAMES)
        _check_time(header.created)
        self.header = header._replace(start=_harmless(header.start))
        self.entries: list[Entry] = []
        self._game = load_game(header.game, {})
        self._document = self.header.start
        self._newest: dict[int, Entry] = {}
        self._start: Any = None
        self._check_state(self._document)

    def add(self, fields: dict[str, Any]) -> None:
        message = {
            lang: "\n".join(_harmless(line, MAX_MESSAGE_LENGTH) for line in text.split("\n"))
            for lang, text in fields["message"].items()
        }
        fields = _harmless({**fields, "message": {}}) | {"message": message}
        entry = _ENTRY.validate_json(json.dumps(fields), strict=True)
        entry = entry._replace(rules=tuple(filter(_can_be_looked_up, entry.rules)))
        _check_time(entry.time)
        _require(entry.seq == len(self.entries) + 1 and entry.verdict in ("legal", "depends"))
        if entry.kind == "move":
            _require(entry.move == entry.seq)
        else:
            turned = self._newest[entry.move]
            _require((entry.kind == "redo") == (turned.kind == "undo"))
            _require(entry.changes == inverse(turned.changes))
        self._document = applied(self._document, entry.changes)
        self._check_state(self._document)
        self._newest[entry.move] = entry
        self.entries.append(entry)

    def _check_state(self, document: Document) -> None:
        game = self._game
        state = game.state_type.model_validate_json(json.dumps(document), strict=True)
        self._start = self._start or state
        try:
            (_check_virus if game.id == "virus" else _check_epics)(state, self._start)
            game.show(state)
            game.describe(state).render(DEFAULT_LANGUAGE)
            if state is self._start:
                game.briefing(state).in_all_languages()
        except CompanionError as error:
            raise ValueError("names something unknown") from error
