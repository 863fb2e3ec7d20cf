"""Reads the steps of a plan in Firefly Epics."""

from collections.abc import Iterator

from companion.asking import say
from companion.asking.epics.faces import dice_meant
from companion.asking.epics.moves import ACTS, DiceAttempt
from companion.asking.features import model, of_mentions, of_step
from companion.asking.plan import Reading
from companion.asking.question import Inquiry, PlanStep
from companion.asking.words import KnownName, Word
from companion.core.weights import Contender, present
from companion.epics.dice import holds
from companion.epics.episodes import rulebook_episodes
from companion.epics.game import Rules
from companion.epics.heroes import hero_cards
from companion.epics.moves import Move
from companion.epics.state import State

_FAINT = 0.02
# The acts that account for a verb.
_ACTS_OF = {
    "flip": ("change", "ability"),
    "reroll": ("reroll", "open", "keep", "heal", "stand"),
    "heal": ("heal", "solved", "stand"),
    "add": ("add", "reroll", "hero", "open", "change", "ability", "heal", "episode"),
    "remove": ("remove",),
    "wake": ("stand", "hero", "heal", "change", "ability", "add"),
    "keep": ("keep", "reroll", "hero"),
}
_VAGUE = ("change", "go", "again", "more", "roll", "lose")
_NOT_THE_MOVER = ("object", "dative", "near", "onto", "from", "reason")


def names(game: Rules, state: State | None) -> tuple[KnownName, ...]:
    titles = (
        dict.fromkeys(episode.name for episode in (*state.episodes, *rulebook_episodes())) if state else ()
    )
    episodes = (KnownName(title, ("episode_name",), (title, title.removeprefix("The "))) for title in titles)
    return (*episodes, *(KnownName(name, ("name",), (name,)) for name in hero_cards()))


def acts(step: PlanStep, state: State) -> list[Contender[str]]:
    facts = [f"hero {bool(state.hero)}", f"thrown {bool(state.thrown)}", f"to throw {bool(state.to_throw)}"]
    facts += [f"ability {state.active.ability.kind}"] if state.active else []
    for hero in state.heroes:
        mentions = [word for word in step.whole.words if word.name == hero.name]
        standing = "active" if hero.name == state.hero else "resting" if hero.resting else "other"
        facts += [f"{standing} {each}" for each in of_mentions(step, mentions)] if mentions else []
    said, table = of_step(step), present(facts)
    return [Contender(act, [(said, [act]), (table, [act])]) for act in ACTS]


