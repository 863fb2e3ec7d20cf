"""The keys that correct and count numbers, as calls."""

from companion.seat.virus import counts, matching
from companion.tui.virus.driven import Driven
from companion.tui.widgets.canvas import Action


class NumberKeys(Driven):
    def choose(self) -> None:
        self._do(matching.match)

    def edit(self, what: str, typed: str = "", then: Action | None = None) -> None:
        def follow() -> None:
            if then:
                then()

        self._do(counts.set_number, what, typed, follow)

    def show_danger(self) -> None:
        self._do(counts.danger)
