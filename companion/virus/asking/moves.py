"""Ranks the moves that could be meant on this table against the words of a question."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.core.asking.cues import Cue, Cues
from companion.core.asking.focus import Focus
from companion.core.asking.question import Word, tags_of
from companion.virus.asking.facts import GROUPS, card_facts, in_group, table_facts
from companion.virus.asking.people import People
from companion.virus.cards import Box, Card
from companion.virus.state import State

__all__ = ["Reading", "likeliest"]

# What a card gains by how the question points at it, and by where it lies.
_NAMED, _OF_THE_KIND, _NAMED_EARLIER, _UNNAMED = 2.5, 1.0, 1.3, -1.0
_PLACES = {"@prepared": 0.9, "@sideways": 0.7, "@scouted": 0.7, "@held": 0.2}
# A move without a card has neither gain, so it gets about as much.
_NO_CARD = 2.0
_OWN_VERB, _PAST, _NEAR = 2.0, -2.5, 0.4
_LATER_ACTOR = -0.25
_TIE = 0.05
_LOWEST = 4.0


class Reading(NamedTuple):
    score: float
    verb: str
    actor: str
    card: Card | None = None
    named: bool = False
    """The card's own name was said, and not only its kind or what it does."""


def likeliest(
    focus: Focus, people: People, actors: list[str], box: Box, cues: Mapping[str, Cues]
) -> list[Reading]:
    """The best reading, with any that are as good. `actors` may be the one to act, the likeliest first."""
    ranker, card_cues, bare_cues, state = (
        _Ranker(focus, people, box),
        cues["cards"],
        cues["bare"],
        people.state,
    )
    everyone = actors == people.seated and not focus.has("he", "she")
    readings = [reading for reading in ranker.bare(bare_cues, "") if reading.verb in ("round", "none")]
    for place, actor in enumerate(actors):
        found = [*ranker.with_cards(card_cues, actor, state), *ranker.bare(bare_cues, actor)]
        doubt = 0 if everyone else _LATER_ACTOR * place
        readings += [each._replace(score=each.score + doubt) for each in found if each.verb != "round"]
    best = max(readings, key=lambda reading: reading.score, default=None)
    if best is None or best.score < _LOWEST or best.verb == "none":
        return []
    tied = [each for each in readings if each.score > best.score - _TIE and each.verb == best.verb]
    return list({(each.actor, each.card and each.card.name): each for each in tied}.values())


class _Ranker:
    def __init__(self, focus: Focus, people: People, box: Box) -> None:
        self._focus = focus
        self._people = people
        self._box = box
        self._present = tags_of(word for word in focus.words if not (word.has("past") and word.has("act")))
        self._earlier = {tag for clause in focus.context for tag in clause.tags}

    def _weigh(self, cue: Cue, facts: set[str]) -> float:
        verb = self._focus.verb
        is_the_verb = verb is not None and cue.rests_on(verb.tags - {"act"})
        return cue.weight + _OWN_VERB * is_the_verb + _PAST * (not cue.fits(self._present | facts))

    def bare(self, cues: Cues, actor: str) -> Iterator[Reading]:
        for cue in cues.fitting(self._focus.tags):
            yield Reading(self._weigh(cue, set()) + _NO_CARD, cue.meaning, actor)

    def with_cards(self, cues: Cues, actor: str, state: State) -> Iterator[Reading]:
        focus, places = self._focus, table_facts(self._box, state, state.player(actor))
        towards = self._towards_another(actor)
        possible = [cue for cue in cues.all if cue.could_fit(focus.tags)]
        for card in self._box.cards:
            word = next((word for word in focus.words if word.has(card.name)), None)
            gain, facts = self._pointed_at(card, word, places[card.name])
            facts |= card_facts(card) | places[card.name] | towards
            tags = focus.tags | facts
            for cue in possible:
                if cue.fits(tags):
                    score = self._weigh(cue, facts) + gain + self._nearness(cue, word)
                    yield Reading(score, cue.meaning, actor, card, bool(word) or card.name in self._earlier)

    def _pointed_at(self, card: Card, word: Word | None, places: set[str]) -> tuple[float, set[str]]:
        focus = self._focus
        lying = max((_PLACES.get(place, 0) for place in places), default=0)
        if word:
            return _NAMED + lying, {"@named", *(["@instrument"] if _is_instrument(word) else [])}
        kinds = [group for group in GROUPS if group in focus.tags and group != "person"]
        if kinds and not any(in_group(card, group) for group in kinds):
            return _UNNAMED + lying, set()
        if "long_gun" in focus.tags | self._earlier and in_group(card, "long_gun"):
            return _OF_THE_KIND + lying * (places != {"@held"}), {"@named"}
        earlier = card.name in self._earlier and not any(
            word.has("card_name") and not word.has("Run") for word in focus.words
        )
        kind_earlier = not focus.has("thing") and any(in_group(card, g) for g in GROUPS if g in self._earlier)
        gain = _OF_THE_KIND * bool(kinds) + (_NAMED if focus.has("it") else _NAMED_EARLIER) * earlier
        if gain or (kind_earlier and lying):
            return gain + lying, {"@named"}
        return _UNNAMED + lying * 2, set()

    def _nearness(self, cue: Cue, card_word: Word | None) -> float:
        """In "pay a Survivor to prepare the Pub", what is prepared comes right after the verb."""
        words = self._focus.words
        if card_word is None:
            return 0
        steps = [
            words.index(card_word) - place
            for place, word in enumerate(words)
            if word.has("act") and cue.rests_on(word.tags - {"act"})
        ]
        distance = min((step if step >= 0 else 2 - step for step in steps), default=len(words))
        return (
            _NEAR / (1 + distance) * 4
            if self._focus.question.lang == "en"
            else _NEAR * card_word.has("object")
        )

    def _towards_another(self, actor: str) -> set[str]:
        if not self._people.others(actor) and not self._focus.has("other"):
            return set()
        recipients = (
            word
            for word in self._focus.words
            if word.has("name", "him", "her", "me", "other")
            and not word.has(actor)
            and not self._people.possessed(word)
        )
        taken = ["@from_another"] * bool(self._people.giver() and not self._focus.has("zombie", "wound"))
        handed = any(word.follows("to", "throw", "put", "hand") or word.has("dative") for word in recipients)
        return {"@for_another", *taken, *(["@to_another"] if handed else [])}


def _is_instrument(word: Word) -> bool:
    earlier = (
        word.before.before if word.before and word.follows("article", "whose", "number") else word.before
    )
    return word.has("instrument") or (earlier is not None and earlier.has("with", "cost", "discard"))
