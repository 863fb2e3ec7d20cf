"""Answers about the crew, the dice and the episodes."""

from collections.abc import Callable, Iterable

from companion.asking import say as any_text
from companion.asking.facts import Fitted, Tally, Told, across
from companion.asking.question import Inquiry
from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.epics.dice import FACES, Dice, holds, spelled
from companion.epics.episodes import rulebook_episodes
from companion.epics.game import Rules
from companion.epics.heroes import hero_cards
from companion.epics.moves import Move
from companion.epics.state import Hero, State
from companion.epics.wording import distance_in_words, event_in_words, next_step

_ABILITY_OF = {
    "heal": "heal", "wake": "stand", "borrow": "borrow", "add": "resize", "remove": "resize", "flip": "flip",
    "raise": "shift", "lower": "shift", "change": "turn",
}  # fmt: skip


_RULES = {
    "life": "death", "dead": "death", "alive": "death", "resting": "rest", "how_to_end": "rest",
    "standing": "turn", "active": "turn", "episodes": "episodes", "events": "episodes",
    "solved_episodes": "win", "goal": "win",
}  # fmt: skip


def say(key: str, **values: object) -> Text:
    return any_text(f"crew.{key}", **values)


def tell(
    topics: list[str], question: Inquiry, game: Rules, state: State | None, me: str | None
) -> Told | None:
    """By the likeliest of the topics that has something to say."""
    facts = CrewFacts(question, state) if state else HeroFacts(question)
    for topic in topics:
        if topic == "advice" and state:
            return Told(Fitted([]), request=Move("advise"))
        if text := hasattr(facts, topic) and getattr(facts, topic)():
            printed = topic in ("ability", "able", "full_life")
            cards = tuple(hero_cards()[name].rule for name in facts.named if printed)
            return Told(
                text,
                cards or tuple(f"epics.{rule}" for rule in _RULES.get(topic, "").split()),
                of_the_cards=printed,
            )
    return None


class HeroFacts:
    """What is printed on the hero cards. Each public method is a topic."""

    def __init__(self, question: Inquiry) -> None:
        self._focus = question.focus
        self.named = (
            self._focus if self._focus.has("name", "who", "anyone", "we", "character") else question
        ).names()

    def ability(self) -> Text:
        return self._abilities(self.named or ())

    def _abilities(self, names: Iterable[str]) -> Text:
        return Fitted(
            any_text("ability", who=name, ability=hero_cards()[name].ability.in_words()) for name in names
        )

    def _faces(self, lying: Dice = ()) -> Dice:
        """Those that the question names: each die of "the fives", and no number that counts dice."""
        counts = ("dice", "of", "sized", "life", "time")
        words = (word for word in self._focus.having("digits", "sized") if not word.precedes(*counts))
        return tuple(
            face
            for word in words
            if (face := word.number or 0) in FACES
            for _ in range(max(1, lying.count(face) * word.has("plural")))
        )

    def able(self) -> Text | None:
        kind = next((kind for tag, kind in _ABILITY_OF.items() if self._focus.has(tag)), None)
        aim = next(reversed(self._faces()), None)
        cards = [card for card in hero_cards().values() if card.ability.kind == kind]
        names = [card.name for card in cards if kind != "turn" or not aim or aim in card.ability.targets]
        return self._abilities(names) if names else None

    def full_life(self) -> Text:
        cards = [hero_cards()[name] for name in self.named or hero_cards()]
        facts = [Tally(card.name, card.life, say("full_life", who=card.name, n=card.life)) for card in cards]
        return self._across(facts)

    life = full_life

    def _across(self, facts: Iterable[Tally]) -> Text:
        wording = {"nobody": any_text("no_one"), "total": say("life_total")}
        return across(self._focus, list(facts), named=bool(self.named), wording=wording)


