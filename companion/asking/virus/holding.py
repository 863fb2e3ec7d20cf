"""Whether cards can stay prepared together. The referee allows going over a limit, but not staying there."""

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.plan import Reading
from companion.asking.question import Inquiry, PlanStep
from companion.asking.virus.choosing import GROUPS, Intent, in_group, places_of
from companion.asking.virus.moves import DeedAttempt
from companion.virus.cards import Box
from companion.virus.referee.costs import limit_rules


def all_prepared(question: Inquiry, step: PlanStep, trial: Reading, box: Box, who: str) -> Reading | None:
    """None unless the question is whether several cards can stay prepared together."""
    said = Passage(
        [
            word
            for clause in question.clauses
            if clause.asks or not question.clauses[-1].asks
            for word in clause.words
        ]
    )
    spared = any(word.has("denied") for word in question.having("destroy"))
    together = spared or said.fits("keep|have both|all|in_one|3", "both|in_one !use|fight|play|get|cost")
    if (
        step.role != "asked"
        or not (together and said.fits("ready|upright|keep"))
        or (question.has("destroy", "lose") and not spared)
    ):
        return None
    player = trial.state.player(who)
    named = [box.card[name] for name in question.names("card_name")]
    groups = [group for group in GROUPS if question.has(group)]
    lying = [box.card[entry.card] for entry in player.play_area]
    cards = named + [
        card for card in lying if card not in named and any(in_group(card, group) for group in groups)
    ]
    if not cards[1:] or not all(card.is_a("weapon") or card.is_a("vehicle") for card in cards):
        return None
    for card in cards:
        if "prepared" not in places_of(box, trial.state.player(who), card.name):
            trial = DeedAttempt(PlanStep([]), box, who, Intent("prepare", card.name), who).on(trial)
    after = trial.state.player(who)
    if trial.refused or not (trial.played and after.must_destroy):
        return trial if trial.played else None
    group = after.must_destroy[0]
    reason = say("refuse.over_limit", who=after.label, n=after.limit(group))
    return trial.undone().refusing(trial.played[-1].move, reason, *limit_rules(after, group))
