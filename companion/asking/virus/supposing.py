"""Makes a copy of the table as a question has it be: "if my leg were healed", "with three cards"."""

from collections import Counter

from companion.asking import say
from companion.asking.notation import PlanStep
from companion.asking.reading import Reading
from companion.core.text import Text
from companion.virus import say as game_text
from companion.virus.cards import Box, Card
from companion.virus.state import HAND_SIZE, SLOTS, Attacker, InPlay, State

FACTS = (
    "hurt", "healed", "facing", "ready", "sideways", "found", "holds", "lacks", "cards", "loaded",
    "used", "unused", "drawpile", "nextround",
)  # fmt: skip


def supposed(step: PlanStep, trial: Reading, box: Box, who: str, card: Card | None) -> Reading:
    """What is `told` as true counts only where the app was told nothing else."""
    supposition = _Supposition(step, box, trial.state.working_copy(), who, card)
    if step.link == "told" and not supposition.is_news():
        return trial
    what = getattr(supposition, step.verb)()
    return trial.supposing(supposition.state, what) if what else trial.doubted(step.link != "told")


class _Supposition:
    """Each of `FACTS` changes the player and says how, or gives None if the step says too little."""

    def __init__(self, step: PlanStep, box: Box, state: State, who: str, card: Card | None) -> None:
        self.state, self._player = state, state.player(who)
        self._step, self._box, self._card = step, box, card
        self._slots = [slot for slot in SLOTS if step.has(slot)]
        self._count = step.number("count")

    def is_news(self) -> bool:
        player, verb = self._player, self._step.verb
        if verb == "hurt":
            return not any(slot in each.wounds for each in self.state.players for slot in self._slots)
        if verb == "cards":
            return player.hand is None and 0 <= (self._count or 0) < player.most_in_hand
        entries = [
            entry
            for entry in player.play_area
            if entry.prepared and self._card and entry.card == self._card.name
        ]
        if verb == "loaded":
            return any(entry.ammo_round is None for entry in entries)
        return verb == "used" and bool(entries)

    def _says(self, key: str, **values: object) -> Text:
        return say(f"suppose.{key}", who=self._player.label, **values)

    def healed(self) -> Text:
        player, slots = self._player, self._slots
        player.wounds = [slot for slot in player.wounds if slots and slot not in slots]
        if not slots:
            return self._says("healed")
        return self._says("healed_limb", slot=game_text(f"slot_owned.{slots[0]}"))

    def hurt(self) -> Text | None:
        player = self._player
        slots = self._slots or (["leg", "arm"] if self._count == 2 else [])
        player.wounds = [slot for slot in SLOTS if slot in (*player.wounds, *slots)]
        return self._says("wounded", slot=game_text(f"slot_owned.{slots[-1]}")) if slots else None

    def facing(self) -> Text:
        player, size = self._player, self._step.number("size")
        cards, count = len(player.attacking), min(1 if self._count is None else self._count, 2 * HAND_SIZE)
        coming = (
            [Attacker(size=min(size, 4))] if size and size > 0 else [Attacker(size=1) for _ in range(count)]
        )
        there = sum(card.left for card in player.attacking)
        if self._step.has("more"):
            player.attacking += coming
        elif size or not (there == count or (there and self._count is None)):
            player.attacking = coming
        out = Counter(
            [*player.deck.zombies, *player.zombies_in_area, *(card.size for card in player.attacking)]
        )
        player.extra_zombies += (out - Counter(player.zombie_cards)).elements()  # more than the box has
        if not player.attacking:
            player.drawn = player.drawn or 0
            return say("suppose.calm")
        if len(player.attacking) > cards and not player.has_drawn:
            player.drawn = min(HAND_SIZE, len(player.attacking))
        return self._says("attacked", n=sum(card.left for card in player.attacking))

    def _entry(self, card: Card) -> InPlay:
        """The card in the play area, from wherever it was."""
        player = self._player
        if not any(entry.card == card.name for entry in player.play_area):
            for place in (player.destroyed, player.discarded, player.scouted, player.hand or []):
                if card.name in place:
                    place.remove(card.name)
                    break
            player.play_area.append(InPlay(card=card.name, seen_at=player.reshuffles))
        return next(entry for entry in player.play_area if entry.card == card.name)

    def ready(self) -> Text | None:
        if (card := self._card) is None or card.type == "event":
            return None
        entry, lying = self._entry(card), self._player.play_area
        was_ready, entry.prepared = entry.prepared, True
        ready = sum(each.card == card.name and each.prepared for each in lying)
        wanted = (self._count or 1) + (ready - (not was_ready)) * self._step.has("more")
        lying += [entry.model_copy() for _ in range(min(wanted, card.copies) - ready)]
        if self._step.has("ammo"):
            self.loaded()
        return self._says("prepared", card=card.label)

    def sideways(self) -> Text | None:
        if (card := self._card) is None or card.type == "event":
            return None
        self._entry(card).prepared = False
        return self._says("sideways", card=card.label)

    def unused(self) -> Text:
        for entry in self._player.play_area:
            entry.used = False
        return self._says("unused")

    def used(self) -> Text | None:
        if (card := self._card) is None or not card.once_per_round:
            return None
        self._entry(card).used = True
        return self._says("used", card=card.label)

    def loaded(self) -> Text | None:
        lying = (self._box.card[entry.card] for entry in self._player.play_area)
        gun = next((card for card in (self._card, *lying) if card and "ammo" in card.pay), None)
        if gun is None:
            return None
        entry, told = self._entry(gun), self._step.number("ammo")
        ammo = max(1, entry.ammo) if told is None or told < 0 else told
        entry.ammo = entry.ammo + (told or 1) if self._step.has("more") else ammo
        entry.prepared, entry.ammo_round = True, self.state.round
        return self._says("ammo", card=gun.label, n=entry.ammo)

    def found(self) -> Text | None:
        if self._card and self._card.name not in self._player.scouted:
            self._player.scouted.append(self._card.name)
        return self._says("scouted", card=self._card.label) if self._card else None

    def holds(self) -> Text | None:
        if (card := self._card) is None:
            return None
        player = self._player
        for place in (player.discarded, player.destroyed):
            place[:] = [name for name in place if name != card.name]
        if player.hand is not None and not (
            card.copies == 1 and any(e.card == card.name for e in player.play_area)
        ):
            held = player.hand.count(card.name)
            wanted = min(card.copies, (self._count or 1) + held * self._step.has("more"))
            wanted = wanted if self._count else max(wanted, held)
            player.hand = [*(name for name in player.hand if name != card.name), *[card.name] * wanted]
        return self._says("holding", card=card.label)

    def lacks(self) -> Text | None:
        if (card := self._card) is None:
            return None
        player = self._player
        player.hand = player.hand and [name for name in player.hand if name != card.name]
        player.play_area = [entry for entry in player.play_area if entry.card != card.name]
        return self._says("lacking", card=card.label)

    def cards(self) -> Text | None:
        """Cards are added as credit, as nobody says which they are."""
        player, count = self._player, self._count
        if count is not None and count < 0:
            count = HAND_SIZE
        size = player.most_in_hand + (count or 1) if self._step.has("more") else count
        if size is None:
            return None
        player.drawn = player.drawn or 0
        player.spent += player.most_in_hand - size
        return self._says("hand", n=size)

    def drawpile(self) -> Text | None:
        if self._count is None or self._count < 0:
            return None
        self._player.deck.size = self._count
        return self._says("draw_pile", n=self._count)

    def nextround(self) -> Text:
        """With new hands, of which nothing is known."""
        self.state.round += 1
        for player in self.state.players:
            player.attacking, player.drawn, player.hand, player.spent, player.gone = [], None, None, 0, 0
            player.deck.in_draw, player.deck.in_discard = player.deck.zombies or [1], []
            player.deck.on_top, player.shields_this_round, player.dealt = [], 0, []
            for entry in player.play_area:
                entry.used = False
        return say("suppose.next_round")
