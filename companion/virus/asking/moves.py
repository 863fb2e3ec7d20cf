"""The moves that a question asks about, where it is safe to judge them."""

from collections.abc import Iterable, Mapping

from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.core.asking.question import Word
from companion.virus.asking.details import Details
from companion.virus.asking.people import People
from companion.virus.asking.premises import ruled_out
from companion.virus.asking.ranking import Ranking, Reading
from companion.virus.cards import SAFE_HOUSE, Box, Card, Effect
from companion.virus.language.moves import Move

__all__ = ["Moves", "is_a_deed"]

_ON_THE_TABLE = frozenset(("@prepared", "@sideways", "@scouted"))
_PART_OF = {
    "attack": "limb wound", "heal": "limb wound", "save": "Survivor person", "round": "end proceed",
    "draw": "hand reshuffle", "reshuffle": "pile draw", "play": "hand play_area",
    "scout": "pays cost area card_name", "prepare": "pays cost ammo card_name put play_area",
}  # fmt: skip
_PART_OF_ANY_MOVE = ("name", "minor", "zombie", "round", "use")
# These mean one thing, as "put" and "give" do not.
_PLAIN_ACTS = ("shoot", "heal", "scout", "save", "ready", "reshuffle", "unprepare", "eat", "drive")
_PAID_FOR = ("scout", "retrieve", "prepare", "discard")
# These are seldom said in passing, as "help" or "leg" are.
_WEIGHTY = (
    "mission", "goal", "win", "wave", "pile", "area", "ammo", "reward", "give", "borrow", "load", "unprepare",
    "heal", "save", "reshuffle", "scout", "split", "destroy",
)  # fmt: skip


class Moves:
    def __init__(self, focus: Focus, people: People, box: Box, cues: Mapping[str, Cues]) -> None:
        self._focus = focus
        self._people = people
        self._box = box
        self._cues = cues
        self._ranking = Ranking(focus, people, box, cues)

    def asked(self, *, shown: bool) -> tuple[tuple[tuple[Move, ...], ...], bool]:
        """`Finding.moves` and `Finding.partial`. `shown`: the table bears the question out."""
        if self._people.names_a_stranger or self._people.is_aimed_at_a_player:
            return (), False
        actors = [[name] for name in self._people.together()] or [self._people.actors()]
        apart = [
            [reading for reading in self._ranking.likeliest(names) if self._is_safe(reading, shown=shown)]
            for names in actors
        ]
        if not all(apart):
            return (), False
        first = apart[0][0]
        # „Puska” is either of two cards, and the answer for one must not pass for the other's.
        if self._focus.question.has("long_gun"):
            apart = [[reading] for group in apart for reading in group]
        moves = tuple(dict.fromkeys(ways for group in apart if (ways := self._ways(group))))
        return moves, bool(moves) and self._is_partial(first, moves[0][0])

    def of(self, player: str) -> tuple[Move, ...] | None:
        """For "who can ...?". None where it turns on cards in hand, of which the app knows little."""
        readings = self._ranking.likeliest([player])
        if not readings or readings[0].verb in ("heal", "kill", "save", "attack", "round"):
            return None
        return self._ways([each for each in readings if each.verb != "use" or "@prepared" in each.places])

    def _ways(self, readings: list[Reading]) -> tuple[Move, ...]:
        details = (Details(self._focus, self._people, self._box, reading) for reading in readings)
        return tuple(move for each in details for move in each.moves())

    def _is_safe(self, reading: Reading, *, shown: bool) -> bool:
        """A question with no name in it is more often about the rules: all of its words must then fit."""
        focus, card = self._focus, reading.card
        ignored = self._left_out([focus.verb], reading) if focus.verb and reading.verb != "round" else []
        either = any(word.has("or") and word.follows("act") and word.precedes("act") for word in focus.words)
        if either or any(verb.has(*_PLAIN_ACTS) for verb in ignored):
            return False  # not even a no, as it would be on another move
        if card and self._means_another(card):
            return False
        lies = bool(reading.places & _ON_THE_TABLE)
        guessed = card is not None and not lies and not focus.question.has(card.name, "long_gun")
        if focus.question.has("name") or shown:
            another = any(word.has("card_name") and not word.has("act") for word in focus.words)
            hinted = bool(reading.places) or focus.has("group")
            return not (guessed and (another or focus.has("unknown") or not hinted))
        if "@prepared" in reading.places or focus.has("now"):
            return not focus.has("instead")
        known = _PART_OF.get(reading.verb, "").split()
        if reading.verb == "round":
            return not _unexplained(focus.words, reading, known)
        some = any(word.has("group") and word.follows("indefinite") for word in focus.words)
        general = (
            (guessed and not reading.places)
            or some
            or focus.fits("other|any|anyone|than|twice|must|most|least|later !area", "split")
        )
        return not general and not _unexplained(focus.question.words, reading, known)

    def _means_another(self, card: Card) -> bool:
        """As in „az autó fekszik, elhúzhat vele?” and „a benzin fekszik, használhatja a fűrészhez?”."""
        focus, clauses = self._focus, self._focus.question.clauses
        before = (word for clause in clauses[: clauses.index(focus.clauses[0])] for word in clause.words)
        earlier = focus.question.named(self._box.card, (word for word in before if not word.is_verb))
        named = [word for word in focus.words if word.has(card.name, "long_gun") and not word.is_verb]
        aimed_at = focus.has("use") and any(word.has("toward_case") for word in named)
        with_it = focus.has("therewith") and not named
        return bool(earlier) and card.name not in earlier and (aimed_at or with_it)

    def _left_out(self, words: list[Word], reading: Reading) -> list[Word]:
        usual = self._cues["cards" if reading.card else "bare"].words_of(reading.verb)
        return _unexplained(words, reading, (*usual, "past"))

    def _is_partial(self, reading: Reading, move: Move) -> bool:
        """A yes must account for every word that matters. A no stands, whatever else is wanted."""
        focus, player = self._focus, self._people.state.player(reading.actor or self._people.seated[0])
        left = self._left_out(focus.words, reading)
        own = (*move.cards, *(entry.card for entry in player.play_area))
        any_card_does = focus.has("pays", "cost", "ammo", "under", "load")
        needed = {*move.cards, reading.card.prepare_with if reading.card and move.verb == "prepare" else None}
        needed |= {SAFE_HOUSE} if move.verb == "save" else set()
        lacking = ruled_out(focus.question)
        left = [word for word in left if not (word.has("card_name") and word.has(*lacking))]
        return (
            bool(needed & lacking)
            or _wants_more(focus, reading, left)
            or (move.verb in _PAID_FOR and not move.on and focus.fits("zombie pays|cost to|for|onto !fight"))
            or any(word.has(*_WEIGHTY) for word in left)
            or any(word.has("card_name") and not word.has(*own) and not any_card_does for word in left)
            or (
                move.verb == "draw"
                and (player.drawn is not None or focus.fits("again|more", "card !5|zombie"))
            )
            or (move.verb == "retrieve" and focus.fits("play !get|cost"))
            or (move.verb == "round" and any(each.fits("card hand next") for each in focus.context))
            or (move.verb == "save" and focus.has("all") and focus.question.has("sideways"))
            or (move.verb == "use" and self._is_a_guess(reading))
            or (_waives_a_cost(focus, move) and not _costs_nothing(reading))
        )

    def _is_a_guess(self, reading: Reading) -> bool:
        """The act comes from the card alone, and a word that is not known may be the real one."""
        focus = self._focus
        if not focus.has("unknown") or any(w.is_verb and reading.cue.rests_on(w.tags) for w in focus.words):
            return False
        fighting = any(player.attacking for player in self._people.state.players)
        aimed = fighting and focus.has("instrument", "with", "toward", "it", "them", "again")
        return not (aimed or focus.has("zombie", "limb", "wound"))


