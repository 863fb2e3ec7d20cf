"""`advise`: the next move and why, the runner-up, a plan for the hand and the chance to win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.virus.cards import Box
from companion.virus.coach import say
from companion.virus.coach.chances import FULL_TIME, Race, WinChance, assumptions
from companion.virus.coach.playout import least_missed
from companion.virus.coach.reasons import headline_for, in_words, pace, shopping
from companion.virus.coach.study import Candidate, Study, goal_is_known
from companion.virus.language.moves import Move
from companion.virus.referee import judge
from companion.virus.solver.wording import answer, doubts
from companion.virus.state import SLOTS, State
from companion.virus.wording import card_list


@dataclass(frozen=True)
class CoachAdvice:
    headline: Text
    """The move and its reason, or with no move what to aim for."""
    move: Move | None = None
    pay_with: tuple[str, ...] = ()
    """The cards of the hand that the move is best paid with."""
    runner_up: Move | None = None
    comparison: Text | str = ""
    too_close: bool = False
    plan: tuple[Move, ...] = ()
    """From `move` to the round's end, or to the first card that is turned up."""
    keep: Text | str = ""
    """Which cards of the hand the plan needs, and so must not be paid with."""
    chance: WinChance | None = None
    assumptions: list[Text] = field(default_factory=list)
    done: bool = False

    @property
    def message(self) -> Text:
        chance = self.chance.text if self.chance else ""
        return Joined([self.headline, self.comparison, chance, *self.assumptions])


def advising(
    box: Box, state: State, name: str, between: Sequence[Move] = (), work: int = FULL_TIME
) -> Iterator[CoachAdvice]:
    """Ever better advice, a short slice of thought apart. With `between`, it compares only those moves."""
    if state.outcome:
        yield CoachAdvice(say(f"over.{state.outcome}"), done=True)
        return
    study = Study(box, state, name)
    if no_contest := _no_contest(study, between):
        yield CoachAdvice(no_contest, done=True)
        return
    options = _options(study, between)
    worded: dict[int, CoachAdvice] = {}

    def advice_for(place: int) -> CoachAdvice:
        if place not in worded:
            worded[place] = _worded(study, options[place] if options else None, asked=bool(between))
        return worded[place]

    if not between:  # a comparison has no first thought
        yield replace(advice_for(0), runner_up=options[1].move if options[1:] else None, done=not work)
    race = Race(study, options or [None], first_is_favoured=not between)
    for _ in race.run(work) if work else ():
        best, *others = race.ranking
        chance = WinChance.of(race.trials[best], done=race.done) if goal_is_known(state) else None
        advice = replace(advice_for(best), chance=chance, done=race.done)
        if others:
            close = _is_close(race, options)
            comparison = _comparison(study, race, options[others[0]], close=close)
            advice = replace(
                advice, runner_up=options[others[0]].move, too_close=close, comparison=comparison
            )
        yield advice


def advise(
    box: Box, state: State, name: str, between: Sequence[Move] = (), work: int = FULL_TIME
) -> CoachAdvice:
    *_, last = advising(box, state, name, between, work)
    return last


def _no_contest(study: Study, between: Sequence[Move]) -> Text | None:
    """Why two moves cannot be weighed. One that only lacks the cards to pay for it can still be."""
    for move in between:
        verdict = judge(study.box, study.state, move)
        if verdict.kind is Kind.ILLEGAL and "virus.costs" not in verdict.rules:
            return say("ruled_out", move=in_words(study, move), why=verdict.message)
    fighting = any(
        move.verb not in ("retrieve", "prepare") and study.fighting_cards(move) for move in between
    )
    seen = study.player.hand is not None and any(player.attacking for player in study.state.players)
    return say("enter_fight") if fighting and not seen else None


def _is_close(race: Race, options: Sequence[Candidate]) -> bool:
    """A few games cannot show what one needless wound costs, but the tuning has."""
    best, second = race.ranking[:2]
    needless = not best and options[second].move.verb == "attack" != options[best].move.verb
    return not (race.is_clear(best, second) or needless)


