"""Writes the folder that is published: a first page, and one download that the service worker keeps."""

import gzip
import hashlib
import json
import shutil
from collections.abc import Callable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import companion
from companion.core.errors import InputError
from companion.core.text import DEFAULT_LANGUAGE, Text
from companion.store.files import replace_file, scratch_folder, shown, writing
from companion.virus.mission import shipped_folder
from companion.web.bundle import runtime, say
from companion.web.pages import STATIC_FILES, index_page

_HERE = Path(__file__).parent
_WORKER = "service-worker.js"
_VERSION_FOLDERS = "app-" + "[0-9a-f]" * 12
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_NOT_FOR_PYTHON = shutil.ignore_patterns(".*", "__pycache__", "tui", "*.js", "*.mjs", "*.css", "*.png")
_LATER = "numpy/"

Files = Mapping[str, bytes]


class Built(NamedTuple):
    version: str
    size: int
    """Of all that a phone downloads, in bytes."""


def build(folder: Path, tell: Callable[[Text], object]) -> Built:
    """An earlier bundle in the folder is replaced, once the new one is whole. Raises CompanionError."""
    with writing(folder):
        earlier = list(folder.glob(_VERSION_FOLDERS))
        if folder.exists() and not earlier and any(each.name[0] != "." for each in folder.iterdir()):
            raise InputError(say("not_empty", folder=shown(folder)))
    with scratch_folder() as work:
        tell(say("fetching"))
        licences = runtime.fetch(work)
        tell(say("compiling"))
        python = _compiled(work)
    version, files = assemble(python, licences)
    for name, content in files.items():
        replace_file(folder / name, content)
    with writing(folder):
        for old in earlier:
            if old.name != version:
                shutil.rmtree(old)
    return Built(version, sum(map(len, files.values())))


def _compiled(work: Path) -> Files:
    """The runtime, and two packs for its file system: what the first screen needs, and what can follow."""
    packages = work / "packages"
    shutil.copytree(Path(companion.__file__).parent, packages / "companion", ignore=_NOT_FOR_PYTHON)
    shutil.copytree(shipped_folder(), packages / "companion/virus/shipped_missions", dirs_exist_ok=True)
    runtime.run("node", _HERE / "compile.mjs", folder=work)
    paths = sorted(path for path in packages.rglob("*") if path.is_file())
    found = {path.relative_to(packages).as_posix(): path.read_bytes() for path in paths}
    return {name: (work / "pyodide" / name).read_bytes() for name in _RUNTIME} | {
        "first.pack": _pack({name: found[name] for name in found if not name.startswith(_LATER)}),
        "later.pack": _pack({name: found[name] for name in found if name.startswith(_LATER)}),
    }


def _sizes(files: Files) -> list[tuple[str, int]]:
    return [(name, len(content)) for name, content in files.items()]


def _pack(files: Files) -> bytes:
    """A line of JSON with the names and sizes, and then the contents. It is unpacked without copying."""
    return json.dumps(_sizes(files)).encode() + b"\n" + b"".join(files.values())


def assemble(python: Files, licences: Mapping[str, str]) -> tuple[str, Files]:
    """The version's name, and the files in the order to write them: none names one that is not there yet."""
    sources = STATIC_FILES | {path.name: path for path in (_HERE / "page").iterdir()}
    page = {name: path.read_bytes() for name, path in sorted(sources.items())}
    version = "app-" + hashlib.sha256(_pack({**page, **python})).hexdigest()[:12]
    first_visit = {f"{version}/{name}": content for name, content in page.items()}
    first_visit |= {"licences.txt": _notice(licences), "manifest.json": _manifest(version)}
    kept = first_visit | {f"{version}/{name}": content for name, content in python.items()}
    kept["index.html"] = _index(version, installed=True)
    download = gzip.compress(b"".join(kept.values()), compresslevel=6, mtime=0)
    facts = {
        "version": version,
        "size": len(download),
        "sha256": hashlib.sha256(download).hexdigest(),
        "files": _sizes(kept),
    }
    worker = f"const BUNDLE = {json.dumps(facts)};\n\n".encode() + (_HERE / _WORKER).read_bytes()
    last = {_WORKER: worker, "index.html": _index(version, installed=False)}
    return version, {f"{version}/download.pack": download} | first_visit | last


def _index(version: str, *, installed: bool) -> bytes:
    keys = (key for key in say.entries(DEFAULT_LANGUAGE) if key.startswith("page."))
    texts = {key.removeprefix("page."): say(key).in_all_languages() for key in keys}
    facts = {"version": version, "installed": installed, "texts": texts}
    return index_page(version, DEFAULT_LANGUAGE, "alone.html", bundle=facts).encode()


def _manifest(version: str) -> bytes:
    icons = [
        {"src": f"{version}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), "#101317")
    app = {"name": "companion", "start_url": "./", "scope": "./", "display": "standalone", "icons": icons}
    return json.dumps(app | colours, indent=1).encode()


def _notice(licences: Mapping[str, str]) -> bytes:
    own = {"companion": distribution("companion").read_text("licenses/LICENSE") or "MIT", **licences}
    return "\n\n".join(f"{'=' * 79}\n{what}\n\n{text.strip()}\n" for what, text in own.items()).encode()
