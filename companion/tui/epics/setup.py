"""Players, episodes and the optional rules, with the chance of winning that they add up to."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from companion.core.text import Joined
from companion.epics import setup
from companion.epics.episodes import FOLDER, read_deck, rulebook_episodes
from companion.epics.heroes import hero_cards
from companion.epics.setup import win_chance
from companion.epics.state import Episode, State
from companion.epics.wording import episode_in_words, event_in_words
from companion.records.starting import last_result
from companion.store.files import home
from companion.tui.epics import say
from companion.tui.epics.drawing import DIM
from companion.tui.screens.setup_form import SetupForm
from companion.tui.translated import plain, tr
from companion.tui.widgets.canvas import Canvas, Line, Span, cropped, wrap
from companion.tui.widgets.key_bar import Key

_BUTTON_WIDTH = 5
_NEAR_CERTAIN = 99


class _Settings(NamedTuple):
    players: int
    episodes: int
    reward: bool
    episode_heal: bool


class _Choices(Canvas):
    class Pressed(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    settings: _Settings

    def draw(self, width: int, height: int) -> list[Line]:
        players, count, reward, episode_heal = self.settings
        level = {setup.EASY: say("setup.easy"), setup.HARD: say("setup.hard")}.get(count, "")
        company = say("setup.players", count=players) if players > 1 else say("setup.solo")
        episodes = Joined([say("setup.episodes", count=count), level])
        lines = [
            *self._row("p", company, {"−": "players(-1)", "+": "players(1)"}, width),
            *self._row("±", episodes, {"−": "deal(-1)", "+": "deal(1)"}, width),
            *self._row("r", say("setup.reward"), {"✓" if reward else "✗": "reward"}, width),
            *self._row("h", say("setup.episode_heal"), {"✓" if episode_heal else "✗": "episode_heal"}, width),
        ]
        if count:
            lines += [[]] * (height > len(lines) + 4) + self._estimate(width)
        return lines

    def _row(self, key: str, label: object, buttons: Mapping[str, str], width: int) -> list[Line]:
        """`buttons` holds the form's action for each sign."""
        room = width - len(buttons) * (_BUTTON_WIDTH + 1)
        words = wrap([Span(f"{key} ", "bold $text-accent"), Span(tr(label), "bold")], room, 2)
        lines = [cropped(text, room) for text in [[], *words, []][:3]]
        for sign, action in buttons.items():
            press = partial(self._press, action)
            lines[0] += [Span(" "), Span("▄" * _BUTTON_WIDTH, "$primary 35%", press)]
            lines[1] += [Span(" "), Span(sign.center(_BUTTON_WIDTH), "bold on $primary 35%", press)]
            lines[2] += [Span(" "), Span("▀" * _BUTTON_WIDTH, "$primary 35%", press)]
        return lines

    def _press(self, action: str) -> None:
        self.post_message(self.Pressed(action))

    def _estimate(self, width: int) -> list[Line]:
        _, count, reward, episode_heal = self.settings
        lines = [[Span(tr(say("setup.chance")), "bold $text-accent")]]
        for player in ("advisor", "greedy"):
            chance = round(100 * win_chance(player, count, reward=reward, episode_heal=episode_heal))
            # No simulation shows that a game cannot be lost, or cannot be won.
            shown = f"≈ {min(max(chance, 100 - _NEAR_CERTAIN), _NEAR_CERTAIN)}%"
            lines.append(
                [*cropped([Span(tr(say(f"setup.{player}")))], width - 7), Span(f"{shown:>6}", "bold")]
            )
        return lines + wrap([Span(tr(say("setup.basis")), DIM)], width)


