"""Makes docs/images/phone.png from the real page in Chromium: `python -m docs.scripts.phone_screenshot`."""

import base64
import os
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from tests.web.phone import Phone, chromium
from tests.web.serving import played, served

PICTURE = Path(__file__).parent.parent / "images" / "phone.png"
WIDTH, HEIGHT, BEZEL, GAP = 390, 844, 8, 16

VIRUS = ("virus", "--players", "Jennie,Adam,Ruth", "--mission", "1C")
VIRUS_MOVES = (
    *("Jennie save 2", "Adam save 3", "Ruth wound arm", "Adam wound leg", "round", "round"),
    *("Adam reshuffle", "Adam draw 1 1", "Adam hand Run, Survivor, Dog", "Ruth save"),
)
EPICS = ("epics", "--players", "2", "--heroes", "Zoe,Book", "--episodes", "Serenity,Ariel")
EPICS_MOVES = ("episode Serenity", "hero Zoe", "roll 6 6 3 4 5 2")


def virus(browser: Browser, game: Path) -> list[bytes]:
    with served(game) as (_, link):
        adam = Phone(browser, WIDTH, HEIGHT, device_scale_factor=2, color_scheme="dark").open(
            f"{link}&seat=Adam"
        )
        jennie = Phone(browser, WIDTH, HEIGHT, device_scale_factor=2).open(f"{link}&seat=Jennie")
        return [adam.page.screenshot(), jennie.tap("reshuffle").page.screenshot()]


def epics(browser: Browser, game: Path) -> bytes:
    with served(game) as (_, link):
        phone = Phone(browser, WIDTH, HEIGHT, device_scale_factor=2, color_scheme="dark").open(
            f"{link}&seat=1"
        )
        phone.tap(".die:nth-child(1)", ".die:nth-child(2)").sees("Marked")
        return bytes(phone.page.screenshot())


def side_by_side(browser: Browser, shots: list[bytes]) -> None:
    size = {"width": len(shots) * (WIDTH + 2 * BEZEL + GAP) - GAP, "height": HEIGHT + 2 * BEZEL}
    page = browser.new_page(viewport=size)
    style = f"width: {WIDTH}px; border: {BEZEL}px solid #3a3f47; border-radius: 24px"
    images = "".join(
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
        for shot in shots
    )
    page.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{images}')
    page.screenshot(path=PICTURE, omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ |= {"COMPANION_HOME": folder, "LANGUAGE": "en"}
        shots = virus(browser, played(Path(folder, "virus"), *VIRUS, moves=VIRUS_MOVES))
        side_by_side(
            browser, [*shots, epics(browser, played(Path(folder, "epics"), *EPICS, moves=EPICS_MOVES))]
        )


if __name__ == "__main__":
    main()
