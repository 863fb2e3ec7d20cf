"""The program's entry point: `companion`, or `python -m companion`."""

import gc
import os
from typing import NoReturn

# Start-up makes many objects and next to no garbage; collecting at Python's usual 700 wastes a tenth of it.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def run() -> NoReturn:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # spares a scan of every installed package
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the dice tables are too small to share out
    from companion.cli.main import main

    status = main()
    gc.freeze()  # or shutting down would collect it all once more
    raise SystemExit(status)


if __name__ == "__main__":
    run()
