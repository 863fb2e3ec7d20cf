"""The moves that a question about a hero or the dice may mean."""

from collections.abc import Iterator

from companion.core.asking.cues import Cue, Cues
from companion.core.asking.focus import Focus
from companion.epics.asking.faces import faces_in
from companion.epics.asking.uses import ABILITY_ACTS, Uses
from companion.epics.dice import FACES
from companion.epics.moves import Move
from companion.epics.state import State

_OWN_VERB = 2


def meant_moves(focus: Focus, state: State, cues: Cues) -> list[Move]:
    """Any one of them would do. There are none if it asks about heroes in general."""
    reading = _Reading(focus, state)
    cue = reading.best(cues)
    return list(reading.moves(cue.meaning)) if cue and reading.is_about_now(cue) else []


class _Reading:
    def __init__(self, focus: Focus, state: State) -> None:
        self._focus = focus
        self._state = state
        self._faces = faces_in(focus, state.lying)
        heroes = [hero.name for hero in state.heroes]
        wanted = (word for word in focus.words if not (word.follows("instead") or word.precedes("behalf")))
        self._mentions = [(name, word) for word in wanted if (name := word.one_of(heroes))]
        told = (word for each in focus.context if not each.strays for word in each.words)
        self._earlier = focus.question.named(heroes, told)
        self._actor = self._subject()
        self._others = [name for name, _ in self._mentions if name != self._actor]

    def _subject(self) -> str | None:
        focus, active, english = self._focus, self._state.hero, self._focus.question.lang == "en"
        for name, word in self._mentions:
            # The name in "Book's ability" is the one who acts only if nobody else can use it.
            if self._borrows() and (word.has("owner") or word.precedes("ability")) and name != active:
                continue
            if (
                (not focus.verb or word.span < focus.verb.span)
                if english
                else not word.has("object", "dative", "onto")
            ):
                return name
        third_person = (
            focus.has("he", "she", "him", "her")
            if english
            else focus.has("them") or not focus.has("our", "my")
        )
        return self._earlier[0] if third_person and self._earlier and active not in self._earlier else active

    def _borrows(self) -> bool:
        return self._state.active is not None and self._state.active.ability.kind == "borrow"

    def best(self, cues: Cues) -> Cue | None:
        focus, faces = self._focus, self._faces
        marks = {"@face": faces.named, "@aim": faces.aim, "@other": self._others, "@earlier": self._earlier}
        tags = focus.tags | {mark for mark, holds in marks.items() if holds}
        verb = focus.verb.tags - {"act"} if focus.verb else set()
        return max(
            cues.fitting(tags), key=lambda cue: cue.weight + _OWN_VERB * cue.rests_on(verb), default=None
        )

    def is_about_now(self, cue: Cue) -> bool:
        """With no name, face or "now" in it, it must say nothing but the move."""
        focus = self._focus
        if focus.question.has("name", "episode_name", "now") or self._faces.named:
            return True
        rest = (
            word
            for word in focus.words
            if not cue.rests_on(word.tags) and not word.has("dice", "event", "turn_of", "life", "minor")
        )
        general = (
            focus.has("character", "you", "anyone", "any", "indefinite", "than") and cue.meaning != "add"
        )
        return not general and not any(word.has("content") and not word.has("act") for word in rest)

    def moves(self, act: str) -> Iterator[Move]:
        state, actor = self._state, self._actor
        if act == "episode":
            named = sorted(
                tag.removeprefix("Episode ") for tag in self._focus.tags if tag.startswith("Episode ")
            )
            others = [
                name for name in named or [each.name for each in state.unsolved] if name != state.episode
            ]
            if not others and self._mentions:  # "can we start Ariel with Simon?"
                yield Move("hero", name=self._mentions[-1][0])
            else:
                yield from (Move("episode", name=name) for name in others or named)
        elif not state.episode:
            return  # with no episode under way, it is about the rules
        elif act == "hero":
            yield Move("hero", name=self._others[-1] if self._others and actor == state.hero else actor)
        elif act == "solved":
            rewarded = self._mentions[-1:] * self._focus.has("life", "reward", "give")
            yield Move("solved", name=next((name for name, _ in rewarded), None))
        elif actor and actor != state.hero:
            # Unless it says "now", it asks what that hero can do on their own turn.
            if not state.named(actor).standing or (state.hero and self._focus.has("now")):
                yield Move("hero", name=actor)
        elif act in ABILITY_ACTS:
            yield from Uses(self._focus, state, self._faces, self._others or self._earlier).moves(act)
        else:
            yield from self._throws(act)

    def _throws(self, act: str) -> Iterator[Move]:
        state, (named, count, _, spared) = self._state, self._faces
        if act == "rest":
            yield Move("rest")
        elif spared and state.thrown:  # the others are thrown again anyway
            yield Move("keep", tuple(face for face in state.thrown if face in spared) or spared)
        elif act == "open":
            if state.dice or not state.to_throw:  # dice in hand are simply thrown
                yield Move("open")
        elif act == "reroll":
            yield Move(
                "reroll",
                named or tuple(sorted(state.lying or FACES, reverse=self._focus.has("most")))[: count or 1],
            )
        elif named or (count and state.thrown):
            yield Move("keep", named or tuple(state.thrown[:count]))
        else:
            yield Move("keep", way="all")
