"""The use of a card for its effect: how often, and at whom."""

from dataclasses import replace
from functools import reduce

from companion.asking import say
from companion.asking.notation import EVERY
from companion.asking.reading import MOST_REPEATS, Reading, first_allowed, repeated
from companion.asking.virus.kinds import serves
from companion.asking.virus.ways import Undertaking, attackers
from companion.core.text import Text
from companion.virus.cards import SAFE_HOUSE, Card
from companion.virus.language.moves import Move


class CardUse(Undertaking):
    def use(self, trial: Reading) -> Reading:
        card = self._card
        if card.does("ammo"):
            guns = self.objects or [each for each in self._known(trial) if "ammo" in each.pay]
            loads = (replace(self, helper=card, objects=())._as("load", gun, trial) for gun in guns)
            return first_allowed([*loads, trial.weighted(0)])
        if card.does("save") or (card.saved_as and self.step.verb == "use"):
            return self._as("save", None if card.does("save") else card, trial)
        move = self._use_of(card)
        if card.traits.takes_cards:
            trial = self._with_its_objects(trial, move)
        elif self.helper and self.helper.traits.takes_cards:
            trial = self._by_helper(self.helper, trial)
        if reason := self._misuse(trial):
            return trial.refusing(move, reason, card.rule).doubted(not card.traits.tracked)
        if card.type == "event" or "prepared" in self._places(trial, card):
            return self._used(trial, move)
        way = self._readied(trial, card, max(self._times, self.step.number("count") or 1))
        if self.step.has("asis"):
            reason, move = say("refuse.unprepared", card=card.label), move._replace(words=("sideways",))
            return self._not_yet(trial, way, move, reason, "virus.use", "virus.prepare")
        if self._is_missing(trial, card):
            return self._missing(trial, move, "virus.use")
        unentered = way.refused and self._player(trial).hand is None and trial.state.round > 1
        return self._used(trial if unentered else way, move)

    def _use_of(self, card: Card) -> Move:
        step = self.step
        words = [str(slot) for slot in dict.fromkeys(self._slots) if card.traits.heals][:2]
        words += ["from-discard"] * (step.has("pile") and card.traits.one_by_one)
        words += ["itself"] * (step.has("itself") and "ammo" in card.pay)
        objects = [each.name for each in self.objects if card.traits.takes_cards]
        move = self._aimed("play" if card.type == "event" else "use", card.name, *objects)
        return move._replace(words=tuple(words), on=self._sizes if card.traits.blow else ())

    def _with_its_objects(self, trial: Reading, move: Move) -> Reading:
        """Gasoline needs its cards laid out, and Raid one that is scouted."""
        card, player, hasty = self._card, self._player(trial), self.step.has("asis")
        if card.does("prepare"):
            return reduce(self._brought_out, self.objects, trial)
        if self.objects[1:]:
            return trial.refusing(move, say("refuse.does_not", card=card.label), card.rule)
        found = self.objects[0].name in player.scouted if self.objects else player.scouted
        if found or player.scouted_unnamed or (player.hand is None and not hasty):
            return trial
        refusal = trial.refusing(move, say("refuse.scout_first"), "virus.retrieve")
        return refusal.doubted(trial.state.round > 1 and not hasty)

    def _misuse(self, trial: Reading) -> Text | None:
        """Why the card will not do what is asked, though the referee may allow its use."""
        card, step, traits = self._card, self.step, self._card.traits
        amount = card.effect.amount if card.effect else 0
        if self._is_ruled_out(trial, card.name):
            return say("refuse.lacking", card=card.label)
        if not (self._reaches(card) and (serves(card, step.verb) or traits.is_lasting)):
            return say("refuse.does_not", card=card.label)
        unprompted = step.has("asis") or SAFE_HOUSE in self.lacking
        if card.reacts_to and unprompted and "prepared" in self._places(trial, card):
            return say("refuse.only_reacts", card=card.label)
        if (traits.heals or traits.shields) and self._wounds(trial) > amount * self._times:
            return say("refuse.too_few_wounds", card=card.label, n=amount)
        return None

    def _reaches(self, card: Card) -> bool:
        reach = "either" if card.does("kill-all") or not card.effect else card.effect.reach
        return not self.step.has({"attacking": "pile", "discard": "attacking"}.get(reach, ""))

    def _wounds(self, trial: Reading) -> int:
        """Those that are to be healed or prevented."""
        patient = self.target or self.who
        if self.step.number("count") != EVERY:
            return max(self.step.number("count") or 0, len(self._slots))
        if self._card.traits.shields:
            return attackers(trial, patient)
        return len(trial.state.player(patient).wounds)

    def _used(self, trial: Reading, move: Move) -> Reading:
        """As often as is said, or as it takes for the zombies that are to go."""
        card, step = self._card, self.step
        there = attackers(trial, self.target or (self.who if attackers(trial, self.who) else ""))
        reach = card.effect.amount if card.effect and card.traits.one_by_one else there
        wanted = (step.number("count") or 0) if card.traits.blow and not step.has("pile") else 0
        wanted = there if EVERY in (wanted, step.number("times")) and card.traits.blow else wanted
        if not attackers(trial):  # none was entered
            uses = max(self._times, -(-wanted // reach) if reach else 0)
            return repeated(trial, uses, lambda each: self._once(each, move))
        done = repeated(trial, self._times, lambda each: self._once(each, move))
        if there < wanted <= reach:  # it could, but there are not so many
            return done.doubted(not done.refused)
        for uses in range(self._times, MOST_REPEATS):
            struck = attackers(trial) - attackers(done)
            if done.refused or not done.chance or struck >= wanted:
                break
            if step.number("times") not in (None, EVERY) or 0 < (step.number("ammo") or 0) <= uses:
                reason = say("refuse.too_few", card=card.label, n=struck // uses)
                return trial.refusing(move, reason, "virus.effects", card.rule)
            done = self._once(done, move)
        return done

    def _once(self, trial: Reading, move: Move) -> Reading:
        """A move that names no target is allowed if it is for anyone. A lone "can I run?" is for oneself."""
        card, player = self._card, self._player(trial)
        empty = any(each.card == card.name and not each.ammo and each.ammo_round for each in player.play_area)
        if card.reloadable and empty and player.hand is not None and not self.step.has("asis"):
            trial = trial.then(self._own("load", card.name), implied=True)
        for_anyone = card.traits.helps_others and (trial.played or not card.needs_legs)
        if self.target or move.words or not for_anyone:
            return trial.then(move)
        others = [each for each in trial.state.players if each is not player]
        needy = [each.name for each in others if (each.wounds if card.traits.heals else each.attacking)]
        undrawn = [each.name for each in others if card.traits.blow and not each.has_drawn]
        own_first = player.attacking or player.has_drawn or not card.traits.blow
        targets = [self.who, *needy, *undrawn] if own_first else [*needy, self.who, *undrawn]
        return first_allowed(trial.then(move._replace(at=(name,) * (name != self.who))) for name in targets)
