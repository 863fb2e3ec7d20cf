"""Plays the steps of a plan in After the Virus."""

from collections.abc import Iterator
from dataclasses import replace

from companion.asking import say
from companion.asking.notation import Plan, PlanStep, as_symbol, name_in
from companion.asking.question import Inquiry
from companion.asking.reading import Reading, first_allowed
from companion.asking.virus.kinds import places_of
from companion.asking.virus.moves import DETAILS_OF, NO_ACTION, USES, DeedAttempt, over_limit
from companion.asking.virus.referents import Referents
from companion.asking.virus.reminders import with_reminders
from companion.asking.virus.supposing import FACTS, supposed
from companion.virus.cards import Card
from companion.virus.game import Rules
from companion.virus.language.moves import Move
from companion.virus.state import LIMITED, State

_OF_NOBODY = ("round", "nextround", *NO_ACTION)
"""Their answer is the same for every player."""


class PlanReader:
    def __init__(
        self, question: Inquiry, game: Rules, state: State, speaker: str | None, mover: str | None = None
    ) -> None:
        """`mover` makes every move, whoever the question names."""
        self._game, self._box, self._mover = game, game.box, mover
        self._meant = Referents(question, game.box, state, speaker)
        self.speaker = self._meant.speaker

    def attempts(self, step: PlanStep, plan: Plan, trial: Reading) -> Iterator[Reading]:
        if step.verb not in (*DETAILS_OF, *FACTS, "hold") or not self._meant.are_known(step):
            return
        who = self._mover or self._meant.mover(step, plan, trial)
        if step.verb in _OF_NOBODY:
            yield from self._by(who or self._meant.seated[0], step, plan, trial)
        elif step.who == "everyone" and not self._mover:
            for name in self._meant.seated:
                trial = self._likeliest(name, step, plan, trial)
            yield trial
        elif (step.who == "anyone" and not self._mover) or (step.has("at") and not (step.who or who)):
            yield first_allowed(self._likeliest(name, step, plan, trial) for name in self._meant.seated)
        elif who:
            yield from self._by(who, step, plan, trial)

    def _likeliest(self, who: str, step: PlanStep, plan: Plan, trial: Reading) -> Reading:
        return next(self._by(who, step, plan, trial), trial.weighted(0))

    def _by(self, who: str, step: PlanStep, plan: Plan, trial: Reading) -> Iterator[Reading]:
        if step.verb == "hold":
            yield self._held_together(who, step, trial)
            return
        player = trial.state.player(who)
        if step.verb == "bite" and not player.attacking and step is not plan[-1]:  # "if she takes a wound"
            step = step._replace(verb="hurt")
        cards, are_guesses = self._meant.cards(step.verb, next(iter(step.things), ""), player)
        done = [
            supposed(step, trial, self._box, who, card)
            if step.verb in FACTS
            else with_reminders(self._moved(who, card, step, plan, trial), self._game)
            for card in (cards if step.things else [None])
        ]
        if are_guesses:
            yield from (each.weighted(1 / len(done)) for each in done)
        elif done:
            yield first_allowed(done) if step is plan[-1] else _taken_as_done(first_allowed(done), trial)

    def _moved(self, who: str, card: Card | None, step: PlanStep, plan: Plan, trial: Reading) -> Reading:
        owners = [
            name for each in step.values("of") for name in self._meant.players(each, who) if name != who
        ]
        if owners and card and step.verb == "retrieve":
            return trial.then(Move("retrieve", who, cards=(card.name,), at=(owners[0],)))
        if owners:
            return DeedAttempt(self._box, PlanStep("give"), owners[0], card, who).on(trial)
        objects, helpers, offered = (
            self._meant.one_each(things, trial.state.player(who))
            for things in ([*step.things[1:]], step.values("with"), step.values("pay"))
        )
        if helpers and step.verb in USES and not card:  # "heal with the Pub"
            card, helpers = helpers[0], ()
        elif card and (card.traits.takes_cards or card.does("ammo")):  # "use Gasoline with the Car"
            objects, helpers = (*objects, *helpers), ()
        facts = [each for each in plan if each.verb in FACTS and self._meant.mover(each, plan, trial) == who]
        lacked = [thing for each in facts if each.verb == "lacks" for thing in each.things]
        lacking = frozenset(filter(None, map(name_in, [*lacked, *step.values("without")])))
        if step.verb == "load" and not (helpers or offered):  # "she has a Magazine. Can she reload?"
            helpers = tuple(
                each for each in self._meant.mentioned if each.does("ammo") and each.name not in lacking
            )
        used = helpers[0] if helpers else card
        if (helpers or step.verb in USES) and any(_leaves_unready(each, step, used) for each in facts):
            step = step.but(asis="")
        helper = next(iter(helpers), None)
        return self._aimed(
            DeedAttempt(self._box, step, who, card, "", helper, objects, offered, lacking), trial
        )

    def _aimed(self, attempt: DeedAttempt, trial: Reading) -> Reading:
        step, said = attempt.step, attempt.step.values("at")
        targets = [*dict.fromkeys(name for each in said for name in self._meant.players(each, attempt.who))]
        if said in (["other"], ["anyone"]) or not targets[1:]:
            return first_allowed(replace(attempt, target=name).on(trial) for name in targets or [""])
        single = replace(attempt, step=step.but("count", "times"))
        if step.number("times") == 1:
            one = replace(single, target=targets[0]).on(trial)
            if one.refused or one.played == trial.played:
                return one
            return one.undone().then(one.played[-1].move._replace(at=tuple(targets)))
        for target in targets:
            trial = replace(single, target=target).on(trial)
        return trial

    def _held_together(self, who: str, step: PlanStep, trial: Reading) -> Reading:
        player = trial.state.player(who)
        cards = [self._box.card[name_in(thing)] for thing in step.things if name_in(thing) in self._box.card]
        group = next(
            (each for each in LIMITED if each in step.things or (cards and cards[0].is_a(each))), "weapon"
        )
        count = max(len(cards), step.number("count") or 0, len(step.things))
        if count > player.limit(group) and all(card.is_a(group) for card in cards):
            reason = say("refuse.over_limit", who=player.label, n=player.limit(group))
            words = say("deed.hold", who=player.label, n=count)
            rules = ("virus.arm",) * (group == "weapon" and "arm" in player.wounds)
            return trial.refusing(Move("hold", who), reason, *rules, f"virus.{group}-limit", words=words)
        lying = [self._box.card[entry.card] for entry in player.play_area]
        for card in cards if len(cards) == count else [*cards, *(card for card in lying if card.is_a(group))]:
            if "prepared" not in places_of(self._box, trial.state.player(who), card.name):
                trial = DeedAttempt(self._box, PlanStep("prepare"), who, card).on(trial)
        stays_over = trial.played and not trial.refused and trial.state.player(who).must_destroy
        return over_limit(trial, who) if stays_over else trial


def _leaves_unready(fact: PlanStep, step: PlanStep, card: Card | None) -> bool:
    """A card that the question calls sideways or empty is to be used as it is."""
    is_about_it = step.verb == "save" or not fact.things or (card and as_symbol(card.name) in fact.things)
    return bool(is_about_it) and (fact.verb == "sideways" or fact.number("ammo") == 0)


def _taken_as_done(done: Reading, before: Reading) -> Reading:
    """A plan may begin with a move that has been entered already: "after using the Machete, can he run?"."""
    if before.played or not done.refused or done.played[1:] or not (move := done.played[0].move).cards:
        return done
    player = before.state.player(move.player)
    entries = [entry for entry in player.play_area if entry.card == move.cards[0]]
    if move.verb == "use" or (move.verb == "play" and not entries):
        return done.doubted(any(entry.used for entry in entries) or move.cards[0] in player.discarded)
    is_so = entries and (
        move.verb in ("play", "retrieve") or (move.verb == "prepare" and entries[-1].prepared)
    )
    return before if is_so else done
