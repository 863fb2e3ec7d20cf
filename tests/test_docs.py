"""The manual's links lead somewhere, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest

from companion.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / file).exists(), file
        assert not anchor or anchor in anchors(page.parent / file), f"{file}#{anchor}"


def examples(language, pages=PAGES):
    found = [
        pytest.param(example, id=page.name)
        for page in pages
        for example in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]
    assert found
    return found


@pytest.mark.parametrize("example", examples("python", [ROOT / "docs/reference/python.md"]))
def test_python_examples(example, tmp_path, monkeypatch):
    """Each asserts what it shows."""
    monkeypatch.chdir(tmp_path)
    assert "assert " in example
    exec(example, {})


@pytest.mark.parametrize("example", examples("console"))
def test_commands_print_what_the_manual_shows(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command, shown in re.findall(r"^\$ companion (.*)\n((?:[^$].*\n)*)", example, re.MULTILINE):
        status, printed = main(shlex.split(command)), capsys.readouterr()
        assert status in (0, 1), printed
        assert " ".join(shown.split()) in " ".join(printed.out.split())
