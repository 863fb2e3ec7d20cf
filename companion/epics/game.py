"""Firefly Epics as the table sees it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.core.changes import Change
from companion.core.errors import InputError
from companion.core.game import Game
from companion.core.names import all_of, fold
from companion.core.text import Joined, Text, verbatim
from companion.core.verdict import Kind, Offer, UnclearError, Verdict, misunderstood
from companion.epics import say
from companion.epics.dice import REROLL_DICE, picks, spelled
from companion.epics.moves import Move
from companion.epics.state import Episode, Hero, State
from companion.epics.wording import event_in_words, move_in_words, next_step


class Rules(Game[State]):
    """The referee, the line reader and the advisor are imported on first use: `show` needs none of them."""

    id = "epics"
    name = verbatim("Firefly Epics")
    state_type = State
    move_type = Move

    def __init__(self, corrections: Mapping[str, Any] | None = None) -> None:
        """Nothing in this game's content is unconfirmed, so there are no corrections to apply."""

    def speakers(self, state: State) -> dict[str, Text]:
        numbers = range(1, state.players + 1) if state.players > 1 else ()
        return {f"Player {number}": say("player", player=number) for number in numbers}

    def player_number(self, state: State, speaker: str | None) -> int | None:
        """Counted from 1. None unless the speaker is one of several players."""
        return next((n for n, name in enumerate(self.speakers(state), 1) if name == speaker), None)

    def read(self, state: State, line: str, speaker: str | None = None) -> Move:
        from companion.epics.lines import LineError, read_line

        try:
            return read_line(state, line, self.player_number(state, speaker))
        except LineError as error:
            raise UnclearError(error.message, [self._offer(state, error.instead)]) from None

    def out_of_turn(self, state: State, seat: str | None, move: Any) -> Verdict[State] | None:
        """A seat with another name than a player's, such as "Tablet", is the whole table's."""
        from companion.epics.referee import out_of_turn

        number = (seat or "").removeprefix("Player ")
        return out_of_turn(state, int(number), move) if number.isdecimal() and state.players > 1 else None

    def describe_move(self, state: State, move: Move) -> Text:
        return move_in_words(state, move)

    def _offer(self, state: State, move: Move) -> Offer:
        named = move.verb in ("hero", "episode") and move.name
        return Offer(verbatim(named) if named else move_in_words(state, move), move.line, move)

    def judge(self, state: State, move: Move, *, force: bool = False, asking: bool = False) -> Verdict[State]:
        from companion.epics.referee import judge
        from companion.epics.state_checks import validated

        try:
            move = validated(state, move)
        except InputError as error:
            return misunderstood(error)
        if move.verb == "advise" and not state.outcome:
            return self._advice(state)
        verdict = judge(state, move, force=force)
        allowed = (offer.move for offer in verdict.offers if judge(state, offer.move).kind.allowed)
        return replace(verdict, offers=tuple(self._offer(state, each) for each in allowed))

    def _advice(self, state: State) -> Verdict[State]:
        from companion.epics.advisor.advice import advise

        move, why = advise(state)
        if move.verb == "roll":  # its faces are only an example
            return Verdict(Kind.LEGAL, why, data={"line": move.line})
        words = move_in_words(state, move)
        message, offer = say("advice.line", move=words, why=why), Offer(words, move.line, move)
        return Verdict(Kind.LEGAL, message, offers=(offer,), data={"line": move.line})

    def show(self, state: State) -> dict[str, Any]:
        event = state.event
        return {
            "game": self.id,
            "outcome": state.outcome,
            "episode": state.episode,
            "event": event.notation if event else None,
            "hero": state.hero,
            "dice": list(state.lying),
            "to_throw": state.to_throw if state.hero else 0,  # nobody can throw before a hero is picked
            "met": state.met,
            "heroes": [hero.model_dump() for hero in state.heroes],
            "thrown": list(state.thrown),
            "event_number": state.event_index + 1 if event else None,
            "episodes": [
                {**episode.model_dump(), "solved": episode.name in state.solved} for episode in state.episodes
            ],
            "players": state.players,
            "player": state.player,
            "reward": state.reward,
            "episode_heal": state.episode_heal,
        }

    def describe(self, state: State) -> Text:
        lines = [self.title(state), *(_hero_line(state, hero) for hero in state.heroes)]
        if state.current:
            lines += _episode_lines(state, state.current)
        if waiting := [episode.name for episode in state.unsolved if episode.name != state.episode]:
            lines.append(say("show.waiting", episodes=all_of(waiting)))
        if state.dice:
            lines.append(say("show.dice", dice=spelled(state.dice)))
        if state.thrown:
            lines.append(say("show.thrown", dice=spelled(state.thrown)))
        return Joined([*lines, next_step(state)], "\n")

    def briefing(self, state: State) -> Text:
        names = all_of(episode.name for episode in state.episodes)
        sentences: list[Text] = [say("briefing.lay_out", episodes=names)]
        if state.players > 1 and sum(hero.owner is not None for hero in state.heroes) < state.players:
            sentences.append(say("briefing.own_heroes"))
        if not state.reward:
            sentences.append(say("briefing.no_reward"))
        if state.episode_heal:
            sentences.append(say("briefing.episode_heal"))
        return Joined([*sentences, next_step(state)])

    def title(self, state: State) -> Text:
        progress = say("show.progress", solved=len(state.solved), dealt=len(state.episodes))
        return Joined(["Firefly Epics", state.episode or "", progress], " · ")

    def independent(self, earlier: Sequence[Change], later: Sequence[Change]) -> bool:
        """Every move builds on the dice and the turn before it, except naming one's own hero."""
        return only_names_owner(later) and not any(only_names_owner([change]) for change in earlier)

    def note_on_rule(self, rule: str) -> Text | None:
        """Nothing in this game is unconfirmed, so nothing is ever corrected."""
        return None

    def completions(self, state: State, typed: str, lang: str, speaker: str | None = None) -> list[str]:
        begun = fold(typed) + " " * (typed.endswith(" ") and not typed.isspace())
        moves = list(_likely_moves(state))
        for language in dict.fromkeys((lang, "en", "hu")):
            lines = (move.written(language) for move in moves)
            if found := [line for line in lines if fold(line).startswith(begun)]:
                return found
        return []


