"""Measures the phones' budgets beside a bare Textual app, in one run, and prints a Markdown table.

    python -m docs.scripts.phone_benchmark [TAPS]

One page in Chromium sits at a long game, with seven more connected by script. A tap is timed from the finger
lifting to the end of the frame that shows the move. Exits with 1 if a budget is missed.
"""

import asyncio
import compileall
import contextlib
import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import aiohttp
from playwright.sync_api import Browser

import companion
from docs.scripts.terminal import Terminal
from tests.web.pages import HttpPage
from tests.web.phone import Phone, chromium
from tests.web.serving import played, served

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
SCRIPTED = 7
TAP_BUDGET, MEMORY_BUDGET = 10, 2
BETWEEN_TAPS_SECONDS = 0.6
PLAYERS = ("Jennie", "Adam", "Ruth")
MOVES = (
    *(
        "Jennie save",
        "Ruth draw 1 1 1",
        "Ruth hand Shotgun, Raid",
        "Adam draw 1 1",
        "Adam hand Run, Survivor, Dog",
    ),
    *("Jennie wound leg", "Jennie save", "Jennie heal leg", "Jennie return 1", "Jennie add 1") * 100,
)

PING = {"do": "ping"}
ERRANDS = {
    "the others only watch": [PING],
    "another keeps asking": [
        {"do": "enter", "text": "ask can we survive this?"},
        {"do": "enter", "text": "ask can I run with a wounded leg?"},
    ],
    "another keeps striking move 1": [{"do": "enter", "text": "strike 1"}, {"do": "enter", "text": "undo"}],
    # Last, since the page stays open.
    "another has the summary open": [{"do": "page", "id": "summary"}, *[PING] * 1000],
}

# A message posted from an animation frame is handled once that frame has been painted.
STOPWATCH = """
window.clock = window.heard = 0;
window.hold = window.release = () => {};
addEventListener("click", () => (heard += 1));
const now = () => performance.timeOrigin + performance.now();
addEventListener("pointerup", (event) => (window.tapped = performance.timeOrigin + event.timeStamp));
window.watch = () => {
    window.painted = new Promise((done) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            const channel = new MessageChannel();
            channel.port1.onmessage = () => done(now());
            requestAnimationFrame(() => channel.port2.postMessage(0));
        });
        observer.observe(document.getElementById("mine"), { subtree: true, characterData: true });
    });
};
"""


def mebibytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def bare(presses: int) -> tuple[list[float], float]:
    with Terminal(BARE) as terminal:
        terminal.seconds_until("pressed 0")
        time.sleep(0.3)
        seconds = []
        for count in range(1, presses + 1):
            terminal.press("s")
            seconds.append(terminal.seconds_until(f"pressed {count} times"))
        return seconds, terminal.mebibytes()


async def repeat(page: HttpPage, messages: Sequence[dict[str, str]], seconds: float) -> None:
    """Sends the messages in turn, for ever, and takes in updates as a page does."""
    while True:
        for message in messages:
            await page.send(**message)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(page.until(lambda: False), seconds)


@contextlib.contextmanager
def others(link: str, seats: Sequence[str], errand: Sequence[dict[str, str]]) -> Iterator[None]:
    """Seven pages, of which the first runs the errand."""
    seated, done = threading.Event(), threading.Event()

    async def stay() -> None:
        async with aiohttp.ClientSession() as client, asyncio.TaskGroup() as group:
            first, *rest = [
                await HttpPage(client, link, f"script{n}").open(f"seat={seats[n % len(seats)]}")
                for n in range(SCRIPTED)
            ]
            tasks = [group.create_task(repeat(page, [PING], 4)) for page in rest]
            tasks.append(group.create_task(repeat(first, errand, 0.25)))
            seated.set()
            await asyncio.to_thread(done.wait)
            for task in tasks:
                task.cancel()

    with ThreadPoolExecutor(1) as thread:
        staying = thread.submit(asyncio.run, stay())
        staying.add_done_callback(lambda _: seated.set())
        seated.wait()
        try:
            yield
        finally:
            done.set()
        staying.result()


def timed_save(phone: Phone) -> float:
    point = phone.rest().centre(".moves [data-id=save]")
    time.sleep(BETWEEN_TAPS_SECONDS)
    phone.page.evaluate("watch()")
    phone.page.touchscreen.tap(*point)
    time.sleep(0.2)  # asking the page sooner would take the processor from it
    return float(phone.page.evaluate("painted.then((time) => time - tapped)")) / 1000


def virus(browser: Browser, folder: Path, taps: int) -> dict[str, tuple[float, float]]:
    """For each errand, a tap's median time and the server's memory afterwards."""
    game = played(folder / "virus", "virus", "--players", ",".join(PLAYERS), "--mission", "1C", moves=MOVES)
    figures = {}
    with served(game) as (server, link):
        phone = Phone(browser, script=STOPWATCH).open(f"{link}&seat=Adam")
        for name, errand in ERRANDS.items():
            with others(link, ("Ruth", "Jennie"), errand):
                figures[name] = median(timed_save(phone) for _ in range(taps)), mebibytes(server.pid)
    return figures


def epics(browser: Browser, folder: Path) -> float:
    """Eight dice, with odds on every phone, advice and a question."""
    options = ("epics", "--players", "3", "--episodes", "Shindig,Serenity,Ariel,Trash")
    game = played(folder / "epics", *options, moves=("episode Shindig", "hero Zoe", "roll 2 6 6 3 2 1 5 4"))
    with served(game) as (server, link), others(link, ("2", "3"), [PING]):
        phone = Phone(browser, script=STOPWATCH).open(f"{link}&seat=1")
        phone.tap("advice").find(".offer").wait_for()
        phone.do("ask").page.keyboard.insert_text("what does a reroll cost")
        phone.find(".rule").wait_for()
        return mebibytes(server.pid)


def main(taps: int) -> int:
    compileall.compile_dir(Path(companion.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"COMPANION_HOME": name, "LANGUAGE": "en"}
        keys, bare_memory = bare(taps)
        with chromium() as browser:
            figures = virus(browser, Path(name), taps)
            epics_memory = epics(browser, Path(name))
        keys += bare(taps)[0]
    rows = [
        *(
            (f"tap to paint while {errand}", seconds * 1000, median(keys) * 1000, "ms", TAP_BUDGET)
            for errand, (seconds, _) in figures.items()
        ),
        *(
            (f"the server with eight phones while {errand}", memory, bare_memory, "MiB", MEMORY_BUDGET)
            for errand, (_, memory) in figures.items()
        ),
        ("the same in Epics, after advice and a question", epics_memory, bare_memory, "MiB", MEMORY_BUDGET),
    ]
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {taps} taps\n")
    print("| what | measured | against | ratio | budget |\n|---|---|---|---|---|")
    for what, value, base, unit, budget in rows:
        missed = " MISSED" * (value / base > budget)
        print(f"| {what} | {value:.1f} {unit} | {base:.1f} {unit} | {value / base:.2f} | {budget}{missed} |")
    return int(any(value / base > budget for _, value, base, _, budget in rows))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 20))
