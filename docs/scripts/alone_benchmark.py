"""Measures the budgets of the phone alone, in one run, and prints a Markdown table.

    python -m docs.scripts.alone_benchmark [TURNS] [FOLDER]

It builds a bundle unless FOLDER has one. A start is timed from the reload until Python has answered, in turns
with a page whose worker only starts Pyodide. Taps take turns with the served page's, at the same long game.
Exits with 1 if a budget is missed.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from companion.records.backup import back_up
from companion.web.bundle import runtime
from companion.web.bundle.building import build
from docs.scripts.phone_benchmark import MOVES, PLAYERS, STOPWATCH, timed_save
from tests.web.bundle.installed import LonePhone, published
from tests.web.phone import Phone, chromium
from tests.web.serving import played, served

MEGABYTES_BUDGET, START_BUDGET, TAP_BUDGET = 20, 1.3, 3
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; loadPyodide().then(() => postMessage(0));'
STARTS = """
new MutationObserver(() => {
    if (document.querySelector("#dock button")) window.drawn ??= performance.now();
    if (document.querySelector("[data-connected=true]")) window.ready ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def timed_start(phone: Phone, until: str = "ready") -> float:
    phone.page.reload()
    phone.page.wait_for_function("() => window.ready", polling=250)
    return float(phone.page.evaluate(until)) / 1000


def save_while_the_coach_thinks(phone: Phone) -> float:
    return timed_save(phone.do("more").tap("outlook"))


def in_turns(turns: int, *timings: Callable[[], float]) -> list[float]:
    """The median of each, in milliseconds."""
    rounds = [[timing() for timing in timings] for _ in range(turns)]
    return [1000 * median(each) for each in zip(*rounds, strict=True)]


def measured(work: Path, folder: Path, turns: int) -> list[tuple[str, float, float, float]]:
    runtime.fetch(work)
    (work / "pyodide/index.html").write_text(BARE_PAGE)
    (work / "pyodide/bare.js").write_text(BARE_WORKER)
    game = played(work / "virus", "virus", "--players", ",".join(PLAYERS), "--mission", "1C", moves=MOVES)
    with chromium() as browser, published(work / "pyodide") as bare_link, served(game) as (_, link):
        alone, bare = LonePhone(browser, script=STOPWATCH + STARTS), Phone(browser, script="")
        with published(folder) as own_link:
            alone.open(own_link)
        alone.menu("restore").pick(back_up(work / "backup.zip").file).press("close")
        alone.menu("games").tap(".list > button").do("menu").do("seats").tap("Adam")
        bare.page.goto(bare_link)
        bare.page.wait_for_function("() => window.ready")
        start, bare_start = in_turns(turns, partial(timed_start, alone), partial(timed_start, bare))
        print(f"The last board is there after {1000 * timed_start(alone, 'drawn'):.0f} ms.\n")
        guest = Phone(browser, script=STOPWATCH).open(f"{link}&seat=Adam")
        tap, served_tap = in_turns(2 * turns, partial(timed_save, alone), partial(timed_save, guest))
        (busy_tap,) = in_turns(turns, partial(save_while_the_coach_thinks, alone))
    return [
        ("the phone alone: ready, against a bare Pyodide", start, bare_start, START_BUDGET),
        ("its tap to paint, against the served page's", tap, served_tap, TAP_BUDGET),
        ("the same while its coach thinks", busy_tap, served_tap, TAP_BUDGET),
    ]


def main(turns: str = "7", built: str = "") -> int:
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"COMPANION_HOME": f"{name}/home", "LANGUAGE": "en"}
        folder = Path(built or f"{name}/app")
        if not built:
            build(folder, print)
        megabytes = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
        rows = measured(Path(name), folder, int(turns))
    print("| what | measured | against | ratio | budget |\n|---|---|---|---|---|")
    for what, value, base, budget in rows:
        missed = " MISSED" * (value / base > budget)
        print(f"| {what} | {value:.0f} ms | {base:.0f} ms | {value / base:.2f} | {budget}{missed} |")
    too_large = megabytes > MEGABYTES_BUDGET
    print(f"| its download | {megabytes:.1f} MB | | | {MEGABYTES_BUDGET} MB{' MISSED' * too_large} |")
    return int(too_large or any(value / base > budget for _, value, base, budget in rows))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
