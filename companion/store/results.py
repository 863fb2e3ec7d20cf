"""Works out what is shown from the facts. The same facts give the same records, in whatever order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from pydantic import AwareDatetime

from companion.core.names import fold
from companion.store.facts import (
    BaseFact,
    Chosen,
    Dropped,
    GameDetails,
    GameFact,
    Named,
    Noted,
    Party,
    ReleasedRow,
    Removed,
    Renamed,
    SeenFile,
    Shown,
    TakenBack,
)

F = TypeVar("F", bound=BaseFact)
T = TypeVar("T")


class Result(GameDetails):
    """One ending that stands, or a game that has none."""

    id: Shown
    key: Shown
    """What facts call it. A result of an earlier format still shows the id that it had."""
    notes: tuple[Shown, ...] = ()
    file: str = ""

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


def _grouped(items: Iterable[T], key: Callable[[T], str]) -> defaultdict[str, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def renamed(party: Party, old: str, new: str) -> tuple[str, ...] | None:
    """The party's names after a rename. None if the new name is another player's or character's."""
    own = [fold(label) == fold(old) for label in party.labels]
    seats = list(zip(own, party.characters, party.names, strict=False))
    for is_own, character, name in seats if any(own) else ():
        if (fold(new) == fold(character) and own.count(True) > is_own) or (
            fold(new) == fold(name) and not is_own
        ):
            return None
    return tuple(("" if new == character else new) if is_own else name for is_own, character, name in seats)


