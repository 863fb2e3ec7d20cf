"""A move, and the shape that each verb's move may take."""

from typing import NamedTuple

from companion.core.names import MAX_NUMBER
from companion.core.text import Text
from companion.core.verdict import Offer

MANY = 20


class Move(NamedTuple):
    verb: str
    player: str | None = None
    """A character's name."""
    words: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    ammo: int | None = None
    at: tuple[str, ...] = ()
    on: tuple[int, ...] = ()
    """The sizes of the zombie cards aimed at, in order."""
    took: tuple[int, ...] | None = None
    """The zombie cards that really came off the pile at a reshuffle."""
    content: str = ""
    """For one of the `UPDATES`: what it brings into the game, as JSON."""

    @property
    def line(self) -> str:
        """The English line that reads as this move."""
        ammo = [] if self.ammo is None else ["ammo", self.ammo]
        at = [{"give": "to", "reshuffle-all": ""}.get(self.verb, "at"), *self.at] if self.at else []
        took = [] if self.took is None else ["took", *(self.took or ["none"])]
        cards = (" with " if self.verb == "load" else ", ").join(self.cards)
        on = ["on", *self.on] if self.on else []
        parts = [self.player, self.verb, cards, *self.words, *self.numbers, *ammo, *at, *on, *took]
        return " ".join(str(part) for part in parts if part not in (None, ""))

    def offered(self, label: Text) -> Offer:
        return Offer(label, self.line, self)


class Shape(NamedTuple):
    """Each pair is the fewest and the most."""

    example: str
    words: tuple[str, ...] = ()
    word_count: tuple[int, int] = (0, 1)
    cards: tuple[int, int] = (0, 0)
    numbers: tuple[int, int] = (0, 0)
    values: tuple[int, int] = (1, MAX_NUMBER)
    clauses: tuple[str, ...] = ("at",)
    needs_player: bool = True

    @property
    def takes_sizes(self) -> bool:
        return self.values == _SIZE

    def bounds(self, largest_zombie: int) -> tuple[int, int]:
        return (1, largest_zombie) if self.takes_sizes else self.values


_SIZE = (1, 4)
_ONE = (1, 1)
_OPTIONAL = (0, 1)
_SLOTS = ("leg", "arm", "brain")
_AIMED = ("at", "on")
_EFFECT_WORDS = ("leg", "arm", "itself", "from-discard")
SETTABLE = (
    "wave",
    "saved",
    "draw-pile",
    "discard-pile",
    "discard-zombies",
    "kills",
    "round",
    "zombie-pile",
    "attacking",
    "wounds",
)
PLACES = ("prepared", "sideways", "gone")
_SET_WORDS = (*SETTABLE, *PLACES, "leg", "arm", "none")
ASK_ONLY = ("moves", "danger", "cards", "layout", "survive", "advise")
UPDATES = ("update", "include")
CORRECTABLE = ("retrieve", "prepare", "effect", "type", "deck")


def _strike(verb: str, cards: tuple[int, int] = (0, 0)) -> Shape:
    return Shape(f"{verb} 1 on 2", ("all", "zombie"), (0, 2), cards, _OPTIONAL, clauses=_AIMED)


SHAPES = {
    "wound": Shape("wound leg", _SLOTS, _ONE),
    "heal": Shape("heal leg", _SLOTS),
    "save": Shape("save 1", numbers=_OPTIONAL),
    "reshuffle": Shape("reshuffle", numbers=_OPTIONAL, values=(0, 99), clauses=("at", "took")),
    "reshuffle-all": Shape("reshuffle-all", needs_player=False),
    "missed": Shape("missed 1", ("zombie",), numbers=_OPTIONAL, values=(1, MANY)),
    "draw": Shape("draw 1 2", ("none",), numbers=(0, MANY), values=_SIZE),
    "kill": _strike("kill"),
    "discard": _strike("discard", cards=_OPTIONAL),
    "remove": _strike("remove"),
    "kill-card": Shape("kill-card 2", numbers=_OPTIONAL, values=_SIZE, clauses=_AIMED),
    "discard-card": Shape("discard-card 2", numbers=_OPTIONAL, values=_SIZE, clauses=_AIMED),
    "attack": Shape("attack leg", (*_SLOTS, "prevented"), _ONE, clauses=_AIMED),
    "return": Shape("return 2", ("from-discard",), numbers=(1, MANY), values=_SIZE),
    "add": Shape("add 1", numbers=(1, MANY), values=_SIZE),
    "goal": Shape("goal yes", ("yes", "no"), _ONE),
    "fail": Shape("fail"),
    "set": Shape("set wave 3", _SET_WORDS, (0, 3), _OPTIONAL, (0, MANY), (0, MAX_NUMBER), ("ammo",)),
    "round": Shape("round", numbers=_OPTIONAL, clauses=(), needs_player=False),
    "hand": Shape(
        "hand Run, Run, Survivor, Dog", ("none", "zombie"), (0, 2), (0, MANY), (0, MANY), _SIZE, ()
    ),
    "play": Shape("play Run", _EFFECT_WORDS, (0, 2), (1, 2), _OPTIONAL, clauses=_AIMED),
    "scout": Shape("scout Rifle", cards=_OPTIONAL, numbers=_OPTIONAL, values=_SIZE),
    "retrieve": Shape("retrieve Rifle", cards=_ONE),
    "reward": Shape("reward Rifle", cards=_OPTIONAL, numbers=_OPTIONAL, values=_SIZE),
    "destroy": Shape("destroy Pistol", ("zombie",), cards=_OPTIONAL, numbers=_OPTIONAL, values=_SIZE),
    "prepare": Shape("prepare Shotgun ammo 2", cards=(1, 5), clauses=("at", "ammo")),
    "load": Shape("load Pistol with Magazine", ("zombie",), cards=(1, 2), numbers=_OPTIONAL, values=_SIZE),
    "use": Shape(
        "use Machete on 2", (*_EFFECT_WORDS, "sideways"), (0, 3), (1, MANY), _OPTIONAL, clauses=_AIMED
    ),
    "give": Shape("give Pistol to Adam", cards=_ONE),
    "unprepare": Shape("unprepare Pistol", cards=_ONE),
    "moves": Shape("moves", clauses=()),
    "danger": Shape("danger", clauses=()),
    "advise": Shape("advise", ("leg", "arm"), (0, 2), (0, 4), clauses=()),
    "cards": Shape("cards", clauses=()),
    "layout": Shape("layout", clauses=(), needs_player=False),
    "survive": Shape("survive", clauses=(), needs_player=False),
}
