"""The moves that say what is to happen, and may leave the card open: fight, heal, block and save."""

from dataclasses import replace
from operator import methodcaller

from companion.asking import say
from companion.asking.notation import EVERY
from companion.asking.reading import MOST_REPEATS, Reading, first_allowed, repeated
from companion.asking.virus.kinds import serves
from companion.asking.virus.using import CardUse
from companion.asking.virus.ways import attackers
from companion.virus.cards import SAFE_HOUSE, Card
from companion.virus.language.moves import Move


class Purposes(CardUse):
    def _by_any(self, trial: Reading, bare: Move) -> Reading:
        """With a prepared card if there is one, or by the short way; else as a bare move."""
        player, verb = self._player(trial), self.step.verb
        cards = self._serving(trial)
        if cards and (player.hand is not None or "prepared" in self._places(trial, cards[0])):
            return _unsure_if_fled(first_allowed(self._as(verb, card, trial) for card in cards), trial)
        done = trial.then(bare)
        if player.hand is not None and not done.refused:
            return trial.refusing(bare, say("refuse.nothing_for_it", who=player.label), "virus.use")
        return done

    def _serving(self, trial: Reading) -> list[Card]:
        """The cards at hand that do what the step's verb says. A Run comes last."""
        cards = [card for card in self._known(trial) if serves(card, self.step.verb)]
        owed = self._player(trial).pending
        reacting = [card for card in cards if card.reacts_to and card.traits.blow and card.name not in owed]
        return sorted((card for card in cards if card not in reacting), key=lambda card: card.needs_legs)

    def fight(self, trial: Reading) -> Reading:
        if self.card:
            return self.use(trial)
        count = self.step.number("count") or self._times
        wanted = attackers(trial, self.target or self.who) if count == EVERY else count
        verb, numbers = ("kill-card", self._sizes[:1]) if self._sizes else ("kill", (max(1, wanted),))
        bare = self._aimed(verb)._replace(numbers=numbers)
        if "weapon" in self.step.values("without"):
            return trial.refusing(bare, say("refuse.barehanded"), "virus.use", "virus.kill")
        done = self._by_any(trial, bare)
        if done.lines[-1:] == [bare.line] and not done.refused:  # it kills any attackers, up to that many
            return done.doubted(self.step.has("pile") or 0 < attackers(trial) - attackers(done) < wanted)
        if done.refused and wanted > 1 and self.step.number("times") != 1:
            return self._by_several(trial, wanted) or done
        return done

    def _by_several(self, trial: Reading, wanted: int) -> Reading | None:
        """One card after another, the strongest first. None if that is not enough."""
        cards = self._serving(trial)
        cards.sort(key=lambda card: (card.needs_legs, -(card.effect.amount if card.effect else 0)))
        single, done = replace(self, step=self.step.but("count", "times")), trial
        for _ in range(min(wanted, MOST_REPEATS) if cards else 0):
            done = first_allowed(single._as("use", card, done) for card in cards)
            if not done.refused and attackers(trial) - attackers(done) >= wanted:
                return _unsure_if_fled(done, trial)
        return None

    def heal(self, trial: Reading) -> Reading:
        if self.card:
            return self.use(trial)
        bare = self._aimed("heal")._replace(words=tuple(self._slots[:1]))
        done = self._by_any(trial, bare)
        several = self._slots[1:] or self.step.number("count") not in (None, 1)
        return done.doubted(several and not done.refused and done.lines[-1:] == [bare.line])

    def block(self, trial: Reading) -> Reading:
        player, bare = self._player(trial), self._aimed("attack")._replace(words=("prevented",))
        spent = not self.card or ("gone" in self._places(trial, self.card) and not trial.played)
        if (player.shields or player.shields_this_round) and spent:
            return repeated(trial, self.step.number("count") or 1, methodcaller("then", bare))
        return self.use(trial) if self.card else self._by_any(trial, bare)

    def save(self, trial: Reading) -> Reading:
        player, step, house = self._player(trial), self.step, self.box.card[SAFE_HOUSE]
        move = self._aimed("play", house.name)
        for card in filter(None, (self.card, *self.objects)):
            if not (card.saved_as or card.does("save") or card.does("cure")):
                return trial.refusing(move, say("refuse.not_saved", card=card.label), "virus.save")
        if self._is_ruled_out(trial, house.name):
            return trial.refusing(move, say("refuse.lacking", card=house.label), "virus.save")
        people = [card for card in self._known(trial) if card.saved_as]
        people.sort(key=lambda card: card != self.card)
        lying = sum(bool(self.box.card[entry.card].saved_as) for entry in player.play_area)
        count = max(1, lying) if step.number("count") == EVERY else step.number("count") or 1
        count = 1 if any(card.saved_as > 1 for card in people) else count
        move = move._replace(numbers=(count,) * (count > 1))
        if (as_it_is := trial.then(move)).refused:
            return as_it_is
        way = self._with_people_readied(trial, people, count)
        short = self._ready_to_save(way) < count and not way.refused
        hasty = step.has("asis") or any(self.box.card[name].saved_as for name in self.lacking)
        if self._ready_to_save(trial) < count and (hasty or (short and player.hand is not None)):
            reason = say("refuse.nobody_to_save")
            return self._not_yet(trial, trial if short else way, move, reason, "virus.save")
        unentered = way.refused and player.hand is None and trial.state.round > 1
        return repeated(trial if unentered else way, self._times, methodcaller("then", move))

    def _with_people_readied(self, trial: Reading, people: list[Card], count: int) -> Reading:
        for card in people:
            for _ in range(card.copies):
                trial = self._readied(trial, card) if self._ready_to_save(trial) < count else trial
        return trial

    def _ready_to_save(self, trial: Reading) -> int:
        lying = self._player(trial).play_area
        return sum(entry.prepared and bool(self.box.card[entry.card].saved_as) for entry in lying)


def _unsure_if_fled(done: Reading, before: Reading) -> Reading:
    """A Run gets rid of a zombie, but does not kill it, and a `fight` may mean either."""
    fled = any(each.move.verb == "play" and not each.implied for each in done.played[len(before.played) :])
    return done.doubted(fled and not done.refused)
