"""One answer from a fact about each player or hero: listed, picked out, compared or summed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.core.asking import say
from companion.core.asking.focus import Focus
from companion.core.names import all_of
from companion.core.text import Text, render

LONGEST_ANSWER = 300


class Fact(NamedTuple):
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


def across(focus: Focus, facts: Sequence[Fact], *, named: bool, wording: Mapping[str, Text]) -> Text:
    """`named`: the question says whose facts it wants.

    `wording` has the sentence for "nobody". It may have a unit for "total", and words for "most" and "least".
    """
    ranks = focus.has("most", "least", "nearest", "worst") and len(facts) > 1
    if ranks and (focus.has("who", "what", "or") or named or not focus.has("amount")):
        runs_out = focus.has("empty") and "most" not in wording
        lags = focus.fits("least", "worst welcome")
        return _ranked(facts, "least" if lags or runs_out else "most", wording)
    summable = "total" in wording and len(facts) > 1
    total = [say("total", n=sum(fact.amount for fact in facts), what=wording["total"])] if summable else []
    if total and _sums(focus, named=named):
        return Fitted([*total, *(fact.text for fact in facts)])
    if not named and focus.has("who", "anyone"):
        return _picked(focus, facts, wording)
    if named and focus.has("amount"):
        return Fitted(
            [*(fact.text for fact in facts), _difference(facts)], () if focus.has("than") else total
        )
    return Fitted(fact.text for fact in facts)


def _difference(facts: Sequence[Fact]) -> Text | str:
    gap = abs(facts[0].amount - facts[-1].amount)
    return say("difference", n=gap) if len(facts) == 2 and isinstance(gap, int) else ""


def _sums(focus: Focus, *, named: bool) -> bool:
    return focus.question.has("total") or (
        focus.has("amount", "we", "all") and not named and not focus.has("each", "everyone", "who", "anyone")
    )


def _ranked(facts: Sequence[Fact], end: str, wording: Mapping[str, Text]) -> Text:
    ordered = sorted(facts, key=lambda fact: fact.amount, reverse=end == "most")
    leaders = [fact for fact in ordered if fact.amount == ordered[0].amount]
    if end == "most" and not ordered[0].amount:
        return wording["nobody"]
    if len(leaders) > 1:
        return Fitted(
            [say("level", who=all_of(fact.who for fact in leaders)), *(fact.text for fact in leaders)]
        )
    who = leaders[0].who
    lead = say("leader", who=who, place=wording[end]) if end in wording else say(end, who=who)
    return Fitted([lead, leaders[0].text, _difference(facts)])


def _picked(focus: Focus, facts: Sequence[Fact], wording: Mapping[str, Text]) -> Text:
    number = next((word.number for word in focus.words if word.number and not word.has("it")), None)
    if focus.has("not", "rid") or (focus.has("need") and focus.has("thing")):
        return Fitted([fact.text for fact in facts if not fact.amount] or [say("nobody")])
    exact = [fact.text for fact in facts if number and fact.amount == number]
    return Fitted(
        exact
        or [fact.text for fact in sorted(facts, key=lambda fact: -fact.amount) if fact.amount]
        or [wording["nobody"]]
    )
