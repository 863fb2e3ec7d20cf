"""The coach's own play: it scores each deed by `weights`, from what a player may know of the table."""

from companion.virus.coach.judgement import DEATH, Judgement, Policy
from companion.virus.coach.pieces import Piece, Terms
from companion.virus.coach.playout import Camp, Deed, Playout
from companion.virus.coach.weights import Columns, Weights, tuned_columns
from companion.virus.state import HAND_SIZE

_DISTANCES = ("goal met", "goal near", "goal in sight", "goal far")
_SURELY = 20
"""Outweighs whatever was tuned."""


class TunedPolicy(Policy):
    def __init__(self, terms: Terms, players: int, columns: Columns | None = None) -> None:
        self._weights = Weights(terms, players, columns or tuned_columns())
        self._w, self._ready, *_ = self._weights.under(())

    def judge(self, game: Playout, side: Camp) -> Judgement:
        return _TunedView(game, side, self._weights)

    def keeping(self, side: Camp, card: Piece) -> float:
        w = self._w
        if card.kind == "save":
            return 9 * any(
                it.saved_as or it.paid_with is card for it in side.ready + side.sideways + side.hand
            )
        if card.event:
            return w["keep: retrieve"] * bool(side.scouted) if card.kind == "retrieve" else w["keep: event"]
        if card.saved_as:
            return (
                8 if any(it.paid_with is card for it in side.sideways + side.scouted) else w["keep: person"]
            )
        return w["keep: ready"] * self._ready[card.name] + w["keep: goal"] * bool(card.goals)


def next_threat(side: Camp) -> float:
    """The zombies to be expected in the next hand. It reads what the piles hold, never their order."""
    drawn = sum([card.size for card in side.draw])
    if (short := HAND_SIZE - len(side.draw)) <= 0:
        return drawn * HAND_SIZE / len(side.draw)
    coming = sorted([card.size for card in side.pile])[: side.wave + 1]
    shuffled = len(side.discard) + len(side.hand) + len(coming)
    return drawn + short * (sum([card.size for card in side.discard]) + sum(coming)) / max(shuffled, short)


def firepower(side: Camp) -> int:
    """About how many zombies the prepared cards can stop in one round."""
    total = 0
    for card in side.ready:
        if card.blow and not card.reacts:
            uses = len(side.loaded.get(card, ())) + (card.pay != ("ammo",))
            total += min(uses, 1 if card.once else 3) * (card.amount if card.blow.extent == "zombies" else 3)
    return total


