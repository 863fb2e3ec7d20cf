"""Who a question is about: by name, by pronoun, or as the one who asks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from companion.core.asking.focus import Focus
from companion.core.asking.question import Word
from companion.virus.state import State

_CASES = ("object", "dative", "near", "instrument", "onto", "from", "reason")
_MEN = ("Adam", "Robert")
_FURTHEST_POSSESSION = 3


class People:
    def __init__(self, focus: Focus, state: State, speaker: str | None) -> None:
        self.state = state
        self.seated = [player.name for player in state.players]
        self._focus = focus
        self._english = focus.question.lang == "en"
        self._listed = _lists_of_names(focus.words)
        self.asker = self._introduced() or speaker or (self.seated[0] if len(self.seated) == 1 else None)

    def named(self, words: Iterable[Word]) -> list[str]:
        return self._focus.question.named(self.seated, words)

    def _first(self, words: Iterable[Word]) -> str | None:
        return next(iter(self.named(words)), None)

    def _introduced(self) -> str | None:
        """As in "I'm Adam", "Ruth here" and "Ruth: can I ...?"."""
        question = self._focus.question
        words = (word for word in question.words if not word.has("owner"))
        said = self._first(word for word in words if word.follows("i_am") or word.precedes("speaking"))
        signed = re.match(r"(?i)\s*\w+(:| again\s*[-–—,:.])", question.typed) and question.has("i", "my")
        return said or (self._first(question.words[:1]) if signed else None)

    @property
    def names_a_stranger(self) -> bool:
        return any(word.has("name") and not word.one_of(self.seated) for word in self._focus.words)

    @property
    def is_aimed_at_a_player(self) -> bool:
        """As in "can Adam shoot Ruth?"."""
        names = [word for word in self._focus.words if word.has("name") and not word.has("owner")]
        struck = any(word.follows("fight") if self._english else self._is_object(word) for word in names)
        return (
            struck
            and self._focus.has("fight")
            and not self._focus.has("zombie", "help", "prevent", "request")
        )

    def _is_object(self, name: Word) -> bool:
        """Without its accent, „Ruthét” (her zombie) looks like one too."""
        return name.has("object") and not any(
            each.attacking for each in self.state.players if name.has(each.name)
        )

    # Whose things they are

    def possessed(self, word: Word) -> Word | None:
        """What follows a name as that player's: "Ruth's last zombie", "Ruth zombiját"."""
        if not (word.has("owner", "whose") if self._english else word.has("dative") or not word.has(*_CASES)):
            return None
        for later in islice(word.onward(), _FURTHEST_POSSESSION):
            if later.has("article", "name", "act", "toward", "with", "to") and not later.has("thing", "past"):
                return None
            half_a_name = later.precedes("thing", "card", "pile") and not later.has("thing", "owned")
            if (
                later.has("thing", "zombie", "limb", "wound", "bite", "pile", "card", "play_area")
                and not half_a_name
            ):
                return later if self._english or later.has("owned") else None
        return None

    def stands_for_zombies(self, word: Word) -> bool:
        """As in "he has no zombies, can he take the Machete to Jennie's?"."""
        return word.has("owner") and word.after is None and self._focus.question.has("zombie")

    def _owns(self, word: Word, *tags: str) -> bool:
        owned = self.possessed(word)
        return owned is not None and owned.has(*tags)

    def owner_of(self, *tags: str) -> str | None:
        """Whose card, zombie or limb the question speaks of, if it says."""
        owners = [word for word in self._focus.words if self._owns(word, *tags)]
        return self._first(owners) or (self.asker if any(word.has("my") for word in owners) else None)

    def giver(self) -> str | None:
        """As in "from Jennie", "Jennie-től" and "the rifle Jennie scouted"."""
        return self._first(
            word
            for word in self._focus.words
            if word.has("from") or word.follows("from") or (word.follows("thing") and word.precedes("past"))
        )

    def receiver(self) -> str | None:
        """As in "into Jennie's hands", "in front of Jennie" and „Jennie elé”."""
        return self._first(filter(_is_a_destination, self._focus.words))

    def means_self(self, actor: str) -> bool:
        """It says that the zombie or the wound is the actor's own."""
        if not self._english and any(word.has("limb") and word.has("owned") for word in self._focus.words):
            return not self.mentioned_besides(actor) or actor in self._spoken_of()[:1]
        return self._focus.has("self") or any(
            (word.has(actor) or (word.has("whose") and _fits(actor, word)))
            and self._owns(word, "zombie", "limb", "wound")
            for word in self._focus.words
        )

    # Who acts

    def _is_subject(self, word: Word) -> bool:
        last = self._listed.get(word, word)
        if not word.has("name", "subject") or self.possessed(last) or last.precedes("opinion"):
            return False
        if not self._english:
            # "Szabad Ádámnak elfutni?"
            able = any(each.stem.startswith("tud") for each in self._focus.words)  # "Ádámnak tud segíteni?"
            impersonal = word.has("dative") and self._focus.has("infinitive") and not able
            return impersonal or not (word.has(*_CASES) or word.precedes("beside"))
        after_verb = any(each.is_verb and not each.has("let", "past") for each in word.backward())
        return word.follows("by") or not (after_verb or word.follows("toward", "to", "with", "of", "from"))

    def actors(self) -> list[str]:
        """Who may be the one to act, the likeliest first."""
        return next(self._ways_to_tell_the_actor())

    def together(self) -> list[str]:
        """Those who are each to act, as in "can Adam and Ruth both scout?". A swap is one act."""
        subjects = [word for word in self._focus.words if word.has("name") and self._is_subject(word)]
        joined = subjects[1:] and all(word in self._listed for word in subjects)
        return self.named(subjects) if joined and not self._focus.has("give") else []

    def _ways_to_tell_the_actor(self) -> Iterator[list[str]]:
        focus, words = self._focus, self._focus.words
        asking = [
            word
            for clause in focus.clauses
            if clause.fits("may !not") or clause.echoes
            for word in clause.words
        ]
        subjects = sorted(
            filter(self._is_subject, words),
            key=lambda w: (w.has("dative"), w not in asking, w in self._listed),
        )
        asker, owner = [self.asker] if self.asker else [], self.owner_of("thing")
        by = self._first(word for word in words if word.follows("by"))
        if agent := by or (owner if focus.has("be") else None):
            yield [agent]
        begged = (w for w in words if w.has("object") and focus.has("request") and not self._english)
        if asked := self._first([*filter(_is_asked_to_act, words), *begged]):
            yield [asked]
        if any(word.has("my") and word.has("may", "wish") for word in words):  # "futhatok"
            yield asker
        pronoun = next((word for word in subjects if word.has("he", "she")), None)
        # Not Adam in "Adam wants Ruth's help, is she able?"
        named = [name for name in self.named(subjects) if pronoun not in asking or _fits(name, pronoun)]
        if named and not subjects[0].has("i"):
            yield named[:1]
        if any(word.has("i") for word in subjects) or any(w.has("my") and self.possessed(w) for w in words):
            yield asker
        if any(word.has("anyone") for word in subjects):
            yield self.seated
        earlier = [name for name in self._spoken_of() if not focus.has(name) and _fits(name, pronoun)]
        taken = pronoun or any(word.has("thing") and word.has("object", "instrument") for word in words)
        if owner and _fits(owner, pronoun) and not (earlier and taken):  # "can she take Ruth's gun?"
            yield [owner]
        we = any(word.has("we") for word in subjects) or any(w.has("our") and w.has("may") for w in words)
        if we or any(word.has("you") for word in subjects):
            holders = [
                each.name for each in self.state.players if any(focus.has(e.card) for e in each.play_area)
            ]
            yield (
                holders * we
                or self.named(words)[:1]
                or self._spoken_of()[:1] * (we and focus.has("owned", "bite"))
            )
        if earlier:
            yield earlier
        if focus.has("my", "i") or not (pronoun or self.named(words)):
            yield asker * focus.question.has("i", "my")
        fitting = [name for name in self.seated if _fits(name, pronoun)]
        yield [name for name in self.named(words) if name in fitting][:1] or fitting

    def _spoken_of(self) -> list[str]:
        """The players in the context, those who do something there first."""
        # A name that stands alone in the question comes first: „És Ádám, ő futhat?”
        alone = [each for each in self._focus.context if each.asks and each.opener is each.words[-1]]
        words = [word for clause in (*alone, *self._focus.context) for word in clause.words]
        return self.named(sorted(words, key=lambda word: word.has(*_CASES)))

    # Whom it is for

    def others(self, actor: str) -> list[str]:
        """The other players whom the act is said to be for."""
        words = [word for word in self._focus.words if not self._listed.get(word, word).precedes("opinion")]
        # Not in "can Ruth and Adam run?", nor in "Adam cannot run, can Ruth?". It takes two to swap, though.
        joined = (
            set() if self._focus.has("give") else {*self._listed, *(w for w in words if w.follows("and"))}
        )
        words = [w for w in words if not ((w in joined or w.precedes("not")) and self._is_subject(w))]
        if any(clause.echoes and clause.has(actor) for clause in self._focus.clauses):
            words = [word for word in words if not self._is_subject(word)]
        if named := [name for name in self.named(words) if name != actor]:
            return named
        for word in words:
            if word.has("me", "my") and self.asker and self.asker != actor:
                return [self.asker]
            if word.has("him", "his", "her", "them") and not word.precedes("self"):
                not_the_actor = word.has("him" if self._english else "them") or not _fits(actor, word)
                fitting = [name for name in self.mentioned_besides(actor) if _fits(name, word)]
                if self.possessed(word) and not not_the_actor:  # "her arm" is her own, if none is in need
                    fitting = [p.name for p in map(self.state.player, fitting) if p.wounds or p.attacking]
                if fitting and (not_the_actor or word.follows("help", "for", "to", "heal", "toward", "feed")):
                    return fitting[:1]
        return []

    def mentioned_besides(self, actor: str) -> list[str]:
        return [name for name in self._spoken_of() if name != actor]

    def asked_about(self) -> list[str]:
        """For a question about the table: the players whom it names or points at."""
        focus, named = self._focus, self.named(self._focus.words)
        if named and focus.fits("besides who|anyone"):
            return [name for name in self.seated if name not in named]
        own = focus.has("i", "my") or (focus.has("me") and not focus.has("list"))
        if own and self.asker and (not named or focus.has("or", "and", "than")):
            return list(dict.fromkeys([self.asker, *named]))
        if named or focus.has("who", "anyone", "everyone", "we", "our", "total"):
            return named
        pronoun = next((word for word in focus.words if word.has("male", "female")), None)
        return [name for name in self._spoken_of() if _fits(name, pronoun)][: 1 if pronoun else None]


