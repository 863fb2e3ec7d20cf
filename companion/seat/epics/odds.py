"""The odds of the table as last seen. They are blank, never stale, while new ones are on their way."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.text import Text
from companion.epics.dice import Dice
from companion.epics.events import Event
from companion.epics.state import State
from companion.seat.options import Think, anything


class LiveOdds:
    def __init__(self) -> None:
        self.throwing: list[Text] = []
        self.sure: Text | None = None
        self._state: State | None = None
        self._marked: Dice = ()
        self._due: dict[str, Think] = {}
        self._events: Sequence[Event] | None = None

    def follow(self, state: State, marked: Dice) -> None:
        moved = state is not self._state
        if moved or marked != self._marked:
            self._state, self._marked, self.throwing = state, marked, []
            self._due["throwing"] = Think(
                partial(_throwing_odds, state, marked), partial(self._take_throwing, state, marked)
            )
        if moved:
            self.sure = None
            self._due["sure"] = Think(partial(_sure_odds, state), partial(self._take_sure, state))
            events = state.current.parsed()[state.event_index :] if state.current else []
            if events != self._events:
                self._events, self._due["advisor"] = events, self._prepare(events, 0)

    def work(self) -> Iterator[Think]:
        due, self._due = self._due, {}
        return iter(due.values())

    def _take_throwing(self, state: State, marked: Dice, odds: list[Text]) -> None:
        if state is self._state and marked == self._marked:
            self.throwing = odds

    def _take_sure(self, state: State, way: Text | None) -> None:
        if state is self._state:
            self.sure = way

    def _prepare(self, events: Sequence[Event], index: int) -> Think:
        """The advisor's tables an event at a time, so that odds asked for meanwhile wait for one at most."""

        def go_on(_: None) -> Think | None:
            return (
                self._prepare(events, index + 1) if events is self._events and events[index + 1 :] else None
            )

        return Think(partial(_prepare_advisor, events[index : index + 1]), go_on, anything)


# These import on the thread that runs them, so that no key waits for numpy to load.


def _prepare_advisor(events: Sequence[Event]) -> None:
    from companion.epics.advisor.efforts import prepare

    for event in events:
        prepare(event)


def _throwing_odds(state: State, marked: Dice) -> list[Text]:
    from companion.epics.odds.outlook import throwing_odds

    return throwing_odds(state, marked)


def _sure_odds(state: State) -> Text | None:
    from companion.epics.odds.outlook import sure_odds

    return sure_odds(state)
