"""Measures the phones' budgets beside a bare Textual app, in one run, and prints a Markdown table.

    python -m docs.scripts.phone_benchmark [TAPS]

Eight pages in Chromium sit at one game. A tap is timed from the finger lifting to the end of the frame in
which the last of them shows the move. Exits with 1 if a budget is missed.
"""

import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

import companion
from docs.scripts.terminal import Terminal
from tests.web.phone import Phone, chromium
from tests.web.serving import played, served

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
PHONES = 8
TAP_BUDGET, MEMORY_BUDGET = 15, 2
BETWEEN_TAPS_SECONDS = 0.6
PLAYERS = ("Jennie", "Adam", "Ruth")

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
        observer.observe(document.getElementById("board"), { subtree: true, characterData: true });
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


def seated(browser: Browser, link: str, seats: tuple[str, ...]) -> list[Phone]:
    return [
        Phone(browser, script=STOPWATCH).open(f"{link}&seat={seats[n % len(seats)]}") for n in range(PHONES)
    ]


def ask(phone: Phone, question: str) -> None:
    phone.do("ask").page.keyboard.insert_text(question)
    phone.find(".rule").wait_for()


def timed_save(phones: list[Phone], tapper: Phone) -> float:
    for phone in phones:
        phone.page.evaluate("watch()")
    point = tapper.centre("save")
    time.sleep(BETWEEN_TAPS_SECONDS)
    tapper.page.touchscreen.tap(*point)
    time.sleep(0.2)  # asking the pages sooner would take the processor from them
    painted = max(phone.page.evaluate("painted") for phone in phones)
    return float(painted - tapper.page.evaluate("tapped")) / 1000


def virus(browser: Browser, folder: Path, taps: int) -> tuple[list[float], float, float]:
    """The taps' times, and the memory before and after a question."""
    game = played(folder / "virus", "virus", "--players", ",".join(PLAYERS), "--mission", "1C")
    with served(game) as (server, link):
        phones = seated(browser, link, PLAYERS)
        seconds = [timed_save(phones, phones[n % PHONES]) for n in range(taps)]
        playing = mebibytes(server.pid)
        ask(phones[0], "can I run with a wounded leg")
        return seconds, playing, mebibytes(server.pid)


def epics(browser: Browser, folder: Path) -> float:
    """Eight dice, with odds on every phone, advice and a question."""
    options = ("epics", "--players", "3", "--episodes", "Shindig,Serenity,Ariel,Trash")
    game = played(folder / "epics", *options, moves=("episode Shindig", "hero Zoe", "roll 2 6 6 3 2 1 5 4"))
    with served(game) as (server, link):
        phones = seated(browser, link, ("1", "2", "3"))
        phones[0].tap("advice").find(".offer").wait_for()
        ask(phones[1], "what does a reroll cost")
        return mebibytes(server.pid)


def main(taps: int) -> int:
    compileall.compile_dir(Path(companion.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"COMPANION_HOME": name, "LANGUAGE": "en"}
        keys, bare_memory = bare(taps)
        with chromium() as browser:
            seconds, virus_memory, asked_memory = virus(browser, Path(name), taps)
        with chromium() as browser:
            epics_memory = epics(browser, Path(name))
        keys += bare(taps)[0]
    rows = [
        ("tap to paint on all eight phones", median(seconds) * 1000, median(keys) * 1000, "ms", TAP_BUDGET),
        ("the server with eight phones", virus_memory, bare_memory, "MiB", MEMORY_BUDGET),
        ("the same after a question", asked_memory, bare_memory, "MiB", MEMORY_BUDGET),
        ("the same in Epics, after advice and a question", epics_memory, bare_memory, "MiB", MEMORY_BUDGET),
    ]
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {taps} taps\n")
    print("| what | measured | against | ratio | budget |\n|---|---|---|---|---|")
    for what, value, base, unit, budget in rows:
        missed = " MISSED" * (value / base > budget)
        print(f"| {what} | {value:.1f} {unit} | {base:.1f} {unit} | {value / base:.2f} | {budget}{missed} |")
    return int(any(value / base > budget for _, value, base, _, budget in rows))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 40))
