"""Tunes a process that is the program itself. Code that imports companion as a library is not touched."""

import gc
import os

# Start-up makes many objects and next to no garbage, so collecting at Python's usual 700 is wasted work.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def tune_process() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the dice tables are too small to share out
