"""Makes docs/images/phone.png from the real app in Chromium: `python -m docs.scripts.phone_screenshot`."""

import base64
import os
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from tests.web.phone import Phone, chromium
from tests.web.serving import COMPANION, served

PICTURE = Path(__file__).parent.parent / "images" / "phone.png"
PIXEL_RATIO = 2
WIDTH, HEIGHT, GAP = 390, 740, 12
PAINT_MS = 500

VIRUS = ("virus", "--players", "Jennie,Adam,Ruth", "--mission", "1C")
VIRUS_MOVES = ("Jennie save 2", "Ruth wound arm", "Adam save", "Adam wound leg", "Adam reshuffle")
EPICS = ("epics", "--players", "2", "--episodes", "Serenity,Ariel")
EPICS_MOVES = ("episode Serenity", "hero Zoe", "roll 6 6 3 4 5 2")


def played(path: Path, options: tuple[str, ...], moves: tuple[str, ...]) -> Path:
    for command in (("new", *options), *(("do", move) for move in moves)):
        subprocess.run([*COMPANION, *command, "--game", str(path)], check=True, capture_output=True)
    return path


def screens(browser: Browser, game: Path, seat: str) -> tuple[bytes, bytes]:
    """The choice of seats, and the game from that seat."""
    phone = Phone(browser, WIDTH, HEIGHT, PIXEL_RATIO)

    def once_it_shows(text: str) -> bytes:
        phone.sees(text)
        phone.page.wait_for_timeout(PAINT_MS)
        return bytes(phone.page.screenshot())

    with served(game, "--lang", "en") as (_, link):
        phone.page.goto(link)
        choice = once_it_shows("Pick your seat")
        phone.tap(f"  {seat}  ")
        return choice, once_it_shows("menu")


def side_by_side(browser: Browser, shots: list[bytes]) -> None:
    sources = [f"data:image/png;base64,{base64.b64encode(shot).decode()}" for shot in shots]
    page = browser.new_page(
        viewport={"width": len(shots) * (WIDTH + GAP) - GAP, "height": HEIGHT},
        device_scale_factor=PIXEL_RATIO,
    )
    images = "".join(f'<img width="{WIDTH}" src="{source}">' for source in sources)
    page.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{images}')
    page.screenshot(path=PICTURE, omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium(PIXEL_RATIO) as browser:
        os.environ["COMPANION_HOME"] = folder
        virus = screens(browser, played(Path(folder, "virus.sqlite"), VIRUS, VIRUS_MOVES), "Adam")
        _, epics = screens(browser, played(Path(folder, "epics.sqlite"), EPICS, EPICS_MOVES), "Player 1")
        side_by_side(browser, [*virus, epics])


if __name__ == "__main__":
    main()
