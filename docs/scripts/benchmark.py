"""Measures every speed budget beside a bare Textual app, in one run, and prints a Markdown table.

    python docs/scripts/benchmark.py [RUNS]

Exits with 1 if a budget is missed.
"""

import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from terminal import Terminal

import companion
from companion.table import Table

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
COMPANION = [sys.executable, "-m", "companion"]
PRESSES = 20
LONG_GAME = ["Adam wound leg", "Ruth save", "Adam heal leg", "Jennie return 1", "Jennie add 1"]

# A round in which each player draws one zombie card and kills it; one is wounded, one saves, one reshuffles.
TYPICAL_ROUNDS = {
    "markers only": "1z1l" + "2z1s" + "3rz1" + "n",
    "with draws and fights": "1d1\rl" + "2d1\rxs" + "3rd1\rx" + "n",
}

Samples = dict[str, list[float]]


def run(*arguments: object, lines: str = "") -> float:
    started = time.perf_counter()
    subprocess.run(
        [*COMPANION, *map(str, arguments)], input=lines.encode(), stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - started


def virus_game(path: Path, moves: int) -> Path:
    run("new", "virus", "--players", "Jennie,Adam,Ruth", "--mission", "1C", "--game", path)
    run("do", "-", "--game", path, lines="\n".join(islice(cycle(LONG_GAME), moves)))
    return path


def dashboard(game: Path) -> Terminal:
    """On a copy, so that every run starts alike."""
    return Terminal([*COMPANION, "--game", str(shutil.copy(game, game.with_name("copy")))])


def measure_bare(samples: Samples) -> None:
    with Terminal(BARE) as terminal:
        samples["bare launch"].append(terminal.seconds_until("pressed 0"))
        time.sleep(0.3)
        for count in range(1, PRESSES + 1):
            terminal.press("s")
            samples["bare key"].append(terminal.seconds_until(f"pressed {count} times"))
        samples["bare memory"].append(terminal.mebibytes())


def measure_virus(samples: Samples, game: Path) -> None:
    with dashboard(game) as terminal:
        samples["launch"].append(terminal.seconds_until("3 Ruth", "SAVED", "undo"))
        time.sleep(0.3)
        for count in range(1, PRESSES + 1):
            terminal.press("s")
            samples["key"].append(terminal.seconds_until(f"✓ Jennie saves 1: rescue marker on {count}."))
        samples["memory"].append(terminal.mebibytes())
        with Table(game.with_name("copy")) as other_seat:
            terminal.start_clock()
            other_seat.run("Adam wound arm")
        samples["other seat"].append(terminal.seconds_until("✖ ARM"))


def measure_danger(samples: Samples, game: Path) -> None:
    with dashboard(game) as terminal:
        terminal.seconds_until("SAVED")
        time.sleep(0.3)
        terminal.press("o")
        samples["danger"].append(terminal.seconds_until("next five cards", "%"))
        terminal.press("\x1b")
        terminal.seconds_until("SAVED", "undo")
        terminal.press("?")
        terminal.seconds_until("Setting up")
        for letter in "can Jennie retriev":  # at a quick typist's pace
            terminal.press(letter)
            time.sleep(0.1)
        terminal.press("e the chainsaw")
        samples["answer"].append(terminal.seconds_until("Only if", "retrieves Chainsaw"))


def measure_epics(samples: Samples, game: Path) -> None:
    """Eight dice, and nothing worked out beforehand."""
    with dashboard(game) as terminal:
        samples["epics launch"].append(terminal.seconds_until("Malcolm", "undo"))
        time.sleep(0.6)
        terminal.press("1")
        samples["first odds"].append(terminal.seconds_until("Opening roll: 34.9%"))
        terminal.press("26632154")
        terminal.seconds_until("6 ")
        terminal.press("1")
        samples["odds"].append(terminal.seconds_until("Throwing on: "))
        terminal.press("a")
        samples["advice"].append(terminal.seconds_until("Advice: Set aside"))
        samples["epics memory"].append(terminal.mebibytes())


def measure_commands(samples: Samples, game: Path) -> None:
    samples["check"].append(run("check", "Adam use Machete", "--game", game))
    samples["show"].append(run("show", "--game", game))
    samples["ask"].append(run("ask", "can I run with a wounded leg", "--game", game))
    samples["ask in vain"].append(run("ask", "best pizza in town", "--game", game))
    samples["ask move"].append(run("ask", "can Adam use the Machete?", "--game", game))


def measure_opening(samples: Samples, games: dict[int, Path]) -> None:
    for moves, game in games.items():
        with dashboard(game) as terminal:
            samples[f"open {moves}"].append(terminal.seconds_until("3 Ruth", "SAVED", "undo"))


def keys_for_a_round(game: Path) -> Iterator[str]:
    for style, keys in TYPICAL_ROUNDS.items():
        with dashboard(game) as terminal:
            terminal.seconds_until("SAVED")
            terminal.press(keys)
            terminal.seconds_until("ROUND 2", "✖ LEG")
        with Table(game.with_name("copy")) as table:
            yield f"| {style} | {table.seq} | {len(keys)} |"


# sample, what it is, the sample that it is compared with, budget
BUDGETS = [
    ("launch", "launch to a painted three-player game", "bare launch", 2.25),
    ("key", "key to paint, the write to disk included", "bare key", 3.5),
    ("memory", "memory", "bare memory", 2),
    ("check", "`check`, whole process", "bare launch", 1.25),
    ("show", "`show`, whole process", "bare launch", 1.25),
    ("ask", "`ask` for a rule, whole process", "bare launch", 1.25),
    ("ask in vain", "`ask` with no answer in either game, whole process", "bare launch", 1.25),
    ("ask move", "`ask` about a move, whole process", "bare launch", 1.25),
    ("open 5000", "launch with 5,000 moves, against 500", "open 500", 1.5),
    ("danger", "danger of the next hand, first time", "bare key", 30),
    ("answer", "the answer to a question, its last 14 letters included", "bare key", 30),
    ("epics launch", "Epics: launch", "bare launch", 2.25),
    ("first odds", "Epics: opening-roll odds, 8 dice, first time", "bare key", 30),
    ("odds", "Epics: best dice to keep", "bare key", 30),
    ("advice", "Epics: advice, first time", "bare key", 30),
    ("epics memory", "Epics: memory after advice", "bare memory", 2),
]


def amount(name: str, value: float) -> str:
    return f"{value:.0f} MiB" if "memory" in name else f"{value * 1000:.{int(value < 0.02)}f} ms"


def main(runs: int) -> int:
    compileall.compile_dir(Path(companion.__file__).parent, quiet=1)  # as installing a wheel does
    samples: Samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= {"COMPANION_HOME": name, "LANGUAGE": "en"}
        games = {moves: virus_game(folder / f"moves-{moves}", moves) for moves in (500, 5000)}
        fresh = virus_game(folder / "fresh", 0)
        run("new", "epics", "--episodes", "Shindig,Serenity,Ariel,Trash", "--game", folder / "epics")
        for _ in range(runs):  # in turns, so that a busy moment slows all alike
            measure_bare(samples)
            measure_virus(samples, games[500])
            measure_danger(samples, fresh)
            measure_epics(samples, folder / "epics")
            measure_commands(samples, games[500])
            measure_opening(samples, games)
        rounds = list(keys_for_a_round(fresh))

    # A shared machine runs fast and slow by turns, so two medians of whole processes may be from either.
    processes = {
        name for row in BUDGETS if row[2] in ("bare launch", "open 500") for name in (row[0], row[2])
    }
    typical = {name: (min if name in processes else median)(values) for name, values in samples.items()}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {runs} runs\n")
    print("| what | measured | against | ratio | budget |\n|---|---|---|---|---|")
    missed = False
    for name, what, base, budget in BUDGETS:
        ratio = typical[name] / typical[base]
        missed |= ratio > budget
        figures = f"{amount(name, typical[name])} | {amount(base, typical[base])} | {ratio:.2f}"
        print(f"| {what} | {figures} | {budget}{' MISSED' * (ratio > budget)} |")
    print(f"\nAnother terminal's move shows after {amount('', typical['other seat'])}", end="")
    print(f" (slowest: {amount('', max(samples['other seat']))}).\n")
    print("| a three-player round | moves | keys |\n|---|---|---|", *rounds, sep="\n")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 9))
