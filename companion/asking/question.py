"""A question's words, and the part of them that asks."""

from functools import cached_property

from companion.asking.clauses import Passage, clauses_in
from companion.asking.neighbours import mark_by_neighbours
from companion.asking.words import Word


class Inquiry(Passage):
    def __init__(self, typed: str, lang: str, words: list[Word]) -> None:
        super().__init__(words)
        self.typed, self.lang = typed, lang
        mark_by_neighbours(words)
        self.clauses = clauses_in(words)

    @cached_property
    def focus(self) -> Passage:
        """The part that asks; all of it, if they say too little."""
        asking = [clause for clause in self.clauses if clause.asks] or self.clauses
        start = next(
            (at for at, clause in enumerate(asking) if clause.has("wh", "list") or clause.inverted), 0
        )
        onward = [
            *asking[start : start + 1],
            *(each for each in asking[start + 1 :] if each.has("content", "number")),
        ]
        parts = (Passage([word for clause in part for word in clause.words]) for part in (onward, asking))
        return next((part for part in parts if part.has("content")), self)
