"""The plain, sensible player whom the coach is measured against. Nothing here is tuned.

It fights as `survive` does: fewest wounds, then fewest cards lost, then fewest zombies discarded. It heals
and saves when it can, prepares what it has, buys the cheapest card that serves the goal or kills, and
scouts with the rest.
"""

from companion.virus.coach.judgement import DEATH, Judgement, Policy
from companion.virus.coach.pieces import Piece
from companion.virus.coach.playout import Camp, Deed, Playout

_NEVER, _SCOUT, _BUY, _ARM, _SERVE_GOAL, _SAVE, _GET_READY_TO_SAVE, _FREE = -1, 1, 3, 5, 7, 9, 11, 13
"""Its order of preference. Within one, the cheaper deed comes first."""


class PlainPolicy(Policy):
    def judge(self, game: Playout, side: Camp) -> Judgement:
        return _PlainView(game, side)

    def keeping(self, side: Camp, card: Piece) -> float:
        pays = any(other.paid_with is card and other.goals for other in side.sideways)
        saves = card.kind == "save" and any(it.saved_as for it in side.ready + side.sideways + side.hand)
        return 4 * (pays or saves) + (bool(card.goals) + bool(card.saved_as) + card.fights) * (not card.event)


class _PlainView(Judgement):
    def __init__(self, game: Playout, side: Camp) -> None:
        super().__init__(game, side)
        self.clog_zombie = 0.1

    def of_cards(self, count: int) -> float:
        return count * 0.001

    def of_wounds(self, count: int) -> float:
        dies = len(self.side.wounds) + count >= self.game.terms.losing_wounds
        return count * 100 + dies * DEATH

    def of_fetching(self, card: Piece) -> float:
        return 10 * bool(card.group and self.side.room(card.group) < 1)

    def of_using(self, card: Piece, how: str) -> float:
        return DEATH if card.vital and how == "destroy" else 10 if how == "destroy" else 0.001

    def _serves_goal(self, card: Piece) -> bool:
        for_saving = card.saved_as or (card.group == "weapon" and self.game.terms.save_destroys_weapon)
        return self.is_needed(card) or bool(for_saving and self.to_save)

    def liking(self, deed: Deed, cards: int) -> float:
        return self._rank(deed, cards) - cards / 10

    def _rank(self, deed: Deed, cards: int) -> float:
        side, verb, card = self.side, deed.verb, deed.card
        if verb == "prepare":
            return self._preparing(deed, cards)
        if verb == "retrieve" or (card.kind == "retrieve" and deed.cards):
            wanted = deed.cards[0] if deed.cards else card
            useful = self._serves_goal(wanted) or (wanted.blow is not None and not wanted.reacts)
            return _BUY + 0.05 * self._serves_goal(wanted) + 0.5 * bool(deed.cards) if useful else _NEVER
        if verb == "destroy":
            return -card.retrieve - len(side.loaded.get(card, ())) + 5 * (side.payment(card) is None)
        if verb == "load":
            return _NEVER if side.loaded.get(card) and not deed.cards else _ARM
        if verb == "use":
            counts = self.is_counted(card) and deed.how != "ammo"
            return _NEVER if (counts and deed.how) or (card.clears and card.blow) else _FREE
        if verb == "play":
            return _SAVE if card.kind == "save" else _ARM if card.event else _NEVER
        if verb == "attack":
            return deed.slots == ("leg",)
        return {"scout": _SCOUT, "save": _SAVE if self.to_save else _NEVER, "reward": _BUY}[verb]

    def _preparing(self, deed: Deed, cards: int) -> float:
        side, card = self.side, deed.card
        if card.group and side.room(card.group) < 1 and all(map(side.payment, side.standing(card.group))):
            return _NEVER
        if self.is_needed(card) and card.paid_with:
            return _GET_READY_TO_SAVE + 1
        armed = 0.11 * min(deed.ammo, 2) * card.any_ammo
        costly = self.game.terms.save_destroys_weapon
        if card.saved_as or (costly and card.group == "weapon" and not side.standing("weapon")):
            if card.saved_as and sum(bool(it.saved_as) for it in side.ready) >= self.game.terms.most_saved:
                return _NEVER
            now = cards < len(side.hand) and any(it.kind == "save" for it in side.hand)
            return armed + (_GET_READY_TO_SAVE if now else _SERVE_GOAL if self.to_save else _ARM - 1)
        if self.is_needed(card):
            return armed + _SERVE_GOAL
        loaded = deed.ammo or not card.any_ammo
        return (
            armed + _ARM
            if loaded and (card.fights or card.clears or card.kind in ("heal", "scout"))
            else _NEVER
        )
