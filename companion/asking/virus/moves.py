"""Turns a move of a plan into the referee's moves, and holds them to the question's terms."""

from dataclasses import replace
from operator import methodcaller

from companion.asking import say
from companion.asking.notation import EVERY
from companion.asking.reading import Reading, first_allowed, repeated
from companion.asking.virus.handling import CardHandling
from companion.asking.virus.kinds import serves
from companion.asking.virus.purposes import Purposes
from companion.asking.virus.ways import attackers
from companion.virus.cards import Card
from companion.virus.language.moves import Move
from companion.virus.referee.costs import limit_rules
from companion.virus.state import HAND_SIZE, SLOTS

PLACE_FOR = {
    "use": "prepared",
    "play": "held",
    "prepare": "sideways",
    "load": "prepared",
    "retrieve": "scouted",
    "afford": "scouted",
    "discard": "held",
    "destroy": "prepared",
    "unprepare": "prepared",
    "give": "prepared",
}
"""The verbs that need a card, and where it should be."""

NO_ACTION = {
    "undo": "virus.no-take-backs",
    "reclaim": "virus.actions",
    "pass": "virus.helping",
    "rewound": "virus.wounds",
    "carry": "virus.effects",
    "peek": "virus.actions",
    "skip": "virus.reshuffle",
    "keep": "virus.round-end",
}
"""What the rules have no action for, and the rule that says so."""

USES = ("use", "fight", "heal", "block", "save")

DETAILS_OF = {
    **dict.fromkeys(USES, "count times size pile attacking leg arm ammo pay with asis itself"),
    **dict.fromkeys(("play", "prepare", "load", "retrieve", "afford"), "count times ammo pay with asis more"),
    **dict.fromkeys(("destroy", "unprepare", "give", "round", *NO_ACTION), ""),
    "discard": "count times",
    "scout": "count times pay with",
    "bite": "count times size leg arm brain",
    "draw": "count size more asis",
    "reshuffle": "times",
    "reward": "count times marker card",
}
"""Each move, with the details that it heeds besides `_TERMS`. Any other detail leaves a yes in doubt."""
_TERMS = ("at", "of", "without", "cost", "kept", "survive")


