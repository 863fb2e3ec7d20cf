"""Turns each step of a plan into the referee's moves."""

from dataclasses import replace
from operator import methodcaller

from companion.asking import say
from companion.asking.plan import Reading, first_allowed, repeated
from companion.asking.question import PlanStep
from companion.asking.virus.amounts import EVERY, amounts_in, attackers
from companion.asking.virus.choosing import CARD_VERBS, Intent, places_of
from companion.asking.virus.supposing import in_its_round, limbs_in
from companion.asking.virus.using import CardUse
from companion.asking.virus.ways import AT_HAND
from companion.virus.language.moves import Move
from companion.virus.state import HAND_SIZE, SLOTS


class DeedAttempt(CardUse):
    """Each public method is a verb, and plays it on."""

    def on(self, trial: Reading) -> Reading:
        verb = self._deed.verb
        trial = trial if verb in ("round", "keep", "reshuffle") else in_its_round(self._step, trial)
        several = {self._amounts.cards, self._amounts.zombies} - {None, 0, 1} and verb in ("retrieve", "play")
        if verb in CARD_VERBS and (not self._deed.card or (several and not self._step.whole.has("thing"))):
            return self._with_any_card(trial)
        paid = trial if verb in ("save", "keep", "give", "borrow") else self._paying_by_name(trial)
        done: Reading = getattr(self, verb.replace("-", "_"))(paid)
        lying = [entry.card for entry in self._player(trial).play_area if entry.prepared and verb != "use"]
        lying += [card.name for card in self._others if card.traits.is_lasting or card.reacts_to]
        done = replace(done, cost=trial.cost + self._player(done).cards_used - self._player(trial).cards_used)
        return self._within_offer(trial, done).leaving(
            card.name for card in self._others if card.name not in lying
        )

    def _with_any_card(self, trial: Reading) -> Reading:
        verb, player = self._deed.verb, self._player(trial)
        wanted = {"retrieve": "scouted", "play": "held", "discard": "held", "prepare": "sideways"}.get(
            verb, "prepared"
        )
        names = [card.name for card in self._box.cards if wanted in places_of(self._box, player, card.name)]
        if verb in ("give", "borrow", "unprepare"):
            names += [card.name for card in (*self._known(trial), *self._box.cards[-1:])]
        if not names:
            return trial.weighted(0)
        counts = [n for n in (self._amounts.cards, self._amounts.zombies) if n and verb != "load"]
        count = len(names) if EVERY in counts else max([1, *counts])
        if count == 1:
            return first_allowed(self._as(Intent(verb, name), trial) for name in names[:HAND_SIZE])
        names = [name for name in player.hand or () if name in names] if wanted == "held" else names
        plain = PlanStep([word for word in self._step.words if not word.has("number", "all")])
        for name in names[:count]:
            trial = DeedAttempt(plain, self._box, self._who, Intent(verb, name), self._target).on(trial)
        picked_badly = trial.refused and verb == "play"  # other cards, or another order, may do
        return trial.leaving([str(count)] * (picked_badly or (len(names) < count and not trial.refused)))

    def pay_zombie(self, trial: Reading) -> Reading:
        self._others = []
        as_ammo = self._step.has("ammo", "load", "under")
        guns = [card for card in (*self._known(trial), *self._box.cards) if "ammo" in card.pay]
        if as_ammo:
            return trial.then(self._own("load", guns[0].name)._replace(words=("zombie",)))
        move, words = (
            self._own("discard")._replace(words=("zombie",)),
            say("deed.pay_zombie", who=self._player(trial).label),
        )
        return trial.refusing(move, say("refuse.zombie_pays"), "virus.costs", "virus.draw", words=words)

    def _each_copy(self, trial: Reading) -> int:
        copies = self._amounts.copies or self._amounts.zombies * self._step.fits("all|both !zombie")
        player = self._player(trial)
        laid = [
            each.move
            for each in trial.played
            if each.move.verb == "play" and each.move.cards == (self._card.name,)
        ]
        those = laid[1:] and self._deed.verb == "prepare" and self._step.fits("!thing !number", "all !thing")
        if those:  # "play all three, and prepare them"
            return len(laid)
        if copies != EVERY:
            return max(1, copies, self._amounts.times)
        sideways = sum(entry.card == self._card.name and not entry.prepared for entry in player.play_area)
        return max(1, (player.hand or []).count(self._card.name) + sideways * (self._deed.verb == "prepare"))

    def play(self, trial: Reading) -> Reading:
        if "ammo" in self._card.pay and self._step.fits("ammo !not|without"):  # "lay it out with two bullets"
            return self.prepare(trial)
        return repeated(
            trial, self._each_copy(trial), lambda each: each.then(self._move("play", self._card.name))
        )

    def prepare(self, trial: Reading) -> Reading:
        card, ammo = self._card, self._amounts.cards
        if helper := self._take(kind="prepare"):
            return self._as(Intent("use", helper[0]), trial)
        self._take(kind="free-preparing")
        paid = [other.name for other in self._offered(trial)[:1] if card.prepare_with]
        self._others = [other for other in self._others if other.name not in paid]
        unloaded = self._step.has("empty") or any(
            w.has("denied") and w.has("ammo", "load") for w in self._step.whole.words
        )
        ammo = 0 if unloaded else ammo if ammo != EVERY else self._player(trial).most_in_hand
        loads = ("ammo" in card.pay and not card.reloadable) or self._step.has("ammo", "under")
        move = self._move("prepare", card.name, *paid)._replace(ammo=ammo if loads else None)
        if card.type != "event" and self._is_missing(trial, card, *AT_HAND):
            return self._missing(trial, move, "virus.prepare")
        if card.prepare_with and self._is_lacking(card.prepare_with):
            return trial.refusing(move, say("refuse.paid_with", card=card.label), "virus.prepare")
        return repeated(trial, self._each_copy(trial), lambda each: self._brought_out(each, card).then(move))

    def retrieve(self, trial: Reading) -> Reading:
        if helper := self._take(kind="retrieve"):
            return trial.then(self._move("play", helper[0], self._card.name))
        move = self._move("retrieve", self._card.name)
        finders = [each.name for each in trial.state.players if self._card.name in each.scouted]
        if self._who not in finders and set(finders) & set(self._step.whole.names()):
            return trial.then(move._replace(at=tuple(finders[:1])))
        if self._is_missing(trial, self._card, "scouted") and not trial.then(move).refused:
            return self._missing(trial, move, "virus.retrieve")
        return repeated(trial, max(self._amounts.times, self._amounts.copies), methodcaller("then", move))

    def load(self, trial: Reading) -> Reading:
        card, player = self._card, self._player(trial)
        places, count = places_of(self._box, player, card.name), self._amounts.cards
        if "prepared" not in places and set(places) & {
            "sideways",
            "scouted",
            *["held"] * (player.hand is not None),
        }:
            if not card.reloadable and "ammo" in card.pay:
                move = self._move("prepare", card.name)._replace(ammo=count if count and count > 0 else 1)
                return self._brought_out(trial, card).then(move)
            trial = self._readied(trial, card)
        if (last := trial.played[-1].move if trial.played else None) and last[:4] == (
            "prepare",
            self._who,
            (),
            (card.name,),
        ):
            if card.ammo == "any" and last.ammo is None:  # the ammo goes in with the preparing
                return trial.undone().then(last._replace(ammo=count if count and count > 0 else 1))
            if card.ammo and card.ammo == (count or 1):
                return trial
        named = [
            word for word in self._step.whole.having("card_name") if self._box.card[word.name].does("ammo")
        ]
        clips = [word.name for word in named if not self._is_lacking(word.name)]
        if not named and not self._step.has("ordinary", "card"):
            clips = ["", *(each.name for each in self._known(trial) if each.does("ammo"))]
        self._take(kind="ammo")
        times = max(self._amounts.times, count or 1)
        moves = [self._move("load", card.name, *filter(None, [clip])) for clip in clips or [""]]
        return first_allowed(repeated(trial, times, methodcaller("then", move)) for move in moves)

    def _plain(self, trial: Reading) -> Reading:
        self._others = self._others if self._deed.verb not in ("give", "unprepare") else []
        return trial.then(self._move(self._deed.verb, self._card.name))

    give = unprepare = destroy = discard = _plain

    def borrow(self, trial: Reading) -> Reading:
        others = [each for each in trial.state.players if each.name != self._who]
        holders = [
            each.name for each in others if self._card.name in (entry.card for entry in each.play_area)
        ]
        lender = (
            self._target
            if self._target != self._who
            else next(iter(holders), others[0].name if others else self._who)
        )
        self._others = []
        return trial.then(Move("give", lender, cards=(self._card.name,), at=(self._who,)))

    def scout(self, trial: Reading) -> Reading:
        amounts = self._amounts
        counts = (amounts.times, amounts.cards or 0, amounts.zombies)
        times = max(1, self._player(trial).most_in_hand) if EVERY in counts else max(counts)
        state = trial.state.working_copy()
        state.player(self._who).scouts_paid += HAND_SIZE  # these are to be paid for, whatever went unentered
        found = [card.name for card in self._others[:1] if card.name not in self._player(trial).scouted]
        self._others = self._others[len(found) :]
        trial = repeated(trial.at(state), times - 1, lambda each: each.then(self._move("scout")))
        return trial.then(self._move("scout", *found))

    def attack(self, trial: Reading) -> Reading:
        step, amounts = self._step, self._amounts
        own = PlanStep([word for word in step.words if not word.has("denied")])
        limbs = limbs_in(own) if step.has("and", "listed") else limbs_in(own)[-1:]
        limbs = limbs or (["arm"] if step.has("hand") else [])
        limbs = limbs or (limbs_in(PlanStep(step.whole.words))[-1:] if step.has("same", "there") else [])
        counts = (amounts.times, amounts.wounds, amounts.zombies)
        bites = max(1, attackers(trial, self._who)) if EVERY in counts else max(len(limbs), *counts)
        for bite in range(min(bites, len(SLOTS) + 1)):
            free = [slot for slot in SLOTS if slot not in self._player(trial).wounds]
            if any(word.has("event_card") for word in step.to_come):  # the legs are still needed
                free.sort(key=lambda slot: slot != "arm")
            slot = limbs[min(bite, len(limbs) - 1)] if limbs else next(iter(free), "brain")
            trial = trial.then(self._move("attack")._replace(words=(slot,)))
        if (
            trial.state.outcome
            and step.whole.fits("survive|alive|endure", "die not|without")
            and not trial.refused
        ):
            return trial.undone().refusing(trial.played[-1].move, say("refuse.fatal"), "virus.wounds")
        return trial

    def draw(self, trial: Reading) -> Reading:
        player, amounts = (
            self._player(trial),
            amounts_in(self._step if self._step.has("draw") else self._step.whole),
        )
        one_card = amounts.size or (amounts.zombies if not self._step.whole.has("zombie") else 0)
        sizes = (one_card,) if 0 < one_card < HAND_SIZE else (1,) * max(0, amounts.zombies)
        move = self._move("draw")._replace(numbers=sizes)
        if player.has_drawn or amounts.cards not in (None, HAND_SIZE) or self._step.has("again", "more"):
            return trial.refusing(move, say("refuse.one_draw"), "virus.draw")
        return trial.then(move)

    def reshuffle(self, trial: Reading) -> Reading:
        return repeated(trial, self._amounts.times, methodcaller("then", self._move("reshuffle")))

    def reward(self, trial: Reading) -> Reading:
        self._take(saved=True)
        return trial.then(self._move("reward"))

    def round(self, trial: Reading) -> Reading:
        return trial.then(Move("round"))

    def keep(self, trial: Reading) -> Reading:
        """Cards in the play area stay there. Those in hand cannot be kept."""
        player, (named, self._others) = self._player(trial), (self._others, [])
        if any(
            entry.card in [card.name for card in named] for entry in player.play_area
        ) and not self._step.has("hand"):
            return trial.weighted(0)
        words = say("deed.keep", who=player.label)
        return trial.refusing(Move("round"), say("refuse.keep"), "virus.round-end", words=words)
