"""What grammar settles of who is meant, before any model is asked."""

from companion.asking.question import Inquiry, PlanStep
from companion.asking.words import Word
from companion.virus.state import State


def speaker_of(question: Inquiry, state: State, speaker: str | None) -> str | None:
    """Who "I" is. A question may say so itself: "I'm Adam", "Ruth here", "Ruth: can I ...?"."""
    said = [word for word in question.having("name") if word.follows("i_am") or word.precedes("speaking")]
    said += [word for word in question.words[:1] if word.stop == ":" and question.has("i")]
    seated = [player.name for player in state.players]
    introduced = next((word.name for word in said if word.name in seated), None)
    return introduced or speaker or (None if seated[1:] else seated[0])


def _disagree(one: Word, other: Word) -> bool:
    return {"male", "female"} <= one.tags | other.tags


class People:
    def __init__(self, question: Inquiry, state: State, speaker: str | None, mover: str | None) -> None:
        """`mover` makes every move, whoever the question names."""
        self.speaker, self.mover = speaker_of(question, state, speaker), mover
        self.seated = [player.name for player in state.players]
        self._named = [word for word in question.having("name") if word.name in self.seated]
        asked = [word for step in question.steps if step.role == "asked" for word in step.words]
        first = next((word.name for word in (*asked, *self._named) if word in self._named), None)
        self.asked_about = mover or first or self.speaker

    def is_known(self, who: str) -> bool:
        return who in (self.speaker, self.mover, *(word.name for word in self._named))

    def supposed_of(self, step: PlanStep) -> str:
        """A helper's name comes first, and the patient's last."""
        named = [name for name in step.names() if name in self.seated]
        named = [] if step.fits("heal him|her|it|them") and not named[1:] else named
        own = self.speaker if step.has("i", "my", "me") else None
        return next(reversed(named), None) or own or self.asked_about or self.seated[0]

    def may_move(self, step: PlanStep, who: str, last: str | None) -> bool:
        """The name after "can" moves, as does the one after "Adam and", and a "he" is no Ruth."""
        for word in step.having("name"):
            link = word.before
            if (
                link
                and link.has("and", "or")
                and link.before
                and link.before.name == last
                and not word.has("owner")
            ):
                return who == word.name
        subjects = [word for word in step.words if word in self._named and word.follows("inverts")]
        if subjects and not subjects[0].has("owner") and not step.has("request", "be", "by", "let"):
            return who == subjects[0].name
        pronouns = [] if step.has("name") else step.having("he", "she")[:1]
        return not any(_disagree(word, name) for word in pronouns for name in self._named if name.name == who)

    def aimed_at(self, step: PlanStep, who: str) -> str | None:
        """By a pronoun, as in "Ruth has none, but can Adam use it on her?" and "one of hers"."""
        if set(step.names()) - {who}:
            return None
        others = [word for word in reversed(step.earlier) if word in self._named and word.name != who]
        theirs = any(word.precedes("zombie") for word in step.having("they"))  # „az ő zombija”
        theirs |= any(word.text == "ra" for word in step.words) and not step.has("zombie")
        if others and (theirs or PlanStep(step.having("them")).has("behalf")):  # „helyette”
            return others[0].name
        for word in step.having("him", "her", "his"):
            is_object = word.follows("toward", "for", "of", "act") and not word.precedes("content", "self")
            if is_object and not (word.follows("toward") and word.before and word.before.follows("zombie")):
                return next((other.name for other in others if not _disagree(word, other)), None)
        return None
