"""The program's entry point: `companion`, or `python -m companion`."""

import gc
from typing import NoReturn

from companion.startup import tune_process


def run() -> NoReturn:
    tune_process()
    from companion.cli.main import main

    status = main()
    gc.freeze()  # or shutting down would look through every object once more
    raise SystemExit(status)


if __name__ == "__main__":
    run()
