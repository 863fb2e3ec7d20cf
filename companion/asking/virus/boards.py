"""What the app has recorded of one player, a sentence for each thing that can be asked."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from companion.asking import say
from companion.asking.facts import Tally
from companion.asking.question import Inquiry
from companion.asking.virus.kinds import GROUPS, in_group
from companion.core.names import all_of, one_of
from companion.core.text import Joined, Text
from companion.virus import say as game_text
from companion.virus.card_chances import describe_assumptions, next_hand_chance, scout_chance
from companion.virus.card_places import places_of, zombie_pile_is_guess
from companion.virus.cards import Box
from companion.virus.danger import danger_of, percent
from companion.virus.goals import describe_goal, goal_met, progress
from companion.virus.guidance import draw_pile
from companion.virus.state import HAND_SIZE, SLOTS, InPlay, Player, State
from companion.virus.wording import card_list, fact_value, pile_in_words, sizes


class PlayerFacts:
    """Each public method is a topic."""

    def __init__(self, question: Inquiry, box: Box, state: State, player: Player) -> None:
        self._question, self._focus = question, question.focus
        self._box = box
        self._state = state
        self._player = player
        self._cards = self._focus.names("card_name") or (
            question.names("card_name") if self._focus.has("it") else []
        )
        self._group = next((group for group in GROUPS if self._focus.has(group)), None)

    def _fact(self, amount: float, key: str, /, *more: Text | str, **values: object) -> Tally:
        who = self._player.label
        return Tally(who, amount, Joined([say(f"board.{key}", who=who, **{"n": amount, **values}), *more]))

    def _is_meant(self, name: str) -> bool:
        if self._cards:
            return name in self._cards
        return self._group is None or in_group(self._box.card[name], self._group)

    def _labels(self, names: Iterable[str]) -> Text:
        return card_list(self._box, names)

    def _kind(self) -> Text:
        if self._cards:
            return self._labels(self._cards)
        named = self._group and self._group != "long_gun"
        return game_text(f"type.{self._group}") if named else say("card")

    def wave(self) -> Tally:
        return self._fact(self._player.wave, "wave", next=self._player.wave + 1)

    def saved(self) -> Tally:
        saved = self._player.saved
        goal = next(
            (goal.count for goal in self._state.mission.goals if goal.kind == "saved" and not goal.cards),
            None,
        )
        if goal is None:
            return self._fact(saved, "saved")
        if saved < goal:
            return self._fact(saved, "saved_of", goal=goal, left=goal - saved)
        rest = self.goal().text if self._player.name in self._focus.names() else ""
        return self._fact(saved, "saved_all", rest, goal=goal)

    def to_save(self) -> Tally:
        goal = next(
            (goal.count for goal in self._state.mission.goals if goal.kind == "saved" and not goal.cards), 0
        )
        left = max(0, goal - self._player.saved)
        return (
            self._fact(left, "to_save", saved=self._player.saved, goal=goal)
            if left
            else self.saved()._replace(amount=0)
        )

    def kills(self) -> Tally:
        return self._fact(self._player.kills, "kills")

    def goal(self) -> Tally:
        """Its amount is how much of the goal is done."""
        parts = progress(self._box, self._state, self._player)
        done = sum(1.0 if part.met else min(1, part.have / part.goal.count) for part in parts)
        if goal_met(self._box, self._state, self._player):
            return self._fact(done, "goal_met")
        missing = [
            describe_goal(
                goal
                if goal.kind in ("wave", "text")
                else goal.model_copy(update={"count": max(1, goal.count - have)}),
                self._state.own,
            )
            for goal, have, met in parts
            if not met
        ]
        return self._fact(done, "goal_needs", missing=all_of(missing))

    def finished(self) -> Tally:
        met = goal_met(self._box, self._state, self._player)
        return self.goal()._replace(amount=int(bool(met)))

    def unfinished(self) -> Tally:
        return self.goal()._replace(amount=1 - self.finished().amount)

    def wounds(self) -> Tally:
        wounds, asked = self._player.wounds, [slot for slot in SLOTS if self._focus.has(slot)]
        amount = len([slot for slot in wounds if not asked or slot in asked])
        if not wounds:
            return self._fact(0, "unhurt")
        if "brain" in wounds:
            return self._fact(amount, "dead")
        return self._fact(amount, f"hurt_{'_'.join(wounds)}")

    def unhurt(self) -> Tally:
        return self.wounds()._replace(amount=int(not self._player.wounds))

    def dying(self) -> Tally:
        """Wounds decide who is nearest to it, and then attackers."""
        player = self._player
        left = len(SLOTS) - 1 - len(player.wounds)
        margin = say("board.spare_wounds", n=left, fatal=left + 1) if left > 0 else ""
        nearness = len(player.wounds) + self.attackers().amount / 100
        return Tally(player.label, nearness, Joined([self.wounds().text, margin]))

    def attackers(self) -> Tally:
        player = self._player
        if not player.attacking:
            return self._fact(0, "not_attacked" if player.drawn is not None else "draw_untold")
        zombies = [card.left for card in player.attacking]
        fact = self._fact(sum(zombies), "attacked", cards=len(zombies), sizes=sizes(zombies))
        return fact._replace(amount=len(zombies)) if self._counts_cards() else fact

    def _counts_cards(self) -> bool:
        return any(word.has("zombie") and word.precedes("card") for word in self._focus.words)

    def ammo(self) -> Tally:
        guns = [
            entry
            for entry in self._player.play_area
            if entry.prepared and "ammo" in self._box.card[entry.card].pay
        ]
        guns = [entry for entry in guns if self._is_meant(entry.card)] or guns
        if not guns:
            return self._fact(0, "no_gun")
        return Tally(self._player.label, sum(gun.ammo for gun in guns), Joined(map(self._loaded, guns)))

    def _loaded(self, gun: InPlay) -> Text:
        key = "ammo_untold" if gun.ammo_round is None else "ammo" if gun.ammo else "empty"
        return say(f"board.{key}", who=self._player.label, card=self._box.card[gun.card].label, n=gun.ammo)

    def _lying(self, *, prepared: bool) -> list[str]:
        entries = (entry for entry in self._player.play_area if entry.prepared == prepared)
        return [entry.card for entry in entries if self._is_meant(entry.card)]

    def _listed(self, key: str, names: list[str], *more: Text | str) -> Tally:
        if not names:
            return self._fact(0, f"no_{key}", *more, kind=self._kind())
        return self._fact(len(names), key, *more, cards=self._labels(names))

    def prepared(self) -> Tally:
        names = self._lying(prepared=True)
        lacks = not names and (self._cards or self._group)
        waiting = self.sideways() if lacks or self._question.has("not") else None
        guns = [entry for entry in self._player.play_area if entry.ammo and entry.card in names]
        more = [waiting.text] if waiting and waiting.amount else map(self._loaded, guns)
        return self._listed("prepared", names, *more)

    def sideways(self) -> Tally:
        return self._listed("sideways", self._lying(prepared=False))

    def in_play(self) -> Tally:
        facts = [fact for fact in (self.prepared(), self.sideways()) if fact.amount]
        if not facts:
            scouted = self.scouted()
            return self._listed("in_play", [], scouted.text if scouted.amount and self._cards else "")
        return Tally(facts[0].who, sum(fact.amount for fact in facts), Joined(fact.text for fact in facts))

    def scouted(self) -> Tally:
        cards = [self._box.card[name] for name in self._player.scouted if self._is_meant(name)]
        costs = (
            say("board.scouted_cost", card=card.label, cost=fact_value(self._box, card, "retrieve"))
            for card in cards
        )
        priced = self._focus.has("cost") or {"amount", "it"} <= self._focus.tags
        return self._listed("scouted", [card.name for card in cards], *costs if priced else ())

    def destroyed(self) -> Tally:
        return self._listed("destroyed", list(filter(self._is_meant, self._player.destroyed)))

    def used(self) -> Tally:
        used = [entry.card for entry in self._player.play_area if entry.used and self._is_meant(entry.card)]
        return self._listed("used", used)

    def hand(self) -> Tally:
        player = self._player
        if player.hand is None:
            return self._fact(0, "hand_untold", most=max(0, HAND_SIZE - (player.drawn or 0) - player.spent))
        cards = self._labels(player.hand) if player.hand else game_text("none")
        return self._fact(player.cards_in_hand or 0, "hand_paid" if player.spent else "hand", cards=cards)

    def weapon_room(self) -> Tally:
        box, limit = self._box, 1 if "arm" in self._player.wounds else 2
        ready = [e.card for e in self._player.play_area if e.prepared and box.card[e.card].is_a("weapon")]
        return self._fact(limit, "weapon_room", ready=len(ready))

    def zombie_pile(self) -> Tally:
        pile = self._player.zombie_pile
        if pile and self._focus.has("top"):
            return self._fact(pile[0], "pile_top")
        return self._fact(len(pile), "zombie_pile", sizes=sizes(pile))

    def deck_zombies(self) -> Tally:
        cards = self._player.deck.zombies
        return self._fact(
            len(cards), "deck_zombies" if cards else "deck_clear", sizes=sizes(cards), zombies=sum(cards)
        )

    def discard_pile(self) -> Tally:
        player = self._player
        known = self._labels(player.discarded) if player.discarded else ""
        others = say("board.discarded", cards=known) if known and not self._focus.has("zombie") else ""
        cards = player.deck.in_discard
        return self._fact(
            len(cards), "discard_zombies" if cards else "discard_clear", others, sizes=sizes(cards)
        )

    def draw_pile(self) -> Tally:
        pile = draw_pile(self._box, self._state, self._player)
        return self._fact(pile.size, "draw_pile" if pile.certain else "draw_pile_about")

    def reshuffle_due(self) -> Tally:
        """Its amount is how soon."""
        pile = draw_pile(self._box, self._state, self._player)
        draws, doubt = pile.size // HAND_SIZE, "" if pile.certain else say("board.assumed")
        key = "due_now" if pile.due else "due_later"
        return self._fact(1 / (1 + pile.size), key, doubt, n=pile.size, draws=draws)

    def must_reshuffle(self) -> Tally:
        return self.reshuffle_due()._replace(
            amount=int(bool(draw_pile(self._box, self._state, self._player).due))
        )

    def reshuffles(self) -> Tally:
        return self._fact(self._player.reshuffles, "reshuffles")

    def next_reshuffle(self) -> Tally:
        player, cards = self._player, self._player.next_reshuffle
        short = say("board.pile_short") if player.pile_runs_short else ""
        values = {"sizes": sizes(cards), "zombies": sum(cards), "wave": player.wave + 1}
        return self._fact(len(cards), "next_reshuffle", short, **values)

    def danger(self) -> Tally:
        danger = danger_of(self._box, self._state, self._player)
        chances, doubt = danger.chances, say("board.assumed") if danger.assumes else ""
        mean = float(sum(zombies * chance for zombies, chance in chances.items()))
        likeliest = sorted(sorted(chances, key=chances.__getitem__, reverse=True)[:4])
        spread = Joined((f"{zombies}: {percent(chances[zombies])}" for zombies in likeliest), ", ")
        return self._fact(
            mean, "danger", doubt, chance=percent(1 - chances.get(0, Fraction())), spread=spread
        )

    def _held(self, key: str, cards: Counter[str], zombies: Iterable[int] = ()) -> Tally:
        if self._cards:
            return Tally(
                self._player.label,
                sum(cards[name] for name in self._cards),
                Joined(map(self._whereabouts, self._cards)),
            )
        cards = Counter({name: n for name, n in cards.items() if self._is_meant(name)})
        listed = pile_in_words(self._box, cards, () if self._group else zombies)
        return Tally(
            self._player.label, cards.total(), say(f"places.{key}", who=self._player.label, cards=listed)
        )

    def _whereabouts(self, name: str) -> Text:
        places = places_of(self._box, self._state, self._player)._asdict()
        counts = (
            (place, places[place][name])
            for place in ("play_area", "scouted", "deck", "area_deck", "destroyed")
        )
        found = all_of(say(f"places.in_{place}", n=n) for place, n in counts if n)
        return say("places.where", who=self._player.label, card=self._box.card[name].label, places=found)

    def deck(self) -> Tally:
        places, player = places_of(self._box, self._state, self._player), self._player
        if self._focus.has("draw_pile"):
            return self._held("draw_pile" if places.piles_known else "maybe_draw_pile", places.draw_pile)
        return self._held(
            "deck", places.deck, () if zombie_pile_is_guess(self._state, player) else player.deck.zombies
        )

    def area_deck(self) -> Tally:
        return self._held("area_deck", places_of(self._box, self._state, self._player).area_deck)

    def _wanted(self) -> tuple[list[str], Text]:
        names = [name for name in self._box.card if self._is_meant(name)]
        if self._cards or self._group in (None, "long_gun"):
            return names, one_of(
                self._box.card[name].label for name in names
            ) if self._cards else self._kind()
        return names, say("places.any_of", kind=self._kind())

    def scout_chance(self) -> Tally:
        (names, what), told = self._wanted(), max((word.number or 0 for word in self._focus.words), default=0)
        scouts = [told] if told > 1 else [1, 2, 3]
        chances = [scout_chance(self._box, self._state, self._player, names, n) for n in scouts]
        listed = all_of(
            say("places.in_scouts", chance=percent(each), n=n)
            for n, each in zip(scouts, chances, strict=True)
        )
        return Tally(
            self._player.label,
            float(chances[0]),
            say("places.scout_chance", who=self._player.label, what=what, chances=listed),
        )

    def hand_chance(self) -> Tally:
        if not (self._cards or self._group):
            return self.danger()
        names, what = self._wanted()
        chance, assumes = next_hand_chance(self._box, self._state, self._player, names)
        text = say("places.hand_chance", who=self._player.label, what=what, chance=percent(chance))
        return Tally(
            self._player.label,
            float(chance),
            Joined([text, describe_assumptions(assumes) if assumes else ""]),
        )

    def summary(self) -> Tally:
        player = self._player
        wounds = (
            all_of(game_text(f"slot.{slot}") for slot in player.wounds)
            if player.wounds
            else game_text("none")
        )
        markers = {"saved": player.saved, "wave": player.wave, "wounds": wounds}
        return self._fact(self.goal().amount, "summary", zombies=self.attackers().amount, **markers)