def _lists_of_names(words: list[Word]) -> dict[Word, Word]:
    """Each name in a list, with the last: what follows that is said of all („Ruth és Jennie szerint”)."""
    runs = (list(run) for _, run in groupby(words, lambda word: word.has("name", "and")))
    lists = (run for run in runs if any(word.has("and") for word in run[1:-1]))
    return {word: run[-1] for run in lists for word in run if word.has("name")}


def _is_asked_to_act(name: Word) -> bool:
    """As in "can Adam let Ruth use it?" and "can he get Ruth to shoot?"."""
    verb = name.after.after if name.after and name.precedes("to") else name.after
    return (
        name.follows("let", "take", "have", "request")
        and verb is not None
        and verb.has("use", "fight", "heal", "help", "drive", "eat", "drink")
    )


def _is_a_destination(name: Word) -> bool:
    place = name.after
    if place and place.has("play_area", "area", "hand", "belongings", "side"):
        onto = (name.follows("toward") and not name.follows("from")) or place.has("onto")
        return name.follows("inside", "to") or place.has("inside") or (onto and not place.has("hand"))
    return name.precedes("in_front") or bool(
        name.before and name.follows("of") and name.before.follows("front")
    )


def _fits(name: str, pronoun: Word | None) -> bool:
    return pronoun is None or not pronoun.has("female" if name in _MEN else "male")
