"""Ending the round once, when several players reach for it or one presses twice."""

from collections.abc import Callable, Sequence

from companion.seat.options import Effect, Option, Play, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.store.entries import Entry
from companion.virus.language.moves import Move

SAME_ROUND_SECONDS = 3.0
"""Within this long of another seat ending the round, this seat's key means that same round."""
SHORTEST_ROUND_SECONDS = 60.0
"""Within this long, a player who has entered nothing since is asked."""
SLIP_SECONDS = 10.0
"""Within this long, a seat that ended the last round itself and has entered nothing since is asked."""


class RoundEnding:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._ended_elsewhere = float("-inf")
        self._ended_here: dict[int, float] = {}
        """When this seat last asked to end each round."""

    def hear(self, entries: Sequence[Entry]) -> None:
        """Takes what other seats have appended."""
        for entry in entries:
            if any(change.path == ("round",) for change in entry.changes):
                ended = entry.kind == "move" and "virus.round-end" in entry.rules
                self._ended_elsewhere = self._clock() if ended else float("-inf")

    def end(self, actor: Actor, seen: int, *, typed: bool) -> Effect:
        """`seen` is the round that the player's screen showed. Nobody types a line twice by mistake."""
        since, now = self._clock() - self._ended_elsewhere, actor.state.round
        meant = min(seen, now - (since < SAME_ROUND_SECONDS))
        end = Play(Move("round", numbers=(meant,)))
        slip = not typed and self._clock() - self._ended_here.get(now - 1, float("-inf")) < SLIP_SECONDS
        self._ended_here[meant] = self._clock()
        doubtful = (slip and not actor.this_round()) or (
            since < SHORTEST_ROUND_SECONDS and not _has_played(actor)
        )
        if meant < now or not doubtful:
            return end
        options = [
            Option("stay", say("round.stay", n=now), None, "enter"),
            Option("end", say("round.end_too", n=now), end, "space"),  # not the key that a double tap repeats
        ]
        return Question(say("round.just_ended", n=now - 1), options, basis=lambda state: state.round)


def _has_played(actor: Actor) -> bool:
    own = (each for each in actor.this_round() if each.seat == actor.table.seat)
    return any(not each.move.verb.startswith("reshuffle") for each in own)
