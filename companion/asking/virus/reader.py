"""Reads the steps of a plan in After the Virus."""

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile
from operator import attrgetter
from typing import TypeVar

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.features import model
from companion.asking.plan import Reading, first_allowed, repeated
from companion.asking.question import Inquiry, PlanStep
from companion.asking.virus.amounts import amounts_in, uncounted
from companion.asking.virus.choosing import GROUPS, Chooser, Intent, in_group, places_of, traits_of
from companion.asking.virus.holding import all_prepared
from companion.asking.virus.moves import DeedAttempt
from companion.asking.virus.people import People
from companion.asking.virus.supposing import in_its_round, limbs_in, supposed
from companion.asking.virus.ways import paying_with
from companion.asking.words import KnownName, Word, vocabulary_for
from companion.core.text import LANGUAGES
from companion.core.weights import Contender
from companion.virus.cards import Box, Card
from companion.virus.game import Rules
from companion.virus.language.moves import Move
from companion.virus.state import Player, State

T = TypeVar("T")

_FAINT = 0.02
_RULED_OUT = 0.005
# The deeds that account for a verb.
_DEEDS_OF = {
    "give": ("give", "borrow", "use", "attack", "load", "retrieve"),
    "borrow": ("borrow", "give", "attack"),
    "reshuffle": ("reshuffle",),
    "scout": ("scout", "retrieve", "use", "pay-zombie"),
    "unprepare": ("unprepare", "keep"),
    "load": ("load", "prepare", "pay-zombie"),
    "get": ("retrieve", "reward", "borrow", "use", "pay-zombie"),
    "shoot": ("use", "kill"),
    "slay": ("use", "kill", "prepare", "retrieve", "load"),
    "drive": ("use", "prepare"),
    "heal": ("heal", "use", "save"),
}
_VAGUE = ("put", "take", "ready", "use", "play", "turn", "discard", "end", "save", "keep", "draw", "ammo")
_TAGS_OF_VERBS = {"retrieve": "get", "prepare": "ready", "attack": "bite", "kill": "fight"}
_TAGS_OF_VERBS |= {"heals": "heal", "shooting": "shoot", "does-save": "save"}


def names(game: Rules, state: State | None) -> tuple[KnownName, ...]:
    box = game.box
    cards = [
        KnownName(card.name, ("card_name", *_tags_of(card)), (card.name,), (card.hungarian, card.accusative))
        for card in box.cards
    ]
    nicknames = {player.name: player.label for player in state.players} if state else {}
    return (*cards, *(KnownName(name, ("name",), (name, nicknames.get(name, ""))) for name in box.character))


def _tags_of(card: Card) -> Iterator[str]:
    """What a card does says much about what is done with it. A Run is a verb too."""
    broad = ("fights", "heals", "shields", "loaded", "does-save", "does-saved", "does-ammo", "does-retrieve")
    yield from (f"card-{trait}" for trait in traits_of(card) if trait in broad and not card.needs_legs)
    yield from ("event_card", "act") * card.needs_legs


def deed_of(move: Move, box: Box) -> Intent:
    card = box.card[move.cards[0]] if move.cards else None
    if card and card.does("save") and move.verb in ("play", "use"):
        return Intent("save")
    verb = "use" if card and card.type == "event" and move.verb == "play" else move.verb
    return Intent(verb, card.name if card else "")


def _likely(name: str, candidates: list[Contender[T]]) -> list[tuple[float, T]]:
    return [(chance, value) for chance, value in model(name).weigh(candidates)[:4] if chance > _FAINT]