class PlanReader:
    def __init__(self, question: Inquiry, game: Rules, state: State, speaker: str | None) -> None:
        self._question = question
        self._asker = game.player_number(state, speaker)
        self.speaker = speaker or "whoever has the dice"

    def suppose(self, step: PlanStep, trial: Reading) -> Reading | None:
        state: State = trial.state.draft()
        hero = next(map(state.named, step.names()), state.active)
        if step.role == "told" or hero is None:
            return None
        meant = dice_meant(step, state.lying, self._question.lang)
        if step.fits("life cost|use !have|is") and not step.fits("all|last"):
            return trial  # what the move costs anyway
        if step.fits("life have|is|would|left|owned number|start|last|not") and not step.has("heal", "give"):
            hero.life = min(
                hero.full_life,
                0 if step.has("not") else hero.full_life if step.has("start") else meant.lives or 1,
            )
            what = say("suppose.life", who=hero.name, n=hero.life)
        elif step.fits("die even|also|dummy"):
            return trial  # "even if it kills her"
        elif step.fits("die !dice|not"):
            hero.life, what = 0, say("suppose.life", who=hero.name, n=0)
        elif step.fits("hurt !not"):
            hero.life, what = min(hero.life, hero.full_life - 1), say("suppose.hurt", who=hero.name)
        elif step.fits("resting|rest not", "standing is|would"):
            hero.resting, what = False, say("suppose.standing", who=hero.name)
        elif step.fits("resting is|would", "rest wish", "rest is") and (
            hero.name != state.hero or step.has("is", "would")
        ):
            state.hero = None if hero.name == state.hero else state.hero
            hero.resting, what = True, say("suppose.resting", who=hero.name)
        elif step.fits("turn_of|active name !end|rest", "name is|would !act !number"):
            state.hero, hero.resting, what = hero.name, False, say("suppose.turn", who=hero.name)
        elif step.fits("number is|would|have|showing|roll|give !reroll|change|keep|flip"):
            return self._with_dice(step, trial, state)
        else:
            return None
        state.hero = state.hero if state.active and state.active.alive else None
        return trial.supposing(state, what)

    def _with_dice(self, step: PlanStep, trial: Reading, state: State) -> Reading:
        """ "If the 2 were a 6", "if I rolled six sixes", "if it came up a 6"."""
        meant = dice_meant(step, state.lying, self._question.lang)
        faces = (*meant.faces, *filter(None, [meant.aim]))
        faces = () if step.has("sum") else faces
        if len(faces) == state.dice_count:
            state.dice, state.thrown, state.to_throw = list(faces), [], 0
        elif faces and len(faces) == state.to_throw:
            state.dice, state.to_throw = [*state.dice, *faces], 0
        elif len(faces) == 2 and holds(state.dice, faces[:1]):
            at = state.dice.index(faces[0])
            state.dice = [*state.dice[:at], faces[1], *state.dice[at + 1 :]]
        else:
            return trial.leaving(word.text for word in step.having("number"))
        return trial.supposing(state, say("suppose.dice", dice=" ".join(map(str, state.lying))))

    def attempts(self, step: PlanStep, trial: Reading) -> Iterator[Reading]:
        state: State = trial.state
        others = sum(each.role != "told" for each in self._question.steps) > 1
        if others and step.fits(
            "life !heal|give|reroll|change|roll|flip|add|remove|raise|lower|wake|ability"
        ):
            yield trial  # "spend a life and reroll" is one move
            return
        if trial.lines[-1:] == ["rest"] and step.fits("end turn_of !again !name"):
            yield trial  # as is "stop and end my turn"
            return
        for chance, act in model("epics").weigh(acts(step, state))[:3]:
            if chance < _FAINT:
                continue
            if act == "ability" and self._is_spelled_out_next(step):
                yield trial.weighted(chance)
                continue
            done = DiceAttempt(step, self._question.lang, self._mover(step, act, state)).on(act, trial)
            waits = state.episode and self._asker not in (None, state.player) and step.fits("i|my !we|our")
            if waits and done.played and not trial.played:
                done = trial.refusing(
                    done.played[0].move, say("refuse.waiting", player=state.player), "epics.turn"
                )
            if (
                done.refused and done.played[-1].move.verb == "hero" and act != "hero"
            ):  # their rule says the most
                done = done.citing(state.named(done.played[-1].move.name).card.rule)
            if done.refused:
                done = done.doubting(self._unheeded(step, trial))
            yield done.weighted(chance).leaving(_left_over(step, act, state))

    def _unheeded(self, step: PlanStep, trial: Reading) -> Iterator[str]:
        """Heroes of whom something was said that changed nothing, and that a no may have missed."""
        for each in self._question.steps[: self._question.steps.index(step)] * (
            not trial.played and not trial.supposed
        ):
            active = trial.state.hero in each.names()
            ends_turn = active and (
                each.fits("resting !not") or (each.role == "asked" and each.has("unknown"))
            )
            imagined = not active and each.words[0].has("with") and not step.has("name")
            yield from each.names() if ends_turn or imagined else ()

    def _is_spelled_out_next(self, step: PlanStep) -> bool:
        """ "Copy Malcolm and turn the 1 into a 6" is one move."""
        steps = self._question.steps
        following = steps[steps.index(step) + 1 :][:1]
        says_how = "change|flip|raise|lower|add|remove|heal|wake !then !again"
        return not step.has("number") and any(
            each.role == "asked" and each.fits(says_how) for each in following
        )

    def _mover(self, step: PlanStep, act: str, state: State) -> str | None:
        """The hero who is said to make the move, or to be picked."""
        own = [word for word in step.having("name") if not _is_set_aside(word)]
        earlier = [word for word in step.earlier if word.has("name") and not _is_set_aside(word)]
        if act == "hero":
            later = [word for word in step.later if word.has("name")]
            denied = (
                [] if step.has("other", "character") else [word for word in step.earlier if word.has("name")]
            )
            earlier = denied if step.has("he", "she") and denied else earlier
            named = [word.name for word in (*own, *reversed(earlier), *later, *denied[:1])]
            named += [hero.name for hero in state.heroes if hero.resting and step.has("same", "again")]
            return next((name for name in named if name != state.hero), next(iter(named), None))
        subjects = [word for word in own if self._is_subject(word, step, act)]
        if (
            not subjects
            and state.hero not in [word.name for word in own]
            and (step.has("he", "she", "owned") or (not step.has("i", "my", "we") and own == []))
        ):
            subjects = [word for word in earlier if self._is_subject(word, step, act)]
            subjects = [] if any(word.name == state.hero for word in subjects[1:]) else subjects[:1]
            subjects = (
                subjects
                if step.has("he", "she")
                or any(
                    each.role != "told"
                    for each in self._question.steps
                    if each is not step and each.has("name")
                )
                else []
            )
        return next((word.name for word in subjects), None)

    def _is_subject(self, word: Word, step: PlanStep, act: str) -> bool:
        if word.has(*_NOT_THE_MOVER) or (word.has("owner") and word.precedes("life", "turn_of")):
            return False
        if word.has("instrument") or word.follows("with"):
            return not step.has("borrow")
        if self._question.lang == "hu":
            return not word.precedes("ability") or not step.has("my")
        verbs = [each for each in step.having("act") if each is not word]
        first = not verbs or word not in step.words or step.words.index(word) < step.words.index(verbs[0])
        return first or (act == "rest" and not step.has("to"))


def _left_over(step: PlanStep, act: str, state: State) -> list[str]:
    """Words that no move accounts for, and verbs that this one does not."""
    unmet = step.having("outside", "bound", *["dice"] * (act in ("hero", "rest", "episode")))
    unmet += step.having("wake") if act == "hero" and step.names() == [state.hero] else []
    unmet += (
        step.having("reroll")
        if act == "open" and not step.has("opening", "all", "start", "new", "number")
        else []
    )
    return [*step.stray_verbs(act, _ACTS_OF, _VAGUE), *(word.text for word in unmet)]


def _is_set_aside(word: Word) -> bool:
    like = word.before and word.before.text in ("like", "mint", "than")
    return (
        bool(like)
        or word.has("denied")
        or word.precedes("postposition")
        or word.follows("meanwhile", "instead", "besides")
    )


def act_of(move: Move, state: State) -> set[str]:
    """What a labelled move may have been asked as."""
    if move.verb != "use":
        return {move.verb}
    if move.way in ("add", "remove"):
        return {move.way}
    lender = state.named(move.lender) if move.lender else state.active
    kind = lender.ability.kind if lender else ""
    if move.name:
        return {kind} if kind in ("heal", "stand") else {"heal", "stand"}
    if move.faces:
        return {"reroll", "ability"} if kind in ("heal", "stand") else {"change"}
    return {"ability"}
