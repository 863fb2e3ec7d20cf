"""Who a question is about: by name, by pronoun, or as the one who asks."""

from collections.abc import Iterable
from itertools import islice

from companion.core.asking.focus import Focus
from companion.core.asking.question import Word
from companion.virus.state import State

__all__ = ["People"]

_CASES = ("object", "dative", "near", "instrument", "onto", "from", "reason")
_MEN = ("Adam", "Robert")


class People:
    def __init__(self, focus: Focus, state: State, speaker: str | None) -> None:
        self.state = state
        self._focus = focus
        self._lang = focus.question.lang
        self.seated = [player.name for player in state.players]
        self._context = [word for clause in focus.context for word in clause.words]
        self.asker = self._introduced() or speaker or (self.seated[0] if len(self.seated) == 1 else None)

    def _introduced(self) -> str | None:
        """As in "I'm Adam" or "Ruth here"."""
        for word in self._focus.question.words:
            name = word.one_of(self.seated)
            if name and not word.has("owner") and (word.follows("i_am") or word.precedes("speaking")):
                return name
        return None

    def named(self, words: Iterable[Word]) -> list[str]:
        return self._focus.question.named(self.seated, words)

    @property
    def names_a_stranger(self) -> bool:
        return any(word.has("name") and not word.one_of(self.seated) for word in self._focus.words)

    def possessed(self, word: Word) -> Word | None:
        """What follows a name as that player's: "Ruth's last zombie", "Ruth zombiját"."""
        if self._lang == "en" and not word.has("owner", "whose"):
            return None
        for later in islice(word.onward(), 3):
            if later.has("article", "name", "act", "toward", "with", "to") and not later.has("thing", "past"):
                return None
            if later.has("thing", "zombie", "limb", "wound", "pile", "card"):
                if (
                    later.precedes("thing", "card", "pile")
                    and later.after
                    and not later.has("thing", "owned")
                ):
                    continue  # only the first half of a name
                plain = not word.has(*_CASES) or word.has("dative")
                return later if self._lang == "en" or (plain and later.has("owned")) else None
        return None

    def _is_subject(self, word: Word) -> bool:
        if self.possessed(word):
            return False
        if self._lang == "en":
            if word.follows("for"):  # "for Adam to run", but not "take the bite for Adam"
                return not self._acted_before(word)
            return not word.follows("toward", "to", "with", "of", "from") and not self._acted_before(word)
        if word.has("dative"):  # "szabad Ádámnak elfutni"
            return any(each.has("infinitive") for each in self._focus.words)
        return not word.has(*_CASES) and not word.precedes("beside")

    @staticmethod
    def _acted_before(word: Word) -> bool:
        earlier = word.before
        while earlier:
            if (
                earlier.has("act")
                and not earlier.has("let", "past")
                and not earlier.follows("article", "whose")
            ):
                return not word.follows("by")
            earlier = earlier.before
        return False

    def owner_of(self, tag: str) -> str | None:
        """Whose card, zombie or limb the question speaks of, if it says."""
        for word in self._focus.words:
            owned = self.possessed(word) if word.has("name") else None
            if owned and owned.has(tag):
                return word.one_of(self.seated)
        return None

    def giver(self) -> str | None:
        """As in "from Jennie", "the rifle Jennie scouted" and "Jennie-től"."""
        for word in self._focus.words:
            if word.has("name") and (
                word.has("from") or word.follows("from") or (word.follows("thing") and word.precedes("past"))
            ):
                return word.one_of(self.seated)
        return None

    def actors(self) -> list[str]:
        """Who may be the one to act, the likeliest first."""
        words = self._focus.words
        subjects = [word for word in words if word.has("name", "subject") and self._is_subject(word)]
        if any(word.has("you") for word in subjects) and not self._focus.has("name"):
            return []
        passive = any(word.has("be") for word in words)
        agents = self.named(word for word in words if word.follows("by"))
        if passive and (agent := next(iter(agents), None) or self.owner_of("thing")):
            return [agent]
        if self._lang == "hu" and any(word.has("my") and word.has("may", "wish") for word in words):
            return [self.asker] if self.asker else []
        nominative = [
            word for word in subjects if not word.has("dative") and not word.precedes("opinion", "agreed")
        ]
        if named := self.named(nominative) or self.named(subjects):
            first = (nominative or subjects)[0]
            if not first.has("i", "you"):
                return named[:1]
        if any(word.has("i") for word in subjects) or any(
            word.has("my") and self.possessed(word) and not self.named(subjects) for word in words
        ):
            return [self.asker] if self.asker else []
        if any(word.has("anyone") for word in subjects):
            return self.seated
        if any(word.has("we") for word in subjects):
            holders = (
                each for each in self.state.players if any(self._focus.has(e.card) for e in each.play_area)
            )
            owner = self.owner_of("thing")
            return [owner] if owner else [player.name for player in holders] or self.named(words)[:1]
        if owner := self.owner_of("thing"):
            return [owner]
        pronoun = next((word for word in subjects if word.has("he", "she")), None)
        earlier = [
            name for name in self._spoken_of() if name not in self.named(words) and _fits(name, pronoun)
        ]
        if self._focus.has("my", "i") and not earlier:
            return [self.asker] if self.asker else []
        if earlier or self.named(words):
            return earlier or self.named(words)[:1]
        if pronoun:
            return [name for name in self.seated if _fits(name, pronoun)]
        return [self.asker] if self.asker and self._focus.question.has("i", "my") else []

    def _spoken_of(self) -> list[str]:
        """The players in the context, those who do something there first."""
        doers = [word for word in self._context if not word.has(*_CASES) and not word.follows("toward", "to")]
        return list(dict.fromkeys([*self.named(doers), *self.named(self._context)]))

    def others(self, actor: str) -> list[str]:
        """The other players whom the act is said to be for."""
        involved = (word for word in self._focus.words if not word.precedes("opinion"))
        if named := [name for name in self.named(involved) if name != actor]:
            return named
        for word in self._focus.words:
            if word.has("me", "my", "i") and self.asker not in (None, actor) and not self._is_subject(word):
                return [self.asker or ""]
            if word.has("him", "his", "her", "them") and not word.precedes("self"):
                foreign = (
                    not _fits(actor, word) or word.has("him") or (self._lang == "hu" and word.has("them"))
                )
                fitting = [name for name in self._spoken_of() if name != actor and _fits(name, word)]
                if fitting and (foreign or word.follows("help", "for", "to", "heal", "toward")):
                    return fitting[:1]
        return []

    def mentioned_besides(self, actor: str) -> list[str]:
        return [name for name in self._spoken_of() if name != actor]

    def means_self(self, actor: str) -> bool:
        """It says that the zombie or the wound is the actor's own."""
        if self._focus.has("self") or actor in (self.owner_of("zombie"), self.owner_of("limb")):
            return True
        return any(
            word.has("his", "her", "my")
            and _fits(actor, word)
            and (owned := self.possessed(word))
            and owned.has("zombie", "limb", "wound")
            for word in self._focus.words
        )

    def asked_about(self) -> list[str]:
        """For a question about the table: the players whom it names or points at."""
        focus = self._focus
        named = self.named(focus.words)
        if (
            focus.has("i", "me", "my")
            and self.asker
            and not focus.has("list")
            and (not named or focus.has("or", "and"))
        ):
            return list(dict.fromkeys([self.asker, *named]))
        if named or focus.has("who", "anyone", "everyone", "we", "our"):
            return named
        pronoun = next((word for word in focus.words if word.has("male", "female")), None)
        return [name for name in self._spoken_of() if _fits(name, pronoun)][: 1 if pronoun else None]


def _fits(name: str, pronoun: Word | None) -> bool:
    return pronoun is None or not pronoun.has("female" if name in _MEN else "male")
