"""The moves that a question asks about, where it is safe to judge them."""

from collections.abc import Mapping

from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.virus.asking.details import Details
from companion.virus.asking.leftovers import Leftovers
from companion.virus.asking.people import People
from companion.virus.asking.ranking import Ranking, Reading
from companion.virus.cards import Box, Card
from companion.virus.language.moves import Move

_ON_THE_TABLE = frozenset(("@prepared", "@sideways", "@scouted"))
_PART_OF = {
    "attack": "limb wound", "heal": "limb wound", "save": "Survivor person", "round": "end proceed",
    "draw": "hand reshuffle", "reshuffle": "pile draw", "play": "hand play_area",
    "scout": "pays cost area card_name", "prepare": "pays cost ammo card_name put play_area",
}  # fmt: skip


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
        return moves, bool(moves) and self._leftovers(first).forbid_a_yes(moves[0][0])

    def of(self, player: str) -> tuple[Move, ...] | None:
        """For "who can ...?". None where it turns on cards in hand, of which the app knows little."""
        readings = self._ranking.likeliest([player])
        if not readings or readings[0].verb in ("heal", "kill", "save", "attack", "round"):
            return None
        return self._ways([each for each in readings if each.verb != "use" or "@prepared" in each.places])

    def _ways(self, readings: list[Reading]) -> tuple[Move, ...]:
        details = (Details(self._focus, self._people, self._box, reading) for reading in readings)
        return tuple(move for each in details for move in each.moves())

    def _leftovers(self, reading: Reading) -> Leftovers:
        return Leftovers(self._focus, self._people, reading, self._cues["cards" if reading.card else "bare"])

    def _is_safe(self, reading: Reading, *, shown: bool) -> bool:
        """A question with no name in it is more often about the rules: all of its words must then fit."""
        focus, card = self._focus, reading.card
        left = self._leftovers(reading)
        either = any(word.has("or") and word.follows("act") and word.precedes("act") for word in focus.words)
        if either or left.include_the_act:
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
            return not left.among(focus.words, known)
        some = any(word.has("group") and word.follows("indefinite") for word in focus.words)
        general = (
            (guessed and not reading.places)
            or some
            or focus.fits("other|any|anyone|than|twice|must|most|least|later !area", "split")
        )
        return not general and not left.among(focus.question.words, known)

    def _means_another(self, card: Card) -> bool:
        """As in „az autó fekszik, elhúzhat vele?” and „a benzin fekszik, használhatja a fűrészhez?”."""
        focus, clauses = self._focus, self._focus.question.clauses
        before = (word for clause in clauses[: clauses.index(focus.clauses[0])] for word in clause.words)
        earlier = focus.question.named(self._box.card, (word for word in before if not word.is_verb))
        named = [word for word in focus.words if word.has(card.name, "long_gun") and not word.is_verb]
        aimed_at = focus.has("use") and any(word.has("toward_case") for word in named)
        with_it = focus.has("therewith") and not named
        return bool(earlier) and card.name not in earlier and (aimed_at or with_it)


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
