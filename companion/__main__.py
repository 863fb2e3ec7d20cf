"""The program's entry point: `companion`, or `python -m companion`."""

import gc
import os
import sys
from typing import NoReturn

from companion.startup import tune_process


def run() -> NoReturn:
    tune_process()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed, or this is pythonw
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    from companion.cli.main import main

    status = main()
    gc.freeze()  # or shutting down would look through every object once more
    raise SystemExit(status)


if __name__ == "__main__":
    run()
