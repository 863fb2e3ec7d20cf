"""A terminal page's process, as the server starts it: `python -m companion.web GAME SEAT LANG THEME`."""

import sys
from pathlib import Path

from companion.core.errors import StoreError
from companion.startup import tune_process
from companion.web.seat_app import SeatApp
from companion.web.seats import Place


def main(game: str, place: Place) -> int:
    if sys.platform == "win32":
        # Loading its libraries there looks at standard input, and would wait for the driver's read of it.
        import numpy  # noqa: F401
    try:
        app = SeatApp(Path(game), place)
    except StoreError as error:
        print(error.message.render(place.lang), file=sys.stderr)
        return 2
    app.run()
    return app.return_code or 0


if __name__ == "__main__":
    tune_process()
    raise SystemExit(main(sys.argv[1], Place(*sys.argv[2:])))