class PlanReader:
    def __init__(
        self, question: Inquiry, game: Rules, state: State, speaker: str | None, mover: str | None = None
    ) -> None:
        self._question, self._game, self._box = question, game, game.box
        self._people = People(question, state, speaker, mover)
        self._has_several = sum(step.role != "told" for step in question.steps) > 1
        self.speaker = self._people.speaker

    def chooser(self, step: PlanStep, trial: Reading) -> Chooser:
        last = deed_of(trial.played[-1].move, self._box) if trial.played else None
        return Chooser(step, self._box, trial.state, self.speaker, last)

    def suppose(self, step: PlanStep, trial: Reading) -> Reading | None:
        who = self._people.supposed_of(step)
        if step.role != "told":
            trial = in_its_round(step, trial) if step.role == "supposed" else trial
            return self._payment(step, trial) or supposed(step, trial, self._box, who)
        imagined = step.words[0].has("with", "without") and self._question.has("would")
        # A wound that is told of, and that nobody has, was not entered.
        had = {slot for player in trial.state.players for slot in player.wounds}
        news = step.fits("wound limb is|have|owned !not !wish !may") and not had & set(limbs_in(step))
        bygone = self._question.has("heal", "opinion") or Passage(step.having("is", "have")).has("past")
        return supposed(step, trial, self._box, who) if imagined or (news and not bygone) else None

    def _payment(self, step: PlanStep, trial: Reading) -> Reading | None:
        """ "Discard a card and scout" is one move."""
        pays = all(word.has("discard", "cost", "card_name", "use") for word in step.having("act"))
        pays &= not any(_is_paid_for(word) for word in step.having("card_name"))
        if not (self._has_several and pays and step.fits("discard|cost !zombie")):
            return None
        who, moved = self._people.supposed_of(step), Passage([*step.earlier, *step.later]).names("card_name")
        for card in (self._box.card[name] for name in step.names("card_name") if name not in moved):
            if {*places_of(self._box, trial.state.player(who), card.name)} & {"prepared", "scouted"}:
                return None
            copies = min(max(1, amounts_in(step).copies), card.copies)
            if copies > 1 or not any(self._box.card[name].prepare_with == card.name for name in moved):
                trial = repeated(trial, copies, partial(paying_with, who=who, card=card))
        return trial

    def attempts(self, step: PlanStep, trial: Reading) -> Iterator[Reading]:
        if passed := trial if self._has_several and _is_no_move(step) else self._payment(step, trial):
            yield passed
            return
        trial, people = self._as_described(step, trial), self._people
        if people.asked_about and (
            held := all_prepared(self._question, step, trial, self._box, people.asked_about)
        ):
            yield held
            return
        if step.fits("everyone|anyone !i") and not self._question.has("name") and not people.mover:
            yield self._by_all(step, trial)
            return
        last = trial.played[-1].move.player if trial.played else None
        movers = [
            each for each in self.chooser(step, trial).actors(last) if people.may_move(step, each.value, last)
        ]
        for chance, who in [(1.0, people.mover)] if people.mover else _likely("actor", movers):
            yield from (
                each.weighted(chance) for each in self._by(who, step, trial, known=people.is_known(who))
            )

    def _as_described(self, step: PlanStep, trial: Reading) -> Reading:
        """As in "can he run with a leg wound?"."""
        after_with = list(dropwhile(lambda word: not word.has("with"), step.words))
        part, who = PlanStep(after_with or step.having("instrument", "wound")), self._people.asked_about
        if who and part.fits("wound limb with|instrument !card_name !name") and not step.has("heal", "take"):
            return supposed(part, trial, self._box, who) or trial
        return trial

    def _by_all(self, step: PlanStep, trial: Reading) -> Reading:
        """Or by any one."""

        def best(who: str, start: Reading) -> Reading:
            return max(
                self._by(who, step, start, known=True), key=attrgetter("chance"), default=start.weighted(0)
            )

        if step.has("anyone"):
            return first_allowed(best(who, trial) for who in self._people.seated)
        for who in self._people.seated:
            trial = trial if trial.lines[-1:] == ["round"] else best(who, trial)
        return trial

    def _by(self, who: str, step: PlanStep, trial: Reading, *, known: bool) -> Iterator[Reading]:
        """A player who is not `known` to be meant may be so by a card that lies before them."""
        chooser, player = self.chooser(step, trial), trial.state.player(who)
        own = [] if step.has("i", "my", "you") else [entry.card for entry in player.play_area]
        likely = [
            (p, self._as_it_lies(step, player, deed)) for p, deed in _likely("deed", chooser.deeds(player))
        ]
        for chance, deeds in self._grouped(step, trial, likely):
            if not (known or deeds[0].card in own or deeds[0].verb in ("round", "pay-zombie")):
                continue
            meant = self._people.aimed_at(step, who)
            targets = [(1.0, meant)] if meant else _likely("target", chooser.targets(player, deeds[0]))
            for aim, target in targets:
                done = first_allowed(self._played(step, trial, who, deed, target) for deed in deeds)
                done = self._with_reminders(done).leaving(self._left_over(step, deeds[0]))
                done = done.doubting(uncounted(step, trial, done, self._box))
                yield from (each.weighted(chance * aim) for each in _hedged(trial, done))

    def _as_it_lies(self, step: PlanStep, player: Player, deed: Intent) -> Intent:
        """Where a card lies settles a vague verb: to "pay for" it is to do whatever comes next."""
        places = places_of(self._box, player, deed.card)
        if deed.verb == "retrieve" and not places and step.fits("scout !past !get|take|cost"):
            return Intent("scout")
        if deed.verb in ("prepare", "load") and step.fits("zombie ammo|under !fight !facing"):
            return Intent("pay-zombie")
        if deed.verb not in ("discard", "retrieve") or not (deed.card and step.has("cost", "discard")):
            return deed
        paid_for = any(word.name == deed.card and _is_paid_for(word) for word in step.words)
        if not (paid_for or (step.has("cost") and {"sideways", "scouted"} & {*places})):
            return deed
        verb = (
            "prepare" if {"sideways", "held"} & {*places} else "use" if "prepared" in places else "retrieve"
        )
        return deed._replace(verb="retrieve" if "scouted" in places else verb)

    def _grouped(
        self, step: PlanStep, trial: Reading, deeds: list[tuple[float, Intent]]
    ) -> list[tuple[float, list[Intent]]]:
        """ "Can he shoot?" and "can he use a weapon?" are allowed if they are with any card."""
        named, denied = step.whole.names("card_name"), Passage(step.whole.having("denied"))
        meant = [word.name for word in step.whole.having("card_name") if not word.has("denied")]
        ruled_out = set(named) - set(meant) if meant or denied.has("without", "instead") else set()
        several = amounts_in(step).zombies not in (0, 1) and not step.has("thing")
        groups: dict[object, list[tuple[float, Intent]]] = {}
        for chance, deed in deeds:
            unnamed = deed.card not in named and not step.has("again", "it", "long_gun")
            card = self._box.card.get(deed.card) if deed.verb == "use" else None
            if deed.card in ruled_out or (card and card.is_a("melee") and step.fits("shoot !card_name")):
                chance *= _RULED_OUT
            elif deed.card and _refers_elsewhere(step, trial, deed, self._box):
                chance *= _RULED_OUT * 10
            elif unnamed and several and card and card.traits.blow and not card.needs_legs:
                deed = Intent("kill")
            verb = "use" if deed.verb in ("kill", "heal") else deed.verb
            groups.setdefault(verb if unnamed else deed, []).append((chance, deed))
        return [
            (
                sum(chance for chance, _ in group),
                [deed for chance, deed in group if chance >= max(group)[0] / 3],
            )
            for group in groups.values()
        ]

    def _played(self, step: PlanStep, trial: Reading, who: str, deed: Intent, target: str) -> Reading:
        """ "Use the Machete and kill it" says one move twice."""
        last, amounts = trial.played[-1].move if trial.played else None, amounts_in(step)
        anew = step.has("again", "then", "other", "remainder", "time", "third", "next")
        anew |= step.has("limb") and bool(last and last.words)
        anew |= amounts.zombies not in (0, 1) or step.names("card_name") == [deed.card] or bool(amounts.size)
        anew |= Passage(step.earlier).fits("at_once past")  # "if she has already fired"
        if (
            last
            and step.role == "asked"
            and not anew
            and (last.player, *last.at) in ((who, target), (who,) * (who == target))
        ):
            done = deed_of(last, self._box)
            if done == deed or (done.verb == "use" and deed.verb in ("kill", "heal")):
                return trial
        return DeedAttempt(step, self._box, who, deed, target).on(trial)

    def _left_over(self, step: PlanStep, deed: Intent) -> Iterator[str]:
        """Words that no move accounts for, and verbs that this one does not."""
        yield from step.stray_verbs(
            "run" if deed.card and self._box.card[deed.card].needs_legs and deed.verb == "use" else deed.verb,
            _DEEDS_OF,
            _VAGUE,
        )
        unmet = [
            "outside",
            "undo",
            "skip",
            *["besides"] * step.has("all", "limb"),
            *["same"] * step.has("cost"),
            *["group"] * step.fits("listed card_name"),
            *["third"] * step.fits("group !card_name"),
            "mission",
            *["split"] * (deed.verb != "use"),
            *["everyone"] * step.has("name"),
        ]
        yield from (word.text for word in step.having(*unmet))
        yield from (
            word.text
            for word in step.having("listed")
            if (word.precedes("name", "whose") and not step.has("limb", "wound"))
            or (
                step.has("name")
                and step.has("whose")
                and word.precedes("name", "number")
                and deed.verb == "use"
            )
        )
        if not step.has("act") and (deed.verb != "use" or step.words[0].has("inverts")):
            yield from (word.text for word in step.having("unknown") if word.follows("name", "subject"))
        if not step.has("card_name") and step.fits("group 2|3|both !zombie") and deed.verb == "use":
            yield from (word.text for word in step.having("group"))  # "with two weapons"
        if deed.verb in ("retrieve", "prepare"):  # no card goes into the hand
            hands = step.having("hand")
            yield from (word.text for word in hands if word.has("inside") or word.led_by("into", "to"))
        if deed.verb != "round" and step.fits("round start|end !thing !zombie !act"):
            yield from (word.text for word in step.having("round"))
        if deed.verb == "save" and step.fits("ready|stand|discard !save !card-does-saved !person !play !use"):
            yield from (word.text for word in step.having("ready", "stand", "discard"))
        for word in step.having("name"):
            struck = word.follows("shoot", "cut") and not word.has("owner") and not word.precedes("noun")
            if word.name not in self._people.seated or (struck and self._question.lang == "en"):
                yield word.text

    def _with_reminders(self, trial: Reading) -> Reading:
        """A mission's rule that is only text may forbid what the referee allows."""
        texts = trial.state.mission.rules_in_words
        if not (texts and trial.played) or trial.refused:
            return trial
        move, vocabulary = (
            trial.played[-1].move,
            vocabulary_for(self._game.id, names(self._game, trial.state)),
        )
        tags = [_TAGS_OF_VERBS.get(move.verb, move.verb)] * (move.verb not in ("play", "use", "round"))
        for card in (self._box.card[name] for name in move.cards):
            tags += [group for group in GROUPS if in_group(card, group)]
            tags += [_TAGS_OF_VERBS[trait] for trait in traits_of(card) if trait in _TAGS_OF_VERBS]
        for text in texts:
            said = Passage([word for lang in LANGUAGES for word in vocabulary.read(text.render(lang))[1]])
            if said.has(*tags) or set(said.names("card_name")) & set(move.cards):
                trial = trial.provided(say("reminder", text=text)).citing("virus.missions")
        return trial


