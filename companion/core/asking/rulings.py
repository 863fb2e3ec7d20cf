"""The referee's word on a move that was only asked about."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.core.asking import say
from companion.core.text import DEFAULT_LANGUAGE, Joined, Text
from companion.core.verdict import Kind, Verdict

if TYPE_CHECKING:
    from companion.core.game import Game


class Ruling(NamedTuple):
    move: Any
    verdict: Verdict[Any]
    understood: Text
    """The move in a player's words."""

    @property
    def text(self) -> Text:
        """Yes, no or "only if", and why. It stays clear after "is there a problem with ...?"."""
        verdict = self.verdict
        if not verdict.kind.allowed:
            return Joined([say("no"), verdict.headline or verdict.message])
        # The referee tells it as done, but nothing is recorded.
        told = verdict.headline or verdict.message
        outcome = [told] if told.render(DEFAULT_LANGUAGE) else verdict.steps
        return Joined([verdict.condition or say("yes"), say("then") if outcome else "", *outcome])


def rule_on(game: "Game[Any]", state: Any, ways: Sequence[Any]) -> Ruling | None:
    """On the first of the moves that is allowed, or else on the first. None if none can be judged."""
    refused = None
    for move, verdict in _judged(game, state, ways):
        if verdict.kind.allowed:
            return Ruling(move, verdict, game.describe_move(state, move))
        refused = refused or Ruling(move, verdict, game.describe_move(state, move))
    return refused


def _judged(game: "Game[Any]", state: Any, moves: Iterable[Any]) -> Iterator[tuple[Any, Verdict[Any]]]:
    """A move that leaves a choice open stands for each of the choices."""
    for move in moves:
        verdict = game.judge(state, move, asking=True)
        if verdict.kind is not Kind.ERROR:
            yield move, verdict
        elif verdict.must_choose:
            choices = (offer.move or game.read(state, offer.line) for offer in verdict.offers)
            yield from _judged(game, state, choices)


def agree(rulings: Sequence[Ruling]) -> bool:
    """Whether they are all a no, or none of them is."""
    return len({ruling.verdict.kind.allowed for ruling in rulings}) == 1


def in_words(rulings: Sequence[Ruling]) -> Text:
    first, others = (rulings[0].text, rulings[1:]) if agree(rulings) else (say("either"), rulings)
    return Joined(
        [first, *(say("one_reading", move=each.understood, answer=each.text) for each in others)], "\n"
    )
