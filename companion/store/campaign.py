"""The campaign file: how each game went, and in which campaign. It outlasts the games' own files."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Field, ValidationError

from companion.core.game import Model
from companion.core.loose_toml import parse_toml
from companion.core.names import fold, printable
from companion.core.typed_files import decode
from companion.store.files import (
    MAX_STORED_TOML_BYTES,
    damaged,
    home,
    load_toml,
    portable,
    read_bytes,
    replace_file,
)
from companion.store.lock import locked
from companion.store.shelf import games_folder

CAMPAIGN_FORMAT = 2

Shown = Annotated[str, AfterValidator(printable)]


class Party(Model):
    """Who plays which game, and at which difficulty."""

    game: Shown
    difficulty: Literal["easier", "normal", "harder"]
    characters: tuple[Shown, ...]
    names: tuple[Shown, ...]
    """The players' own names, in the order of `characters`; empty where there is none."""

    @property
    def labels(self) -> list[str]:
        return [name or character for character, name in zip(self.characters, self.names, strict=False)]

    @property
    def group(self) -> tuple[str, frozenset[str]]:
        """Equal for the same people at the same game, whatever their seats and characters."""
        return self.game, frozenset(map(fold, self.labels))


class Result(Party):
    """One game. An unfinished one is kept too, so that an old copy cannot bring back an undone win."""

    id: Shown
    """The same for every copy of the game."""
    started: AwareDatetime
    updated: AwareDatetime
    entries: int
    outcome: Literal["won", "lost", "unfinished"]
    mission: Shown
    mission_en: Shown
    mission_hu: Shown
    episodes: tuple[Shown, ...]
    players: int
    length: int
    """Rounds played, or events solved; 0 if nobody said."""
    house_rules: int
    campaign: Shown = ""
    """Its `Run`. A group that has none has one campaign, of all its games."""
    notes: tuple[Shown, ...] = ()
    never_ended: bool = False
    """Unfinished, and no end of it was ever taken back."""
    file: str
    stamp: str
    """Changes whenever the game's file does."""

    @property
    def by_hand(self) -> bool:
        """Whether it was played without the app."""
        return self.outcome != "unfinished" and not self.entries


class Run(Party):
    """A campaign that was started again or changed, with its players as they were when last chosen."""

    id: Shown
    title: Shown = ""
    started: AwareDatetime
    chosen: AwareDatetime
    """A group's new game counts in the campaign that it chose last."""


class Chronicle(Model):
    """All that the file holds."""

    box_offered: bool = False
    removed: list[Shown] = Field(default_factory=list)
    """The games that never count again, whichever copy turns up."""
    campaigns: list[Run] = Field(default_factory=list)
    results: list[Result]

    def add(self, news: Iterable[Result]) -> None:
        results = merged(self.results, (new for new in news if new.id not in self.removed))
        self.results = [self._placed(result) for result in results]

    def _placed(self, result: Result) -> Result:
        runs = [run for run in self.campaigns if run.group == result.group]
        if result.campaign or not runs:
            return result
        begun = [run for run in runs if run.started <= result.started]
        run = max(begun, key=lambda run: run.chosen) if begun else min(runs, key=lambda run: run.started)
        return result.model_copy(update={"campaign": run.id})

    def absorb(self, other: "Chronicle") -> None:
        """Adds what another computer knows. It takes no result away, and brings no removed one back."""
        self.box_offered |= other.box_offered
        known = {*self.removed, *(result.id for result in self.results)}
        self.removed += [game for game in other.removed if game not in known]
        runs = {run.id for run in self.campaigns}
        self.campaigns += [run for run in other.campaigns if run.id not in runs]
        own = {result.id: result for result in self.results}
        self.add(new for new in other.results if new.id not in own or _is_ahead(new, own[new.id]))

    def as_toml(self) -> bytes:
        """A game inside the data folder is named from there, so that the folder can be copied or moved."""
        import tomli_w

        document = self.model_dump()
        for record in document["results"]:
            if Path(record["file"]).is_absolute():
                record["file"] = portable(Path(record["file"]))
        return tomli_w.dumps({"format": CAMPAIGN_FORMAT, **document}).encode(errors="replace")


def campaign_path() -> Path:
    return home() / "campaign.toml"