def _is_paid_for(word: Word) -> bool:
    return word.has("reason") or word.led_by("for")


def _is_no_move(step: PlanStep) -> bool:
    """As the first half of "go and scout" and of "keep the cards and take the bite" is."""
    forgoes = step.fits("skip|unreadied !thing", "keep !round !later !next") and bool(step.to_come)
    return (
        forgoes
        or step.fits("!act !thing !unknown !round !again !limb !zombie")
        or (step.role == "supposed" and step.fits("destroy !fight !card_name"))
    )


def _refers_elsewhere(step: PlanStep, trial: Reading, deed: Intent, box: Box) -> bool:
    """ "It" is the card of the move before, as is a weapon that was just made ready; "again" repeats."""
    moves = [each.move for each in trial.played if each.move.cards]
    moves = [move for move in moves if move.verb == deed.verb] if step.has("again") else moves
    if step.has("thing") or not moves or moves[-1].cards[0] == deed.card:
        return False
    readied = moves[-1].verb != "use" and box.card[moves[-1].cards[0]].is_a("weapon")
    goes_on = readied and deed.verb in ("use", "load", "prepare")
    is_used = any(word.follows("use", "inverts") for word in step.having("it"))  # "use it", "can it kill"
    return goes_on or step.has("again") or is_used or (step.has("it") and deed.verb != "use")


def _hedged(before: Reading, after: Reading) -> list[Reading]:
    """ "Play it and use it" may or may not mean to skip the preparing."""
    new = after.played[len(before.played) :]
    prepares = new and new[0].implied and new[0].move.verb == "prepare" and new[-1].move.verb == "use"
    if after.refused or not (
        prepares and before.played and new[0].move.cards == before.played[-1].move.cards
    ):
        return [after]
    return [after.weighted(0.5), before.then(new[-1].move._replace(words=("sideways",))).weighted(0.5)]
