"""Counts the keys and taps for ten solo rounds: with every card entered, and for an exact deck list alone.

    python docs/scripts/card_entry.py

The real dashboard is driven through rounds that were played at random. Each must leave the table, or for a
deck list the cards, as the round's typed lines do. Exits with 1 if a count is over its budget.
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from companion.table import Table
from companion.tui.app import CompanionApp
from companion.virus.cards import printed_box
from companion.virus.language.moves import Move
from companion.virus.language.reader import LineReader
from companion.virus.mission import shipped_missions
from companion.virus.setup import Seat, new_game

EVERY_CARD_KEYS = 141
DECK_LIST_KEYS = EVERY_CARD_KEYS // 2
VERB_KEYS = {"play": "p", "prepare": "r", "use": "u", "retrieve": "g", "discard": "d", "destroy": "x"}
BOX = printed_box()


class EveryCard:
    """Enters each move by its shortest keys. On a phone, a pick from a list is one tap."""

    def __init__(self, pilot) -> None:
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.screen
        self.keys = self.taps = 0

    @staticmethod
    def wanted(moves: list[Move]) -> list[Move]:
        return moves

    @staticmethod
    def result(shown: dict) -> object:
        return shown

    async def press(self, *keys: str, tap: bool = True) -> None:
        for key in keys:
            self.keys, self.taps = self.keys + 1, self.taps + tap
            await self.pilot.press(key)
            await self.pilot.pause()

    async def pick(self, card: str) -> None:
        """Types the name until it is the first in the list."""
        letters = iter(card.lower())
        while str(self.app.screen.highlighted).removeprefix("answer:") != card:
            await self.press(next(letters, "down").replace(" ", "space"), tap=False)
        await self.press("enter")

    def key_for(self, *labels: str) -> str | None:
        return next((key.key for key in self.screen.live_keys() if key.label in labels), None)

    async def enter(self, move: Move, following: list[Move]) -> None:
        if move.verb == "draw":
            await self.hand([*(f"[{size}]" for size in move.numbers), *following.pop(0).cards])
        elif move.cards:
            await self.card(move)
        elif move.verb == "round":
            await self.press("n")
            if self.screen.view.prompt:  # uncounted: only a script ends two rounds within seconds
                await self.pilot.press("space")
                await self.pilot.pause()
        else:
            await self.press(move.words[0][0] if move.words else move.verb[0])
        while self.screen.view.prompt:
            await self.press(self.key_for(f"{move.ammo} ammo", *(f"[{size}]" for size in move.on)))

    async def hand(self, left: list[str]) -> None:
        await self.press("t")
        while left:
            rest = next(key.label for key in self.screen.live_keys() if key.key == "enter")
            if sorted(rest.partition(": ")[2].split(", ")) == sorted(left):
                return await self.press("enter")
            await self.press(self.key_for(left.pop(0)))
        return None

    async def card(self, move: Move) -> None:
        name = move.cards[0]
        if move.verb in ("scout", "reward"):
            await self.press("q")
            return await self.pick(name)
        if not self.screen.view.board.players[0].cards:  # the first card is entered from "my cards"
            await self.press("p")
        if key := self.key_for(f"{move.verb} {name}"):
            return await self.press(key)
        await self.press("c")
        await self.pick(name)
        return await self.press(VERB_KEYS[move.verb])


class DeckList(EveryCard):
    """Enters reshuffles, round ends, and the cards that are scouted, gained, laid out or lost."""

    @staticmethod
    def wanted(moves: list[Move]) -> list[Move]:
        def leaves_play(move: Move) -> bool:
            return move.verb == "use" and "itself" in move.words

        def changes_a_list(move: Move) -> bool:
            card = BOX.card[move.cards[0]]
            if move.verb == "play":
                return card.type != "event" or card.does("save")
            return move.verb in ("scout", "retrieve", "reward", "destroy") or leaves_play(move)

        return [
            move
            for move in moves
            if move.verb in ("reshuffle", "round", "save") or (move.cards and changes_a_list(move))
        ]

    async def enter(self, move: Move, following: list[Move]) -> None:
        """A card that is used up has its one key pressed until it is gone, as it may not be upright yet."""
        if move.verb != "use":
            return await super().enter(move, following)
        name = move.cards[0]
        while any(entry.card == name for entry in self.screen.table.state.players[0].play_area):
            verb = "prepare" if self.key_for(f"prepare {name}") else "use"
            await super().enter(move._replace(verb=verb, ammo=0), following)
        return None

    @staticmethod
    def result(shown: dict) -> object:
        player = shown["players"][0]
        lists = [player["cards"][place] for place in ("deck", "area_deck", "destroyed")]
        return lists, player["scouted"], sorted(entry["card"] for entry in player["play_area"])


def opened(path: Path, character: str, lines: list[str], entering: type[EveryCard]) -> dict:
    mission = next(mission for mission in shipped_missions() if mission.id == "1C")
    with Table.create(path, "virus", new_game(BOX, [Seat(character)], mission)) as table:
        for move in entering.wanted([LineReader(BOX, table.state).read(line) for line in lines]):
            assert table.play(move).kind.allowed, move.line
        return table.game.show(table.state)


async def counted(played: dict, folder: Path, entering: type[EveryCard]) -> tuple[int, int]:
    folder.mkdir()
    expected = opened(folder / "typed", played["character"], played["before"] + played["lines"], EveryCard)
    opened(folder / "keyed", played["character"], played["before"], entering)
    async with CompanionApp(folder / "keyed").run_test() as pilot:
        await pilot.pause()
        player, table = entering(pilot), pilot.app.table
        moves = entering.wanted([LineReader(BOX, table.state).read(line) for line in played["lines"]])
        while moves:
            await player.enter(moves.pop(0), moves)
        assert entering.result(table.game.show(table.state)) == entering.result(expected), played
    return player.keys, player.taps


def counts(rounds: list[dict], entering: type[EveryCard]) -> list[tuple[int, int]]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        return [asyncio.run(counted(each, Path(home) / str(n), entering)) for n, each in enumerate(rounds)]


def main() -> int:
    rounds = json.loads(Path(__file__).with_name("ten_rounds.json").read_text(encoding="utf-8"))
    rows = [
        (*every, *listed)
        for every, listed in zip(counts(rounds, EveryCard), counts(rounds, DeckList), strict=True)
    ]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    print("| round | every card: keys | taps | deck list: keys | taps |\n|---|---|---|---|---|")
    for name, row in [*enumerate(rows, 1), ("all", totals)]:
        print(f"| {name} | {' | '.join(map(str, row))} |")
    return int(totals[0] > EVERY_CARD_KEYS or totals[2] > DECK_LIST_KEYS)


if __name__ == "__main__":
    sys.exit(main())
