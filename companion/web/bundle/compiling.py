"""Run by the phone's own Python while a bundle is built, so that no phone has to compile anything."""

import compileall
import sys
import zipfile
from pathlib import Path
from py_compile import PycInvalidationMode

WORK = Path("/work")


def compile_in_place(folder: Path) -> None:
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(folder, quiet=1, legacy=True, stripdir=folder, invalidation_mode=unchecked):
        raise SyntaxError(folder)
    for source in folder.rglob("*.py"):
        source.unlink()


def compile_library(archive: Path) -> None:
    folder = Path("/library")
    with zipfile.ZipFile(archive) as sources:
        sources.extractall(folder)
    compile_in_place(folder)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as compiled:
        for path in sorted(folder.rglob("*.pyc")):
            undated = zipfile.ZipInfo(str(path.relative_to(folder)))
            compiled.writestr(undated, path.read_bytes(), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    compile_library(WORK / "pyodide" / "python_stdlib.zip")
    compile_in_place(WORK / "packages")
    sys.path.insert(0, str(WORK / "packages"))
    sys.dont_write_bytecode = True

    from companion.web.bundle.device import compile_templates

    compile_templates()
