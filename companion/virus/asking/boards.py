"""What the app has recorded of one player, a sentence for each thing that can be asked."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from companion.core.asking.comparing import Fact
from companion.core.asking.focus import Focus
from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.virus import say as game_text
from companion.virus.asking.facts import GROUPS, in_group
from companion.virus.asking.texts import say
from companion.virus.cards import Box
from companion.virus.danger import danger_of, percent
from companion.virus.goals import describe_goal, goal_met, progress
from companion.virus.guidance import draw_pile
from companion.virus.state import HAND_SIZE, SLOTS, InPlay, Player, State
from companion.virus.wording import card_list, fact_value, sizes


class Board:
    """Each public method is a topic of cues.toml."""

    def __init__(self, focus: Focus, box: Box, state: State, player: Player) -> None:
        self._focus = focus
        self._box = box
        self._state = state
        self._player = player
        self._cards = [name for name in box.card if focus.has(name)]
        self._group = next((group for group in GROUPS if focus.has(group)), None)

    def tell(self, topic: str) -> Fact:
        told: Callable[[], Fact] = getattr(self, topic)
        return told()

    def _fact(self, amount: float, key: str, /, *more: Text | str, **values: object) -> Fact:
        who = self._player.label
        return Fact(who, amount, Joined([say(f"board.{key}", who=who, **{"n": amount, **values}), *more]))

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

    def wave(self) -> Fact:
        return self._fact(self._player.wave, "wave", next=self._player.wave + 1)

    def saved(self) -> Fact:
        saved = self._player.saved
        goal = next((goal.count for goal in self._state.mission.goals if goal.kind == "saved"), None)
        if goal is None:
            return self._fact(saved, "saved")
        if saved < goal:
            return self._fact(saved, "saved_of", goal=goal, left=goal - saved)
        rest = self.goal().text if self._focus.has(self._player.name) else ""
        return self._fact(saved, "saved_all", rest, goal=goal)

    def to_save(self) -> Fact:
        goal = next((goal.count for goal in self._state.mission.goals if goal.kind == "saved"), 0)
        left = max(0, goal - self._player.saved)
        return (
            self._fact(left, "to_save", saved=self._player.saved, goal=goal)
            if left
            else self.saved()._replace(amount=0)
        )

    def kills(self) -> Fact:
        return self._fact(self._player.kills, "kills")

    def goal(self) -> Fact:
        """Its amount is how much of the goal is done."""
        parts = progress(self._box, self._state, self._player)
        done = sum(1.0 if part.met else min(1, part.have / part.goal.count) for part in parts)
        if goal_met(self._box, self._state, self._player):
            return self._fact(done, "goal_met")
        missing = [
            describe_goal(
                goal
                if goal.kind in ("wave", "text")
                else goal.model_copy(update={"count": max(1, goal.count - have)})
            )
            for goal, have, met in parts
            if not met
        ]
        return self._fact(done, "goal_needs", missing=all_of(missing))

    def finished(self) -> Fact:
        met = goal_met(self._box, self._state, self._player)
        return self.goal()._replace(amount=int(bool(met)))

    def unfinished(self) -> Fact:
        return self.goal()._replace(amount=1 - self.finished().amount)

    def wounds(self) -> Fact:
        wounds, asked = self._player.wounds, [slot for slot in SLOTS if self._focus.has(slot)]
        amount = len([slot for slot in wounds if not asked or slot in asked])
        if not wounds:
            return self._fact(0, "unhurt")
        if "brain" in wounds:
            return self._fact(amount, "dead")
        return self._fact(amount, f"hurt_{'_'.join(wounds)}")

    def unhurt(self) -> Fact:
        return self.wounds()._replace(amount=int(not self._player.wounds))

    def dying(self) -> Fact:
        """Wounds decide who is nearest to it, and then attackers."""
        player = self._player
        left = len(SLOTS) - 1 - len(player.wounds)
        margin = say("board.spare_wounds", n=left, fatal=left + 1) if left > 0 else ""
        nearness = len(player.wounds) + self.attackers().amount / 100
        return Fact(player.label, nearness, Joined([self.wounds().text, margin]))

    def attackers(self) -> Fact:
        player = self._player
        if not player.attacking:
            return self._fact(0, "not_attacked" if player.drawn is not None else "draw_untold")
        zombies = [card.left for card in player.attacking]
        fact = self._fact(sum(zombies), "attacked", cards=len(zombies), sizes=sizes(zombies))
        return fact._replace(amount=len(zombies)) if self._counts_cards() else fact

    def _counts_cards(self) -> bool:
        return any(word.has("zombie") and word.precedes("card") for word in self._focus.words)

    def ammo(self) -> Fact:
        guns = [
            entry
            for entry in self._player.play_area
            if entry.prepared and "ammo" in self._box.card[entry.card].pay
        ]
        guns = [entry for entry in guns if self._is_meant(entry.card)] or guns
        if not guns:
            return self._fact(0, "no_gun")
        return Fact(self._player.label, sum(gun.ammo for gun in guns), Joined(map(self._loaded, guns)))

    def _loaded(self, gun: InPlay) -> Text:
        key = "ammo_untold" if gun.ammo_round is None else "ammo" if gun.ammo else "empty"
        return say(f"board.{key}", who=self._player.label, card=self._box.card[gun.card].label, n=gun.ammo)

    def _lying(self, *, prepared: bool) -> list[str]:
        entries = (entry for entry in self._player.play_area if entry.prepared == prepared)
        return [entry.card for entry in entries if self._is_meant(entry.card)]

    def _listed(self, key: str, names: list[str], *more: Text | str) -> Fact:
        if not names:
            return self._fact(0, f"no_{key}", *more, kind=self._kind())
        return self._fact(len(names), key, *more, cards=self._labels(names))

    def prepared(self) -> Fact:
        names = self._lying(prepared=True)
        lacks = not names and (self._cards or self._group)
        waiting = self.sideways() if lacks or self._focus.question.has("not") else None
        guns = [entry for entry in self._player.play_area if entry.ammo and entry.card in names]
        more = [waiting.text] if waiting and waiting.amount else map(self._loaded, guns)
        return self._listed("prepared", names, *more)

    def sideways(self) -> Fact:
        return self._listed("sideways", self._lying(prepared=False))

    def in_play(self) -> Fact:
        facts = [fact for fact in (self.prepared(), self.sideways()) if fact.amount]
        if not facts:
            scouted = self.scouted()
            return self._listed("in_play", [], scouted.text if scouted.amount and self._cards else "")
        return Fact(facts[0].who, sum(fact.amount for fact in facts), Joined(fact.text for fact in facts))

    def scouted(self) -> Fact:
        cards = [self._box.card[name] for name in self._player.scouted if self._is_meant(name)]
        costs = (
            say("board.scouted_cost", card=card.label, cost=fact_value(self._box, card, "retrieve"))
            for card in cards
        )
        priced = self._focus.has("cost") or {"amount", "it"} <= self._focus.tags
        return self._listed("scouted", [card.name for card in cards], *costs if priced else ())

    def destroyed(self) -> Fact:
        return self._listed("destroyed", list(filter(self._is_meant, self._player.destroyed)))

    def used(self) -> Fact:
        used = [entry.card for entry in self._player.play_area if entry.used and self._is_meant(entry.card)]
        return self._listed("used", used)

    def hand(self) -> Fact:
        player = self._player
        if player.hand is None:
            return self._fact(0, "hand_untold", most=max(0, HAND_SIZE - (player.drawn or 0) - player.spent))
        cards = self._labels(player.hand) if player.hand else game_text("none")
        return self._fact(player.cards_in_hand or 0, "hand_paid" if player.spent else "hand", cards=cards)

    def weapon_room(self) -> Fact:
        box, limit = self._box, 1 if "arm" in self._player.wounds else 2
        ready = [e.card for e in self._player.play_area if e.prepared and box.card[e.card].is_a("weapon")]
        return self._fact(limit, "weapon_room", ready=len(ready))

    def zombie_pile(self) -> Fact:
        pile = self._player.zombie_pile
        if pile and self._focus.has("top"):
            return self._fact(pile[0], "pile_top")
        return self._fact(len(pile), "zombie_pile", sizes=sizes(pile))

    def deck_zombies(self) -> Fact:
        cards = self._player.deck.zombies
        return self._fact(
            len(cards), "deck_zombies" if cards else "deck_clear", sizes=sizes(cards), zombies=sum(cards)
        )

    def discard_pile(self) -> Fact:
        player = self._player
        known = self._labels(player.discarded) if player.discarded else ""
        others = say("board.discarded", cards=known) if known and not self._focus.has("zombie") else ""
        cards = player.deck.in_discard
        return self._fact(
            len(cards), "discard_zombies" if cards else "discard_clear", others, sizes=sizes(cards)
        )

    def draw_pile(self) -> Fact:
        pile = draw_pile(self._box, self._state, self._player)
        return self._fact(pile.size, "draw_pile" if pile.certain else "draw_pile_about")

    def reshuffle_due(self) -> Fact:
        """Its amount is how soon."""
        pile = draw_pile(self._box, self._state, self._player)
        draws, doubt = pile.size // HAND_SIZE, "" if pile.certain else say("board.assumed")
        key = "due_now" if pile.due else "due_later"
        return self._fact(1 / (1 + pile.size), key, doubt, n=pile.size, draws=draws)

    def must_reshuffle(self) -> Fact:
        return self.reshuffle_due()._replace(
            amount=int(bool(draw_pile(self._box, self._state, self._player).due))
        )

    def reshuffles(self) -> Fact:
        return self._fact(self._player.reshuffles, "reshuffles")

    def next_reshuffle(self) -> Fact:
        player, cards = self._player, self._player.next_reshuffle
        short = say("board.pile_short") if player.pile_runs_short else ""
        values = {"sizes": sizes(cards), "zombies": sum(cards), "wave": player.wave + 1}
        return self._fact(len(cards), "next_reshuffle", short, **values)

    def danger(self) -> Fact:
        danger = danger_of(self._box, self._state, self._player)
        chances, doubt = danger.chances, say("board.assumed") if danger.assumes else ""
        mean = float(sum(zombies * chance for zombies, chance in chances.items()))
        likeliest = sorted(sorted(chances, key=chances.__getitem__, reverse=True)[:4])
        spread = Joined((f"{zombies}: {percent(chances[zombies])}" for zombies in likeliest), ", ")
        return self._fact(
            mean, "danger", doubt, chance=percent(1 - chances.get(0, Fraction())), spread=spread
        )

    def summary(self) -> Fact:
        player = self._player
        wounds = (
            all_of(game_text(f"slot.{slot}") for slot in player.wounds)
            if player.wounds
            else game_text("none")
        )
        markers = {"saved": player.saved, "wave": player.wave, "wounds": wounds}
        return self._fact(self.goal().amount, "summary", zombies=self.attackers().amount, **markers)
