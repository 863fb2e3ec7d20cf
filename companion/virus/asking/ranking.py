"""Ranks the moves that could be meant on this table against the words of a question."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.core.asking.cues import Cue, Cues
from companion.core.asking.focus import Focus
from companion.core.asking.question import Word, tags_of
from companion.virus.asking.facts import GROUPS, card_facts, in_group, table_facts
from companion.virus.asking.people import People
from companion.virus.asking.premises import ruled_out
from companion.virus.cards import Box, Card

# What a card gains by how the question points at it, and by where it lies.
_NAMED, _NAMED_EARLIER, _OF_THE_KIND, _UNNAMED = 2.5, 1.3, 1.0, -1.0
_RULED_OUT = -2.0
_PLACES = {"@prepared": 0.9, "@sideways": 0.7, "@scouted": 0.7, "@held": 0.2}
# A move without a card has neither gain, so it gets about as much.
_NO_CARD = 2.0
_BESIDE_A_CARD = -3.0
# What a cue gains by resting on the question's own verb, or on one in the past tense.
_OWN_VERB, _PAST = 2.0, -2.5
# What a card gains by standing right after the verb, or in Hungarian by being its object.
_NEXT_TO_VERB, _OBJECT = 1.6, 0.4
_LATER_ACTOR = -0.25
_TIE = 0.05
_LOWEST = 4.0
_AIMS = frozenset(("hit", "help", "shoot", "cut", "heal"))


class Reading(NamedTuple):
    score: float
    cue: Cue
    actor: str
    card: Card | None = None
    places: frozenset[str] = frozenset()
    """Where the app has recorded the actor's card, as `table_facts` gives it."""

    @property
    def verb(self) -> str:
        return self.cue.meaning


