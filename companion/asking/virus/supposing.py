"""Makes a copy of the table as a question has it be: "if my leg were healed", "with three cards"."""

from collections.abc import Callable

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.plan import Reading
from companion.asking.question import PlanStep
from companion.asking.virus.amounts import amounts_in
from companion.core.text import Text
from companion.virus import say as game_text
from companion.virus.cards import Box, Card
from companion.virus.state import HAND_SIZE, SLOTS, Attacker, InPlay, Player, Slot, State

_HURT = "wound|bite|lame"
_NOT = "not|without"
_AS_IT_IS = "is|have|would|past|owned|with|instrument|without"
"""A word of these tells how things are, where a bare verb would be a move."""


def limbs_in(step: Passage) -> list[Slot]:
    return [slot for word in step.having("limb") for slot in SLOTS if word.has(slot)]


class Supposition:
    """Each public method changes the player and says how, or gives None if the step says too little."""

    def __init__(self, step: PlanStep, box: Box, state: State, player: Player) -> None:
        self._step, self._state, self._player = step, state, player
        self._amounts = amounts_in(step)
        self._cards = [box.card[name] for name in step.names("card_name")]
        near = self._cards or [box.card[name] for name in step.whole.names("card_name")]
        guns = [box.card[entry.card] for entry in player.play_area if "ammo" in box.card[entry.card].pay]
        self._card = next(iter(near), None)
        self._gun = next((card for card in (*near, *guns) if "ammo" in card.pay), None)

    def _says(self, key: str, **values: object) -> Text:
        return say(f"suppose.{key}", who=self._player.label, **values)

    def healed(self) -> Text:
        player, limbs = self._player, limbs_in(self._step)
        player.wounds = [slot for slot in player.wounds if limbs and slot not in limbs]
        return (
            self._says("healed_limb", slot=game_text(f"slot_owned.{limbs[0]}"))
            if limbs
            else self._says("healed")
        )

    def wounded(self) -> Text | None:
        player, limbs = self._player, limbs_in(self._step)[: 1 if self._step.has("instead", "behalf") else 2]
        if not limbs:
            return None
        kept = [] if {"instead", "helyett"} & {word.text for word in self._step.words} else player.wounds
        player.wounds = [slot for slot in SLOTS if slot in (*kept, *limbs)]
        return self._says("wounded", slot=game_text(f"slot_owned.{limbs[-1]}"))

    def calm(self) -> Text:
        for player in [self._player] if self._step.has("name", "i", "my") else self._state.players:
            player.attacking, player.drawn = [], player.drawn or 0
        return say("suppose.calm")

    def attacked(self) -> Text:
        player, count = self._player, max(0, self._amounts.zombies)
        cards = len(player.attacking)
        if self._step.has("again", "more"):
            player.attacking += [Attacker(size=1) for _ in range(min(count or 1, HAND_SIZE))]
        elif self._amounts.size:
            player.attacking += [Attacker(size=min(self._amounts.size, 4))]
        elif not player.attacking or (count and self._step.having("number")[0].text not in ("egy", "one")):
            player.attacking = [Attacker(size=1) for _ in range(min(count or 1, HAND_SIZE))]
        elif count and self._step.has("only"):
            player.attacking = [Attacker(size=1)]
        if self._step.has("draw") and player.has_drawn:  # each takes the place of a card
            player.spent += len(player.attacking) - cards
        return self._says("attacked", n=sum(card.left for card in player.attacking))

    def _entry(self, card: Card) -> InPlay:
        """The card in the play area, from wherever it was."""
        player = self._player
        entries = [entry for entry in player.play_area if entry.card == card.name]
        if not entries:
            self._recall(card)
            player.play_area.append(InPlay(card=card.name, seen_at=player.reshuffles))
        return next(entry for entry in player.play_area if entry.card == card.name)

    def _recall(self, card: Card) -> None:
        player = self._player
        for place in (player.destroyed, player.discarded, player.scouted, player.hand or []):
            if card.name in place:
                place.remove(card.name)
                return

    def prepared(self) -> Text | None:
        if (card := self._card) is None or card.type == "event":
            return None
        entry, wanted = self._entry(card), min(self._amounts.copies, card.copies)
        entry.prepared = True
        ready = sum(each.card == card.name and each.prepared for each in self._player.play_area)
        self._player.play_area += [entry.model_copy() for _ in range(wanted - ready)]
        if self._step.has("ammo", "load"):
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
        if self._gun is None:
            return None
        entry, step, told = self._entry(self._gun), self._step, self._amounts.cards
        ammo = told if told is not None and told >= 0 else max(1, entry.ammo)
        ammo = 0 if step.has("empty") != step.has("not", "without") else ammo
        entry.ammo = entry.ammo + (told or 1) if step.has("again", "more") else ammo
        entry.prepared, entry.ammo_round = True, self._state.round
        return self._says("ammo", card=self._gun.label, n=entry.ammo)

    def scouted(self) -> Text | None:
        if self._card and self._card.name not in self._player.scouted:
            self._player.scouted.append(self._card.name)
        return self._says("scouted", card=self._card.label) if self._card else None

    def holding(self) -> Text | None:
        player, step = self._player, self._step
        if (card := self._card) is None:
            return None
        if card.type != "event" and not step.has("hand", "draw", "card") and not card.does("ammo"):
            known = [*(entry.card for entry in player.play_area), *(player.hand or ()), *player.scouted]
            return self._says("holding", card=card.label) if card.name in known else self.prepared()
        if player.hand is not None:
            wanted = self._amounts.copies or 1 + step.has("again") * player.hand.count(card.name)
            player.hand += [card.name] * (min(wanted, card.copies) - player.hand.count(card.name))
            while step.has("only") and player.hand.count(card.name) > max(1, wanted):
                player.hand.remove(card.name)
        for place in (player.discarded, player.destroyed):
            place[:] = [name for name in place if name != card.name]
        return self._says("holding", card=card.label)

    def lacking(self) -> Text | None:
        if not self._cards or self._player.hand is None:
            return None
        self._player.hand = [name for name in self._player.hand if name != self._cards[0].name]
        return self._says("lacking", card=self._cards[0].label)

    def hand_size(self) -> Text:
        """Cards are added as credit, as nobody says which they are."""
        player, step, told = self._player, self._step, self._amounts.cards
        now = player.most_in_hand
        if step.has("again", "more", "least"):
            size = now + (told or (1 if step.has("again") else 2)) * (-1 if step.has("least") else 1)
        else:
            size = 0 if step.has("not", "empty") else told if told is not None and told >= 0 else HAND_SIZE
        player.drawn = player.drawn or 0
        player.spent += player.most_in_hand - max(0, size)
        return self._says("hand", n=max(0, size))

    def draw_pile(self) -> Text | None:
        size = (
            0
            if self._step.has("empty")
            else next((word.number for word in self._step.having("number")), None)
        )
        if size is None:
            return None
        self._player.deck.size = max(0, size - self._step.fits("least than") + self._step.fits("most than"))
        return self._says("draw_pile", n=self._player.deck.size)


