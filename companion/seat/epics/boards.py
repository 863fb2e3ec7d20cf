"""The board as data, with the action that a tap on each part of it takes."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.core.text import Joined
from companion.epics import say as game_text
from companion.epics.dice import FACES
from companion.epics.state import OPENING_ROLL, Hero
from companion.epics.wording import distance_in_words
from companion.seat.epics import dice, say
from companion.seat.epics.cards import ability_in_short, cost_for, episode_lines
from companion.seat.epics.correcting import change_die
from companion.seat.epics.dice import PendingDice
from companion.seat.epics.heroes import HeroQuestion
from companion.seat.epics.odds import LiveOdds
from companion.seat.epics.picks import episode_options, face_option, hero_options
from companion.seat.epics.view import Die, DieStatus, EpicsBoard, EpisodeView, HeroStatus, HeroView
from companion.seat.options import Effect, Option
from companion.seat.presenter import Presenter
from companion.seat.view import Action


class BoardMaker:
    """`player` is the seat's number, if it has one. `on_turn` disarms an option when another is to play."""

    def __init__(
        self,
        entry: PendingDice,
        show: Presenter,
        player: int | None,
        on_turn: Callable[[Option], Option],
    ) -> None:
        self._entry, self._state, self._show = entry, entry.state, show
        self._player, self._on_turn = player, on_turn
        self._my_turn = player in (None, entry.state.player)
        self._answers = {option.id: option for option in show.question.options} if show.question else {}

    def board(self, odds: LiveOdds) -> EpicsBoard:
        state, text = self._state, self._show.text
        progress = game_text("show.progress", solved=len(state.solved), dealt=len(state.episodes))
        seat = game_text("player", player=state.player) if state.players > 1 else ""
        episodes = tuple(self._episodes())
        current = next((episode for episode in episodes if episode.status == "current"), None)
        event = say("title.event", number=state.event_index + 1, count=len(current.events)) if current else ""
        throwing = self._my_turn and state.hero and state.to_throw
        return EpicsBoard(
            turn="" if state.outcome else text(Joined([seat, state.hero or ""], " · ")),
            my_turn=self._my_turn,
            place=text(Joined([state.episode or "", event], " · ")),
            progress=text(progress),
            banner=text(say(f"title.{state.outcome}")) if state.outcome else "",
            heroes=tuple(map(self._hero, state.heroes, hero_options(state))),
            episode=current,
            episodes=episodes,
            dice=() if state.outcome else tuple(self._dice()),
            faces=tuple(self._show(face_option(self._entry, face)) for face in FACES) if throwing else (),
            prompt=text(Joined(self._prompt(), " · ")),
            met=state.met,
            picking_hero=bool(self._my_turn and current and not (state.hero or state.met or state.outcome)),
            odds=tuple(map(text, odds.throwing)),
            sure=text(odds.sure or ""),
        )

    def _hero(self, hero: Hero, take_turn: Option) -> HeroView:
        show, text = self._show, self._show.text
        status: HeroStatus = "dead" if not hero.alive else "resting" if hero.resting else "ready"
        if hero.name == self._state.hero:
            status = "active"
        if isinstance(show.question, HeroQuestion):
            no_answer = Option(take_turn.id, hero.name, show.question, enabled=False)
            action = show.answer(self._answers.get(take_turn.id, no_answer))
        else:
            action = show(self._on_turn(take_turn))
        return HeroView(
            name=hero.name,
            life=hero.life,
            full_life=hero.full_life,
            status=status,
            note="" if status == "ready" else text(game_text(f"show.{status}")),
            ability=text(hero.ability.in_words()),
            ability_short=text(ability_in_short(hero.ability)),
            cost=text(cost_for(hero)),
            owner=text(game_text("player", player=hero.owner)) if hero.owner else "",
            owner_short=text(say("hero.owner", player=hero.owner)) if hero.owner else "",
            mine=hero.owner is not None and hero.owner == self._player,
            action=action,
        )

    def _episodes(self) -> Iterator[EpisodeView]:
        state = self._state
        for episode, pick in zip(state.episodes, episode_options(state), strict=True):
            solved, current = episode.name in state.solved, episode.name == state.episode
            now = len(episode.events) if solved else state.event_index if current else -1
            events, summary = episode_lines(tuple(episode.events), now, self._show.lang)
            action = self._show(self._on_turn(pick))
            yield EpisodeView(
                episode.name,
                "solved" if solved else "current" if current else "waiting",
                events,
                summary,
                action,
            )

    def _dice(self) -> Iterator[Die]:
        state, entry = self._state, self._entry
        for place, face in enumerate(state.lying):
            aside = place < len(state.dice) and (state.thrown or state.to_throw) and not state.met
            mark = partial(entry.toggle, place) if place in entry.markable else None
            status: DieStatus = "marked" if place in entry.marked else "kept" if aside else "lying"
            yield self._die(
                place,
                face,
                status,
                mark,
                partial(change_die, face, aside=bool(aside) and face in state.thrown),
            )
        for index, face in enumerate(entry.typed):
            yield self._die(len(state.lying) + index, face, "typed", None, partial(dice.retype, entry, index))
        for place in range(len(state.lying) + len(entry.typed), state.dice_count):
            yield self._die(
                place, None, "to_throw", partial(dice.ask_face, entry) if state.hero else None, None
            )

    def _die(self, place: int, face: int | None, status: DieStatus, tap: Effect, change: Effect) -> Die:
        show, label = self._show, say(f"die.{status}", face=face)

        def action(what: str, words: object, effect: Effect) -> Action | None:
            option = Option(f"{what}:{place}", words, effect, group="unlisted", face=face)
            return show(self._on_turn(option)) if effect and self._my_turn else None

        if answer := self._answers.get(f"die:{face}"):
            tapped: Action | None = show.answer(answer)
        else:
            tapped = action("die", label, change if f"wrong:{face}" in self._answers else tap or change)
        return Die(
            face, status, show.text(label), tapped, action("change", say("die.change", face=face), change)
        )

    def _prompt(self) -> Iterator[object]:
        state, event = self._state, self._state.event
        if state.outcome:
            yield say("tray.summary", life=sum(hero.life for hero in state.heroes))
            return
        if state.met:
            yield say("tray.met")
            return
        if event and state.lying and not state.to_throw:
            yield distance_in_words(event, state.lying)
        if state.hero and state.to_throw:
            kind = "opening" if state.throw_rule == OPENING_ROLL else "paid"
            yield say(f"tray.{kind}" if state.rethrows else "tray.single")
            if self._my_turn:
                yield say("tray.faces", count=state.to_throw - len(self._entry.typed))
