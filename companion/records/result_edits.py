"""Putting the records right: a player's name, a false result, a note."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from companion.core.errors import InputError, StoreError
from companion.core.names import clean_line, clean_name, fold, one_of, printable
from companion.core.text import Joined, Text
from companion.core.verdict import Verdict
from companion.games import game_ids, has_part
from companion.move_log.acts import Rename
from companion.records import say
from companion.records.results import (
    game_name,
    gather_chronicle,
    known_games,
    result_id,
    result_of,
)
from companion.records.statistics import mission_label
from companion.store.campaign import Chronicle, Party, Result, change_chronicle
from companion.table import Table

__all__ = [
    "SHORT_ID", "add_note", "allowed", "clean_note", "describe_result", "edit_chronicle", "find_result",
    "has_names", "players", "remove_result", "rename_player", "saved_game",
]  # fmt: skip

SHORT_ID = 6
_SHORTEST_ID = 4


def edit_chronicle(change: Callable[[Chronicle], object]) -> Chronicle:
    """Changes the records once they hold every game played so far. Raises StoreError."""
    gather_chronicle()
    return change_chronicle(change)


def allowed(verdict: Verdict[Any]) -> Text:
    """The table's reply. Raises InputError if it is a refusal."""
    if not verdict.kind.allowed:
        raise InputError(verdict.message)
    return verdict.message


def describe_result(result: Result) -> Text:
    mark = {"won": "✓", "lost": "✗"}.get(result.outcome, "·")
    outcome = Joined([f"{result.updated.astimezone():%Y-%m-%d}", mark, say(f"outcome.{result.outcome}")])
    what = mission_label(result) if result.mission else game_name(result.game)
    by_hand = say("results.by_hand") if result.by_hand else ""
    return Joined([outcome, what, ", ".join(result.labels), by_hand], " · ")


def find_result(results: Sequence[Result], typed: str) -> Result:
    """By the start of its id. Raises InputError."""
    start = fold(typed)
    found = [result for result in results if result.id.startswith(start)]
    if len(found) != 1 or len(start) < _SHORTEST_ID:
        raise InputError(say("results.ambiguous" if found else "results.unknown", word=printable(typed[:40])))
    return found[0]


def saved_game(result: Result) -> Path | None:
    """The result's game, if its file is still there and has not become another game's."""
    if os.path.isfile(result.file):  # noqa: PTH113
        with contextlib.suppress(StoreError), Table(Path(result.file)) as table:
            if result_id(table.journal.header) == result.id:
                return table.path
    return None


def remove_result(result: Result) -> Text:
    """Its game stays among the saved ones, and never counts again. Raises StoreError."""

    def remove(chronicle: Chronicle) -> None:
        chronicle.results = [other for other in chronicle.results if other.id != result.id]
        chronicle.removed = sorted({*chronicle.removed, result.id})

    edit_chronicle(remove)
    return say("results.removed", result=describe_result(result))


def clean_note(text: str) -> str:
    if not (note := clean_line(text)):
        raise InputError(say("results.empty_note"))
    return note


def add_note(result: Result, text: str) -> Text:
    """In the game itself while its file is there, so that it goes wherever the game goes."""
    note = clean_note(text)
    if path := saved_game(result):
        with Table(path) as table:
            allowed(table.note(note))
            noted = result_of(table)
        change_chronicle(lambda chronicle: chronicle.add([noted]))
    else:

        def append(chronicle: Chronicle) -> None:
            find_result(chronicle.results, result.id).notes += (note,)

        edit_chronicle(append)
    return say("results.noted", text=note)


def has_names(game_id: str) -> bool:
    return game_id in game_ids() and has_part(game_id, "log_edits")


def players(chronicle: Chronicle) -> list[str]:
    """Everyone who can be renamed, from the latest to play."""
    parties: list[Party] = [*reversed(chronicle.results), *chronicle.campaigns]
    names: dict[str, str] = {}
    for label in (label for party in parties if has_names(party.game) for label in party.labels):
        names.setdefault(fold(label), label)
    return list(names.values())


def rename_player(old: str, new: str) -> Text:
    """In every result, campaign and saved game. Raises CompanionError; an unfit name changes nothing.

    If it is cut short, the same call does the rest.
    """
    if not (new := clean_name(new)):
        raise InputError(say("rename.empty"))
    chronicle, trouble = gather_chronicle()
    if trouble:
        raise trouble
    renamed, games = _rename_in(chronicle, old, new), []
    for table, character in _seats_of(old, known_games(chronicle.results)):
        allowed(table.play(Rename(character, new), record=False))
        games.append(table.path)
    if not (games or renamed):
        known = players(chronicle)
        unknown = say("rename.unknown", name=printable(old[:40]), known=one_of(known))
        raise InputError(unknown if known else say("rename.nobody"))
    change_chronicle(lambda chronicle: _rename_in(chronicle, old, new))
    for table, character in _seats_of(old, reversed(games)):  # so that the saved games keep their order
        if str(table.game.speakers(table.state)[character]) != new:
            allowed(table.rename(character, new))
    gather_chronicle()
    return say("rename.done", old=printable(old), new=new, n=renamed or len(games))


def _place(party: Party, name: str) -> int | None:
    places = (place for place, label in enumerate(party.labels) if fold(label) == fold(name))
    return next(places, None) if has_names(party.game) else None


def _seats_of(name: str, paths: Iterable[Path]) -> Iterator[tuple[Table, str]]:
    """Each open game in which the player sits, with their character."""
    for path in paths:
        try:
            table = Table(path)
        except StoreError:
            continue  # the list of games reports it
        with table:
            for character, label in table.game.speakers(table.state).items():
                if has_names(table.game.id) and fold(str(label)) == fold(name):
                    yield table, character


def _rename_in(chronicle: Chronicle, old: str, new: str) -> int:
    """Returns the number of games. Raises InputError if two at one table would share a name."""
    count = 0
    for party in (*chronicle.results, *chronicle.campaigns):
        if (place := _place(party, old)) is None:
            continue
        seats = list(zip(party.characters, party.names, strict=False))
        character, _ = seats.pop(place)
        if any(fold(new) == fold(name) for seat in seats for name in seat):
            raise InputError(say("rename.taken", old=printable(old), new=new))
        party.names = (*party.names[:place], "" if new == character else new, *party.names[place + 1 :])
        count += isinstance(party, Result)
    return count
