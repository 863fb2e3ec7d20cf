"""One game's phrasings as concepts. They are read ahead of time, so that no search waits for that."""

import json
from pathlib import Path
from sys import intern
from typing import NamedTuple

from companion.rulebook import files
from companion.rulebook.finder.leanings import FOLDER
from companion.rulebook.finder.lexicon import Lexicon
from companion.rulebook.finder.reader import Reader


class Phrasebook(NamedTuple):
    """Phrasings are parted by semicolons, and the concepts of each by spaces."""

    rules: dict[str, str]
    named: dict[str, str]
    """The rules of cards and heroes. The first phrasing of each is its name."""
    asked_of_each_named: str


def concept_sets(listed: str) -> list[frozenset[str]]:
    return [frozenset(map(intern, phrasing.split())) for phrasing in listed.split(";")]


def load_phrasebook(game: str) -> Phrasebook:
    return Phrasebook(**json.loads(_path(game).read_bytes()))


def compile_phrasebook(game: str) -> Phrasebook:
    reader, written = Reader(Lexicon(game)), files.read(f"finder/phrasings/{game}")

    def as_concepts(listed: str) -> str:
        read = (" ".join(sorted(reader.read_keywords(phrasing))) for phrasing in listed.split(";"))
        return ";".join(dict.fromkeys(read))

    return Phrasebook(
        {rule_id: as_concepts(listed) for rule_id, listed in written["rules"].items()},
        {rule_id: as_concepts(listed) for rule_id, listed in written["named"].items()},
        as_concepts(written["asked_of_each_named"]),
    )


def rewrite_phrasebook(game: str) -> None:
    _path(game).write_text(json.dumps(compile_phrasebook(game)._asdict(), indent=1) + "\n", encoding="utf-8")


def _path(game: str) -> Path:
    return FOLDER / f"{game}-phrasings.json"
