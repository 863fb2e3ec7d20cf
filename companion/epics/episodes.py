"""The episode deck: the rulebook's fourteen, and those that players write themselves."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from companion.core.errors import InputError
from companion.core.game import Model
from companion.core.names import Names, clean_name, printable
from companion.core.text import Text
from companion.core.typed_files import read_model, read_toml
from companion.epics import say
from companion.epics.dice import MAX_DICE
from companion.epics.heroes import DATA
from companion.epics.state import Episode

FOLDER = "episodes"
"""Where players keep their own, inside the data folder."""

FORMAT = 1
MAX_EVENTS = 8


class _EpisodeFile(Model):
    format: int = Field(ge=FORMAT, strict=True)
    episodes: list[Episode] = Field(min_length=1)


class EpisodeDeck(NamedTuple):
    episodes: list[Episode]
    problems: list[Text]
    """One line for each file that was left out."""


def by_name(episodes: Iterable[Episode]) -> Names[Episode]:
    return Names({episode.name: episode for episode in episodes})


@cache
def rulebook_episodes() -> tuple[Episode, ...]:
    return tuple(read_model(DATA / "episodes.toml", _EpisodeFile).episodes)


def read_deck(folder: Path) -> EpisodeDeck:
    """The rulebook's episodes, then those in the folder's TOML files. A broken file hides no other."""
    deck = EpisodeDeck(list(rulebook_episodes()), [])
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")):
        try:
            deck.episodes.extend(read_episodes(path, deck.episodes))
        except InputError as error:
            deck.problems.append(error.message)
    return deck


def read_episodes(path: Path, known: Iterable[Episode] = ()) -> list[Episode]:
    """Raises InputError, naming the file, unless every episode in it can be played beside the known ones."""
    file = printable(path.name)
    written_as = read_toml(path).get("format")
    if isinstance(written_as, int) and written_as > FORMAT:
        raise InputError(say("file.newer", file=file))
    episodes: list[Episode] = []
    for episode in read_model(path, _EpisodeFile).episodes:
        try:
            episodes.append(_checked(episode, [*known, *episodes]))
        except InputError as error:
            name = printable(episode.name[:40])
            raise InputError(say("file.episode", file=file, episode=name, cause=error.message)) from error
    return episodes


def _checked(episode: Episode, known: list[Episode]) -> Episode:
    name = clean_name(episode.name)
    # Commas part the names in `--episodes`.
    if "," in name or not any(char.isalnum() for char in name):
        raise InputError(say("file.bad_name"))
    if by_name(known).get(name):
        raise InputError(say("file.name_taken"))
    if not 1 <= len(episode.events) <= MAX_EVENTS:
        raise InputError(say("file.event_count", most=MAX_EVENTS))
    events = episode.parsed()
    for event in events:
        if event.dice_to_add(event.size) is None:
            raise InputError(say("file.never_met", event=event.notation, most=MAX_DICE))
    return Episode(name=name, events=[event.notation for event in events])
