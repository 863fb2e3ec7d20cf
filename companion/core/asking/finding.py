"""What a game makes of a question."""

from typing import Any, NamedTuple

from companion.core.text import Text
from companion.core.verdict import Verdict


class Finding(NamedTuple):
    """A game's `asking.consult(question, game, state, speaker)` returns it. `state` may be None."""

    searched: str
    """The question for the rule search, with no nickname in it."""
    moves: tuple[tuple[Any, ...], ...] = ()
    """For each thing that it may ask about, the moves that would do it. Any one that is allowed will do."""
    partial: bool = False
    """The moves leave out something that it says, such as "for free", so that only a no answers it."""
    refusal: Verdict[Any] | None = None
    """A no that rests on who asks or on what they say, which the referee is not told."""
    request: Any = None
    """A move that only asks, and takes a while to answer."""
    text: Text | None = None
    """The answer, from the table or the card list. With a request: the question that it will answer."""
    rules: tuple[str, ...] = ()
    """The rules that the answer rests on."""
    plain: bool = False
    """It is about this table beyond doubt, so a rule found by its words would be beside the point."""

    @property
    def only_move(self) -> Any:
        """The likeliest move; None if it asks about none or about several, or is itself the move's line."""
        move = self.moves[0][0] if len(self.moves) == 1 else None
        return move if move and move.line != self.searched else None
