"""What `companion bundle` refuses. The bundle itself is played in in_chromium.py."""

import re
import tomllib
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.web.bundle import runtime

ONLY_ON_A_COMPUTER = {"aiohttp", "ifaddr", "platformdirs", "segno", "textual"}


def test_every_dependency_that_a_phone_needs_is_pinned_with_its_hash():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]} - ONLY_ON_A_COMPUTER
    pinned = re.findall(
        r"^([\w-]+)==\S+ --hash=sha256:\w{64}$", runtime.WHEELS.read_text("utf-8"), re.MULTILINE
    )
    assert needed <= set(pinned)


@pytest.mark.parametrize("name", ["site/index.html", "site"])
def test_other_files_are_never_written_over(name, tmp_path, capsys):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert main(["bundle", str(tmp_path / "site")]) == 2
    assert str(tmp_path / "site") in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "mine"


def test_a_missing_program_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["bundle", str(tmp_path / "site")]) == 2
    assert "npm is missing" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_package_with_another_hash_is_refused(tmp_path, monkeypatch, capsys):
    def npm(*_, folder):
        (folder / "pyodide.tgz").write_bytes(b"something else")
        return "pyodide.tgz\n"

    monkeypatch.setattr(runtime, "run", npm)
    assert main(["bundle", str(tmp_path / "site")]) == 2
    assert "hash differs" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
