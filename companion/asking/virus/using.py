"""The deeds that rest on a card's effect: using it, killing, healing and saving."""

from companion.asking import say
from companion.asking.plan import MOST_REPEATS, Reading, first_allowed, repeated
from companion.asking.question import PlanStep
from companion.asking.virus.amounts import EVERY, attackers
from companion.asking.virus.choosing import Intent, places_of
from companion.asking.virus.supposing import limbs_in
from companion.asking.virus.ways import AT_HAND, Undertaking
from companion.virus.cards import SAFE_HOUSE, Box, Card
from companion.virus.language.moves import Move


class CardUse(Undertaking):
    def use(self, trial: Reading) -> Reading:
        card, player, amounts = self._card, self._player(trial), self._amounts
        if card.does("ammo"):
            guns = self._others or [each for each in self._known(trial) if "ammo" in each.pay]
            self._others = []
            return first_allowed(
                [*(self._as(Intent("load", gun.name), trial) for gun in guns), trial.weighted(0)]
            )
        if card.saved_as and not self._step.has("fight", "zombie"):
            return self.save(trial)
        move = self._use_of(trial)
        if self._step.fits("heal !prevent !zombie") and card.traits.shields:
            return trial.refusing(move, say("refuse.heals_not", card=card.label), "virus.heal", card.rule)
        if (
            card.does("retrieve")
            and not (player.scouted or move.cards[1:])
            and self._step.whole.has("scout", "found")
        ):
            return trial.then(move).doubting([card.name])  # the question may say that nothing is scouted
        if card.type == "event" or "prepared" in places_of(self._box, player, card.name):
            return self._used(trial, move)
        way = self._readied(trial, card, max(amounts.times, amounts.zombies))
        ruled_out = self._step.whole.has("unreadied") or self._step.whole.fits(
            "without ready", "meanwhile ready"
        )
        if (way is not trial and self._is_to_be_as_it_lies(trial)) or (
            ruled_out and self._is_to_be_as_it_lies(trial)
        ):
            reason = say("refuse.unprepared", card=card.label)
            return self._not_yet(
                trial, way, move._replace(words=("sideways",)), reason, "virus.use", "virus.prepare"
            )
        if self._is_missing(trial, card, *AT_HAND):
            return self._missing(trial, move, "virus.use")
        unentered = way.refused and player.hand is None and trial.state.round > 1
        return self._used(trial if unentered else way, move)

    def _use_of(self, trial: Reading) -> Move:
        card, step = self._card, self._step
        words: list[str] = [*limbs_in(step)[:2]] if card.traits.heals else []
        if step.has("discard_pile") and card.traits.one_by_one and not card.traits.deals("discard"):
            words.append("from-discard")
        spent = (
            word
            for word in step.having("card_name")
            if word.name == card.name and step.has("destroy", "discard")
        )
        if "ammo" in card.pay and any(
            word.has("object") or (word.before and word.before.follows("destroy", "discard"))
            for word in spent
        ):
            words.append("itself")
        others = [other.name for other in self._others] if card.traits.takes_cards else []
        self._others = [] if others else [each for each in self._others if not each.traits.is_lasting]
        self._take(saved=card.does("cure") or bool(card.effect and card.effect.per))
        self._take(kind="save" if card.reacts_to else "")
        move = self._move(
            "play" if card.type == "event" else "use", card.name, *others[: 1 if card.type == "event" else 3]
        )
        sizes = (self._amounts.size,) if card.traits.blow and self._amounts.size > 1 else ()
        at = (self._who, *move.at) if move.at and step.has("split") else move.at
        return move._replace(words=tuple(dict.fromkeys(words)), on=sizes, at=at)

    def _used(self, trial: Reading, move: Move) -> Reading:
        card, amounts = self._card, self._amounts
        zombies = attackers(trial, self._target)
        wanted = zombies if amounts.zombies == EVERY else amounts.zombies if card.traits.blow else 0
        reach = card.effect.amount if card.effect and card.traits.one_by_one else zombies
        wanted = min(wanted, zombies) if reach >= wanted > attackers(trial) else wanted
        unseen = 0 if zombies or not reach else -(-wanted // reach)  # the uses that so many would take
        mends = card.effect.amount if card.effect and (card.traits.heals or card.traits.shields) else 0
        if 0 < mends < max(amounts.wounds, amounts.zombies) and max(amounts.copies, amounts.times) < 2:
            reason = say("refuse.too_few_wounds", card=card.label, n=mends)
            return trial.refusing(move, reason, card.rule)
        done = repeated(
            trial,
            max(amounts.times, unseen, amounts.copies * (card.copies > 1)),
            lambda t: self._once(t, move),
        )
        single = self._step.has("in_one") or 1 in (amounts.copies, amounts.cards) or self._step.fits("time 1")
        for _ in range(MOST_REPEATS if zombies and card.traits.blow else 0):
            if done.refused or attackers(trial) - attackers(done) >= wanted:
                break
            if single:
                struck = attackers(trial) - attackers(done)
                return trial.refusing(
                    move, say("refuse.too_few", card=card.label, n=struck), "virus.effects", card.rule
                )
            done = self._once(done, move)
        return done

    def _once(self, trial: Reading, move: Move) -> Reading:
        """A move that names no target is allowed if it is for anyone."""
        card, player = self._card, self._player(trial)
        if card.reloadable and any(
            e.card == card.name and not e.ammo and e.ammo_round for e in player.play_area
        ):
            loaded = trial.then(self._own("load", card.name), implied=True)
            as_it_is = self._step.whole.has("empty", "without", "at_once") or self._step.whole.fits(
                "not ammo|load"
            )
            trial = trial if as_it_is or not (trial.played or player.hand is not None) else loaded
        own = any(
            word.has("self", "whose") and not word.has("denied") and not word.precedes("thing")
            for word in self._step.words
        )
        goes_on = not (move.at or own or move.words or (card.needs_legs and not trial.played))
        needy = [
            each.name
            for each in trial.state.players
            if (each.wounds if card.traits.heals else each.attacking)
        ]
        needy += [each.name for each in trial.state.players if card.traits.blow and not each.has_drawn]
        told = set(self._step.whole.names()) - {self._who}
        others = [
            name
            for name in needy
            if goes_on
            and name != self._who
            and card.traits.helps_others
            and (trial.played or not told or name in told)
        ]
        targets = [move.at, *((name,) for name in others)]
        if (
            not (player.attacking or player.has_drawn) and card.traits.blow
        ):  # zombies that are known come first
            targets.sort(key=lambda at: not (at and trial.state.player(at[0]).attacking))
        return first_allowed(trial.then(move._replace(at=at)) for at in targets)

    def _by_any(self, trial: Reading, cards: list[Card], bare: Move) -> Reading:
        """With a prepared card if there is one, or by the short way; else as a bare move."""
        player = self._player(trial)
        cards = [
            card
            for card in cards
            if card.name not in PlanStep(self._step.whole.having("denied")).names("card_name")
        ]
        ready = [card for card in cards if "prepared" in places_of(self._box, player, card.name)]
        cards = [card for card in cards if card in ready or not card.reacts_to]
        ways = [self._as(Intent("use", card.name), trial) for card in cards]
        if ready or (ways and player.hand is not None):
            return first_allowed(ways)
        done = trial.then(bare)
        if player.hand is not None and not done.refused:
            return trial.refusing(bare, say(f"refuse.nothing_to_{bare.verb}", who=player.label), "virus.use")
        return done

    def kill(self, trial: Reading) -> Reading:
        cards = [card for card in self._known(trial) if card.traits.blow and not card.needs_legs]
        cards = [card for card in cards if card.is_a("shooting") or not self._step.has("shoot")]
        bare = self._move("kill")._replace(numbers=(max(1, self._amounts.zombies),))
        if self._step.fits("hand with|instrument", "weapon|card denied without") or self._step.has(
            "barehanded"
        ):
            return trial.refusing(bare, say("refuse.barehanded"), "virus.use", "virus.kill")
        wanted = attackers(trial, self._target) if self._amounts.zombies == EVERY else self._amounts.zombies
        done = self._by_any(trial, cards, bare)
        if wanted < 2 or not done.refused:
            return done
        # One card for each, the strongest first.
        plain, mixed = PlanStep([word for word in self._step.words if not word.has("number", "all")]), trial
        cards.sort(key=lambda card: -(card.effect.amount if card.effect else 0))
        for _ in range(min(wanted, MOST_REPEATS)):
            if attackers(trial) - attackers(mixed) < wanted and cards:
                tries = (
                    type(self)(plain, self._box, self._who, Intent("use", card.name), self._target)
                    for card in cards
                )
                mixed = first_allowed(each.on(mixed) for each in tries)
        return done if mixed.refused or attackers(trial) - attackers(mixed) < wanted else mixed

    def heal(self, trial: Reading) -> Reading:
        bare = self._move("heal")._replace(words=tuple(limbs_in(self._step)[:1]))
        return self._by_any(trial, [card for card in self._known(trial) if card.traits.heals], bare)

    def save(self, trial: Reading) -> Reading:
        player, amounts, step = self._player(trial), self._amounts, self._step
        by_name, named = self._take(kind="save"), self._take(saved=True)
        self._others = [card for card in self._others if not card.reacts_to]
        if "reward" in player.pending and not (by_name or step.has("again")):
            return trial if trial.played else trial.then(self._move("save"))
        people = [card for card in self._known(trial) if card.saved_as]
        people.sort(key=lambda card: card.name not in named)
        lying = [entry for entry in player.play_area if self._box.card[entry.card].saved_as]
        count = next((n for n in (amounts.copies, amounts.zombies) if n and not step.has("again")), 1)
        count = (
            max(1, len(lying))
            if count == EVERY
            else 1
            if any(card.saved_as > 1 for card in people)
            else count
        )
        heals = step.has("heal", "card-heals")  # the Pub may follow
        move = (self._own if heals else self._move)("play", SAFE_HOUSE)._replace(
            numbers=(count,) * (count > 1)
        )
        way = trial
        for card in people:
            for _ in range(card.copies):
                way = self._readied(way, card) if _ready_to_save(way, self._who, self._box) < count else way
        short = _ready_to_save(way, self._who, self._box) < count and not way.refused
        denied = any(
            self._is_lacking(card.name) for card in self._box.cards if card.saved_as or card.does("save")
        )
        lacks = _ready_to_save(trial, self._who, self._box) < count
        only_the_card = by_name and player.hand is not None and not step.has("save")
        hasty = self._is_to_be_as_it_lies(trial) or denied or only_the_card
        if lacks and (hasty or (short and player.hand is not None)) and not trial.then(move).refused:
            reason = say("refuse.nobody_to_save")
            return (
                self._not_yet(trial, way, move, reason, "virus.save")
                if way is not trial and not short
                else trial.refusing(move, reason, "virus.save")
            )
        unentered = way.refused and player.hand is None and trial.state.round > 1
        return repeated(
            trial if unentered or trial.then(move).refused else way, amounts.times, lambda t: t.then(move)
        )


def _ready_to_save(trial: Reading, who: str, box: Box) -> int:
    return sum(
        entry.prepared and bool(box.card[entry.card].saved_as) for entry in trial.state.player(who).play_area
    )
