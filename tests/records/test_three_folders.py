"""Three computers play, mend and swap their games at random. A model says what each must then show."""

import itertools
import os
import random
import shutil
from dataclasses import dataclass, field

import pytest

from companion.records.backup import back_up
from companion.records.restoring import restore
from companion.records.result_edits import add_note, players, remove_result, rename_player
from companion.records.results import delete_saved_game, gather_chronicle
from companion.records.starting import start_game
from companion.records.transcript import export_game, import_game
from companion.records.virus.campaign import campaigns_in
from companion.records.virus.campaign_edits import begin_campaign, party_of
from companion.store.files import unused
from companion.store.saved_games import games_folder
from companion.table import Table
from companion.virus.setup import Seat
from tests.virus.playing import Playing

PLAYS = ["save", "save 4", "round", "fail", "fail", "undo", "undo", "redo", "back to 0"]


@dataclass
class Knowledge:
    """What one folder has heard of. An ending is known by the time of the entry that made it."""

    endings: set = field(default_factory=set)
    taken_back: set = field(default_factory=set)
    removed: set = field(default_factory=set)
    notes: set = field(default_factory=set)
    """Each with its ending."""

    def learn(self, other):
        for name, known in vars(other).items():
            vars(self)[name] |= known


def records():
    chronicle, trouble = gather_chronicle()
    assert trouble is None
    results = [
        each.model_dump(exclude={"file"}) for each in chronicle.results if each.outcome != "unfinished"
    ]
    stories = {
        each.id: (each.group, {game.id for game in each.games if game.outcome != "unfinished"})
        for each in campaigns_in(chronicle)
    }
    return results, stories


class World:
    def __init__(self, root, monkeypatch, seed):
        self.root, self.monkeypatch, self.chance = root, monkeypatch, random.Random(seed)
        self.folders = {name: Knowledge() for name in "abc"}
        self.backups = []
        self.numbers = itertools.count()
        self.result_of = {}
        """For each ending, the move that decided it: a redo makes the same result again."""

    def enter(self, name):
        self.monkeypatch.setenv("COMPANION_HOME", str(self.root / name))
        self.here = self.folders.setdefault(name, Knowledge())

    def a_game(self):
        games = sorted(games_folder().glob("*.sqlite"), key=lambda path: Table(path).journal.header.created)
        return self.chance.choice(games) if games else self.new()

    def a_result(self):
        results = [each for each in gather_chronicle()[0].results if each.outcome != "unfinished"]
        return self.chance.choice(results) if results else None

    def read(self, path):
        """Follows the game's own log, with none of the records' code."""
        entries, ending, notes = Table(path).journal.entries(), None, {}
        for entry in entries:
            first = entries[entry.move - 1]
            if first.kind == "note":
                notes[first.typed["text"]] = entry.kind != "undo"
                if ending and entry.kind == "undo":
                    self.here.taken_back.add((ending, first.typed["text"]))
            for path_in_state, _, outcome in entry.changes:
                if path_in_state == ("outcome",):
                    self.here.taken_back.add(ending)
                    ending = entry.time if outcome else None
                    if outcome:
                        undone = [entries[move - 1] for move in entry.struck] or [first]
                        deciding = next(each for each in undone[::-1] if each.changes[0].path == ("outcome",))
                        self.result_of[ending] = deciding.time, outcome
                        self.here.endings.add(ending)
            if ending:
                self.here.notes |= {(ending, text) for text, stands in notes.items() if stands}
        return path

    def new(self):
        start = Playing(self.chance.choice(["Adam", "Adam=Anna", "Ruth=Anna"]), "1B").state
        return start_game("virus", start, casual=self.chance.random() < 0.2)

    def play(self):
        table = Table(self.a_game())
        for _ in range(3):
            number = next(self.numbers)
            table.run(self.chance.choice([*PLAYS, f"note n{number}", f"rename Adam P{number}"]))
        self.read(table.path)

    def note(self):
        if result := self.a_result():
            add_note(result, text := f"n{next(self.numbers)}")
            self.here.notes.add((self.ending_of(result), text))

    def ending_of(self, result):
        return result.updated.isoformat(timespec="milliseconds")

    def remove(self):
        if result := self.a_result():
            remove_result(result)
            self.here.removed.add(self.result_of[self.ending_of(result)])

    def rename(self):
        if known := players(gather_chronicle()[0]):
            rename_player(self.chance.choice(known), f"P{next(self.numbers)}")

    def start_again(self):
        begin_campaign(party_of([Seat("Adam", "Anna")]))

    def delete(self):
        delete_saved_game(self.a_game())

    def copy(self):
        game = self.a_game()
        self.enter(self.chance.choice("abc"))
        games_folder().mkdir(parents=True, exist_ok=True)
        self.read(shutil.copy(game, unused(games_folder() / game.name)))

    def export_and_import(self):
        (text := self.root / "game.txt").write_text(export_game(Table(self.a_game()), "en"), "utf-8")
        self.enter(self.chance.choice("abc"))
        self.read(import_game(text))

    def back_up(self):
        known = Knowledge()
        known.learn(self.here)
        self.backups.append((back_up(self.root / f"{next(self.numbers)}.zip").file, known))

    def restore(self, backup=None):
        if self.backups:
            archive, known = backup or self.chance.choice(self.backups)
            restore(archive)
            self.here.learn(known)

    def check(self):
        here, (results, _) = self.here, records()
        standing = {
            each for each in here.endings - here.taken_back if self.result_of[each] not in here.removed
        }
        shown = {self.result_of[each["updated"].isoformat(timespec="milliseconds")]: each for each in results}
        assert (len(shown), shown.keys()) == (len(results), {self.result_of[each] for each in standing})
        assert all(result["outcome"] == outcome for (_, outcome), result in shown.items())
        for ending, text in here.notes - here.taken_back:
            if ending in standing:
                assert shown[self.result_of[ending]]["notes"].count(text) == 1


def drive(root, monkeypatch, seed, steps):
    world = World(root, monkeypatch, seed)
    often = [world.play] * 5 + [world.note, world.back_up, world.restore, world.copy] * 2
    rare = [world.new, world.remove, world.rename, world.start_again, world.delete, world.export_and_import]
    for _ in range(steps):
        world.enter(world.chance.choice("abc"))
        world.chance.choice(often + rare)()
        world.check()
    for name in "abc":
        world.enter(name)
        world.back_up()
    latest, outcomes = world.backups[-3:], []
    for name in ("a", "b", "c", "fresh"):
        world.enter(name)
        backups = latest + world.chance.sample(world.backups, 2)
        world.chance.shuffle(backups)
        for backup in backups:
            world.restore(backup)
        world.check()
        outcomes.append(records())
        games = len(list(games_folder().glob("*.sqlite")))
        world.restore(backups[0])
        assert (records(), len(list(games_folder().glob("*.sqlite")))) == (outcomes[0], games)
    return world.here


def test_nothing_is_lost_and_restoring_in_any_order_gives_the_same(tmp_path, monkeypatch):
    known = drive(tmp_path, monkeypatch, seed=1, steps=30)
    assert known.endings and known.notes and known.endings & known.taken_back


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 2 + int(os.environ.get("COMPANION_TEST_FOLDERS", "6"))))
def test_the_same_over_many_evenings(tmp_path, monkeypatch, seed):
    assert drive(tmp_path, monkeypatch, seed, steps=90).endings
