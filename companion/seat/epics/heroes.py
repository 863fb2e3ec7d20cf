"""Abilities, rewards and own heroes: asks for whatever the move still lacks. The referee judges it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.epics.dice import FACES, Dice
from companion.epics.game import Rules
from companion.epics.moves import Move, Verb
from companion.epics.state import Hero, State
from companion.seat.epics import say
from companion.seat.epics.basis import ownership
from companion.seat.epics.dice import MARK_FIRST, ask_faces
from companion.seat.options import Effect, Option, Play, Question


class HeroQuestion(Question):
    """While it is open, a tap on a hero is an answer, and never takes their turn."""


def _ask_heroes(state: State, title: object, answers: Mapping[str, Effect], *more: Option) -> HeroQuestion:
    """A hero's key is always the number beside their name."""
    options = [
        Option(f"hero:{hero.name}", hero.name, answers[hero.name], str(number))
        for number, hero in enumerate(state.heroes, 1)
        if hero.name in answers
    ]
    return HeroQuestion(title, [*options, *more])


def ask_own(state: State, player: int, *, for_table: bool) -> Question:
    """The whole table's seat may go on to another player."""
    in_others_hands = state.hero if player != state.player else None
    free = [hero.name for hero in state.heroes if not hero.owner and hero.name != in_others_hands]
    answers = {name: Play(Move("own", name=name, player=player)) for name in free}
    other = partial(ask_own, state, player % state.players + 1, for_table=True)
    more = [Option("other", say("ask.other_player"), other, "tab")] * for_table
    question = _ask_heroes(
        state, say("ask.own", player=player) if for_table else say("ask.mine"), answers, *more
    )
    # A neighbour who chooses at the same time spoils only the hero that they take.
    options = [option._replace(basis=ownership(player, str(option.label))) for option in question.options]
    return replace(question, options=options, basis=ownership(player))


def solve(state: State, verb: Verb = "solved") -> Effect:
    solves = state.met or (verb == "met" and state.hero and state.within_reach)
    rewarded = [hero for hero in state.heroes if hero.wounded and state.reward and solves]
    return _play_for(state, Move(verb), rewarded, say("ask.reward"))


def _play_for(state: State, move: Move, heroes: Sequence[Hero], title: object) -> Effect:
    if not heroes:
        return Play(move)
    answers = {hero.name: Play(move._replace(name=hero.name)) for hero in heroes}
    # Helping nobody and rerolling nothing would only waste a life.
    nobody = [Option("nobody", say("ask.nobody"), Play(move), "0")] * (move.verb != "use" or bool(move.faces))
    return _ask_heroes(state, title, answers, *nobody)


def use(state: State, marked: Dice) -> Effect:
    user = state.active
    if user is None or state.to_throw:
        return Play(Move("use"))  # refused, with the reason
    if user.ability.kind != "borrow":
        return _use(state, user, user, Move("use", marked))
    answers = {
        lender.name: partial(_use, state, user, lender, Move("use", marked, lender=lender.name))
        for lender in state.lenders(user)
    }
    return _ask_heroes(state, say("ask.lender"), answers)


def _use(state: State, user: Hero, lender: Hero, move: Move) -> Effect:
    ability = lender.ability

    def with_die(face: int) -> Effect:
        return _use(state, user, lender, move._replace(faces=(face,)))

    which_die = ask_faces(say("ask.die"), sorted(set(state.lying)), with_die, "die")
    if ability.helps:
        needy = state.in_need(ability, user)
        return (
            _play_for(state, move, needy, say(f"ask.{ability.kind}")) if needy or move.faces else MARK_FIRST
        )
    if ability.kind == "resize":
        if move.faces:
            return Play(move._replace(way="remove"))
        return _either(lender.name, add=Play(move._replace(way="add")), remove=which_die)
    if not move.faces:
        return MARK_FIRST if ability.dice > 1 else which_die
    if ability.kind == "shift":
        ways = {way: move._replace(way=way) for way in ("up", "down")}
        refused = [way for way, each in ways.items() if not _allows(state, each)]
        title = say("ask.shift", face=move.faces[0])
        return (
            Play(ways["up"])
            if refused[1:]
            else _either(title, refused, up=Play(ways["up"]), down=Play(ways["down"]))
        )
    if ability.kind == "turn" and not ability.to:
        if faces := [face for face in FACES if _allows(state, move._replace(to=face))]:
            return ask_faces(say("ask.to"), faces, lambda face: Play(move._replace(to=face)))
        return Play(move._replace(to=FACES[-1]))  # refused, with the reason
    return Play(move)


def _allows(state: State, move: Move) -> bool:
    return Rules().judge(state, move).kind.allowed


def _either(title: object, unlikely: Sequence[str] = (), **ways: Effect) -> Question:
    """An unlikely way keeps its key, so that the referee can say why not."""
    options = [
        Option(way, say(f"ask.{way}"), effect, str(number), likely=way not in unlikely)
        for number, (way, effect) in enumerate(ways.items(), 1)
    ]
    return Question(title, options)
