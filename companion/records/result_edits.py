"""Putting the records right: a player's name, a false result, a note."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from companion.core.errors import InputError, StoreError
from companion.core.names import clean_line, clean_name, fold, one_of, printable
from companion.core.text import Joined, Text
from companion.core.verdict import Verdict
from companion.games import game_ids, has_part
from companion.move_log.acts import Rename
from companion.records import say
from companion.records.journal_facts import ECHO
from companion.records.results import game_name, gather_chronicle, known_games, read_game, record, records_of
from companion.records.statistics import mission_label
from companion.store.campaign import Chronicle, change_chronicle
from companion.store.facts import Noted, Party, Removed, Renamed, new_id, this_moment
from companion.store.journal import LockedError
from companion.store.results import Result, renamed
from companion.table import Table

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
    casual = say("results.casual") if result.casual else ""
    return Joined([outcome, what, ", ".join(result.people), by_hand, casual], " · ")


def find_result(results: Sequence[Result], typed: str) -> Result:
    """By the start of its id. Raises InputError."""
    start = fold(typed)
    found = [result for result in results if result.id.startswith(start)]
    if len(found) != 1 or len(start) < _SHORTEST_ID:
        raise InputError(say("results.ambiguous" if found else "results.unknown", word=printable(typed[:40])))
    return found[0]


def saved_game(result: Result) -> Path | None:
    """The result's game, if its file is still there and has not been played on or replaced."""
    with contextlib.suppress(StoreError):
        if result.file:
            file, _ = read_game(Path(result.file))
            if (file.game_id, file.result) == (result.game_id, result.key):
                return Path(result.file)
    return None


def remove_result(result: Result) -> Text:
    """Its game stays among the saved ones. No copy brings the result back. Raises StoreError."""
    removal = Removed(id=new_id(), time=this_moment(), result=result.key or result.game_id)
    edit_chronicle(lambda chronicle: chronicle.add(removal))
    return say("results.removed", result=describe_result(result))


def clean_note(text: str) -> str:
    if not (note := clean_line(text)):
        raise InputError(say("results.empty_note"))
    return note


def note_on(result_key: str, text: str) -> Noted:
    return Noted(id=(note := new_id()), time=this_moment(), result=result_key, note=note, text=text)


def add_note(result: Result, text: str) -> Text:
    """In the game itself while its file is there, so that it goes wherever the game goes."""
    note = clean_note(text)
    if path := saved_game(result):
        with Table(path) as table:
            allowed(table.note(note))
            with contextlib.suppress(StoreError):  # it is safe in the game, and is gathered from there
                record(table)
    elif result.key:
        edit_chronicle(lambda chronicle: chronicle.add(note_on(result.key, note)))
    else:
        raise InputError(say("results.unknown", word=result.id))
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

    A saved game that cannot take the name is named, and the same call then does the rest.
    """
    if not (new := clean_name(new)):
        raise InputError(say("rename.empty"))
    chronicle, trouble = gather_chronicle()
    if trouble:
        raise trouble
    known, games = players(chronicle), 0
    if is_known := fold(old) in map(fold, known):
        games = _check_rename(chronicle, old, new)
        kinds = tuple(filter(has_names, game_ids()))
        fact = Renamed(id=new_id(), time=this_moment(), games=kinds, old=old, new=new)
        chronicle = change_chronicle(lambda chronicle: chronicle.add(fact))
    begun = is_known or (fold(old), new) in _renames(chronicle)
    copied, unreadable, refused = copy_names_into_games(chronicle) if begun else (0, [], [])
    if not (is_known or copied or refused):
        unknown = say("rename.unknown", name=printable(old[:40]), known=one_of(known))
        raise InputError(unknown if known else say("rename.nobody"))
    done = say("rename.done", old=printable(old), new=new, n=games or copied)
    if refused:
        raise StoreError(Joined([done, *refused, say("rename.repeat")], "\n"))
    return Joined([done, *unreadable], "\n")


def _renames(chronicle: Chronicle) -> list[tuple[str, str]]:
    return [(fold(fact.old), fact.new) for fact in chronicle.facts.values() if isinstance(fact, Renamed)]


def _check_rename(chronicle: Chronicle, old: str, new: str) -> int:
    """Returns the number of games. Raises InputError if two people at one table would share a name."""
    parties: list[Party] = [*chronicle.results, *chronicle.campaigns]
    theirs = [party for party in parties if has_names(party.game) and fold(old) in party.group[1]]
    if any(renamed(party, old, new) is None for party in theirs):
        raise InputError(say("rename.taken", old=printable(old), new=new))
    return sum(isinstance(party, Result) for party in theirs)


def copy_names_into_games(chronicle: Chronicle) -> tuple[int, list[Text], list[Text]]:
    """Returns how many saved games were changed, why some cannot be opened, and why some refused."""
    copied = 0
    unreadable: list[Text] = []
    refused: list[Text] = []
    for path in reversed(known_games(chronicle)):  # so that the saved games keep their order
        try:
            table = Table(path)
        except StoreError as error:
            (refused if isinstance(error, LockedError) else unreadable).append(error.message)
            continue
        try:
            copied += _copy_names(chronicle, table)
        except (StoreError, InputError) as error:
            refused.append(error.message)
    gather_chronicle()
    return copied, unreadable, refused


def _copy_names(chronicle: Chronicle, table: Table) -> bool:
    game_id = table.journal.header.id
    if not has_names(table.game.id) or game_id not in chronicle.facts:
        return False
    wanted, cause = chronicle.shown.names_in(game_id)
    party = records_of(table.game.id).facts(table.state)
    seats = zip(party["characters"], party["names"], wanted, strict=False)
    renames = [Rename(character, new) for character, old, new in seats if old != new]
    with table.receipt(f"{ECHO}{cause}:{table.seq}"):
        for rename in renames:
            allowed(table.play(rename))
    return bool(renames)
