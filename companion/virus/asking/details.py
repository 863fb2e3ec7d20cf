"""Makes a reading into moves: whom it is for, which limb, how many."""

from collections.abc import Iterator

from companion.core.asking.focus import Focus
from companion.core.asking.question import Word
from companion.virus.asking.facts import card_facts
from companion.virus.asking.moves import Reading
from companion.virus.asking.people import People
from companion.virus.cards import Box, Card
from companion.virus.language.moves import Move
from companion.virus.state import SLOTS, Player

__all__ = ["Details"]

_LARGEST_ZOMBIE_CARD = 4
_MOST_AMMO = 99


class Details:
    def __init__(self, focus: Focus, people: People, box: Box, reading: Reading) -> None:
        self._focus = focus
        self._people = people
        self._box = box
        self._state = people.state
        self._reading = reading
        self._actor = reading.actor

    def moves(self) -> list[Move]:
        """Several where it names nobody, and could be for any of them. The actor's own comes first."""
        verb, actor, card = self._reading.verb, self._actor, self._reading.card
        if verb == "round":
            return [Move(verb)]
        move = Move(verb, actor, cards=(card.name,) if card else ())
        others = self._people.others(actor)
        if card and verb == "give":
            return [self._gift(move, card)]
        if card and verb in ("use", "play") and (owner := self._lender(card)):
            return [Move("give", owner, cards=move.cards, at=(actor,))]
        if verb == "attack":
            return [self._bite(others)]
        facts = card_facts(card) if card else {"@heal" if verb == "heal" else "@fights" * (verb == "kill")}
        acts = not card or verb == "use" or (verb == "play" and card.type == "event")
        if acts and facts & {"@heal", "@fights"}:
            return list(self._aimed(move, others, heals="@heal" in facts))
        for_another = (
            acts
            or self._focus.has("for", "behalf")
            or (self._people.owner_of("thing") or self._people.giver()) in others
        )
        at = others[:1] if for_another and not self._focus.has("help") or "@prevents" in facts else []
        return [self._with_means(move._replace(at=tuple(at)))]

    def _gift(self, move: Move, card: Card) -> Move:
        others = self._people.others(self._actor) or self._people.mentioned_besides(self._actor)
        owner = self._people.owner_of(card.name) or self._people.giver()
        if others and (self._focus.has("borrow") or owner in others):
            return move._replace(player=others[0], at=(self._actor,))
        return move._replace(at=tuple(others[:1]))

    def _lender(self, card: Card) -> str | None:
        """The other player whose card it is."""
        owner = self._people.owner_of(card.name)
        if owner is None and not _holds(self._state.player(self._actor), card):
            told = (clause for clause in self._focus.context if card.name in clause.tags)
            named = [name for clause in told for name in self._people.named(clause.words)]
            owner = next((name for name in named if _holds(self._state.player(name), card)), None)
        return owner if owner != self._actor else None

    def _limbs(self) -> list[str]:
        """Not the one in "with his hurt leg"."""
        words = [word for word in self._focus.words if word.has(*SLOTS)]
        asked = [word for word in words if not word.has("instrument") and not word.follows("wound", "past")]
        limbs = self._focus.question.named(SLOTS, asked or words)
        return limbs or ["arm"] * (self._focus.has("hand") and self._focus.has("bite", "wound"))

    def _bite(self, others: list[str]) -> Move:
        focus, player = self._focus, self._state.player(self._actor)
        free = [slot for slot in SLOTS if slot not in player.wounds]
        same = focus.question.named(SLOTS) or list(player.wounds) if focus.has("same", "there") else []
        slot = (self._limbs()[-1:] or same or free or SLOTS)[0]
        bitten = player.attacking or others or focus.question.has("zombie")
        return Move("attack" if bitten else "wound", self._actor, (slot,), at=tuple(others[:1]))

    def _aimed(self, move: Move, others: list[str], *, heals: bool) -> Iterator[Move]:
        focus, people, actor = self._focus, self._people, self._actor
        if heals:
            move = move._replace(words=tuple(limb for limb in self._limbs() if limb != "brain")[:1])
        elif move.cards:
            move = move._replace(words=tuple(self._manner()), on=self._size())
        if others and (focus.has("split") or (others[1:] and focus.has("and"))):
            yield move._replace(at=tuple(dict.fromkeys([*others, actor]))[:2])
        elif others:
            yield move._replace(at=(people.owner_of("limb" if heals else "zombie") or others[-1],))
        elif people.means_self(actor) or (focus.has("Run", "eat") and not focus.has("other", "help")):
            yield move
        else:
            needy = [each.name for each in self._state.players if (each.wounds if heals else each.attacking)]
            meant = [name for name in people.mentioned_besides(actor) if name in needy]
            if not (focus.has("other", "help") or (meant and actor not in needy)):
                yield move
            anyone = people.seated if focus.has("other", "help") and needy in ([], [actor]) else needy
            yield from (move._replace(at=(name,)) for name in meant or anyone if name != actor)

    def _manner(self) -> Iterator[str]:
        focus, card = self._focus, self._reading.card
        if card and card.pay[1:] and focus.has("destroy", "discard"):
            yield "itself"
        if focus.has("discard_pile") and not any(w.has("discard_pile") and _is_goal(w) for w in focus.words):
            yield "from-discard"

    def _size(self) -> tuple[int, ...]:
        """The zombie card in "on the 3", "the 2-zombie card" or "a hármast"."""
        for word in self._focus.words:
            size = word.number or 0
            card_follows = word.after is not None and word.after.precedes("card") and word.precedes("zombie")
            alone = word.follows("article") and word.text.isdigit() and not word.precedes("zombie", "card")
            if 1 <= size <= _LARGEST_ZOMBIE_CARD and (card_follows or alone or word.has("sized")):
                return (size,)
        return ()

    def _count(self, *counted: str) -> int | None:
        words = (word for word in self._focus.words if word.number is not None)
        return next((word.number for word in words if word.precedes(*counted) or not word.after), None)

    def _with_means(self, move: Move) -> Move:
        """Adds what it is paid or loaded with, and how many."""
        card = self._reading.card
        second = [name for name in self._focus.question.named(self._box.card, self._focus.words)]
        second = [name for name in second if name not in move.cards]
        if move.verb == "save" or (card and card.does("save") and move.verb == "play"):
            count = self._count("Survivor", "person", "of")
            return move._replace(numbers=(count,) if count else ())
        if move.verb == "load":
            magazine = [
                name
                for name in self._focus.question.named(self._box.card)
                if self._box.card[name].does("ammo")
            ]
            zombie = (
                ("zombie",) if any(w.has("zombie") and w.precedes("card") for w in self._focus.words) else ()
            )
            return move._replace(cards=(*move.cards, *(second or magazine)[:1]), words=zombie)
        if card and move.verb == "prepare":
            ammo = self._count("ammo", "card") if card.ammo or self._focus.has("ammo") else None
            paid = second[:1] if card.prepare_with else []
            return move._replace(cards=(*move.cards, *paid), ammo=ammo and min(ammo, _MOST_AMMO))
        if (
            card
            and card.effect
            and card.effect.kind in ("retrieve", "prepare")
            and move.verb in ("use", "play")
        ):
            return move._replace(cards=(*move.cards, *second[:1]))
        return move


def _holds(player: Player, card: Card) -> bool:
    return any(entry.card == card.name for entry in player.play_area)


def _is_goal(word: Word) -> bool:
    """The pile is where something goes, and not where the zombie is."""
    earlier = word.before.before if word.before and word.follows("article", "whose") else word.before
    return word.has("inside", "onto") or (earlier is not None and earlier.has("to", "into"))
