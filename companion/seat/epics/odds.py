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
        self._tips = False
        self._due: dict[str, Think] = {}
        self._events: Sequence[Event] | None = None

    def follow(self, state: State, marked: Dice, *, tips: bool) -> None:
        """The best dice and the sure way are tips, which come only when they are wanted."""
        changed = state is not self._state or tips != self._tips
        if changed or marked != self._marked:
            self._state, self._marked, self._tips, self.throwing = state, marked, tips, []
            self._due["throwing"] = Think(
                partial(_throwing_odds, state, marked, tips),
                partial(self._take_throwing, state, marked, tips),
            )
        if changed:
            self.sure = None
            if tips:
                self._due["sure"] = Think(partial(sure_odds, state), partial(self._take_sure, state))
            events = state.current.parsed()[state.event_index :] if state.current else []
            if events != self._events:
                self._events, self._due["advisor"] = events, self._prepare(events, 0)

    def work(self) -> Iterator[Think]:
        due, self._due = self._due, {}
        return iter(due.values())

    def _take_throwing(self, state: State, marked: Dice, tips: bool, odds: list[Text]) -> None:
        if state is self._state and (marked, tips) == (self._marked, self._tips):
            self.throwing = odds

    def _take_sure(self, state: State, way: Text | None) -> None:
        if state is self._state and self._tips:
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


def _throwing_odds(state: State, marked: Dice, tips: bool) -> list[Text]:
    from companion.epics.odds.outlook import throwing_odds

    return throwing_odds(state, marked, tips=tips)


def sure_odds(state: State) -> Text | None:
    from companion.epics.odds import outlook

    return outlook.sure_odds(state)
