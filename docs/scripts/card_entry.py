"""Counts the keys for ten solo rounds with every card entered, today and on the last release.

    python docs/scripts/card_entry.py

Both real dashboards are driven by the same simulated rounds, and each round must leave the table as its
typed lines do. Needs a git checkout. Exits with 1 if today's count is more than half of the release's.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from companion.table import Table
from companion.tui.app import CompanionApp
from companion.tui.screens.picker import Picker
from companion.virus.cards import printed_box
from companion.virus.language.reader import LineReader
from companion.virus.mission import shipped_missions
from companion.virus.setup import Seat, new_game

ROOT = Path(__file__).parents[2]
RELEASE = "7b493de"
ROUNDS = 10
VERB_KEYS = dict(play="p", prepare="r", use="u", scout="s", retrieve="g", load="l", reward="f", destroy="x")  # noqa: C408


def simulated_rounds() -> list[dict]:
    """Each character in turn, and the first to the fifth round of a game played at random."""
    return json.loads(Path(__file__).with_name("ten_rounds.json").read_text(encoding="utf-8"))


class Player:
    """Enters moves on the released dashboard by its shortest keys."""

    def __init__(self, pilot) -> None:
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.screen
        self.keys = self.taps = 0

    async def press(self, *keys: str, tap: bool = True) -> None:
        for key in keys:
            self.keys, self.taps = self.keys + 1, self.taps + tap
            await self.pilot.press(key)
            await self.pilot.pause()

    async def pick(self, card: str) -> None:
        """Types the name until it is the first in the list. On a phone that is one tap."""
        for letter in card.lower():
            if str(self.app.screen.highlighted).removeprefix("answer:") == card:
                break
            await self.press(letter if letter != " " else "space", tap=False)
        while str(self.app.screen.highlighted).removeprefix("answer:") != card:
            await self.press("down", tap=False)
        await self.press("enter")

    def key_for(self, *labels: str) -> str | None:
        keys = self.screen.live_keys()
        return next((key.key for key in keys if str(key.label).rstrip("✓✗") in labels), None)

    async def enter(self, move, moves: list) -> None:
        entries = self.screen.table.seq
        if self.screen.view.prompt and move.verb == "destroy" and (key := self.key_for(move.cards[0])):
            await self.press(key)
        elif move.verb == "draw":
            await self.hand(move.numbers, moves.pop(0).cards)
        elif move.cards:
            await self.card(move)
        else:
            await self.press(
                move.words[0][0] if move.verb == "attack" else {"round": "n"}.get(move.verb, move.verb[0])
            )
        while self.screen.table.seq == entries:
            await self.press(
                self.key_for(f"{move.ammo} ammo", "a card from hand", *(f"[{n}]" for n in move.on))
            )

    async def hand(self, zombies, cards) -> None:
        await self.press("d", *map(str, zombies), "enter", "t")
        for card in cards:
            await self.pick(card)

    async def card(self, move) -> None:
        await self.press("c")
        await self.pick(move.cards[0])
        await self.press(VERB_KEYS[move.verb])


class TodaysPlayer(Player):
    async def hand(self, zombies, cards) -> None:
        await self.press("t")
        left = [*(f"[{size}]" for size in zombies), *cards]
        while left:
            rest = next(str(key.label) for key in self.screen.live_keys() if key.key == "enter")
            if sorted(rest.partition(": ")[2].split(", ")) == sorted(left):
                return await self.press("enter")
            if key := self.key_for(left[0]):
                await self.press(key)
            else:
                await self.press("space")
                await self.pick(left[0])
            del left[0]
        return None

    async def card(self, move) -> None:
        if key := self.key_for(f"{move.verb} {move.cards[0]}"):
            return await self.press(key)
        self.taps += 1  # on a phone, the others lie behind "more"
        if move.verb != "scout":
            return await super().card(move)
        await self.press("q")
        return await self.pick(move.cards[0])


def opened(path: Path, character: str, lines: list[str]) -> dict:
    mission = next(mission for mission in shipped_missions() if mission.id == "1C")
    with Table.create(path, "virus", new_game(printed_box(), [Seat(character)], mission)) as table:
        assert all(table.run(line).kind.allowed for line in lines)
        return table.game.show(table.state)


async def counted(played: dict, folder: Path, player_type: type[Player]) -> tuple[int, int]:
    folder.mkdir()
    expected = opened(folder / "typed", played["character"], played["before"] + played["lines"])
    opened(folder / "keyed", played["character"], played["before"])
    async with CompanionApp(folder / "keyed").run_test() as pilot:
        await pilot.pause()
        player, table = player_type(pilot), pilot.app.table
        moves = [LineReader(printed_box(), table.state).read(line) for line in played["lines"]]
        while moves:
            await player.enter(moves.pop(0), moves)
        assert table.game.show(table.state) == expected and not isinstance(pilot.app.screen, Picker), played
    return player.keys, player.taps


def counts(rounds: list[dict], player_type: type[Player]) -> list[tuple[int, int]]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        return [asyncio.run(counted(each, Path(home) / str(n), player_type)) for n, each in enumerate(rounds)]


def counts_on_release(rounds: list[dict]) -> list[tuple[int, int]]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        command, environment = [sys.executable, __file__, "--release"], os.environ | {"PYTHONPATH": folder}
        return json.loads(
            subprocess.check_output(command, input=json.dumps(rounds).encode(), env=environment)
        )


def main() -> int:
    if sys.argv[1:] == ["--release"]:
        print(json.dumps(counts(json.load(sys.stdin), Player)))
        return 0
    rounds = simulated_rounds()
    rows = [
        (len(played["lines"]), *then, *now)
        for played, then, now in zip(
            rounds, counts_on_release(rounds), counts(rounds, TodaysPlayer), strict=True
        )
    ]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    print(
        f"| round | moves | keys on {RELEASE} | taps on {RELEASE} | keys | taps |\n|---|---|---|---|---|---|"
    )
    for name, row in [*enumerate(rows, 1), ("all", totals)]:
        print(f"| {name} | {' | '.join(map(str, row))} |")
    return int(2 * totals[3] > totals[1])


if __name__ == "__main__":
    sys.exit(main())
