"""Tunes a process that is the program itself. Code that imports companion as a library is not touched."""

import gc
import os
import sys

# Start-up makes many objects and next to no garbage, so collecting at Python's usual 700 is wasted work.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
# A move hands the interpreter to a thinking thread at each query, and by default waits 5 ms to get it back.
_SWITCH_SECONDS = 0.0001


def tune_process() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the dice tables are too small to share out