def _options(study: Study, between: Sequence[Move]) -> list[Candidate]:
    if between:
        return [study.wished(move, between[place - 1]) for place, move in enumerate(between)]
    if study.player.hand is not None:
        return study.options()
    # What is owed is a choice even with no hand entered.
    return study.options() if study.position.players[study.seat].camp.owed else []


def _worded(study: Study, option: Candidate | None, *, asked: bool) -> CoachAdvice:
    box, state, player = study.box, study.state, study.player
    assumed = list(assumptions(box, state))
    if "short-pile" in player.pending and (
        lost := least_missed(study.position.imagine(0).sides[study.seat].deck)
    ):
        assumed.insert(0, say("short_pile", card=box.card[lost.name].label))
    if option is None and player.hand is not None:
        waiting = [it.label for it in state.players if it.attacking] or [player.label]
        return CoachAdvice(say("waiting", who=all_of(waiting)), assumptions=assumed)
    if option is None:
        aims = Joined([shopping(study), pace(study, study.seat), say("enter_hand")])
        return CoachAdvice(aims, assumptions=assumed)
    headline = headline_for(study, option)
    if player.hand is None:
        return CoachAdvice(headline, assumptions=assumed)
    plan, after = study.refereed(study.plan(option) if option.deeds or not asked else [option.move])
    assumed += doubts.on_hands(state, could_be_better=False)
    keep = Joined(answer.cards_to_keep(box, state, after))
    paid = study.paid_for(option)
    headline = Joined([headline, say("pay_with", cards=card_list(box, paid)) if paid else ""])
    return CoachAdvice(
        headline, plan[0] if plan else None, tuple(paid), plan=plan, keep=keep, assumptions=assumed
    )


def _comparison(study: Study, race: Race, other: Candidate, *, close: bool) -> Text:
    best, second = (race.trials[place] for place in race.ranking[:2])
    games = min(len(best), len(second))
    one, two = (WinChance.of(trials[:games]).rate for trials in (best, second))
    # Where the lead is in near misses, or in a goal that stands in for the real one, rates would mislead.
    points = round(100 * (one - two))
    telling = points > 0 and goal_is_known(study.state)
    figures = say("behind", n=points) if telling else ""
    return say("too_close" if close else "runner_up", move=in_words(study, other.move), figures=figures)


def named_moves(box: Box, state: State, move: Move) -> list[Move]:
    """What `advise Chainsaw, Rifle` or `advise leg arm` asks about."""
    player = state.player(move.player or "")
    prepared = {entry.card: entry.prepared for entry in player.play_area}

    def verb(name: str) -> str:
        if name in prepared:
            return "use" if prepared[name] else "prepare"
        if name in (player.hand or ()) or (box.card[name].type == "event" and name not in player.scouted):
            return "play" if box.card[name].type == "event" else "prepare"
        return "retrieve"

    hurt = "attack" if player.attacking else "wound"
    slots = [Move(hurt, player.name, (word,)) for word in move.words if word in SLOTS]
    return [Move(verb(name), player.name, cards=(name,)) for name in move.cards] + slots


def verdict_on(box: Box, state: State, move: Move, between: Sequence[Move] = ()) -> Verdict[State]:
    """The reply to the line `advise`. It records nothing."""
    between = list(dict.fromkeys(between or named_moves(box, state, move)))
    if len(between) == 1:
        return Verdict(Kind.ERROR, say("name_two"))
    advice = advise(box, state, move.player or state.players[0].name, between)
    chance = advice.chance
    data = {
        "line": advice.move and advice.move.line,
        "chance": round(chance.rate, 3) if chance else {"won": 1.0, "lost": 0.0}.get(state.outcome or ""),
        "chance_range": chance and [round(chance.low, 3), round(chance.high, 3)],
        "pay_with": list(advice.pay_with),
        "runner_up": advice.runner_up and advice.runner_up.line,
        "too_close": advice.too_close,
        "lines": [step.line for step in advice.plan],
    }
    return Verdict(Kind.LEGAL, advice.message, ("virus.actions",), data=data, headline=advice.headline)