class CrewFacts(HeroFacts):
    def __init__(self, question: Inquiry, state: State) -> None:
        super().__init__(question)
        self._state, focus = state, question.focus
        if not self.named and state.hero and focus.has("i", "my", "he", "she") and not focus.has("who"):
            self.named = [state.hero]

    def _heroes(self) -> list[Hero]:
        return [self._state.named(name) for name in self.named] or self._state.heroes

    def life(self) -> Text:
        focus, heroes = self._focus, self._heroes()
        if not (self.named or focus.has("most", "least", "nearest", "worst", "who")):
            lives = Joined((f"{hero.name} {hero.life}" for hero in heroes), ", ")
            return say("lives", n=sum(hero.life for hero in heroes), lives=lives)
        if focus.has("nearest", "worst"):  # to death
            lowest = min((hero.life for hero in heroes if hero.alive), default=0)
            return Fitted(self._status(hero) for hero in heroes if hero.life == lowest)
        return self._across(
            Tally(hero.name, hero.life, self._status(hero)) for hero in heroes if hero.alive or self.named
        )

    def lost_life(self) -> Text:
        lost = [(hero, hero.full_life - hero.life) for hero in self._heroes()]
        facts = [
            Tally(hero.name, n, say("lost_life", who=hero.name, n=n, life=hero.life))
            for hero, n in lost
            if n or self.named
        ]
        return self._across(facts) if facts else say("no_hurt")

    hurt = lost_life

    def _status(self, hero: Hero) -> Text:
        key = "dead" if not hero.alive else "resting" if hero.resting else "standing"
        return say(f"is_{key}", who=hero.name, life=hero.life, full=hero.full_life)

    def _those(self, key: str, fits: Callable[[Hero], bool]) -> Text:
        if self.named:
            return Fitted(map(self._status, self._heroes()))
        names = [hero.name for hero in self._state.heroes if fits(hero)]
        return say(key, n=len(names), who=all_of(names)) if names else say(f"no_{key}")

    def dead(self) -> Text:
        if self._focus.has("nearest"):
            return self.life()
        return self._those("dead", lambda hero: not hero.alive)

    def alive(self) -> Text:
        return self._those("alive", lambda hero: hero.alive)

    def resting(self) -> Text:
        return self._those("resting", lambda hero: hero.alive and hero.resting)

    def standing(self) -> Text:
        return self._those("standing", lambda hero: hero.standing)

    def active(self) -> Text:
        state = self._state
        player = say("player", n=state.player) if state.players > 1 else ""
        return Joined([say("active", who=state.hero) if state.hero else say("no_active"), player])

    def episodes(self) -> Text:
        state = self._state
        current = say("episode", name=state.episode) if state.episode else ""
        left = [episode.name for episode in state.unsolved]
        rest = say("episodes_left", n=len(left), names=all_of(left)) if left else next_step(state)
        return Fitted([rest, current] if self._focus.has("left", "amount", "need") else [current, rest])

    def goal(self) -> Text:
        return Fitted([say("goal"), self.episodes()])

    def next_step(self) -> Text:
        return next_step(self._state)

    def how_to_end(self) -> Text:
        return any_text("how.rest")

    def how_to_undo(self) -> Text:
        return any_text("how.undo")

    def solved_episodes(self) -> Text:
        solved, dealt = self._state.solved, len(self._state.episodes)
        return (
            say("solved", n=len(solved), dealt=dealt, names=all_of(solved))
            if solved
            else say("no_solved", dealt=dealt)
        )

    def events(self) -> Text:
        state = self._state
        known, names = (*state.episodes, *rulebook_episodes()), self._focus.names("episode_name")
        named = next((each for each in known if each.name in names), state.current)
        if named is None:
            return self.episodes()
        events, under_way = named.parsed(), named is state.current
        done = state.event_index if under_way else len(events) * (named.name in state.solved)
        ahead = events[done + (under_way and self._focus.has("next")) :]
        key = "events_under_way" if under_way else "events"
        count = say(key, name=named.name, n=len(events), left=len(events) - done, number=done + 1)
        listed = [] if self._focus.has("amount") else ahead
        return Fitted([count, *(say("listed_event", event=event_in_words(each)) for each in listed)])

    def event(self) -> Text:
        event = self._state.event
        if event is None:
            return self.episodes()
        return Fitted(
            [say("event", number=self._state.event_index + 1, event=event_in_words(event)), self._gap()]
        )

    def _gap(self) -> Text | str:
        state = self._state
        if state.event is None or state.to_throw or not state.lying:
            return ""
        return (
            say("met") if state.met else say("not_met", distance=distance_in_words(state.event, state.lying))
        )

    def distance(self) -> Text:
        if self._state.event is None:
            return self.episodes()
        return Fitted([self._gap(), say("needs", event=event_in_words(self._state.event))])

    def dice(self) -> Text:
        state, lying = self._state, self._state.lying
        face = next(iter(self._faces()), None)
        return Fitted(
            [
                say("count_of_face", n=lying.count(face), face=face) if face else "",
                say("dice", n=len(lying), dice=spelled(lying), sum=sum(lying)) if lying else say("no_dice"),
                say("to_throw", n=state.to_throw) if state.to_throw else "",
            ]
        )

    def to_throw(self) -> Text:
        return say("to_throw", n=self._state.to_throw) if self._state.to_throw else self.dice()

    def odds(self) -> Text:
        from companion.epics.odds.outlook import throwing_odds  # only the odds wait for numpy

        state = self._state
        named = self._faces(state.lying)
        marks = self._focus.has("keep", "reroll") and holds(state.thrown or state.dice, named)
        lines = throwing_odds(state, named if marks else ())
        return Fitted([Joined([line, "."], "") for line in lines] or [self.distance()])
