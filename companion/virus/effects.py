"""Each kind of effect, described once. The referee, the solver, the wording and the questions read these."""

from typing import Literal, NamedTuple

EffectKind = Literal[
    "kill", "discard", "remove", "discard-card", "run-over", "kill-all", "cure",
    "heal", "prevent", "prevent-this-round", "save", "scout", "retrieve", "prepare",
    "ammo", "boost", "free-preparing", "recycle", "by-hand",
]  # fmt: skip

Fate = Literal["kill", "discard", "remove", "cure"]
"""What becomes of a zombie. A cured card stands in the play area as a prepared Survivor."""

Extent = Literal["zombies", "card", "lone", "sweep", "all"]
"""Up to the effect's amount of single zombies; one card; one card that shows a lone zombie; one card, with
all the others discarded; or all of one player's zombies, attacking and in the discard pile."""


class Blow(NamedTuple):
    fate: Fate
    extent: Extent

    @property
    def fates(self) -> tuple[Fate, ...]:
        return (self.fate, "discard") if self.extent == "sweep" else (self.fate,)


class EffectTraits(NamedTuple):
    works: Literal["when-used", "while-prepared", "when-loaded", "never"] = "when-used"
    blow: Blow | None = None
    """How it falls on zombies, if it does."""
    heals: bool = False
    shields: Literal["until-used", "this-round"] | None = None
    """For how long it prevents its own player's wounds."""
    takes_amount: bool = False
    """Whether the effect's `amount` means anything."""
    per: Literal["counts", "applies-to"] | None = None
    """What the effect's `per` means: the prepared cards of that type multiply it, or it works on them."""
    takes_cards: bool = False
    """A move names further cards for it to act on."""
    groups: tuple[str, ...] = ()
    """The groups that those cards must belong to; any, if empty."""
    tracked: bool = True
    """False where the players carry the card's text out by hand."""

    @property
    def is_used(self) -> bool:
        return self.works == "when-used"

    @property
    def is_lasting(self) -> bool:
        return self.works == "while-prepared"

    @property
    def helps_others(self) -> bool:
        """Whether it may be aimed at another player."""
        return bool(self.blow) or self.heals or not self.tracked

    @property
    def one_by_one(self) -> bool:
        """Whether it strikes single zombies, and so may be spread over several cards."""
        return self.blow is not None and self.blow.extent == "zombies"

    def deals(self, fate: Fate) -> bool:
        return self.blow is not None and fate in self.blow.fates


EFFECTS: dict[EffectKind, EffectTraits] = {
    "kill": EffectTraits(blow=Blow("kill", "zombies"), takes_amount=True, per="counts"),
    "discard": EffectTraits(blow=Blow("discard", "zombies"), takes_amount=True, per="counts"),
    "remove": EffectTraits(blow=Blow("remove", "zombies"), takes_amount=True, per="counts"),
    "discard-card": EffectTraits(blow=Blow("discard", "card")),
    "run-over": EffectTraits(blow=Blow("kill", "sweep")),
    "kill-all": EffectTraits(blow=Blow("kill", "all")),
    "cure": EffectTraits(blow=Blow("cure", "lone")),
    "heal": EffectTraits(heals=True, takes_amount=True),
    "prevent": EffectTraits(shields="until-used", takes_amount=True),
    "prevent-this-round": EffectTraits(shields="this-round", takes_amount=True),
    "save": EffectTraits(),
    "scout": EffectTraits(takes_amount=True),
    "retrieve": EffectTraits(takes_cards=True),
    "prepare": EffectTraits(takes_cards=True, groups=("trap", "vehicle", "weapon")),
    "ammo": EffectTraits("when-loaded"),
    "boost": EffectTraits("while-prepared", takes_amount=True, per="applies-to"),
    "free-preparing": EffectTraits("while-prepared", per="applies-to"),
    "recycle": EffectTraits("while-prepared", per="applies-to"),
    "by-hand": EffectTraits(tracked=False),
}

NO_EFFECT = EffectTraits("never")

BLOWS: dict[str, Blow] = {kind: traits.blow for kind, traits in EFFECTS.items() if traits.blow}
"""The kinds that fall on zombies."""