def only_names_owner(changes: Sequence[Change]) -> bool:
    return bool(changes) and all(change.path[-1:] == ("owner",) for change in changes)


def _likely_moves(state: State) -> Iterator[Move]:
    from companion.epics.abilities import uses

    hero = state.active
    if state.outcome:
        return
    if state.met:
        if state.reward:
            yield from (Move("solved", name=hero.name) for hero in state.heroes if hero.wounded)
        yield Move("solved")
    if not state.episode:
        yield from (Move("episode", name=episode.name) for episode in state.unsolved)
    elif hero is None:
        yield from (Move("hero", name=hero.name) for hero in state.available())
    elif state.to_throw:
        yield from (Move("roll"), Move("dice"), Move("met"))
    elif state.thrown:
        yield Move("keep", way="all")
        yield from (Move("keep", faces) for faces in picks(state.thrown))
    else:
        if state.can_open:
            yield Move("open")
        yield from uses(state, hero, state.lying)
        yield from (Move("reroll", faces) for faces in picks(state.dice, REROLL_DICE))
        yield Move("rest")
    yield Move("advise")


def _hero_line(state: State, hero: Hero) -> Text:
    notes: list[Text] = []
    if hero.name == state.hero:
        notes.append(say("show.active"))
    if not hero.standing:
        notes.append(say("show.resting" if hero.alive else "show.dead"))
    if hero.owner:
        notes.append(say("show.owner", player=hero.owner))
    return Joined([f"  {hero.name:<8}{hero.life}/{hero.full_life}", Joined(notes, ", ")], "  ")


def _episode_lines(state: State, episode: Episode) -> Iterator[Text]:
    for index, event in enumerate(episode.parsed()):
        mark = "✓" if index < state.event_index else ">" if index == state.event_index else " "
        yield Joined([f"{mark} {event.notation}", event_in_words(event)], "  ")