class DeedAttempt(Purposes, CardHandling):
    """Each move is a method, or in `NO_ACTION`."""

    def on(self, trial: Reading) -> Reading:
        step, verb = self.step, self.step.verb
        if verb in NO_ACTION:
            return self._no_action(trial, verb, NO_ACTION[verb])
        if source := next((each for each in step.values("pay") if each in ("zombie", "table")), None):
            return self._paid_with_no_hand_card(trial, source)
        if verb in PLACE_FOR and not self.card:
            return self._with_any_card(trial)
        if self.objects and verb in ("play", "prepare", "retrieve", "discard") and not self.helper:
            first = replace(self, objects=(), step=step.but("count"))
            rest = replace(first, card=self.objects[0], objects=self.objects[1:], offered=())
            return rest.on(first.on(trial))
        if self._is_done_by_now(trial):
            return trial
        paid = self._paid(trial) if self._takes_any_card else trial
        done: Reading = paid if paid.refused else getattr(self, verb)(paid)
        cost = self._player(done).cards_used - self._player(trial).cards_used
        done = self._within_terms(trial, replace(done, cost=trial.cost + cost))
        return done.doubted(not done.refused and step.has_more_than(*DETAILS_OF[verb].split(), *_TERMS))

    def _is_done_by_now(self, trial: Reading) -> bool:
        """As the second half of "load it and stand it up" and of "pay for it and take it" is."""
        card, verb = self.card, self.step.verb
        if not (card and card.copies == 1 and trial.played and verb in ("play", "retrieve", "prepare")):
            return False
        return bool(self._places(trial, card) & {"prepared", *["sideways"] * (verb != "prepare")})

    @property
    def _takes_any_card(self) -> bool:
        """As its cost."""
        card, verb = self.card, self.step.verb
        if verb in USES:
            return bool(card and {"card", "ammo"} & set(card.pay))
        return not (verb in ("give", "afford") or (verb == "prepare" and card and card.prepare_with))

    def _no_action(self, trial: Reading, what: str, *rules: str) -> Reading:
        if what == "keep" and self.card and self._places(trial, self.card) - {"held", "gone"}:
            return trial.weighted(0)  # it lies on the table, and stays there
        words = say(f"deed.{what}", who=self._player(trial).label)
        return trial.refusing(self._own(what), say(f"refuse.{what}"), *rules, words=words)

    def _paid_with_no_hand_card(self, trial: Reading, source: str) -> Reading:
        if source == "zombie" and self.step.verb == "load":
            cards = (self.card, *self._known(trial), *self.box.cards)
            gun = next(card for card in cards if card and "ammo" in card.pay)
            return trial.then(self._own("load", gun.name)._replace(words=("zombie",)))
        words = say(f"deed.pay_{source}", who=self._player(trial).label)
        return trial.refusing(self._own("pay"), say(f"refuse.pay_{source}"), "virus.costs", words=words)

    def _within_terms(self, before: Reading, after: Reading) -> Reading:
        """ "For free", "and keep it" and "and survive" are refused where the move takes more."""
        step, new = self.step, after.played[len(before.played) :]
        if after.refused or not new:
            return after
        old, player, move = self._player(before), self._player(after), new[-1].move
        cost = player.cards_used - old.cards_used - sum(each.move.verb == "play" for each in new)
        offer = step.number("cost")
        if offer is not None and 0 <= offer < cost:
            unsure = cost - (player.spent_in_doubt - old.spent_in_doubt) <= offer
            return before.refusing(move, say("refuse.costs", n=cost), "virus.costs").doubted(unsure)
        if step.has("survive") and after.state.outcome == "lost":
            return after.undone().refusing(move, say("refuse.fatal"), "virus.wounds")
        if step.has("kept") and player.must_destroy:
            return over_limit(after, self.who)
        card = self.card if step.has("kept") and move.verb in ("use", "play") else None
        if card and not self._places(after, card) & {"prepared", "sideways"}:
            return after.undone().refusing(move, say("refuse.used_up", card=card.label), card.rule)
        return after

    def _candidates(self, trial: Reading) -> list[Card]:
        """For a move that names no card, those that lie where it needs them, and then the others."""
        verb, hand = self.step.verb, self._player(trial).hand
        if hand and PLACE_FOR[verb] == "held":
            return [self.box.card[name] for name in hand]
        cards = [card for card in self.box.cards if PLACE_FOR[verb] in self._places(trial, card)]
        if verb in ("give", "unprepare", "load", "prepare", "use"):
            cards += [card for card in self._known(trial) if card not in cards]
        cards += self.box.cards[-1:] if verb in ("give", "unprepare") else ()  # any card is refused
        return [card for card in cards if serves(card, verb)]

    def _with_any_card(self, trial: Reading) -> Reading:
        if self.helper and self.helper.traits.takes_cards:
            return self._by_helper(self.helper, trial)
        verb, cards = self.step.verb, self._candidates(trial)
        count = len(cards) if self.step.number("count") == EVERY else self.step.number("count") or self._times
        if count == 1 or not cards or verb in ("use", "load", "give"):
            return first_allowed(
                [*(self._as(verb, card, trial) for card in cards[:HAND_SIZE]), trial.weighted(0)]
            )
        single = replace(self, step=self.step.but("count", "times"))
        for card in cards[:count]:
            trial = single._as(verb, card, trial)
        others_may_do = verb == "play" or len(cards) > count  # other cards, or another order
        return trial.doubted(others_may_do if trial.refused else len(cards) < count)

    def scout(self, trial: Reading) -> Reading:
        if self.helper and self.helper.does("scout"):
            return replace(self, card=None)._by_helper(self.helper, trial)
        player = self._player(trial)
        counts = [self.step.number(key) or 1 for key in ("times", "count", "cost")]
        times = max(1, player.most_in_hand) if EVERY in counts else max(*counts, len(self.offered))
        state = trial.state.working_copy()
        state.player(self.who).scouts_paid += HAND_SIZE  # these are to be paid for, whatever went unentered
        found = [self.card.name] if self.card and self.card.name not in player.scouted else []
        trial = repeated(trial.at(state), times - 1, methodcaller("then", self._aimed("scout")))
        return trial.then(self._aimed("scout", *found))

    def bite(self, trial: Reading) -> Reading:
        slots, counts = self._slots, [self.step.number(key) or 1 for key in ("times", "count")]
        bites = max(1, attackers(trial, self.who)) if EVERY in counts else max(len(slots), *counts)
        for bite in range(min(bites, len(SLOTS) + 2)):
            free = (slot for slot in ("arm", "leg") if slot not in self._player(trial).wounds)
            slot = slots[min(bite, len(slots) - 1)] if slots else next(free, "brain")
            trial = trial.then(self._aimed("attack")._replace(words=(slot,)))
        return trial.doubted(self._sizes and 1 in map(self.step.number, ("count", "times")))

    def draw(self, trial: Reading) -> Reading:
        move, step = self._aimed("draw")._replace(numbers=self._sizes), self.step
        if self._player(trial).has_drawn or step.number("count") not in (None, HAND_SIZE) or step.has("more"):
            return trial.refusing(move, say("refuse.one_draw"), "virus.draw")
        return trial.then(move)

    def reshuffle(self, trial: Reading) -> Reading:
        return repeated(trial, self._times, methodcaller("then", self._aimed("reshuffle")))

    def reward(self, trial: Reading) -> Reading:
        step, pending = self.step, self._player(trial).pending.count("reward")
        if step.has("marker") and step.has("card") and pending < 2:
            return trial.refusing(self._own("reward"), say("refuse.one_reward"), "virus.save-reward")
        verbs = ["save"] * step.has("marker") + ["reward"] * (step.has("card") or not step.has("marker"))
        times = 1 if verbs[1:] else max(self._times, step.number("count") or 1)
        for verb in verbs:
            trial = repeated(trial, times, methodcaller("then", self._aimed(verb)))
        return trial

    def round(self, trial: Reading) -> Reading:
        return trial.then(Move("round"))


def over_limit(trial: Reading, who: str) -> Reading:
    """The referee allows going over a limit, but not staying there."""
    player = trial.state.player(who)
    group = player.must_destroy[0]
    reason = say("refuse.over_limit", who=player.label, n=player.limit(group))
    return trial.undone().refusing(trial.played[-1].move, reason, *limit_rules(player, group))
