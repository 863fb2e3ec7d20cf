"""Makes a reading into moves: whom it is for, which limb, how many."""

from collections.abc import Iterator

from companion.core.asking.focus import Focus
from companion.core.asking.question import Word
from companion.virus.asking.facts import card_facts
from companion.virus.asking.people import People
from companion.virus.asking.premises import ruled_out, says_unprepared, skips_preparing
from companion.virus.asking.ranking import Reading
from companion.virus.cards import Box, Card
from companion.virus.effects import EffectKind
from companion.virus.language.moves import Move
from companion.virus.state import SLOTS, ZOMBIE_CARDS


def _is_turned_down(word: Word) -> bool:
    """As in "and not the arm" and "rather the leg than the arm"."""
    return word.comes_with("not") or any(each.has("than") for each in word.backward())


class Details:
    def __init__(self, focus: Focus, people: People, box: Box, reading: Reading) -> None:
        self._focus = focus
        self._people = people
        self._box = box
        self._reading = reading
        self._actor = reading.actor
        self._others = people.others(reading.actor)
        self._ruled_out = ruled_out(focus.question)

    def moves(self) -> list[Move]:
        """Several where it names nobody, and could be for any of them. Those in need come first."""
        verb, card = self._reading.verb, self._reading.card
        if verb == "round":
            return [Move(verb)]
        if verb == "attack":
            return [] if self._counts_wounds() else [self._bite()]
        move = Move(verb, self._actor, cards=(card.name,) if card else ())
        if card is None:
            return (
                list(self._aimed(move, heals=verb == "heal"))
                if verb in ("heal", "kill", "remove", "discard")
                else [self._bare(move)]
            )
        if meant := self._in_its_place(move, card):
            return [meant]
        if verb != "use" and (verb, card.type) != ("play", "event"):
            return [self._handling(move, card)]
        if verb == "use" and "@prepared" not in self._reading.places and self._is_unprepared(card):
            # The referee allows for a preparing that was never entered, unless it is told of none.
            return [move._replace(words=("sideways",))]
        facts = card_facts(card)
        if facts & {"@heal", "@fights"}:
            return [] if self._wants_more_than(card) else list(self._aimed(move, heals="@heal" in facts))
        return [self._effect(move, card)]

    def _in_its_place(self, move: Move, card: Card) -> Move | None:
        """The move that the words come to on this table, if it is not the one that they name."""
        focus, verb, places = self._focus, move.verb, self._reading.places
        if verb == "give" or (verb == "retrieve" and self._others and focus.has("let")):
            return self._gift(move._replace(verb="give"), card)
        if verb == "retrieve" and focus.has("play") and (raids := self._mentioned("retrieve")):
            return move._replace(verb="play", cards=(raids[0], card.name))
        if verb == "prepare" and focus.fits("use !ready") and says_unprepared(focus, card.name):
            return move._replace(verb="use", words=("sideways",))
        player = self._people.state.player(self._actor)
        shielded = card.does("prevent-this-round") and player.shields_this_round
        if verb == "use" and shielded and focus.has("prevent") and not self._others:
            return Move("attack", self._actor, ("prevented",))
        takes = verb in ("use", "play") or (verb == "retrieve" and "@scouted" not in places)
        owner = self._lender(card) if takes else None
        return Move("give", owner, cards=move.cards, at=(self._actor,)) if owner else None

    def _is_unprepared(self, card: Card) -> bool:
        """The question says so, or the card was played from a hand that left too little to pay with."""
        if skips_preparing(self._focus, card.name):
            return True
        if "@sideways" not in self._reading.places:
            only_seen = self._focus.question.fits("scout|found !get|ready|Raid")
            return only_seen and "@scouted" in self._reading.places
        return says_unprepared(self._focus, card.name) or self._cannot_have_paid(card)

    def _cannot_have_paid(self, card: Card) -> bool:
        player, question = self._people.state.player(self._actor), self._focus.question
        standing = (self._box.card[entry.card] for entry in player.play_area if entry.prepared)
        helped = any(each.does("prepare") or each.does("free-preparing") for each in standing)
        cost = card.prepare + (0 if card.ammo == "any" else card.ammo)
        if helped or not cost or question.has("ready", "stand", "cost"):
            return False
        just_played = question.has("play") or (player.has_drawn and card.name in player.dealt)
        short = player.cards_unaccounted < (1 if "prepare" in card.unconfirmed else cost)
        return (just_played and short) or question.fits("play|put at_once")

    # Cards that change hands

    def _gift(self, move: Move, card: Card) -> Move:
        others = self._others or self._people.mentioned_besides(self._actor)
        owner = self._people.owner_of(card.name) or self._people.giver()
        if others and (self._focus.has("borrow") or owner in others):
            return move._replace(player=others[0], at=(self._actor,))
        return move._replace(at=tuple(others[:1]))

    def _lender(self, card: Card) -> str | None:
        """The other player whose card it is."""
        people = self._people
        holders = [
            each.name for each in people.state.players if card.name in (e.card for e in each.play_area)
        ]
        clauses = self._focus.question.clauses
        told = (word for clause in clauses if clause.has(card.name) for word in clause.words)
        holder = next((name for name in people.named(told) if name in holders), None)
        owner = people.owner_of(card.name, "group") or (None if self._actor in holders else holder)
        return owner if owner != self._actor else None

    # Wounds and zombies

    def _limbs(self) -> list[str]:
        focus = self._focus
        wanted = (word for word in focus.words if not _is_turned_down(word))
        return focus.question.named(SLOTS, wanted) or ["arm"] * focus.fits("hand bite|wound")

    def _bite(self) -> Move:
        focus, player = self._focus, self._people.state.player(self._actor)
        same = (focus.question.named(SLOTS) or [*player.wounds]) if focus.has("same", "there") else []
        free = [slot for slot in SLOTS if slot not in player.wounds]
        slot = (self._limbs()[-1:] or same or free or SLOTS)[0]
        theirs = focus.has("for", "behalf", "instead", "give", "borrow") or self._people.owner_of(
            "zombie", "wound", "bite"
        )
        beset = [each.name for each in self._people.state.players if each.attacking and each is not player]
        for_whom = (self._others or beset * focus.has("behalf"))[:1] if theirs or not player.attacking else []
        told = focus.question.has("zombie") or (player.drawn is not None and focus.has("bite"))
        bitten = player.attacking or for_whom or told
        slot = "prevented" if focus.has("prevent") and bitten else slot
        return Move("attack" if bitten else "wound", self._actor, (slot,), at=tuple(for_whom))

    def _wants_more_than(self, card: Card) -> bool:
        """No move says "kill three with the Pistol" or "swing twice", and a yes to one would mislead."""
        words, entries = self._focus.words, self._people.state.player(self._actor).play_area
        asked = max((w.number or 0 for w in words if w.follows("hit") and w.precedes("zombie")), default=0)
        too_many = card.effect is not None and card.does("kill") and asked > card.effect.amount
        unused = [entry for entry in entries if entry.card == card.name and not entry.used]
        one_use = card.once_per_round or "ammo" not in card.pay or sum(entry.ammo for entry in unused) == 1
        return one_use and bool(unused) and (too_many or self._focus.has("twice"))

    def _counts_wounds(self) -> bool:
        """As in "both bites on the leg", which is no one move either."""
        return any(
            word.has("all", "2", "3") and word.precedes("wound", "bite", "limb") for word in self._focus.words
        )

    def _aimed(self, move: Move, *, heals: bool) -> Iterator[Move]:
        if heals:
            move = move._replace(words=tuple(limb for limb in self._limbs() if limb != "brain")[:1])
        else:
            move = move._replace(words=tuple(self._manner() if move.cards else ()), on=self._size())
            if not (move.cards or move.on) and (count := self._count("zombie", "of") or 0) > 1:
                move = move._replace(numbers=(count,))
        for targets in self._targets(heals=heals):
            yield move._replace(at=() if targets == (self._actor,) else targets)

    def _targets(self, *, heals: bool) -> list[tuple[str, ...]]:
        focus, people, actor, others = self._focus, self._people, self._actor, self._others
        if others and (focus.has("split") or (focus.has("and") and (others[1:] or self._own_too()))):
            return [(*others, actor)[:2]]
        if others:
            return [(people.owner_of("limb" if heals else "zombie") or others[-1],)]
        if focus.words[-1].has("there") and (pointed_at := people.mentioned_besides(actor)):
            return [(pointed_at[-1],)]
        helps = focus.has("other", "help")
        if people.means_self(actor) or (focus.has("Run", "eat") and not helps):
            return [(actor,)]
        players = people.state.players
        needy = [each.name for each in players if (each.wounds if heals else each.attacking)]
        # Zombies may be attacking whoever has not entered a draw, unless the talk is of known ones.
        unknown = [
            each.name
            for each in players
            if not (heals or focus.question.has("zombie")) and each.drawn is None
        ]
        mentioned = people.mentioned_besides(actor)
        meant = [name for name in mentioned if name in needy]
        dealt_with = focus.question.has("zombie") and any(each.fits("name past") for each in focus.context)
        if not needy and (dealt_with or focus.has("him", "his", "her", "them")):
            meant = mentioned
        own = [] if helps or (meant and actor not in needy) else [actor]
        rest = [name for name in meant or [*needy, *unknown, *people.seated * helps] if name != actor]
        return [(name,) for name in sorted(dict.fromkeys([*own, *rest]), key=lambda name: name not in needy)]

    def _own_too(self) -> bool:
        """As in "his and Ruth's zombies" and "a saját és Ruth zombiját"."""
        words = self._focus.words
        return self._people.means_self(self._actor) or any(
            w.has("whose") and w.precedes("and") for w in words
        )

    def _manner(self) -> Iterator[str]:
        focus, card = self._focus, self._reading.card
        if card and card.pay[:1] == ("ammo",) and focus.fits("pays !ammo|card|my|inside"):
            yield "itself"
        # The card that is used may go to the discard pile too.
        piles = (word for word in focus.words if word.has("discard_pile"))
        reaches = any(
            focus.has("shoot") or not (w.has("inside") or w.comes_with("to", "into")) for w in piles
        )
        if reaches or any(w.has("discard") and w.has("past") and w.precedes("zombie") for w in focus.words):
            yield "from-discard"

    def _size(self) -> tuple[int, ...]:
        """The zombie card in "on the 3", "the 2-zombie card" and "a hármast"."""
        for word in self._focus.words:
            card_follows = word.precedes("zombie") and word.after is not None and word.after.precedes("card")
            alone = word.follows("article") and word.text.isdigit() and not word.precedes("zombie", "card")
            card_before = (
                word.follows("with", "of") and word.before is not None and word.before.follows("card")
            )
            sized = card_follows or card_before or alone or word.has("sized")
            if word.number in ZOMBIE_CARDS and word.number and sized:
                return (word.number,)
        return ()

    # Everything else

    def _count(self, *counted: str) -> int | None:
        words = (word for word in self._focus.words if word.number is not None)
        return next((word.number for word in words if word.precedes(*counted) or not word.after), None)

    def _saved(self) -> tuple[int, ...]:
        return (count,) if (count := self._count("Survivor", "person", "of")) else ()

    def _goes_unloaded(self) -> bool:
        """As in "without ammo", "with nothing under it" and „üresen”."""
        focus = self._focus
        lacks = any(word.has("ammo", "under") and word.follows("not", "free") for word in focus.words)
        without = any(clause.fits("without ammo|load") for clause in focus.sentence)
        return lacks or without or focus.fits("empty !hand|pile")

    def _mentioned(self, effect: EffectKind) -> list[str]:
        """The cards that do this, of those that the question names and does not rule out."""
        told = self._focus.question.tags - self._ruled_out
        return [card.name for card in self._box.cards if card.does(effect) and card.name in told]

    def _second_card(self, card: Card) -> list[str]:
        return [
            name
            for name in self._focus.question.named(self._box.card, self._focus.words)
            if name != card.name and name not in self._ruled_out
        ][:1]

    def _bare(self, move: Move) -> Move:
        for_another = self._others[:1] * (
            not self._focus.has("help", "than", "beside") or self._focus.has("behalf")
        )
        numbers = {"save": self._saved(), "draw": self._drawn(), "return": self._size() or (1,)}
        return move._replace(numbers=numbers.get(move.verb, ()), at=tuple(for_another))

    def _drawn(self) -> tuple[int, ...]:
        """As in "a 4 zombie", "two 2s" and "1 1 2". "Four zombies" are judged only if they are too many."""
        drawn: list[int] = []
        for word in (
            word for word in self._focus.words if word.number in ZOMBIE_CARDS and not word.precedes("wave")
        ):
            listed = word.text.isdigit() and (word.follows("number") or word.precedes("number"))
            if (listed or word.follows("indefinite") or word.has("sized")) and not word.precedes("sized"):
                copies = word.before.number if word.before and word.has("sized") else None
                drawn += [word.number or 0] * (copies or 1)
        deck, count = self._people.state.player(self._actor).deck.zombies, self._count("zombie") or 0
        return tuple(drawn or [1] * count * (count > (len(deck) if self._focus.has("card") else sum(deck))))

    def _effect(self, move: Move, card: Card) -> Move:
        state, others = self._people.state, self._others
        if "@prevents" in card_facts(card):  # "... so that Ruth is not bitten"
            named = self._people.named(self._focus.question.words)
            others = others or [
                each for each in named if each != self._actor and state.player(each).attacking
            ]
        move = move._replace(at=tuple(others[:1]))
        if card.does("save"):
            return move._replace(numbers=self._saved(), at=() if self._focus.has("heal") else move.at)
        if card.does("retrieve") or card.does("prepare"):
            return move._replace(cards=(card.name, *self._second_card(card)))
        return move

    def _handling(self, move: Move, card: Card) -> Move:
        """Playing, retrieving, preparing and loading, with what is paid or put under the card."""
        focus, people = self._focus, self._people
        whose = people.owner_of("thing") or people.giver()
        if whose in self._others or (focus.has("for", "behalf") and not focus.has("help", "zombie")):
            move = move._replace(at=tuple(self._others[:1]))
        elif move.verb == "retrieve" and "@scouted" not in self._reading.places:
            mentioned = map(people.state.player, people.named(focus.question.words))
            move = move._replace(at=tuple(each.name for each in mentioned if card.name in each.scouted)[:1])
        if move.verb == "load":
            magazines = [] if focus.fits("ordinary card") else self._mentioned("ammo")
            zombie = focus.has("zombie") and not focus.has("fight", "for", "facing")
            loaded = (self._second_card(card) or magazines)[:1]
            return move._replace(cards=(card.name, *loaded), words=("zombie",) * zombie)
        if move.verb == "prepare":
            ammo = self._count("ammo", "card") if card.ammo or focus.has("ammo") else None
            if card.ammo and ammo is None and self._goes_unloaded():
                ammo = 0
            paid = (
                self._second_card(card) if card.prepare_with and not focus.fits("have !pays|cost|use") else []
            )
            return move._replace(cards=(card.name, *paid), ammo=ammo)
        return move
