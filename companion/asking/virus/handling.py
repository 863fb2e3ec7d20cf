"""The moves that take a card a step towards its use, or away from it."""

from operator import methodcaller

from companion.asking import say
from companion.asking.notation import EVERY
from companion.asking.reading import Reading, first_allowed, repeated
from companion.asking.virus.ways import Undertaking
from companion.virus.language.moves import Move


class CardHandling(Undertaking):
    def _copies(self, trial: Reading) -> int:
        count, player, name = self.step.number("count"), self._player(trial), self._card.name
        if count != EVERY:
            return max(count or 1, self._times)
        sideways = sum(entry.card == name and not entry.prepared for entry in player.play_area)
        return max(1, (player.hand or []).count(name) + sideways * (self.step.verb == "prepare"))

    def _ammo(self, trial: Reading) -> int | None:
        counts = (self.step.number(key) for key in ("ammo", "count", "cost"))
        said = next((count for count in counts if count is not None), len(self.offered) or None)
        return self._player(self._brought_out(trial, self._card)).most_in_hand if said == EVERY else said

    def play(self, trial: Reading) -> Reading:
        card, move = self._card, self._aimed("play", self._card.name)
        if card.type == "event":
            return self._as("use", card, trial)
        if "ammo" in card.pay and self.step.number("ammo"):
            return self.prepare(trial)
        if self._is_ruled_out(trial, card.name):
            return trial.refusing(move, say("refuse.lacking", card=card.label), "virus.play-card")
        if "scouted" not in self._places(trial, card) or card.copies > 1:
            return repeated(trial, self._copies(trial), methodcaller("then", move))
        way = self._brought_out(trial, card)
        reason = say("refuse.only_scouted", card=card.label)
        return self._not_yet(trial, way, move, reason, "virus.retrieve") if self.step.has("asis") else way

    def prepare(self, trial: Reading) -> Reading:
        card, places = self._card, self._places(trial, self._card)
        if self.helper and self.helper.does("prepare"):
            return self._by_helper(self.helper, trial)
        paid = [other.name for other in self.offered[:1] if card.prepare_with]
        loads = ("ammo" in card.pay and not card.reloadable) or self.step.has("ammo")
        move = self._aimed("prepare", card.name, *paid)._replace(ammo=self._ammo(trial) if loads else None)
        if card.type != "event" and self._is_missing(trial, card):
            return self._missing(trial, move, "virus.prepare")
        if card.prepare_with and self._is_ruled_out(trial, card.prepare_with):
            return trial.refusing(move, say("refuse.paid_with", card=card.label), "virus.prepare")
        if self.step.has("asis") and not places & {"sideways", "prepared"}:
            reason = say("refuse.not_laid_out", card=card.label)
            return self._not_yet(trial, self._brought_out(trial, card), move, reason, "virus.prepare")
        copies = 1 if loads else self._copies(trial)
        return repeated(trial, copies, lambda each: self._brought_out(each, card).then(move))

    def retrieve(self, trial: Reading) -> Reading:
        card, move = self._card, self._aimed("retrieve", self._card.name)
        helpers = [self.helper, *(self._known(trial) if self.step.number("cost") == 0 else ())]
        if helper := next((each for each in helpers if each and each.does("retrieve")), None):
            return self._by_helper(helper, trial)
        if self.step.has("asis") and "scouted" not in self._places(trial, card):
            return trial.refusing(move, say("refuse.scout_first"), "virus.retrieve")
        if self._is_missing(trial, card, frozenset({"scouted"})) and not trial.then(move).refused:
            return self._missing(trial, move, "virus.retrieve")
        return repeated(trial, self._copies(trial), methodcaller("then", move))

    def afford(self, trial: Reading) -> Reading:
        """To pay for a card is to do whatever comes next."""
        verbs = {"scouted": "retrieve", "sideways": "prepare", "prepared": "use", "held": "prepare"}
        places = self._places(trial, self._card)
        return self._as(next((verbs[each] for each in verbs if each in places), "retrieve"), self.card, trial)

    def load(self, trial: Reading) -> Reading:
        card, count = self._card, self._ammo(trial)
        if card.does("ammo"):
            return self._as("use", card, trial)
        places = self._places(trial, card)
        waits = places & {"sideways", "scouted", *["held"] * (self._player(trial).hand is not None)}
        if "prepared" not in places and (waits or not (self.step.has("more") or self.helper)):
            if not card.reloadable and "ammo" in card.pay:
                move = self._aimed("prepare", card.name)._replace(ammo=1 if count is None else count)
                return self._brought_out(trial, card).then(move)
            trial = self._readied(trial, card)
        last = trial.played[-1].move if trial.played else None
        if last and not self.helper and last._replace(ammo=None) == self._own("prepare", card.name):
            if card.ammo == "any" and last.ammo is None:  # the ammo goes in with the preparing
                return trial.undone().then(last._replace(ammo=count or 1))
            if card.ammo and card.ammo == (count or 1):
                return trial
        clips = [each.name for each in (self.helper, *self.offered) if each and each.does("ammo")]
        if not (clips or self.offered or self.step.has("ammo")):
            clips = ["", *(each.name for each in self._known(trial) if each.does("ammo"))]
        moves = [self._aimed("load", card.name, *filter(None, [clip])) for clip in clips or [""]]
        times = max(self._times, 1 if self.helper else count or 1)
        return first_allowed(repeated(trial, times, methodcaller("then", move)) for move in moves)

    def _plain(self, trial: Reading) -> Reading:
        return trial.then(self._aimed(self.step.verb, self._card.name))

    unprepare = destroy = _plain

    def discard(self, trial: Reading) -> Reading:
        return repeated(trial, self._copies(trial), self._plain)

    def give(self, trial: Reading) -> Reading:
        others = (each.name for each in trial.state.players if each.name != self.who)
        taker = self.target if self.target not in ("", self.who) else next(others, self.who)
        return trial.then(Move("give", self.who, cards=(self._card.name,), at=(taker,)))