def load_chronicle(path: Path | None = None) -> Chronicle:
    """Raises StoreError if the file is damaged or newer."""
    path = path or campaign_path()
    if not os.path.lexists(path):
        return Chronicle(results=[])
    document = load_toml(path, CAMPAIGN_FORMAT)
    if first_format := not document.keys() & {"removed", "campaigns"}:
        records = document.get("results")
        if records and isinstance(records, list) and _cut_short(records[-1]):  # as its rescued copies end
            records.pop()
    try:
        return _found_here(Chronicle.model_validate(document), first_format=first_format)
    except ValidationError as error:
        raise damaged(path) from error


def _cut_short(record: object) -> bool:
    return isinstance(record, dict) and "stamp" not in record and record.keys() < Result.model_fields.keys()


def _found_here(chronicle: Chronicle, *, first_format: bool) -> Chronicle:
    for result in chronicle.results:
        if result.file:
            result.file = str(home().absolute() / (_migrated(result.file) if first_format else result.file))
    return chronicle


def _migrated(file: str) -> Path:
    """Format 1 held whole paths, which in a copy of the data folder still lead to the original."""
    written = PureWindowsPath(file)  # reads either system's separators
    if written.parent.name == games_folder().name:
        own = games_folder().absolute() / written.name
        if os.path.lexists(own) or not os.path.lexists(file):
            return own
    folder = next(
        (folder for folder in Path(file).parents if os.path.lexists(folder / campaign_path().name)), None
    )
    return Path(file).relative_to(folder) if folder else Path(file)


def load_results() -> list[Result]:
    """Raises StoreError if the file is damaged or newer."""
    return load_chronicle().results


def merged(known: Iterable[Result], news: Iterable[Result]) -> list[Result]:
    """One result a game, oldest first. Of several copies of a game, the one played last counts."""
    results = {result.id: result for result in known}
    for new in news:
        old = results.get(new.id)
        if old is None:
            results[new.id] = new
        elif _supersedes(new, old):
            results[new.id] = new.model_copy(update={"campaign": old.campaign or new.campaign})
    return sorted(results.values(), key=lambda result: (result.started, result.id))


def _age(result: Result) -> tuple[object, ...]:
    """A rename does not count: it would take this one result out of its group's campaign."""
    return result.updated, len(result.notes)


def _is_ahead(one: Result, other: Result) -> bool:
    """Playing on in a copy that was left behind takes no result back: only undoing its end does."""
    if one.never_ended != other.never_ended and {one.outcome, other.outcome} != {"unfinished"}:
        return other.never_ended
    return _age(one) > _age(other)


def _supersedes(new: Result, old: Result) -> bool:
    if new.file == old.file:
        return new.entries >= old.entries
    return _is_ahead(new, old) or not (_is_ahead(old, new) or os.path.lexists(old.file))


def change_chronicle(change: Callable[[Chronicle], object]) -> Chronicle:
    """On top of whatever other processes have kept. Raises StoreError, and never writes over a bad file."""
    with locked(campaign_path()):
        chronicle = load_chronicle()
        before = chronicle.model_copy(deep=True)
        change(chronicle)
        chronicle.add(())
        if chronicle != before:
            replace_file(campaign_path(), chronicle.as_toml())
    return chronicle


def keep_results(news: Iterable[Result]) -> list[Result]:
    """Raises StoreError."""
    return change_chronicle(lambda chronicle: chronicle.add(news)).results


def copy_sound_results(path: Path, copy: Path) -> int:
    """Those after the damage too. Returns the lines written; with no sound result it writes nothing."""
    text = decode(read_bytes(path, MAX_STORED_TOML_BYTES))
    head, *blocks = re.split(r"\[\[(?:results|campaigns)\]\]", text)
    sound: dict[str, Any] = {"removed": [], "campaigns": [], "results": []}
    with contextlib.suppress(ValueError, RecursionError):
        sound["removed"] = Chronicle(removed=parse_toml(head).get("removed", []), results=[]).removed
    for block in blocks:
        for key, model in (("results", Result), ("campaigns", Run)):
            with contextlib.suppress(ValueError, RecursionError):
                sound[key].append(model.model_validate(parse_toml(block)))
    if not sound["results"]:
        return 0
    content = _found_here(Chronicle(**sound), first_format="removed" not in head).as_toml()
    replace_file(copy, content)
    return content.count(b"\n")
