"""The keys and buttons for one player's moves. The key bar shows what is likely now; a phone's buttons keep
their places, for the thumb's sake."""

from collections.abc import Collection, Iterator
from functools import partial

from companion.seat.options import Basis, Effect, Option, anything
from companion.seat.view import Group
from companion.seat.virus import cards, coaching, counts, drawing, hand, markers, reshuffling, say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import board_of
from companion.seat.virus.matching import match
from companion.seat.virus.surviving import survive
from companion.virus.goals import can_be_seen


class MoveKeys:
    def __init__(self, actor: Actor, lit: Collection[str], *, with_cards: bool) -> None:
        self._actor, self._lit, self._with_cards = actor, lit, with_cards
        self._playing = not actor.state.outcome
        player = actor.player
        self._by_hand = player.hand is None and not actor.owes_a_hand
        """Once a hand is entered, the cards themselves are the menu."""
        self._calm = self._by_hand and not player.attacking
        self._undrawn = self._calm and player.drawn is None

    def options(self, *, end_round: Effect, my_cards: Effect, layout: Effect) -> Iterator[Option]:
        actor, option = self._actor, self._option
        yield from self._markers()
        yield from self._fighting()
        yield from self._cards()
        yield option("p" * self._playing, "my_cards", my_cards)  # afterwards that key starts a new game
        yield option(".", "advice", partial(coaching.advise, actor), basis=anything)
        yield option("n", "round", end_round, basis=anything)
        drawn = self._calm and not self._undrawn
        yield option("o", "danger", partial(counts.danger, actor), "more", likely=drawn)
        yield option("%", "outlook", partial(coaching.outlook, actor), "more", likely=False, basis=anything)
        yield option("m", "moves", partial(cards.moves, actor), "more", likely=False)
        yield option("e", "edit", partial(match, actor), "more", likely=self._calm)
        yield option("", "layout", layout, "more", likely=False)
        yield option("!", "fail", actor.play("fail"), "more", likely=False)

    def _option(
        self,
        key: str,
        what: str,
        effect: Effect,
        group: Group = "main",
        *,
        likely: object = True,
        can: object = True,
        basis: Basis | None = None,
    ) -> Option:
        enabled = bool(self._playing and can)
        lit = enabled and what in self._lit
        basis = basis or (board_of(self._actor.name) if callable(effect) else None)
        label, hint, shown = say(f"key.{what}"), say(f"help.{what}"), lit or (enabled and bool(likely))
        return Option(what, label, effect, key, hint, group, shown, enabled, basis=basis, lit=lit)

    def _markers(self) -> Iterator[Option]:
        actor, option, player = self._actor, self._option, self._actor.player
        for slot in ("leg", "arm"):
            likely = self._by_hand or player.attacking
            yield option(
                slot[0], slot, markers.wound(actor, slot), can=slot not in player.wounds, likely=likely
            )
        yield option("b", "brain", markers.wound(actor, "brain"), "more", likely=len(player.wounds) == 2)
        yield option("h", "heal", markers.heal(actor), can=player.wounds, likely=self._by_hand)
        yield option("s", "save", actor.play("save"), likely=self._calm)
        yield option(
            "r", "reshuffle", reshuffling.reshuffle(actor), likely=self._undrawn or actor.owes_a_hand
        )
        yield option("z", "return", partial(markers.return_card, actor), likely=self._undrawn)
        has_tick = not all(map(can_be_seen, actor.state.mission.goals))
        yield option("g", "goal", markers.toggle_goal(actor), "more", can=has_tick, likely=self._calm)

    def _fighting(self) -> Iterator[Option]:
        actor, option, player = self._actor, self._option, self._actor.player
        fight = self._by_hand and player.attacking
        yield option("d", "draw", partial(drawing.draw, actor), likely=self._undrawn)
        yield option("x", "kill_all", actor.play("kill", words=("all",)), can=player.attacking, likely=fight)
        can_run = player.attacking and "leg" not in player.wounds
        yield option("j", "run", markers.run(actor), can=can_run, likely=fight)
        kill = partial(markers.strike, actor, actor.move("kill", numbers=(1,)))
        yield option("k", "kill", kill, "more", likely=fight)
        yield option("f", "fight", partial(markers.fight, actor), "more", likely=fight)
        anyone_fights = any(each.attacking for each in actor.state.players)
        yield option("y", "survive", partial(survive, actor), "more", likely=anyone_fights, basis=anything)

    def _cards(self) -> Iterator[Option]:
        actor, option = self._actor, self._option
        yield option("t", "hand", partial(hand.enter_hand, actor), likely=actor.player.hand is None)
        can_scout = actor.player.cards_in_hand or (self._calm and self._with_cards)
        scout = option("q", "scout", partial(cards.turn_up, actor, "scout"), "more", likely=can_scout)
        if "reward" in actor.player.pending and actor.state.mission.saving.free_card:
            # The next card off the area deck is then the reward.
            scout = scout._replace(label=say("verb.reward"), effect=partial(cards.turn_up, actor, "reward"))
        yield scout
        yield option("c", "card", partial(cards.pick, actor), "more", likely=self._with_cards)