class _TunedView(Judgement):
    def __init__(self, game: Playout, side: Camp, weights: Weights) -> None:
        super().__init__(game, side)
        terms = self.terms = game.terms
        self.cards_missing = sum([count for count in self.to_prepare if count > 0])
        waiting = max(
            0, terms.rounds - game.round, terms.wave - side.wave, (terms.kills - side.kills + 1) // 2
        )
        missing = self.missing = self.cards_missing + self.to_save + waiting
        self.power, self.last_hand = firepower(side), len(side.draw) < HAND_SIZE
        short = next_threat(side) - self.power
        self.w, self.ready, self.owned, self.using = weights.under((
            "waves 1-2" if side.wave < 3 else "waves 3-4" if side.wave < 5 else "later waves",
            _DISTANCES[min(3, (missing + 1) // 2)],
            "safe" if short <= 0 else "pressed" if short <= 2 else "outgunned",
            "wounded" if side.wounds else "",
            "shuffle next" if self.last_hand else "",
        ))  # fmt: skip
        self.clog_card, self.clog_zombie = self.w["clog: card"], self.w["clog: zombie"]
        self.spare_ammo = max(0, round(self.w["spare ammo"]))
        self.arming = terms.save_destroys_weapon and self.to_save > 0
        self.house = "to be shuffled"
        """Where the card that saves is."""
        for card in side.hand + side.draw:
            if card.kind == "save":
                self.house = "in hand" if card in side.hand else "to be drawn"

    # What a card is worth

    def _for_goal(self, card: Piece) -> float:
        return self.w["goal"] + self.w["goal: stays"] * (not card.pay)

    def _to_own(self, card: Piece) -> float:
        w, side, worth = self.w, self.side, self.owned[card.name]
        if card.saved_as:
            worth += w["own: saves missing"] * min(self.to_save, 3) / 3
        elif card.fights or card.clears:
            worth -= w["own: others wait"] * sum([it.fights for it in side.sideways])
            worth -= w["own: lame"] * (card.needs_legs and "leg" in side.wounds)
        if card.group == "weapon":
            worth += w["own: weapons short"] * self._short_of_weapons()
            worth -= w["own: no room"] * (side.room("weapon") < 1)
        if card.goals and any(self._unowned(goal) > 0 for goal in card.goals):
            price = card.prepare + bool(card.paid_with and card.paid_with.kind == "save")
            worth = max(worth, 0) + self._for_goal(card) + w["own: goal"] - w["own: goal, dear"] * price
        return worth + w["own: can prepare"] * (card.retrieve + card.prepare + card.ammo <= len(side.hand))

    def _unowned(self, goal: int) -> int:
        return self.to_prepare[goal] - sum([goal in it.goals for it in self.side.sideways + self.side.deck])

    def _short_of_weapons(self) -> bool:
        side = self.side
        owned = side.ready + side.sideways + side.deck if self.arming else []
        return self.arming and sum([it.group == "weapon" for it in owned]) < self.to_save

    def _sought(self) -> bool:
        """Whether the goal needs a card that is still in the area deck."""
        scouted = self.side.scouted
        for goal, count in enumerate(self.to_prepare):
            if count > 0 and self._unowned(goal) > sum([goal in it.goals for it in scouted]):
                return True
        return self._short_of_weapons() and not any(it.group == "weapon" for it in scouted)

    def _of_losing(self, card: Piece) -> float:
        w, ammo = self.w, len(self.side.loaded.get(card, ()))
        if card.pay == ("ammo",) and not (ammo or card.reloadable):
            return DEATH * card.vital - w["lose: empty"]
        extras = w["lose: ammo"] * ammo + w["lose: reusable"] * ("card" in card.pay)
        return DEATH * card.vital + self.owned[card.name] + extras

    def _to_have_ready(self, card: Piece) -> float:
        """Less the card that it would destroy by being over the limit."""
        if card.group and self.side.room(card.group) < 1:
            crowded_out = min(map(self._of_losing, self.side.standing(card.group)))
            return self.ready[card.name] - self.w["crowding"] - crowded_out
        return self.ready[card.name] + (self._for_goal(card) if self.is_needed(card) else 0)

    def _odd_cards(self) -> int:
        """How many the coming shuffle will hold past its last whole hand."""
        return (len(self.side.deck) + self.side.wave + 1) % HAND_SIZE

    def _thinning(self, cards: int) -> float:
        """Cards that leave the deck bring the next wave sooner."""
        fewer = self.last_hand and cards > 0 and cards > self._odd_cards()
        return cards * self.w["thin"] + self.w["thin: a hand fewer"] * fewer

    def _savable(self, cards: int) -> int:
        """How many could be saved now with so many cards, of which one is the card that saves."""
        side, cards = self.side, cards - 1
        if cards < 0 or (self.terms.save_destroys_weapon and not side.standing("weapon")):
            return 0
        saved = sum([it.saved_as for it in side.ready])
        for from_hand, persons in enumerate((side.sideways, side.hand)):
            for it in persons:
                if it.saved_as and (price := side.price(it) + from_hand) <= cards:
                    saved, cards = saved + it.saved_as, cards - price
        return min(saved, self.terms.most_saved)

    # Prices in a fight

    def of_cards(self, count: int) -> float:
        w, held = self.w, len(self.side.hand)
        cost = count * max(0.05, w["card"]) + w["card: last"] * (count == held)
        if self.house == "in hand" and (most := self._savable(held)):
            fewer = self._savable(held - count)
            cost += w["card: saves"] * (most - fewer) + w["card: any save"] * (not fewer)
            cost += w["card: wins"] * (most >= self.missing == self.to_save > fewer)
        return cost

    def of_wounds(self, count: int) -> float:
        w, side = self.w, self.side
        spare = self.terms.losing_wounds - len(side.wounds) - 1
        if not count or count > spare:
            return count and DEATH + _SURELY * count
        healers = [card for card in side.ready + side.sideways if card.kind == "heal"]
        at_once = self.house == "in hand" and any(card.reacts and card in side.ready for card in healers)
        each = w["wound"] - w["wound: heals"] * bool(healers) - w["wound: healed now"] * at_once
        return count * max(0.1, each) + w["wound: last"] * (count == spare)

    def of_fetching(self, card: Piece) -> float:
        w, gain = self.w, self._to_have_ready(card) - self.w["fetch"]
        if card in self.side.scouted:
            gain += w["fetch: owned"] * self._to_own(card) * ("destroy" not in card.pay) - w["fetch: scouted"]
        return -gain

    def of_using(self, card: Piece, how: str) -> float:
        w = self.w
        if how in ("", "card", "ammo"):
            return w["use: ammo"] * card.amount if how == "ammo" else self.using[card.name]
        cost = self.ready[card.name] + self.using[card.name] + w["use: itself"]
        if how == "destroy":
            cost += w["use: destroys"] + DEATH * card.vital
        elif how == "discard" and self.last_hand and self._odd_cards() == HAND_SIZE - 1:
            cost -= w["use: a hand more"]
        if self.is_counted(card):
            cost += w["use: counted"]
        if card.group == "weapon" and self.arming:
            only = len(self.side.standing("weapon")) < 2 and self.house != "to be shuffled"
            cost += w["use: weapon to save with"] * only + w["use: weapon destroyed"] * (how == "destroy")
        return cost

    # Deeds outside a fight

    def liking(self, deed: Deed, cards: int) -> float:
        w, verb, card = self.w, deed.verb, deed.card
        if verb == "prepare":
            worth = self._preparing(deed, cards)
        elif verb == "retrieve":
            worth = self._to_own(card)
        elif verb == "scout":
            worth = self._scouting()
        elif verb == "play" and not card.event:
            worth = self._laying(card) - self._thinning(1)
        elif verb in ("play", "use"):
            worth = self._effect(deed) - (self.of_using(card, deed.how) if verb == "use" else 0)
        elif verb == "load":
            worth = w["load: spare" if deed.cards else "load"] - _SURELY * any(
                map(self.is_counted, deed.cards)
            )
            worth -= w["load: loaded"] * len(self.side.loaded.get(card, ()))
        else:
            return self._settling(deed)
        return worth / (cards + 0.25 + abs(w["patience"]))

    def _preparing(self, deed: Deed, cards: int) -> float:
        w, side, card = self.w, self.side, deed.card
        house = "spent" if self.house == "in hand" and cards >= len(side.hand) else self.house
        worth = self._to_have_ready(card) + (self._person(house) * card.saved_as if card.saved_as else 0)
        if card.any_ammo:
            worth += w["ammo"] * card.amount**0.5 * deed.ammo**0.8 if deed.ammo else -w["ammo: none"]
        if card.group == "weapon" and self.arming and not side.standing("weapon"):
            worth += w[f"weapon to save with: house {house}"]
        if self.is_needed(card) and not (card.group and side.room(card.group) < 1):
            worth += w["goal: named price"] * bool(card.paid_with) + _SURELY * (self.missing == 1)
        if card.paid_with and card.paid_with.kind == "save":
            worth -= w["pays with a save"] * len(self.game.can_save(side))
        return worth - self._thinning(deed.ammo + (card not in side.sideways))

    def _person(self, house: str) -> float:
        w, side, terms = self.w, self.side, self.terms
        waiting = sum([it.saved_as for it in side.ready])
        if waiting >= terms.most_saved or not (self.to_save or terms.free_card):
            return w["person: surplus"]
        worth = w[f"person: house {house}"] + w["person: needed"] * (waiting < self.to_save)
        unarmed = self.arming and not side.standing("weapon")
        return worth + w["person: waiting"] * waiting - w["person: unarmed"] * unarmed

    def _laying(self, card: Piece) -> float:
        w = self.w
        if card.saved_as:
            return w[f"lay person: house {self.house}"]
        worth = w["lay"] + w["lay: worth"] * self.ready[card.name] + w["lay: goal"] * self.is_needed(card)
        return worth + w["lay: weapon to save with"] * (card.group == "weapon" and self.arming)

    def _scouting(self) -> float:
        w, side = self.w, self.side
        worth = (
            w["scout"] + w["scout: sought"] * self._sought() + w["scout: last card"] * (len(side.hand) < 2)
        )
        worth += (
            w["scout: cards left"] * (len(side.hand) > 2) - w["scout: choice"] * min(len(side.scouted), 8) / 4
        )
        worth += w["scout: free retrieve"] * any(it.kind == "retrieve" for it in side.hand)
        return max(0.02, worth) - self._ambush()

    def _ambush(self) -> float:
        """The risk that the area deck's top card is a zombie card."""
        side, w = self.side, self.w
        if not (self.terms.ambushes and (lurking := [card.size for card in side.area if card.size])):
            return 0
        runs = (
            "leg" not in side.wounds and len(side.hand) > 1 and any(it.event and it.blow for it in side.hand)
        )
        short = 0 if runs else max(0, max(lurking) - self.power)
        deadly = short + len(side.wounds) >= self.terms.losing_wounds
        harm = w["ambush"] + w["ambush: short"] * short + w["ambush: deadly"] * deadly
        return harm * 5 * len(lurking) / len(side.area)

    def _effect(self, deed: Deed) -> float:
        w, card, target = self.w, deed.card, self.game.sides[deed.at]
        if card.clears:
            worth = w["clear: zombies"] * sum([it.size for it in deed.cards]) + w["clear: cards"] * len(
                deed.cards
            )
            return worth + w["clear"] - w["clear: also fights"] * card.fights
        if card.kind == "heal":
            worth = w["heal"] * len(deed.slots) + w["heal: leg"] * ("leg" in deed.slots)
            return worth + w["heal: last"] * (len(target.wounds) > 1)
        if card.kind == "retrieve":
            return self._to_own(deed.cards[0]) + w["free retrieve"] * deed.cards[0].retrieve
        if card.kind == "scout":
            return w["free scouts"] + w["free scouts: sought"] * self._sought() - card.amount * self._ambush()
        if card.kind == "prepare":
            return sum([w["fuel"] * it.prepare + self._to_have_ready(it) for it in deed.cards])
        saved = sum([it.saved_as for it in deed.cards])
        if any(self.is_needed(it) and not self.is_counted(it) for it in deed.cards):
            return _SURELY
        if self.terms.save_destroys_weapon and not self.to_save:
            return -1
        if saved < self._savable(len(self.side.hand)) and not saved >= self.to_save == self.missing > 0:
            return w["save: too soon"]
        worth = w["save"] + w["save: each"] * saved + w["save: needed"] * min(saved, self.to_save)
        worth += _SURELY * (saved >= self.to_save == self.missing > 0)
        return worth - w["save: counted"] * any(map(self.is_counted, deed.cards))

    def _settling(self, deed: Deed) -> float:
        w, side = self.w, self.side
        if deed.verb == "destroy":
            usable = side.mob.heads and (side.payment(deed.card) is not None or deed.card in side.reactions)
            return -self._of_losing(deed.card) - _SURELY * bool(usable)
        if deed.verb == "attack":
            leg = w["leg"] - w["leg: runs"] * sum([it.needs_legs for it in side.deck])
            return (leg + w["leg: two weapons"] * (side.room("weapon") < 1)) * (deed.slots == ("leg",))
        if deed.verb == "reward":
            return -self._ambush()
        if not self.to_save:
            return -_SURELY
        ends = side.owed.count("reward") >= self.to_save
        worth = w["marker"] + w["marker: missing"] * self.to_save / 4 - w["marker: sought"] * self._sought()
        worth += w["marker: fits"] * (self.to_save % 3 == 1)
        return worth + ends * (w["marker: ends"] + _SURELY * (self.missing == self.to_save))
