"""What a question says that a move leaves out. A yes must account for every word that matters."""

from collections.abc import Iterable

from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.core.asking.question import Word
from companion.virus.asking.people import People
from companion.virus.asking.premises import ruled_out
from companion.virus.asking.ranking import Reading
from companion.virus.cards import SAFE_HOUSE, Card, Effect
from companion.virus.language.moves import Move

_PART_OF_ANY_MOVE = ("name", "minor", "zombie", "round", "use")
# These mean one thing, as "put" and "give" do not.
_PLAIN_ACTS = ("shoot", "heal", "scout", "save", "ready", "reshuffle", "unprepare", "eat", "drive")
# These are seldom said in passing, as "help" or "leg" are.
_WEIGHTY = (
    "mission", "goal", "win", "wave", "pile", "area", "ammo", "reward", "give", "borrow", "load", "unprepare",
    "heal", "save", "reshuffle", "scout", "split", "destroy",
)  # fmt: skip
_PAID_FOR = ("scout", "retrieve", "prepare", "discard")
_COSTS = ("cost", "discard", "destroy", "card", "get", "Survivor", "zombie")


class Leftovers:
    def __init__(self, focus: Focus, people: People, reading: Reading, cues: Cues) -> None:
        self._focus = focus
        self._state = people.state
        self._player = people.state.player(reading.actor or people.seated[0])
        self._reading = reading
        self._usual = (*cues.words_of(reading.verb), "past")

    def among(self, words: list[Word], known: Iterable[str]) -> list[Word]:
        card, cue = self._reading.card, self._reading.cue
        known = {*known, *_PART_OF_ANY_MOVE, *((card.name, "group") if card else ())}
        meaningful = (word for word in words if word.has("content", "unknown") and not word.has(*known))
        return [word for word in meaningful if not cue.rests_on(word.tags)]

    @property
    def include_the_act(self) -> bool:
        verbs = [self._focus.verb] if self._focus.verb and self._reading.verb != "round" else []
        return any(verb.has(*_PLAIN_ACTS) for verb in self.among(verbs, self._usual))

    def forbid_a_yes(self, move: Move) -> bool:
        """A no stands, whatever else is wanted."""
        focus, card = self._focus, self._reading.card
        lacking = ruled_out(focus.question)
        needed = {*move.cards, card.prepare_with if card and move.verb == "prepare" else None}
        needed |= {SAFE_HOUSE} if move.verb == "save" else set()
        left = self.among(focus.words, self._usual)
        left = [word for word in left if not (word.has("card_name") and word.has(*lacking))]
        own = (*move.cards, *(entry.card for entry in self._player.play_area))
        any_card_does = focus.has("pays", "cost", "ammo", "under", "load")
        return (
            bool(needed & lacking)
            or any(word.has(*_WEIGHTY) for word in left)
            or any(word.has("card_name") and not word.has(*own) and not any_card_does for word in left)
            or self._wants_two_acts(left)
            or self._wants_many()
            or self._bends(move)
            or self._waives_a_cost(move)
        )

    def _wants_two_acts(self, left: list[Word]) -> bool:
        focus = self._focus
        another = focus.has("and") and any(word.has("Run", *_PLAIN_ACTS) and word.is_verb for word in left)
        runs_and = any(
            word.has("and") and word.follows("Run") and word.precedes("act") for word in focus.words
        )
        return focus.wants_several or another or runs_and

    def _wants_many(self) -> bool:
        """Of what one move does once."""
        focus, card, verb = self._focus, self._reading.card, self._reading.verb
        counted = ["card_name"] if verb == "play" else []
        if verb == "scout" and not focus.has("instrument", "with"):
            counted = ["card"]
        most = 2 if card and card.copies > 1 else 1
        too_many = any((word.number or 0) > most and word.precedes(*counted) for word in focus.words)
        all_zombies = any(word.has("all") and word.precedes("zombie") for word in focus.words)
        return (too_many and not focus.has("pays", "cost")) or bool(
            all_zombies and card and _stops_at_one(card)
        )

    def _bends(self, move: Move) -> bool:
        """It wants the move in a way that the referee cannot be told of."""
        focus = self._focus
        if move.verb in _PAID_FOR and not move.on and focus.fits("zombie pays|cost to|for|onto !fight"):
            return True
        match move.verb:
            case "draw":
                return self._player.drawn is not None or focus.fits("again|more", "card !5|zombie")
            case "retrieve":
                return focus.fits("play !get|cost")
            case "round":
                return any(each.fits("card hand next") for each in focus.context)
            case "save":
                return focus.has("all") and focus.question.has("sideways")
        return move.verb == "use" and self._is_a_guess()

    def _is_a_guess(self) -> bool:
        """The act comes from the card alone, and a word that is not known may be the real one."""
        focus, cue = self._focus, self._reading.cue
        if not focus.has("unknown") or any(word.is_verb and cue.rests_on(word.tags) for word in focus.words):
            return False
        fighting = any(player.attacking for player in self._state.players)
        aimed = fighting and focus.has("instrument", "with", "toward", "it", "them", "again")
        return not (aimed or focus.has("zombie", "limb", "wound"))

    def _waives_a_cost(self, move: Move) -> bool:
        """As in "for free" and "without discarding". A gun may be prepared without ammo, though."""
        focus = self._focus
        costs = _COSTS if move.verb == "prepare" else (*_COSTS, "ammo")
        unpaid = any(clause.has("without") and clause.has(*costs) for clause in focus.sentence)
        for_nothing = focus.question.lang != "en" or focus.words[-1].has("free")  # not "is he free to ..."
        is_free = for_nothing and focus.fits("free !Raid|reward|not")
        return (unpaid or is_free) and not _costs_nothing(self._reading)


def _stops_at_one(card: Card) -> bool:
    kills_one = card.effect == Effect(kind="kill") and "ammo" not in card.pay
    return kills_one or card.once_per_round or card.does("discard-card")


def _costs_nothing(reading: Reading) -> bool:
    card = reading.card
    if card and reading.verb == "prepare":
        return card.prepare == 0 and not (card.prepare_with or card.ammo)
    return reading.verb == "play"