class Ranking:
    def __init__(self, focus: Focus, people: People, box: Box, cues: Mapping[str, Cues]) -> None:
        self._focus = focus
        self._people = people
        self._box = box
        words = [word for word in focus.words if not word.is_attribute]
        self._said = tags_of(words)
        self._bare_cues = [cue for cue in cues["bare"].all if cue.could_fit(self._said)]
        self._card_cues = [cue for cue in cues["cards"].all if cue.could_fit(self._said)]
        self._present = tags_of(word for word in words if not (word.has("past") and word.has("act")))
        self._ruled_out = ruled_out(focus.question)
        self._lying = {entry.card for player in people.state.players for entry in player.play_area}
        told = [each for each in focus.context if focus.has("it", "therewith") or not each.strays]
        self._earlier = {tag for clause in told for tag in clause.tags}

    def likeliest(self, actors: list[str]) -> list[Reading]:
        """The best reading, with any that are as good. `actors` has the likeliest first."""
        readings = [reading for reading in self._bare("") if reading.verb in ("round", "none")]
        for place, actor in enumerate(actors):
            doubt = 0 if self._focus.has("anyone") else _LATER_ACTOR * place
            found = (each for each in (*self._with_cards(actor), *self._bare(actor)) if each.verb != "round")
            readings += [each._replace(score=each.score + doubt) for each in found]
        best = max(readings, key=lambda reading: reading.score, default=None)
        if best is None or best.score < _LOWEST or best.verb == "none":
            return []
        tied = [each for each in readings if each.score > best.score - _TIE and each.verb == best.verb]
        # "The Dog is gone, can he still help?" He can, if anything that he has prepared will do.
        if best.verb == "use" and not self._focus.fits("thing|again|therewith", "it use|shoot|with"):
            ready = (each for each in readings if each.actor == best.actor and "@prepared" in each.places)
            tied += [each for each in ready if each.verb == "use" and each.cue.rests_on(self._said & _AIMS)]
        return list({(each.actor, each.card and each.card.name): each for each in tied}.values())

    def _weigh(self, cue: Cue, facts: set[str]) -> float:
        verb = self._focus.verb
        is_the_verb = verb is not None and cue.rests_on(verb.tags - {"act"})
        return cue.weight + _OWN_VERB * is_the_verb + _PAST * (not cue.fits(self._present | facts))

    def _bare(self, actor: str) -> Iterator[Reading]:
        focus, facts = self._focus, self._passing(actor) if actor else set()
        gain = 0 if any(word.has("thing") and _is_the_means(word) for word in focus.words) else _NO_CARD
        cues = (cue for cue in self._bare_cues if cue.fits(self._said | facts))
        # Talk of a bite is seldom the point of a question that names a card.
        aside = any(w.has("card_name") and not w.has("act", *self._ruled_out) for w in focus.words)
        for cue in cues:
            doubt = _BESIDE_A_CARD * (aside and cue.meaning == "attack")
            yield Reading(self._weigh(cue, facts) + gain + doubt, cue, actor)

    def _with_cards(self, actor: str) -> Iterator[Reading]:
        focus, state = self._focus, self._people.state
        places, passing = table_facts(self._box, state, state.player(actor)), self._passing(actor)
        for card in self._box.cards:
            word = next((word for word in focus.words if word.has(card.name)), None)
            gain, facts = self._pointed_at(card, word, places[card.name])
            gain += _RULED_OUT * (card.name in self._ruled_out)
            facts |= card_facts(card) | places[card.name] | passing
            tags = self._said | facts
            for cue in self._card_cues:
                if cue.fits(tags):
                    score = self._weigh(cue, facts) + gain + (self._nearness(cue, word) if word else 0)
                    yield Reading(score, cue, actor, card, places[card.name])

    def _pointed_at(self, card: Card, word: Word | None, places: frozenset[str]) -> tuple[float, set[str]]:
        focus = self._focus
        lying = max((_PLACES.get(place, 0) for place in places), default=0)
        if word:
            means = _is_the_means(word) or word.comes_with("cost", "discard")
            return _NAMED + lying, {"@named", *["@instrument"] * means, *_container(word)}
        kinds = [group for group in GROUPS if focus.has(group) and group != "person"]
        if kinds and not any(in_group(card, group) for group in kinds):
            return _UNNAMED + lying, set()
        if focus.question.has("long_gun") and in_group(card, "long_gun"):
            return _OF_THE_KIND + lying * (places != {"@held"}), {"@named"}
        gain = _OF_THE_KIND * bool(kinds)
        another = any(w.has("card_name") and not w.has("act") for w in focus.words)
        # In "Jennie's pistol is spent, can Adam hack it?" he has his own in mind.
        theirs = card.name in self._lying and not lying and focus.fits("fight !use|with")
        if card.name in self._earlier and not (another or theirs):
            gain += _RULED_OUT if focus.has("alternative") else _NAMED if focus.has("it") else _NAMED_EARLIER
        kind_earlier = any(in_group(card, group) for group in GROUPS if group in self._earlier)
        if gain or (kind_earlier and lying and not focus.has("thing")):
            kind = next((word for word in focus.words if word.has("group")), None)
            return gain + lying, {"@named", *_container(kind)}
        return _UNNAMED + lying * 2, set()

    def _nearness(self, cue: Cue, card_word: Word) -> float:
        """In "pay a Survivor to prepare the Pub", what is prepared comes right after the verb."""
        if self._focus.question.lang != "en":
            return _OBJECT * card_word.has("object")
        words = self._focus.words
        verbs = [
            place for place, word in enumerate(words) if word.has("act") and cue.rests_on(word.tags - {"act"})
        ]
        steps = (words.index(card_word) - place for place in verbs)
        return _NEXT_TO_VERB / (
            1 + min((step if step >= 0 else 2 - step for step in steps), default=len(words))
        )

    def _passing(self, actor: str) -> set[str]:
        """Whether it speaks of another player, and of something going to or from them."""
        focus, people = self._focus, self._people
        if not people.others(actor) and not focus.has("other"):
            return set()
        others = (
            word
            for word in focus.words
            if word.has("name", "him", "her", "me", "other") and not word.has(actor)
        )
        facts = {
            "@for_another": True,
            "@needed": any(
                each.attacking or each.wounds for each in map(people.state.player, people.others(actor))
            ),
            "@hurt": any(people.state.player(name).wounds for name in people.others(actor)),
            "@of_another": people.owner_of("thing") not in (None, actor),
            "@area_of_another": people.owner_of("play_area") not in (None, actor),
            "@placed_with_another": people.receiver() not in (None, actor),
            "@from_another": people.giver() and not focus.has("zombie", "wound"),
            "@to_another": any(
                (
                    word.follows("to", "throw", "put", "hand", "with", "ready", "arm")
                    or word.has("dative", "toward_case")
                )
                and not (people.possessed(word) or people.stands_for_zombies(word))
                for word in others
            ),
        }
        return {fact for fact, holds in facts.items() if holds}


def _is_the_means(word: Word) -> bool:
    return word.has("instrument") or word.comes_with("with")


def _container(word: Word | None) -> list[str]:
    """As in "into the gun", "a puskába" and "a puska alá"."""
    holds = word and (word.has("inside") or word.comes_with("inside", "under") or word.precedes("under"))
    return ["@container"] if holds else []
