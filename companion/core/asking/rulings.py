"""The referee's word on a move that was only asked about."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.core.asking import say
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict

if TYPE_CHECKING:
    from companion.core.game import Game

__all__ = ["Ruling", "agree", "in_words", "rule_on"]


class Ruling(NamedTuple):
    move: Any
    verdict: Verdict[Any]
    understood: Text
    """The move in a player's words."""

    @property
    def text(self) -> Text:
        """Yes, no or "only if", and then the reason."""
        verdict = self.verdict
        if verdict.condition:
            return Joined([verdict.condition, verdict.headline or ""])
        return Joined([say("yes" if verdict.kind.allowed else "no"), verdict.headline or verdict.message])


def rule_on(game: "Game[Any]", state: Any, move: Any) -> Ruling | None:
    """A move that leaves a choice open is allowed if any choice is. None if it cannot be judged."""
    verdict = game.judge(state, move, asking=True)
    if verdict.kind is Kind.ERROR:
        choices = [
            offer.move or game.read(state, offer.line) for offer in verdict.offers if verdict.must_choose
        ]
        judged = [(choice, game.judge(state, choice, asking=True)) for choice in choices]
        judged = [pair for pair in judged if pair[1].kind is not Kind.ERROR]
        if not judged:
            return None
        move, verdict = max(judged, key=lambda pair: pair[1].kind.allowed)
    return Ruling(move, verdict, game.describe_move(state, move))


def agree(rulings: Sequence[Ruling]) -> bool:
    """Whether they are all a no, or none of them is."""
    return len({ruling.verdict.kind.allowed for ruling in rulings}) == 1


def in_words(rulings: Sequence[Ruling]) -> Text:
    if agree(rulings):
        return rulings[0].text
    each = (say("one_reading", move=ruling.understood, answer=ruling.text) for ruling in rulings)
    return Joined([say("either"), *each], "\n")
