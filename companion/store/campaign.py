"""The campaign file: the facts of how each game went, and in which campaign. It outlasts the games."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.core.game import Model
from companion.core.loose_toml import parse_toml
from companion.core.typed_files import decode
from companion.store.campaign_migration import migrated
from companion.store.facts import Fact, Party, SeenFile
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
from companion.store.results import Result, Run, ShownRecords

CAMPAIGN_FORMAT = 3


class _Stored(Model):
    box_offered: bool = False
    facts: list[Fact]
    files: list[SeenFile] = []  # noqa: RUF012


class Chronicle:
    """All that the file holds. Facts are only ever added."""

    def __init__(self, facts: Iterable[Fact] = (), *, box_offered: bool = False) -> None:
        self.box_offered = box_offered
        self.facts = {fact.id: fact for fact in facts}
        self.files: dict[str, SeenFile] = {}
        self._shown: ShownRecords | None = None

    def add(self, *facts: Fact, files: Iterable[SeenFile] = ()) -> None:
        self.facts = {fact.id: fact for fact in facts} | self.facts
        self.files |= {file.path: file for file in files}
        self._shown = None

    def absorb(self, other: "Chronicle") -> None:
        self.box_offered |= other.box_offered
        self.add(*other.facts.values())

    @property
    def shown(self) -> ShownRecords:
        if self._shown is None:
            present = (file for file in self.files.values() if os.path.lexists(file.path))
            self._shown = ShownRecords(self.facts.values(), present)
        return self._shown

    @property
    def results(self) -> list[Result]:
        """Oldest first."""
        return self.shown.results

    @property
    def campaigns(self) -> list[Run]:
        return self.shown.runs

    def chosen_run(self, party: Party) -> Run | None:
        """The one in which the group's new games count."""
        runs = (run for run in self.campaigns if run.group == party.group)
        return max(runs, key=lambda run: run.chosen, default=None)

    def as_toml(self) -> bytes:
        """A game inside the data folder is named from there, so that the folder can be copied or moved."""
        import tomli_w

        head = {"format": CAMPAIGN_FORMAT, "box_offered": self.box_offered}
        blocks = [tomli_w.dumps(head if self.facts else head | {"facts": []})]
        for fact in sorted(self.facts.values(), key=lambda fact: (fact.time, fact.id)):
            # The id comes last, so that a fact that is cut off is not taken for a whole one.
            fields = {
                "kind": fact.kind,
                **fact.model_dump(exclude_defaults=True, exclude={"id"}),
                "id": fact.id,
            }
            blocks.append(f"[[facts]]\n{tomli_w.dumps(fields)}")
        for file in self.files.values():
            fields = file.model_dump() | {"path": portable(Path(file.path))}
            blocks.append(f"[[files]]\n{tomli_w.dumps(fields)}")
        return "\n".join(blocks).encode(errors="replace")


def campaign_path() -> Path:
    return home() / "campaign.toml"


def load_chronicle() -> Chronicle:
    """Raises StoreError if the file is damaged or newer."""
    path = campaign_path()
    return read_chronicle(path) if os.path.lexists(path) else Chronicle()


def read_chronicle(path: Path, has_game: Callable[[str], bool] = os.path.lexists) -> Chronicle:
    """Raises StoreError. `has_game` says whether a game that an earlier format names is still there."""
    document = load_toml(path, CAMPAIGN_FORMAT)
    try:
        return _from_document(document, path, has_game)
    except (ValueError, OSError) as error:
        raise damaged(path) from error


def _from_document(document: dict[str, Any], path: Path, has_game: Callable[[str], bool]) -> Chronicle:
    if "results" in document:
        document = migrated(document, datetime.fromtimestamp(path.stat().st_mtime, UTC), has_game)
    stored = _Stored.model_validate(document)
    for file in stored.files:
        file.path = str(home().absolute() / file.path)
    chronicle = Chronicle(box_offered=stored.box_offered)
    chronicle.add(*stored.facts, files=stored.files)
    return chronicle


def change_chronicle(change: Callable[[Chronicle], object]) -> Chronicle:
    """On top of whatever other processes have kept. Raises StoreError, and never writes over a bad file."""
    with locked(campaign_path()):
        chronicle = load_chronicle()
        before = (len(chronicle.facts), dict(chronicle.files), chronicle.box_offered)
        change(chronicle)
        if (len(chronicle.facts), chronicle.files, chronicle.box_offered) != before:
            replace_file(campaign_path(), chronicle.as_toml())
    return chronicle


def copy_sound_facts(path: Path, copy: Path) -> int:
    """Those after the damage too. Returns the lines written; with no sound fact it writes nothing."""
    text = decode(read_bytes(path, MAX_STORED_TOML_BYTES))
    head, *blocks = re.split(r"\[\[(?:facts|files|results|campaigns)\]\]", text)
    earlier: dict[str, Any] = {"results": [], **({"removed": []} if "removed" in head else {})}
    documents: list[dict[str, Any]] = []
    with contextlib.suppress(ValueError, RecursionError):
        documents.append(parse_toml(head) | {"results": []})
        documents[0].pop("format", None)
    for block in blocks:
        with contextlib.suppress(ValueError, RecursionError):
            table = [parse_toml(block)]
            documents += [{"facts": table}, {"facts": [], "files": table}]
            documents += [earlier | {"results": table}, earlier | {"campaigns": table}]
    sound = Chronicle()
    for document in documents:
        with contextlib.suppress(ValueError):
            sound.absorb(part := _from_document(document, path, os.path.lexists))
            sound.add(files=(file.model_copy(update={"stamp": ""}) for file in part.files.values()))
    if not sound.facts:
        return 0
    replace_file(copy, content := sound.as_toml())
    return content.count(b"\n")
