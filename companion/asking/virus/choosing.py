"""Who moves, what they do with which card, and to whom: the candidates that the fitted models weigh."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from companion.asking.features import of_mentions, of_step, tags
from companion.asking.question import PlanStep
from companion.asking.words import Word
from companion.core.weights import Contender, present
from companion.virus.cards import Box, Card
from companion.virus.mission import CardGroup
from companion.virus.state import Player, State

GROUPS = (*(group for group in get_args(CardGroup) if group != "weapon"), "event", "weapon", "long_gun")
"""The narrower ones come first."""

CARD_VERBS = (
    "use",
    "play",
    "prepare",
    "retrieve",
    "load",
    "give",
    "borrow",
    "unprepare",
    "destroy",
    "discard",
)
_CASES = {"object", "instrument", "reason", "onto", "inside", "dative"}
_UNNAMED_VERBS = ("use", "play", "prepare", "retrieve", "load", "unprepare")
PLAIN_VERBS = (
    "scout", "reshuffle", "round", "attack", "draw", "save", "reward", "heal", "kill", "keep", "pay-zombie",
)  # fmt: skip


class Intent(NamedTuple):
    verb: str
    card: str = ""
    """Empty for "a card", if the verb takes one."""


def in_group(card: Card, group: str) -> bool:
    """„Puska” is any gun that has that word in its name, or is loaded as a rifle is."""
    if group == "long_gun":
        return card.is_a("shooting") and (card.reloadable or card.hungarian.endswith(" puska"))
    return card.is_a(group)


def traits_of(card: Card) -> list[str]:
    traits, kind = card.traits, card.effect.kind if card.effect else "saved"
    holds = {
        "fights": traits.blow,
        "heals": traits.heals,
        "shields": traits.shields,
        "idle": not traits.is_used,
        "loaded": "ammo" in card.pay,
        "spent": {"discard", "destroy"} & set(card.pay),
        "reacts": card.reacts_to,
        "legs": card.needs_legs,
    }
    return [card.type, f"does-{kind}", *(trait for trait, so in holds.items() if so)]


def places_of(box: Box, player: Player, name: str) -> list[str]:
    entries = [entry for entry in player.play_area if entry.card == name]
    held = (*box.character[player.name].deck, *player.gained) if player.hand is None else player.hand
    holds = {
        "prepared": any(entry.prepared for entry in entries),
        "sideways": any(not entry.prepared for entry in entries),
        "scouted": name in player.scouted,
        "held": name in held,
        "gone": name in player.discarded + player.destroyed,
    }
    return [place for place, so in holds.items() if so]


class Chooser:
    def __init__(
        self, step: PlanStep, box: Box, state: State, speaker: str | None, last: Intent | None
    ) -> None:
        """`last` is the plan's move before this one."""
        self._step, self._box, self._state, self._speaker, self._last = step, box, state, speaker, last
        self._said = of_step(step)
        self._groups = [
            (word, group) for word in step.whole.having(*GROUPS) for group in word.tags & {*GROUPS}
        ]

    def _mentions(self, player: Player, hidden: Sequence[Word] = ()) -> list[str]:
        step, words = self._step, [word for word in self._step.whole.words if word not in hidden]
        named = [word for word in words if word.name == player.name and word.has("name")]
        own = [word for word in words if word.has("i", "my", "me")] if player.name == self._speaker else []
        found = of_mentions(step, [*named, *own])
        others = "others here" if set(step.names()) - {player.name} else "no others here"
        found += [f"{others} {zone}" for zone in found if " " not in zone]
        for word in step.having("he", "she", "him", "his", "her") if named else ():
            agrees = any(word.has(sex) and named[0].has(sex) for sex in ("male", "female"))
            found.append(f"pronoun {word.text} {agrees}")
        return found + [f"speaker {others}"] * (player.name == self._speaker)

    def actors(self, moved_last: str | None) -> list[Contender[str]]:
        def evidence(player: Player) -> Iterator[str]:
            yield from self._mentions(player)
            for name in self._step.names("card_name") or self._step.whole.names("card_name"):
                yield from (f"card {place}" for place in places_of(self._box, player, name))
            if player.name == moved_last:
                yield f"moved last {bool(self._step.names())}"
            yield from ["attacked"] * bool(player.attacking) + ["hurt"] * bool(player.wounds)

        return [Contender(each.name, [(present(evidence(each)), ["moves"])]) for each in self._state.players]

    def words_for(self, card: Card) -> list[Word]:
        """Those that name it; or else those that name its kind."""
        named = [word for word in self._step.whole.having("card_name") if word.name == card.name]
        return named or [word for word, group in self._groups if in_group(card, group)]

    def _card_evidence(self, card: Card, player: Player) -> list[str]:
        step, places = self._step, places_of(self._box, player, card.name) or ["elsewhere"]
        words = self.words_for(card)
        found = of_mentions(step, words)
        how = "named" if card.name in step.whole.names("card_name") else "kind" if found[1:] else "implied"
        found += [how, *(f"{how} {place}" for place in places)]
        here = [word for word in words if word in step.words]
        verbs = [each for each in self._said if each.startswith("verb ")]
        found += [f"{how} {bool(here)} {each}" for each in self._said if each in verbs or each == "no verb"]
        others = (each for each in self._state.players if each is not player)
        found += [f"{how} theirs {places[0]}"] * any(
            entry.card == card.name for each in others for entry in each.play_area
        )
        found += [f"no verb {how} {place}" for place in places if "no verb" in self._said]
        for word in here:
            leads = [*(f"led by {tag}" for tag in tags(word.lead)), *word.tags & _CASES, *verbs]
            found += [*leads, *(f"{places[0]} {lead}" for lead in leads)]
        if card.name not in step.names("card_name"):
            rival = any(not word.has("denied") for word in step.having("card_name"))
            refers = step.has("it", "therewith", "again")
            found += [f"{how} rival {rival}", f"{how} refers {refers} {step.whole.has('card_name')}"]
            found += (
                [f"last {self._last.verb}", "last"] if self._last and self._last.card == card.name else []
            )
        return found

    def deeds(self, player: Player) -> list[Contender[Intent]]:
        said, box = self._said, self._box
        facts: dict[str, object] = {
            "attacked": player.attacking,
            "hurt": player.wounds,
            "card here": self._step.has("thing"),
        }
        others = {*self._step.names()} - {player.name}, {*self._step.whole.names()} - {player.name}
        facts[f"others {[*map(bool, others)]} {'no verb' in said}"] = True
        facts[f"named card here {self._step.has('card_name')} {'no verb' in said}"] = True
        table = present(
            [*(fact for fact, so in facts.items() if so), f"after {self._last and self._last.verb}"]
        )
        found = [
            Contender(Intent(verb), [(said, [verb, f"{verb} bare"]), (table, [f"{verb} bare"])])
            for verb in (*PLAIN_VERBS, *CARD_VERBS)
        ]
        for card in box.cards:
            places, named = places_of(box, player, card.name), bool(self.words_for(card))
            if not (named or places) or (
                card.does("save") and card.name not in self._step.whole.names("card_name")
            ):
                continue
            verbs = CARD_VERBS if named else _UNNAMED_VERBS if places != ["held"] else ("use", "play")
            about, traits = present(self._card_evidence(card, player)), traits_of(card)
            for verb in verbs:
                if (verb == "play" and card.type == "event") or (
                    card.does("save") and verb in ("use", "play")
                ):
                    continue  # it is used, or it saves
                kinds = [
                    f"{verb} {trait}" for trait in traits if verb == "use" or trait in ("event", "loaded")
                ]
                evidence = [(said, [verb, *kinds]), (about, ["card", f"card {verb}"]), (table, [verb])]
                found.append(Contender(Intent(verb, card.name), evidence))
        return found

    def targets(self, player: Player, deed: Intent) -> list[Contender[str]]:
        card = self._box.card.get(deed.card) if deed.verb == "use" else None
        heals = deed.verb == "heal" or bool(card and card.traits.heals)
        fights = deed.verb == "kill" or bool(card and card.traits.blow)
        sort = (
            "heal"
            if heals
            else "fight"
            if fights
            else deed.verb
            if deed.verb in ("give", "borrow")
            else "other"
        )
        hints = [f"says {tag}" for tag in ("self", "other", "help", "anyone", "him", "her", "them", "whose")]
        hints = [hint for hint in hints if self._step.has(hint[5:])]

        objects = [
            word for word in self._step.having("him", "her", "them") if not word.precedes("noun", "self")
        ]
        hints += [f"object {word.text} {word.follows('toward', 'for')}" for word in objects]

        likened = [word for word in self._step.later if word.follows("meanwhile") and word.precedes("does")]

        def needy(each: Player) -> bool:
            return bool(each.wounds if heals else each.attacking)

        def candidate(other: Player) -> Contender[str]:
            whose = "own" if other is player else "other"
            found = [
                *self._mentions(other, [*self._step.to_come, *likened] * (other is not player)),
                *hints,
                f"needy {needy(other)}, mover {needy(player)}",
                "always",
            ]
            found += [f"object {each}" for each in found if objects and " " not in each]
            return Contender(other.name, [(present(found), [whose, f"{whose} {sort}"])])

        # Only a fight or a healing can be aimed from another clause.
        near = self._step.has("him", "her", "them", "other") or sort != "other"
        return [
            candidate(other)
            for other in self._state.players
            if near or other is player or other.name in self._step.names() or deed.verb == "use"
        ]
