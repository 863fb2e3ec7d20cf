"""Abilities, rewards and own heroes: asks for whatever the move still lacks. The referee judges it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.epics.dice import FACES, Dice
from companion.epics.moves import Move
from companion.epics.state import Hero, State
from companion.seat.epics import say
from companion.seat.epics.basis import ownership
from companion.seat.epics.dice import MARK_FIRST, ask_faces
from companion.seat.options import Effect, Option, Play, Question

__all__ = ["HeroQuestion", "ask_own", "solve", "use"]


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
    free = [hero.name for hero in state.heroes if not hero.owner]
    answers = {name: Play(Move("own", name=name, player=player)) for name in free}
    other = partial(ask_own, state, player % state.players + 1, for_table=True)
    more = [Option("other", say("ask.other_player"), other, "tab")] * for_table
    question = _ask_heroes(
        state, say("ask.own", player=player) if for_table else say("ask.mine"), answers, *more
    )
    # A neighbour who chooses at the same time spoils only the hero that they take.
    options = [option._replace(basis=ownership(player, str(option.label))) for option in question.options]
    return replace(question, options=options, basis=ownership(player))


def solve(state: State) -> Effect:
    rewarded = [hero for hero in state.heroes if hero.wounded and state.reward and state.met]
    return _play_for(state, Move("solved"), rewarded, say("ask.reward"))


def _play_for(state: State, move: Move, heroes: Sequence[Hero], title: object) -> Effect:
    if not heroes:
        return Play(move)
    answers = {hero.name: Play(move._replace(name=hero.name)) for hero in heroes}
    # Helping nobody and rerolling nothing would only waste a life.
    nobody = [Option("nobody", say("ask.nobody"), Play(move), "0")] * (
        move.verb == "solved" or bool(move.faces)
    )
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
        up, down = Play(move._replace(way="up")), Play(move._replace(way="down"))
        return _either(say("ask.shift", face=move.faces[0]), up=up, down=down)
    if ability.kind == "turn" and not ability.to:
        return ask_faces(say("ask.to"), FACES, lambda face: Play(move._replace(to=face)))
    return Play(move)


def _either(title: object, **ways: Effect) -> Question:
    numbered = enumerate(ways.items(), 1)
    return Question(title, [Option(way, say(f"ask.{way}"), effect, str(n)) for n, (way, effect) in numbered])