class Form(SetupForm):
    # Scoped by hand: the other game's form has the same class name.
    DEFAULT_CLASSES = "epics-form"
    DEFAULT_CSS = """
    Form.epics-form { layout: horizontal; }
    Form.epics-form _Choices { width: 38; max-width: 50%; height: 100%; padding: 0 1; }
    Form.epics-form #episodes { width: 1fr; height: 100%; }
    Form.epics-form #events { height: 1fr; padding: 0 2; }
    Form.epics-form #deck {
        height: auto; max-height: 85%; padding: 0 1; background: transparent;
        border: round $secondary 60%; border-title-color: $foreground; scrollbar-size-vertical: 1;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    Form.epics-form #deck > .option-list--option-highlighted {
        text-style: bold reverse; background: $primary 40%;
    }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", show=False, priority=True),
        Binding("space", "toggle_highlighted", show=False),
        Binding("p", "players(1)", show=False),
        Binding("left,minus", "deal(-1)", show=False, priority=True),
        Binding("right,plus", "deal(1)", show=False, priority=True),
        Binding("d", "deal(0)", show=False),
        Binding("c", "clear", show=False),
        Binding("r", "reward", show=False),
        Binding("h", "episode_heal", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._deck = read_deck(home() / FOLDER)
        self.picked = setup.deal(rulebook_episodes(), setup.EASY)
        last = last_result("epics")
        self.players, self.reward, self.episode_heal = last.players if last else 1, True, False
        self._choices = _Choices()
        self._show_settings()
        self._list = OptionList(*("" for _ in self._deck.episodes), id="deck")

    def compose(self) -> ComposeResult:
        self._list.border_title = plain(say("setup.deck"))
        yield self._choices
        yield Vertical(self._list, Static(id="events"), id="episodes")

    def on_mount(self) -> None:
        for problem in self._deck.problems:
            self.notify(tr(problem), severity="warning", timeout=15, markup=False)

    def on_resize(self) -> None:
        self._show()

    def form_keys(self) -> Sequence[Key]:
        return [
            Key("space", say("setup.key_tick"), self.action_toggle_highlighted),
            Key("d", say("setup.key_deal"), partial(self.action_deal, 0)),
            Key("c", say("setup.key_clear"), self.action_clear),
        ]

    def focus_first(self) -> None:
        self._list.highlighted = 0
        self._list.focus()

    def starting_state(self) -> State:
        return setup.new_game(
            self.picked, players=self.players, reward=self.reward, episode_heal=self.episode_heal
        )

    def _show(self) -> None:
        for index, episode in enumerate(self._deck.episodes):
            self._list.replace_option_prompt_at_index(index, self._entry(episode))
        self._show_settings()

    def _show_settings(self) -> None:
        self._choices.settings = _Settings(self.players, len(self.picked), self.reward, self.episode_heal)
        self._choices.redraw()

    def _entry(self, episode: Episode) -> Content:
        picked = episode in self.picked
        name = plain(f"[{'x' if picked else ' '}] {episode.name:<17} ", "bold $text-accent" * picked)
        return name + plain(episode_in_words(episode), "dim")

    @on(_Choices.Pressed)
    async def _pressed(self, event: _Choices.Pressed) -> None:
        await self.run_action(event.action)

    def action_submit(self) -> None:
        self.post_message(self.Submitted())

    def action_players(self, step: int) -> None:
        self.players = (self.players - 1 + step) % len(hero_cards()) + 1
        self._show_settings()

    def action_deal(self, step: int) -> None:
        count = min(max(len(self.picked) + step, 1), setup.MAX_EPISODES)
        self.picked = setup.deal(rulebook_episodes(), count)
        self._show()

    def action_clear(self) -> None:
        self.picked = []
        self._show()

    def action_reward(self) -> None:
        self.reward = not self.reward
        self._show_settings()

    def action_episode_heal(self) -> None:
        self.episode_heal = not self.episode_heal
        self._show_settings()

    def action_toggle_highlighted(self) -> None:
        self._list.action_select()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        events = enumerate(self._deck.episodes[event.option_index].parsed(), 1)
        lines = (f"{number}. {tr(event_in_words(each))}" for number, each in events)
        self.query_one("#events", Static).update(Content("\n").join(map(plain, lines)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        episode = self._deck.episodes[event.option_index]
        if episode in self.picked:
            self.picked.remove(episode)
        else:
            self.picked.append(episode)
        self._show()