def _unexplained(words: list[Word], reading: Reading, known: Iterable[str]) -> list[Word]:
    known = {*known, *_PART_OF_ANY_MOVE, *((reading.card.name, "group") if reading.card else ())}
    meaningful = (word for word in words if word.has("content", "unknown") and not word.has(*known))
    return [word for word in meaningful if not reading.cue.rests_on(word.tags)]


def _wants_more(focus: Focus, reading: Reading, left: list[Word]) -> bool:
    """It asks for two acts, or for several of what one move does once."""
    card, words = reading.card, focus.words
    counted, most = ["card_name"] if reading.verb == "play" else [], 2 if card and card.copies > 1 else 1
    if reading.verb == "scout" and not focus.has("instrument", "with"):
        counted = ["card"]
    return (
        focus.wants_several
        or (focus.has("and") and any(word.has("Run", *_PLAIN_ACTS) and word.is_verb for word in left))
        or any(w.has("and") and w.follows("Run") and w.precedes("act") for w in words)
        or any(
            (word.number or 0) > most and word.precedes(*counted) and not focus.has("pays", "cost")
            for word in words
        )
        or bool(
            card
            and _stops_at_one(card)
            and any(word.has("all") and word.precedes("zombie") for word in words)
        )
    )


def _stops_at_one(card: Card) -> bool:
    kills_one = card.effect == Effect(kind="kill") and "ammo" not in card.pay
    return kills_one or card.once_per_round or card.does("discard-card")


def is_a_deed(focus: Focus) -> bool:
    """Without a "can", "Ruth reload shotgun?" is a move, while "is her pub ready?" asks what is so."""
    verb = focus.verb
    if verb is None:
        aimed = any(w.has("toward") and w.follows("thing") and w.precedes("name") for w in focus.words)
        return aimed or focus.fits("wish|proposes|again|zombie", "next|new round !name")
    if verb.has("reshuffle") and focus.fits("does name !past|is|have"):
        return True
    aimed = focus.fits("thing|limb", "fight again !past", "shoot|cut zombie name !past|is|does|have|doing")
    aimed |= verb is focus.words[0] and bool(focus.context)
    stative = verb.has("ready", "stand", "take", "draw", "facing", "save", "scout", "reshuffle")
    states = verb.has("position") or (stative and (focus.has("is", "does") or verb.follows("thing")))
    return focus.has("wish", "proposes") or verb.has("inside") or (aimed and not states)


def _costs_nothing(reading: Reading) -> bool:
    card = reading.card
    if card and reading.verb == "prepare":
        return card.prepare == 0 and not (card.prepare_with or card.ammo)
    return reading.verb == "play"


def _waives_a_cost(focus: Focus, move: Move) -> bool:
    """As in "for free" and "without discarding". A gun may be prepared without ammo, though."""
    clauses = [clause for clause in focus.question.clauses if clause.sentence == focus.clauses[-1].sentence]
    lacking = {tag for clause in clauses if clause.has("without") for tag in clause.tags}
    costs = {
        "cost",
        "discard",
        "destroy",
        "card",
        "get",
        "Survivor",
        "zombie",
        *["ammo"] * (move.verb != "prepare"),
    }
    for_nothing = focus.question.lang != "en" or focus.words[-1].has("free")  # not "is he free to ..."
    is_free = focus.has("free") and not focus.has("Raid", "reward", "not") and for_nothing
    return is_free or bool(lacking & costs)