# The first pattern that fits, and whose method has something to say, is meant.
_MEANINGS: tuple[tuple[tuple[str, ...], Callable[[Supposition], Text | None]], ...] = (
    (
        ("heal !card_name", "unhurt", f"{_HURT} {_NOT}|gone|away", "limb agreed|well|may !wound !act"),
        Supposition.healed,
    ),
    ((f"{_HURT} limb",), Supposition.wounded),
    (("pile|draw_pile number|empty !zombie|area",), Supposition.draw_pile),
    (("not use|fight past|would !zombie",), Supposition.unused),
    (
        (f"zombie {_NOT}|gone|die !card_name", "not facing", "zombie fight is|past|all !card_name !number"),
        Supposition.calm,
    ),
    (
        (f"zombie {_AS_IT_IS}|facing|draw|hit !card_name !shoot|cut|slay|use", "facing !card_name"),
        Supposition.attacked,
    ),
    (("use|fight past|would !zombie !deed",), Supposition.used),
    (("sideways", f"ready {_NOT}"), Supposition.sideways),
    ((f"ready|upright|play_area {_AS_IT_IS} !deed",), Supposition.prepared),
    ((f"ammo|load|under {_AS_IT_IS} !deed", f"empty {_AS_IT_IS} !deed !hand"), Supposition.loaded),
    (
        ("found card_name !discard|cost|with|instrument|deed", "scout card_name past|would !discard|cost"),
        Supposition.scouted,
    ),
    ((f"card_name {_NOT} have|hand|would|without",), Supposition.lacking),
    ((f"card_name {_AS_IT_IS}|draw|hand !deed !use|fight|destroy|discard|get|give",), Supposition.holding),
    (
        (f"card|hand number|again|more|not|full|enough {_AS_IT_IS} !deed !card_name", "hand empty"),
        Supposition.hand_size,
    ),
)

_COUNTING = (
    Supposition.attacked, Supposition.calm, Supposition.draw_pile, Supposition.hand_size, Supposition.holding,
    Supposition.loaded, Supposition.prepared,
)  # fmt: skip


def supposed(step: PlanStep, trial: Reading, box: Box, who: str) -> Reading | None:
    """None if the step does not say how things are."""
    if step.fits("take limb !past !would") and trial.state.player(who).attacking:
        return None  # one of the attackers gives the wound
    step.tags.update(["deed"] * _is_a_deed(step))
    for patterns, method in _MEANINGS:
        if step.fits(*patterns):
            state = trial.state.working_copy()
            if what := method(Supposition(step, box, state, state.player(who))):
                counts = method in _COUNTING and not step.fits("listed card_name zombie")
                unread = (word.text for word in step.having("number") if word.number != 1 and not counts)
                return trial.supposing(state, what).doubting(unread)
    return None


def _is_a_deed(step: PlanStep) -> bool:
    """As in "if he prepared it", where "if it were prepared" and "if he had it prepared" are none."""
    acts = [
        word
        for word in step.having("act")
        if word.has("fight") or not word.has("describes", "draw", "take", "card_name")
    ]
    if step.fits("card_name fight zombie"):  # "once his Dog has killed it"
        return True
    runs = any(word.has("act") for word in step.having("card_name"))
    perfect = any(
        word.has("past") and word.follows("have", "past", "at_once") for word in acts
    ) and not step.has("is")
    return bool(acts or runs) and (perfect or not step.has("is", "have", "would"))


def in_its_round(step: PlanStep, trial: Reading) -> Reading:
    """If the step is said of the next round: with new hands, of which nothing is known."""
    words = step.words if trial.played else [*step.earlier, *step.words]
    said = any(
        word.has("next", "new") and word.precedes("round") and not word.has("denied") for word in words
    )
    begun = say("suppose.next_round")
    if not said or "round" in trial.lines or str(begun) in map(str, trial.supposed):
        return trial
    state = trial.state.working_copy()
    state.round += 1
    for player in state.players:
        player.attacking, player.drawn, player.hand, player.spent, player.gone = [], None, None, 0, 0
        player.deck.in_draw, player.deck.in_discard = player.deck.zombies or [1], []
        player.deck.on_top, player.shields_this_round, player.dealt = [], 0, []
        for entry in player.play_area:
            entry.used = False
    return trial.supposing(state, begun)
