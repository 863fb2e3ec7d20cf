"""The coach's own play: each deed is scored by weights that were tuned by self-play.

A card's worth comes from its traits. The unit is about one card from the hand. `weights.json` holds a table
for all missions, and tables that are added to it for each trait of a mission.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from companion.virus.coach.judgement import DEATH, Judgement, Policy
from companion.virus.coach.pieces import Piece, Terms
from companion.virus.coach.playout import Camp, Deed, Playout
from companion.virus.state import HAND_SIZE

WEIGHTS = Path(__file__).with_name("weights.json")
Weights = Mapping[str, float]
_LONG_COLLECTION = 4


@cache
def tuned_tables() -> dict[str, dict[str, float]]:
    tables: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return tables


def mission_traits(terms: Terms, players: int) -> list[str]:
    collected = sum(terms.prepared)
    traits = {
        "all": True,
        "team": players > 1,
        "no saves": not terms.saves,
        "only saves": not collected and not terms.save_destroys_weapon,
        "costly saves": terms.save_destroys_weapon,
        "long": collected + terms.saves + terms.rounds + terms.kills > 2 * _LONG_COLLECTION + 1,
    }
    return [name for name, holds in traits.items() if holds]


def card_traits(card: Piece) -> Iterator[tuple[str, float]]:
    reach = " from a discard pile" * (card.clears and not card.blow)
    yield f"{card.kind or 'no effect'}{reach}{' in answer' * card.reacts}", 1
    yield "person to save", card.saved_as
    yield "amount", (min(card.amount, 6) - 1) / 3 * bool(card.fights or card.clears)
    yield f"paid by {card.pay[0] if card.pay and card.kind else 'nothing'}", 1
    yield "or by itself", len(card.pay) > 1
    yield "once a round", card.once
    yield "reloadable", card.reloadable
    yield "counts cards", bool(card.acts_on)
    yield "on preparing", card.on_preparing
    yield "price", card.prepare / 2
    yield "event", card.event
    yield "weapon", card.group == "weapon"


@lru_cache(maxsize=1024)
def _weighed(card: Piece, use: str) -> list[tuple[str, float]]:
    return [(f"{use}: {trait}", float(value)) for trait, value in card_traits(card) if value]


class TunedPolicy(Policy):
    def __init__(self, terms: Terms, players: int, tables: Mapping[str, Weights] | None = None) -> None:
        self.weights: dict[str, float] = defaultdict(float)
        for trait in mission_traits(terms, players):
            for name, weight in (tables or tuned_tables()).get(trait, {}).items():
                self.weights[name] += weight
        cards = [*terms.pieces.values(), terms.cured]
        self.ready = {card: self._worth(card, "ready") for card in cards}
        self.owned = {card: self._worth(card, "owned") for card in cards}
        self.using = {card: self._worth(card, "using") for card in cards}

    def _worth(self, card: Piece, use: str) -> float:
        return sum([self.weights[name] * value for name, value in _weighed(card, use)])

    def judge(self, game: Playout, side: Camp) -> Judgement:
        return _Outlook(game, side, self)

    def keeping(self, side: Camp, card: Piece) -> float:
        w = self.weights
        if card.kind == "save":
            return (
                9
                if any(it.saved_as or it.paid_with is card for it in side.ready + side.sideways + side.hand)
                else 0
            )
        if card.event:
            return w["keep: raid"] * bool(side.scouted) if card.kind == "retrieve" else w["keep: event"]
        for other in side.sideways + side.scouted if card.saved_as else []:
            if other.paid_with is card:
                return 8
        return (
            w["keep: person"]
            if card.saved_as
            else w["keep: ready"] * self.ready[card] + w["keep: goal"] * bool(card.goals)
        )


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
            total += min(uses, 1 if card.once else 3) * (
                min(card.amount, 4) if card.blow.extent == "zombies" else 3
            )
    return total


class _Outlook(Judgement):
    def __init__(self, game: Playout, side: Camp, policy: TunedPolicy) -> None:
        super().__init__(game, side)
        self.policy = policy
        w = self.w = policy.weights
        self.cards_missing = sum([count for count in self.to_prepare if count > 0])
        self.missing = self.cards_missing + self.to_save
        self.near = 1 / (1 + self.missing / 2) if game.round >= game.terms.rounds else 0.0
        self.late = (min(side.wave, 9) - 3) / 3
        self.last_hand = len(side.draw) < HAND_SIZE
        self.power = min(firepower(side), 9) / 3
        self.threat = min(next_threat(side), 9) / 3
        self.pressure = max(
            0.1,
            1
            + w["pressure: threat"] * self.threat
            - w["pressure: power"] * self.power
            + w["pressure: wounds"] * len(side.wounds)
            + w["pressure: late"] * self.late
            + w["pressure: near"] * self.near,
        )
        self.clog_card = w["clog"] + w["clog: late"] * self.late - w["clog: near"] * self.near
        self.clog_zombie = w["clog: zombie"]
        self.spare_ammo = max(0, round(w["spare ammo"]))

    # What a card is worth

    def _for_goal(self, card: Piece) -> float:
        w = self.w
        return (
            w["goal"]
            + w["goal: near"] * self.near
            + w["goal: late"] * self.late
            + w["goal: stays"] * (not card.pay)
        )

    def _ready(self, card: Piece) -> float:
        """Of having it prepared, the goal apart."""
        worth = self.policy.ready[card]
        if card.reacts or not (card.fights or card.clears):
            return worth - self.w["ready: slow, late"] * self.late - self.w["ready: slow, near"] * self.near
        return worth * self.pressure

    def _owned(self, card: Piece) -> float:
        w, side = self.w, self.side
        worth = self.policy.owned[card] - w["owned: near"] * self.near
        if card.saved_as:
            worth += w["owned: person, saves missing"] * min(self.to_save, 3) / 3
        elif card.fights or card.clears:
            waiting = sum([it.fights for it in side.sideways])
            worth += w["owned: pressure"] * (self.pressure - 1) - w["owned: waiting"] * waiting
            worth -= w["owned: legless"] * (card.needs_legs and "leg" in side.wounds)
        else:
            worth += (
                w["owned: heals"] * len(side.wounds) * (card.kind == "heal")
                - w["owned: slow, late"] * self.late
            )
        if card.group == "weapon":
            worth += self._for_saving_weapon() * w["owned: weapon short"] - w["owned: no room"] * (
                side.room("weapon") < 1
            )
        if card.goals and any(self._unowned(goal) > 0 for goal in card.goals):
            worth = max(worth, 0) + self._for_goal(card) + w["owned: goal"]
            worth -= w["owned: goal, dear"] * (
                card.prepare + (card.paid_with is not None and not card.paid_with.saved_as)
            )
        return worth

    def _unowned(self, goal: int) -> int:
        side = self.side
        return self.to_prepare[goal] - sum(
            [goal in it.goals and not it.event for it in side.sideways + side.hand + side.draw + side.discard]
        )

    def _for_saving_weapon(self) -> int:
        """1 while there are fewer weapons than the saves will destroy."""
        if not (self.game.terms.save_destroys_weapon and self.to_save):
            return 0
        side = self.side
        owned = side.ready + side.sideways + side.hand + side.draw + side.discard
        return sum([it.group == "weapon" for it in owned]) < self.to_save

    def _house(self) -> str:
        """Where the card that saves is."""
        side = self.side
        for place, cards in (("in hand", side.hand), ("to be drawn", side.draw)):
            for card in cards:
                if card.kind == "save":
                    return place
        return "to be shuffled"

    # Prices in a fight

    def of_cards(self, count: int) -> float:
        w, side = self.w, self.side
        cost = count * max(
            0.05,
            w["card"]
            + w["card: near"] * self.near * bool(self.missing)
            - w["card: done"] * (not self.missing),
        )
        if self._house() == "in hand" and (most := self._savable(len(side.hand))):
            fewer = self._savable(len(side.hand) - count)
            cost += (most - fewer) * (w["card: saves"] + w["card: saves, late"] * self.late) + w[
                "card: any save"
            ] * (not fewer)
            cost += w["card: wins"] * (most >= self.to_save > fewer and not self.cards_missing)
        return cost

    def _savable(self, cards: int) -> int:
        """How many a hand of this size, with the card that saves in it, could save now."""
        side, terms, cards = self.side, self.game.terms, cards - 1
        if cards < 0 or (terms.save_destroys_weapon and not side.standing("weapon")):
            return 0
        saved = sum([it.saved_as for it in side.ready])
        for from_hand, persons in enumerate((side.sideways, side.hand)):
            for it in persons:
                if it.saved_as and (price := side.price(it) + from_hand) <= cards:
                    saved, cards = saved + it.saved_as, cards - price
        return min(saved, terms.most_saved)

    def of_wounds(self, count: int) -> float:
        if not count:
            return 0
        w, side = self.w, self.side
        spare = self.game.terms.losing_wounds - len(side.wounds) - 1
        if count > spare:
            return DEATH + 20 * count
        heals = any(card.kind == "heal" for card in side.ready + side.sideways)
        each = (
            w["wound"]
            - w["wound: heals"] * heals
            - w["wound: near"] * self.near
            + w["wound: late"] * self.late
        )
        each -= w["wound: healed now"] * (
            self._house() == "in hand" and any(it.reacts and it.kind == "heal" for it in side.ready)
        )
        return count * each + w["wound: last"] * (count == spare)

    def of_fetching(self, card: Piece) -> float:
        gain = self._ready(card) - self.w["fetch"] + (self._for_goal(card) if self.is_needed(card) else 0)
        if card in self.side.scouted:
            gain += (
                self.w["fetch: owned"] * self._owned(card) * (card.pay[-1:] != ("destroy",))
                - self.w["fetch: scouted"]
            )
        return self._crowding(card) - gain

    def _crowding(self, card: Piece) -> float:
        """Of the card that it would destroy by being over the limit."""
        if not card.group or self.side.room(card.group) > 0:
            return 0
        return self.w["crowding"] + min(map(self._of_losing, self.side.standing(card.group)))

    def _of_losing(self, card: Piece) -> float:
        side = self.side
        ammo = len(side.loaded.get(card, ()))
        if card.pay == ("ammo",) and not (ammo or card.reloadable):
            return -self.w["losing: empty"]
        return (
            DEATH * card.vital
            + self.policy.owned[card]
            + self.w["losing: ammo"] * ammo
            + self.w["losing: reusable"] * ("card" in card.pay)
        )

    def of_using(self, card: Piece, how: str) -> float:
        w = self.w
        if how in ("", "card"):
            return self.policy.using[card]
        if how == "ammo":
            return w["using: ammo"] * self.pressure * card.amount
        cost = (
            self._ready(card)
            + self.policy.using[card]
            + w["using: itself"]
            - w["using: before a shuffle"] * self.last_hand
        )
        if how == "destroy":
            cost += w["using: destroys"] + DEATH * card.vital
        if self.is_counted(card):
            cost += self._for_goal(card) * w["using: goal"] + w["using: goal, near"] * self.near
        if card.group == "weapon" and self.game.terms.save_destroys_weapon and self.to_save:
            only = len(self.side.standing("weapon")) < 2 and self._house() != "to be shuffled"
            cost += w["using: weapon to save with"] * only + w["using: weapon destroyed"] * (how == "destroy")
        return cost

    # Deeds outside a fight

    def liking(self, deed: Deed, cards: int) -> float:
        verb = deed.verb
        if verb == "prepare":
            worth = self._preparing(deed, cards)
        elif verb == "retrieve":
            worth = self._retrieving(deed.card, cards)
        elif verb == "scout":
            worth = self._scouting()
        elif verb == "play" and not deed.card.event:
            worth = self._laying(deed.card)
        elif verb in ("play", "use"):
            worth = self._effect(deed) - (self.of_using(deed.card, deed.how) if verb == "use" else 0)
        elif verb == "load":
            loaded = len(self.side.loaded.get(deed.card, ()))
            worth = (
                self.w["load"] * self.pressure
                - self.w["load: loaded"] * loaded
                + self.w["load: spare"] * bool(deed.cards)
            )
            worth -= 9 * any(map(self.is_counted, deed.cards))
        else:
            return self._settling(deed)
        return worth / (cards + 0.25 + abs(self.w["patience"]))

    def _thinning(self, cards: int) -> float:
        """Cards that leave the deck bring the next wave sooner."""
        w = self.w
        return cards * (
            w["thin"] + w["thin: late"] * self.late + w["thin: before a shuffle"] * self.last_hand
        )

    def _preparing(self, deed: Deed, cards: int) -> float:
        w, side, card, terms = self.w, self.side, deed.card, self.game.terms
        worth = (
            self._person(cards) * card.saved_as if card.saved_as else self._ready(card) - self._crowding(card)
        )
        if card.any_ammo:
            worth += w["ammo"] * self.pressure * card.amount**0.5 * deed.ammo**0.8 - w["ammo: none"] * (
                not deed.ammo
            )
        if (
            card.group == "weapon"
            and terms.save_destroys_weapon
            and self.to_save
            and not side.standing("weapon")
        ):
            worth += w[f"weapon to save with: {self._house_after(cards)}"]
        if card.goals and self.is_needed(card) and not (card.group and side.room(card.group) < 1):
            worth += (
                self._for_goal(card)
                + w["goal: named price"] * (card.paid_with is not None)
                + 9 * (self.missing == 1)
            )
        if card.paid_with and card.paid_with.kind == "save":
            worth -= w["pays with a save"] * len(self.game.can_save(side))
        return worth - self._thinning(deed.ammo + (card not in side.sideways))

    def _house_after(self, cards: int) -> str:
        house = self._house()
        return "spent" if house == "in hand" and cards >= len(self.side.hand) else house

    def _person(self, cards: int) -> float:
        w, side, terms = self.w, self.side, self.game.terms
        waiting = sum([it.saved_as for it in side.ready])
        if waiting >= terms.most_saved or not (self.to_save or terms.free_card):
            return w["person: surplus"]
        worth = (
            w[f"person: house {self._house_after(cards)}"]
            + w["person: late"] * self.late
            - w["person: pressure"] * (self.pressure - 1)
        )
        worth += (w["person: needed"] + w["person: near"] * self.near) * (waiting < self.to_save)
        return (
            worth
            + w["person: waiting"] * waiting
            - w["person: unarmed"] * (terms.save_destroys_weapon and not side.standing("weapon"))
        )

    def _laying(self, card: Piece) -> float:
        w = self.w
        if card.saved_as:
            return w[f"lay person: house {self._house()}"] - self._thinning(1)
        worth = w["lay"] + w["lay: worth"] * self._ready(card) + w["lay: goal"] * self.is_needed(card)
        return (
            worth
            + w["lay: weapon to save with"]
            * (card.group == "weapon" and self.game.terms.save_destroys_weapon)
            - self._thinning(1)
        )

    def _retrieving(self, card: Piece, cards: int) -> float:
        at_once = cards + card.prepare + card.ammo <= len(self.side.hand)
        return (
            self._owned(card)
            + self.w["retrieve: can prepare"] * at_once
            + self.w["retrieve: late"] * self.late
        )

    def _sought(self) -> bool:
        """Whether the goal needs a card that is still in the area deck."""
        side = self.side
        short = [
            goal
            for goal, count in enumerate(self.to_prepare)
            if count > 0
            and self._unowned(goal) > sum([goal in it.goals and not it.event for it in side.scouted])
        ]
        weapons = self._for_saving_weapon() and not any(it.group == "weapon" for it in side.scouted)
        return bool(short or weapons)

    def _scouting(self) -> float:
        w, side = self.w, self.side
        worth = (
            w["scout"]
            + w["scout: sought"] * self._sought()
            + w["scout: cards left"] * (min(len(side.hand), 4) - 2) / 2
        )
        worth += (
            w["scout: late"] * self.late
            + w["scout: power"] * self.power
            - w["scout: choice"] * min(len(side.scouted), 8) / 4
        )
        worth += w["scout: raid"] * (not side.scouted and any(it.kind == "retrieve" for it in side.hand))
        return max(0.02, worth) - self._ambush()

    def _ambush(self) -> float:
        """The risk that the area deck's top card is a zombie card."""
        side, w = self.side, self.w
        if not (lurking := [card.size for card in side.area if card.size]):
            return 0
        runs = "leg" not in side.wounds and any(it.event and it.blow for it in side.hand[:-1])
        short = 0 if runs else max(0, max(lurking) - self.power * 3)
        deadly = short + len(side.wounds) >= self.game.terms.losing_wounds
        return (
            len(lurking)
            / len(side.area)
            * 5
            * (w["ambush"] + w["ambush: short"] * short + w["ambush: deadly"] * deadly)
        )

    def _effect(self, deed: Deed) -> float:
        w, side, card = self.w, self.side, deed.card
        target = self.game.sides[deed.at]
        if card.clears:
            zombies = sum([it.size for it in deed.cards])
            worth = (
                w["clear"]
                + w["clear: zombies"] * zombies
                + w["clear: before a shuffle"] * (len(target.draw) < HAND_SIZE)
            )
            return (
                worth + w["clear: big"] * (zombies - len(deed.cards)) - w["clear: also fights"] * card.fights
            )
        if card.kind == "heal":
            leg = "leg" in deed.slots
            return (
                w["heal"] * len(deed.slots)
                + w["heal: leg"] * leg
                + w["heal: last"] * (len(target.wounds) > 1)
            )
        if card.kind == "retrieve":
            return self._retrieving(deed.cards[0], 1)
        if card.kind == "scout":
            return w["free scouts"] + w["free scouts: sought"] * self._sought() - card.amount * self._ambush()
        if card.kind == "prepare":
            return sum(
                [
                    w["fuel"] * it.prepare + self._ready(it) + self.is_needed(it) * self._for_goal(it)
                    for it in deed.cards
                ]
            )
        more = sum([bool(it.saved_as) for it in side.ready]) < self.game.terms.most_saved and any(
            it.saved_as and side.price(it) + (it not in side.sideways) < len(side.hand)
            for it in side.sideways + side.hand
        )
        saved = sum([it.saved_as for it in deed.cards])
        if self.game.terms.save_destroys_weapon and not self.to_save:
            return -1
        worth = w["save"] + w["save: each"] * saved + w["save: needed"] * min(saved, self.to_save)
        worth -= w["save: counted"] * any(map(self.is_counted, deed.cards)) * self.near
        return (
            w["save: too soon"]
            if more and saved < max(self.to_save, 1 + 2 * bool(self.missing > saved))
            else worth
        )

    def _settling(self, deed: Deed) -> float:
        w, side = self.w, self.side
        if deed.verb == "destroy":
            usable = side.mob.heads and (side.payment(deed.card) is not None or deed.card in side.reactions)
            return -self._of_losing(deed.card) - 9 * bool(usable)
        if deed.verb == "attack":
            runs = sum([it.needs_legs for it in side.hand + side.draw + side.discard])
            leg = (
                w["leg"]
                - w["leg: runs"] * runs
                + w["leg: two weapons"] * (side.room("weapon") < 1)
                + w["leg: late"] * self.late
            )
            return leg if deed.slots == ("leg",) else 0
        if deed.verb == "reward":
            return -self._ambush()
        if not self.to_save:
            return -1
        ends = side.owed.count("reward") >= self.to_save
        worth = (
            w["marker"]
            + w["marker: late"] * self.late
            + w["marker: missing"] * self.to_save / 4
            + w["marker: power"] * self.power
        )
        worth += (
            w["marker: ends"] * ends
            + 9 * (ends and not self.cards_missing)
            - w["marker: sought"] * self._sought()
        )
        return worth + w["marker: fits"] * ((self.to_save - 1) % 3 == 0)
