"""Remakes the pictures in docs/images from the real app: python docs/scripts/screenshots.py"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from companion.tui.app import CompanionApp

IMAGES = Path(__file__).parents[1] / "images"

VIRUS = ["virus", "--players", "Jennie,Adam,Ruth", "--mission", "1C"]
MID_GAME = """
    Jennie draw 1; Jennie kill 1; Adam draw 1; Adam attack leg; Ruth draw 1 1; Ruth attack leg
    Ruth attack arm; Jennie prepare Weapon Skill; Adam save 2; round; Jennie draw 1; Jennie prepare Pistol
    Jennie use Pistol
    Jennie save 2; Adam draw 1; Adam discard 1; Adam heal leg; Adam save 4; Ruth draw; Ruth save; round
    Jennie reshuffle 12; Jennie hand Run, Survivor, Scout zombies 1 1; Jennie attack leg
    Adam reshuffle 13; Adam draw 1; Adam kill 1
"""


class Picture(NamedTuple):
    new: list[str]
    lines: str
    size: tuple[int, int] = (80, 24)
    lang: str = "en"
    keys: str = ""


PICTURES = {
    "virus": Picture(VIRUS, MID_GAME, keys="3r"),
    "virus-large": Picture(VIRUS, MID_GAME, (120, 40), keys="3r1"),
    "virus-hu": Picture(VIRUS, MID_GAME, lang="hu", keys="3r"),
    "epics": Picture(
        ["epics", "--episodes", "Serenity,Ariel,Trash,Safe"], "episode Serenity; hero Zoe; roll 6 6 5 3 2 1"
    ),
}


def companion(*arguments: str, lines: str = "") -> None:
    command = [sys.executable, "-m", "companion", *arguments]
    subprocess.run(command, input=lines.encode(), stdout=subprocess.DEVNULL, check=True)


async def take(game: Path, picture: Picture) -> str:
    async with CompanionApp(game, lang=picture.lang).run_test(size=picture.size) as pilot:
        await pilot.press(*picture.keys)
        await pilot.pause(0.5)
        svg = pilot.app.export_screenshot()
    # Without the web font, so that the picture fetches nothing.
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace(
        "Fira Code", "DejaVu Sans Mono, Menlo, Consolas"
    )


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        for name, picture in PICTURES.items():
            game = Path(home) / name
            companion("new", *picture.new, "--game", str(game))
            companion("do", "-", "--game", str(game), lines=picture.lines.replace(";", "\n"))
            (IMAGES / f"{name}.svg").write_text(asyncio.run(take(game, picture)), encoding="utf-8")


if __name__ == "__main__":
    main()
