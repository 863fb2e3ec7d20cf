"""One answer from a fact about each player or hero: listed, picked out, compared or summed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.asking import say
from companion.asking.clauses import Passage
from companion.core.names import all_of
from companion.core.text import Text, render
from companion.core.verdict import Verdict

LONGEST_ANSWER = 300


class Told(NamedTuple):
    text: Text
    rules: tuple[str, ...] = ()
    request: Any = None
    """A move that only asks, whose reply follows the text."""
    work: Callable[[], Verdict[Any]] | None = None
    """Gives the reply in the request's place, where no move can say what is asked."""
    of_the_cards: bool = False
    """It is the same at any table."""


class Tally(NamedTuple):
    who: str
    """As the players call them."""
    amount: float
    text: Text


class Fitted(Text):
    """As many of the sentences as an answer has room for. Each of `extras` comes whole or not at all."""

    def __init__(self, sentences: Iterable[object], extras: Iterable[Text] = ()) -> None:
        self._sentences = list(sentences)
        self._extras = list(extras)

    def render(self, lang: str) -> str:
        whole = " ".join(filter(None, (render(sentence, lang) for sentence in self._sentences)))
        for extra in (render(extra, lang) for extra in self._extras):
            if extra not in whole and len(whole) + len(extra) < LONGEST_ANSWER:
                whole += f" {extra}"
        if len(whole) <= LONGEST_ANSWER:
            return whole
        room = whole[: LONGEST_ANSWER - 1]
        end = room.rfind(". ") + 1 or max(room.rfind(", "), room.rfind(" "), 1)
        return f"{room[:end]} …"[:LONGEST_ANSWER]


def across(focus: Passage, facts: Sequence[Tally], *, named: bool, wording: Mapping[str, Text]) -> Text:
    """`named`: the question says whose facts it wants.

    `wording` has the sentence for "nobody". It may have a unit for "total", and words for "most" and "least".
    """
    ranks = focus.has("most", "least", "nearest", "worst") and len(facts) > 1
    if ranks and (focus.has("who", "what", "or") or named or not focus.has("amount")):
        runs_out = focus.has("empty") and "most" not in wording
        lags = focus.fits("least", "worst save|ammo")
        return _ranked(facts, "least" if lags or runs_out else "most", wording)
    summable = "total" in wording and len(facts) > 1
    total = [say("in_all", n=sum(fact.amount for fact in facts), what=wording["total"])] if summable else []
    if total and _sums(focus, named=named):
        return Fitted([*total, *(fact.text for fact in facts)])
    if not named and focus.has("who", "anyone"):
        return _picked(focus, facts, wording)
    if named and focus.has("amount"):
        return Fitted(
            [*(fact.text for fact in facts), _difference(facts)], () if focus.has("than") else total
        )
    return Fitted(fact.text for fact in facts)


def _difference(facts: Sequence[Tally]) -> Text | str:
    gap = abs(facts[0].amount - facts[-1].amount)
    return say("difference", n=gap) if len(facts) == 2 and isinstance(gap, int) else ""


def _sums(focus: Passage, *, named: bool) -> bool:
    return focus.has("total") or (
        focus.has("amount", "we", "all") and not named and not focus.has("each", "everyone", "who", "anyone")
    )


def _ranked(facts: Sequence[Tally], end: str, wording: Mapping[str, Text]) -> Text:
    ordered = sorted(facts, key=lambda fact: fact.amount, reverse=end == "most")
    leaders = [fact for fact in ordered if fact.amount == ordered[0].amount]
    if end == "most" and not ordered[0].amount:
        return wording["nobody"]
    if len(leaders) > 1:
        return Fitted(
            [say("level", who=all_of(fact.who for fact in leaders)), *(fact.text for fact in leaders)]
        )
    who = leaders[0].who
    lead = say("leader", who=who, place=wording[end]) if end in wording else say(f"has_{end}", who=who)
    return Fitted([lead, leaders[0].text, _difference(facts)])


def _picked(focus: Passage, facts: Sequence[Tally], wording: Mapping[str, Text]) -> Text:
    number = next((word.number for word in focus.words if word.number and not word.has("it")), None)
    if focus.has("not", "rid") or (focus.has("need") and focus.has("thing")):
        return Fitted([fact.text for fact in facts if not fact.amount] or [say("no_one")])
    exact = [fact.text for fact in facts if number and fact.amount == number]
    return Fitted(
        exact
        or [fact.text for fact in sorted(facts, key=lambda fact: -fact.amount) if fact.amount]
        or [wording["nobody"]]
    )