class ShownRecords:
    def __init__(self, facts: Iterable[BaseFact], files: Iterable[SeenFile]) -> None:
        self._facts = sorted(facts, key=lambda fact: (fact.time, fact.id))
        self._ids = {fact.id for fact in self._facts}
        self._files = _grouped(files, lambda file: file.game_id)
        self._played = _grouped(self._all(GameFact), lambda fact: fact.game_id)
        self._rows = _grouped(self._all(ReleasedRow), lambda fact: fact.game_id)
        self._named = _grouped(self._all(Named), lambda fact: fact.game_id)
        self._renames = self._all(Renamed)
        self._taken_back = {fact.fact for fact in self._all(TakenBack)}
        self._same_as = {
            row.result: ending.result
            for row in self._all(ReleasedRow)
            for ending in self._played[row.game_id]
            if ending.result and (ending.updated, ending.outcome) == (row.updated, row.outcome)
        }
        self._removed = {self.key(fact.result) for fact in self._all(Removed)}
        self._notes = _grouped(self._all(Noted), lambda fact: self.key(fact.result))

        games = {*self._played, *self._rows}
        found = [result for game_id in games for result in self._results_of(game_id)]
        self._choices = self._choices_by_run(
            {each.campaign for each in found if each.outcome != "unfinished"}
        )
        for result in found:
            result.campaign = self._campaign_of(result)
        self.results = sorted(found, key=lambda result: (result.started, result.updated, result.id))
        self.runs = [choices[-1] for choices in self._choices.values()]

    def _all(self, kind: type[F]) -> list[F]:
        return [fact for fact in self._facts if type(fact) is kind]

    def key(self, result: str) -> str:
        """A row of an earlier format, and the ending that it told of, are one result."""
        return self._same_as.get(result, result)

    # Results

    def _results_of(self, game_id: str) -> Iterator[Result]:
        played, rows = self._played[game_id], self._rows[game_id]
        told: list[GameFact | ReleasedRow] = [*played, *rows]
        endings = [each for each in told if each.outcome != "unfinished"]
        by_key = _grouped(endings, lambda ending: self.key(ending.result))
        if game_id in self._removed:
            return
        common = {
            "names": self.names_in(game_id)[0],
            "campaign": next((each.campaign for each in told if each.campaign), ""),
        }
        released = [row for row in rows if row.outcome != "unfinished"]
        first_row = min(released, key=lambda row: (row.updated, row.result), default=None)
        standing = {key: last for key, same in by_key.items() if (last := self._standing(same, rows))}
        for key in standing.keys() - self._removed:
            result_id = game_id if first_row and self.key(first_row.result) == key else key
            earlier = {each for fact in by_key[key] if isinstance(fact, GameFact) for each in fact.follows}
            notes = self.notes_on(game_id, {key, *earlier})
            yield self._result(standing[key], id=result_id, key=key, notes=notes, **common)
        if not standing:
            moments = [*(each.updated for each in told), *(file.played for file in self._files[game_id])]
            unfinished = {"outcome": "unfinished", "updated": max(moments)}
            yield self._result(told[0], id=game_id, key="", **unfinished, **common)

    def _standing(
        self, same: Sequence[GameFact | ReleasedRow], rows: Sequence[ReleasedRow]
    ) -> GameFact | ReleasedRow | None:
        """Of the facts that tell of one result, the last that is not taken back."""

        def stands(ending: GameFact | ReleasedRow) -> bool:
            later = (row for row in rows if row.updated > ending.updated and row.entries > ending.entries)
            return ending.id not in self._taken_back and not any(row.replaces_earlier for row in later)

        from_journals: list[GameFact | ReleasedRow] = [each for each in same if isinstance(each, GameFact)]
        return max(filter(stands, from_journals or same), key=lambda each: each.updated, default=None)

    def _result(self, details: GameDetails, *, key: str, **shown: object) -> Result:
        files = (file.path for file in self._files[details.game_id] if file.result == key)
        fields = {name: getattr(details, name) for name in GameDetails.model_fields}
        return Result.model_construct(**fields | shown, key=key, file=next(files, ""))  # type: ignore[arg-type]

    def notes_on(self, game_id: str, keys: Collection[str]) -> tuple[str, ...]:
        """On any of these results of one game, each note once."""
        facts = sorted((fact for each in keys for fact in self._notes[each]), key=lambda f: (f.time, f.note))
        standing = {fact.note for fact in facts if fact.id not in self._taken_back}
        rows = [row for row in self._rows[game_id] if self.key(row.result) in keys]
        # A row repeats the notes that its game held at the time.
        unmatched: Counter[str] = Counter()
        texts: list[str] = []
        for row in rows:
            texts += (Counter(row.notes) - unmatched).elements()
            unmatched |= Counter(row.notes)
        for fact in {fact.note: fact for fact in facts}.values():
            if unmatched[fact.text] and any(fact.time <= row.time for row in rows):
                unmatched[fact.text] -= 1
                if fact.note not in standing:
                    texts.remove(fact.text)
            elif fact.note in standing:
                texts.append(fact.text)
        return tuple(texts)

    # Names

    def names_in(self, game_id: str) -> tuple[tuple[str, ...], str]:
        """What a game's players are now called, and the id of the last fact that had a say in it."""
        named = [fact for fact in self._named[game_id] if fact.echoes not in self._ids]
        if rows := self._rows[game_id]:
            row = rows[-1]
            named = [fact for fact in named if fact.seq > row.entries or fact.time > row.time]
            return self._names_since(row, row.started, named)
        return self._names_since(first := self._played[game_id][0], first.time, named)

    def _names_since(
        self, first: GameFact | ReleasedRow | Chosen, since: datetime, named: Sequence[Named] = ()
    ) -> tuple[tuple[str, ...], str]:
        later = [fact for fact in self._renames if fact.time >= since and first.game in fact.games]
        changes: list[Named | Renamed] = [*named, *later]
        names, cause = first.names, first.id
        for fact in sorted(changes, key=lambda fact: (fact.time, fact.id)):
            if isinstance(fact, Named):
                seats = zip(first.characters, names, strict=False)
                after = tuple(fact.name if character == fact.character else name for character, name in seats)
            else:
                party = Party.model_construct(game=first.game, characters=first.characters, names=names)
                after = renamed(party, fact.old, fact.new) or names
            if after != names:
                names, cause = after, fact.id
        return names, cause

    # Campaigns

    def _choices_by_run(self, in_use: set[str]) -> dict[str, list[Run]]:
        """Each campaign as it was after each choice. One with a result outlives its deletion elsewhere."""
        dropped = {fact.run: fact.time for fact in self._all(Dropped) if fact.run not in in_use}
        choices = [
            Run(
                **fact.model_dump(include=set(Run.model_fields) - {"id", "names"}),
                id=fact.run,
                names=self._names_since(fact, fact.time)[0],
            )
            for fact in self._all(Chosen)
            if fact.run not in dropped or fact.time > dropped[fact.run]
        ]
        return _grouped(sorted(choices, key=lambda run: run.chosen), lambda run: run.id)

    def _campaign_of(self, result: Result) -> str:
        """The one that it was started for, or else the one that its group had chosen at the time."""
        if result.casual:
            return ""
        if result.campaign in self._choices:
            return result.campaign
        then = (
            next((run for run in reversed(choices) if run.chosen <= result.started), choices[0])
            for choices in self._choices.values()
        )
        runs = [run for run in then if run.group == result.group]
        if begun := [run for run in runs if run.chosen <= result.started]:
            return max(begun, key=lambda run: run.chosen).id
        return min(runs, key=lambda run: run.started).id if runs else ""
