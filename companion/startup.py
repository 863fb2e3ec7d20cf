"""Tunes a process that is the program itself. Code that imports companion as a library is not touched."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# Start-up makes many objects and next to no garbage, so collecting at Python's usual 700 is wasted work.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


class _NoPydanticPlugins(ModuleType):
    """Pydantic's plugin loader imports importlib.metadata, and with it email and zipfile, even when plugins
    are switched off. That is a seventh of a command's time, and this program uses no plugin."""

    def get_plugins(self) -> tuple[()]:
        return ()

    def __getattr__(self, name: str) -> Any:
        """Should a later pydantic want anything else of its loader, it gets the real one."""
        if name.startswith("__"):
            raise AttributeError(name)
        del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def tune_process() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    loader = _NoPydanticPlugins("pydantic.plugin._loader")
    sys.modules.setdefault(loader.__name__, loader)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the dice tables are too small to share out
