"""Characters, mission and difficulty, beginning as the last game's."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, get_args

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Checkbox, Input, Label, OptionList, Select

from companion.core.errors import InputError
from companion.core.names import MAX_NAME_LENGTH, whole_number
from companion.core.text import Joined, Text
from companion.records.campaign import Campaign, campaign_of, campaigns_in
from companion.records.missions import list_missions, users_box
from companion.records.results import gather_chronicle
from companion.records.virus.box_check import box_offer
from companion.tui.history.campaign import show_campaign
from companion.tui.missions import say as mission_text
from companion.tui.missions.box_check import check_box
from companion.tui.missions.editor import MissionEditor
from companion.tui.screens.setup_form import SetupForm
from companion.tui.translated import plain, tr
from companion.tui.virus import say
from companion.tui.widgets.canvas import Canvas, Line, Span
from companion.tui.widgets.key_bar import Key
from companion.tui.widgets.paragraphs import Paragraphs
from companion.tui.widgets.tick import Tick
from companion.virus import say as game_text
from companion.virus.mission import Mission
from companion.virus.setup import Seat, free_play, mission_lines, mission_title, new_game, shared_layout
from companion.virus.state import MAX_PLAYERS, Difficulty, State

_LEVELS: tuple[Difficulty, ...] = get_args(Difficulty)
_SET_BY_CHOICES = ("setup.markers", "setup.zombies")


class _MissionKeys(Canvas):
    def __init__(self, keys: Sequence[Key]) -> None:
        super().__init__()
        self._keys = keys

    def draw(self, width: int, height: int) -> list[Line]:
        chips = (
            (Span(key.name, "bold $text-accent", key.action), Span(f" {tr(key.label)}  ", "", key.action))
            for key in self._keys
        )
        return [[span for chip in chips for span in chip]]


class Form(SetupForm):
    DEFAULT_CSS = """
    Form { layout: horizontal; }
    Form #choices { width: 36; padding: 0 1; }
    Form .heading { margin-top: 1; color: $text-accent; text-style: bold; }
    Form .row { height: 1; }
    Form .row Checkbox, Form .row Label { width: 15; background: transparent; }
    Form .row Input, Form .row Select { width: 1fr; }
    Form OptionList { height: 1fr; max-height: 100%; background: transparent; scrollbar-size-vertical: 1; }
    Form OptionList > .option-list--option-highlighted { text-style: bold reverse; background: $primary 40%; }
    Form #missions { text-wrap: nowrap; text-overflow: ellipsis; }
    Form _MissionKeys { height: 1; }
    Form #free { height: 3; display: none; }
    Form #preview {
        width: 1fr; padding: 0 1; scrollbar-size-vertical: 1;
        border: round $secondary 60%; border-title-color: $foreground;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number + 1), f"toggle_character({number})", show=False) for number in range(4)),
        Binding("e", "next_level", show=False),
        Binding("n", "new_mission", show=False),
        Binding("m", "edit_mission", show=False),
        Binding("c", "campaign", show=False),
        Binding("b", "check_box", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._box = users_box()
        self._load_missions()
        self._campaigns = campaigns_in(gather_chronicle()[0])
        self._box_offer: Text | None = None

    def _load_missions(self) -> None:
        listed, self._problems = list_missions()
        self._missions = [each.mission for each in listed]

    def _titles(self) -> list[Content]:
        return [*(plain(mission_title(mission)) for mission in self._missions), plain(game_text("free_play"))]

    def compose(self) -> ComposeResult:
        last = self._campaigns[0] if self._campaigns else None
        seated = dict(last.seats) if last else {next(iter(self._box.character)): ""}
        with Vertical(id="choices"):
            yield Label(plain(say("setup.players")), classes="heading")
            for number, name in enumerate(self._box.character, 1):
                with Horizontal(classes="row"):
                    yield Tick(f"{number} {name}", name in seated, name=name, compact=True)
                    own_name = tr(say("setup.own_name"))
                    yield Input(seated.get(name), own_name, id=name, compact=True, max_length=MAX_NAME_LENGTH)
            with Horizontal(classes="row heading"):
                yield Label(plain(say("setup.level")))
                levels = [(plain(say(f"setup.{level}")), level) for level in _LEVELS]
                yield Select(
                    levels, value=last.party.difficulty if last else "normal", allow_blank=False, compact=True
                )
            yield Label(plain(say("setup.mission")), classes="heading")
            yield OptionList(*self._titles(), id="missions", compact=True)
            with Vertical(id="free"):
                for field, value in (("wave", "1"), ("saved", "0"), ("goal", "")):
                    with Horizontal(classes="row"):
                        yield Label(plain(say(f"setup.{field}")))
                        yield Input(value, id=field, compact=True, max_length=200)
            yield _MissionKeys(
                [
                    Key("n", mission_text("key.new"), self.action_new_mission),
                    Key("m", mission_text("key.edit"), self.action_edit_mission),
                    Key("c", mission_text("key.campaign"), self.action_campaign),
                ]
            )
        with VerticalScroll(id="preview", can_focus=False) as preview:
            preview.border_title = plain(mission_text("setup.mission"))
            yield Paragraphs(plain(""))

    def on_mount(self) -> None:
        self._box_offer = box_offer()

    def catch_up(self) -> None:
        before, problems = self._missions, self._problems.keys()
        last = self._campaigns[0].party if self._campaigns else None
        self._load_missions()
        if self._missions != before or self._problems.keys() != problems:
            options = self.query_one("#missions", OptionList).set_options(self._titles())
            options.highlighted = next((n for n, each in enumerate(self._missions) if each not in before), 0)
        self._box_offer = None
        self._box, self._campaigns = users_box(), campaigns_in(gather_chronicle()[0])
        if self._campaigns and self._campaigns[0].party != last:
            self._take_seats(self._campaigns[0])
        self._preview()

    def _take_seats(self, campaign: Campaign) -> None:
        seated = dict(campaign.seats)
        for box in self.query(Checkbox):
            box.value = box.name in seated
            self.query_one(f"#{box.name}", Input).value = seated.get(box.name or "", "")
        self.query_one(Select).value = campaign.party.difficulty
        self.focus_first()

    def action_new_mission(self) -> None:
        self._edit(None)

    def action_edit_mission(self) -> None:
        index = self.query_one("#missions", OptionList).highlighted or 0
        self._edit(self._missions[index] if index < len(self._missions) else None)

    def _edit(self, mission: Mission | None) -> None:
        seats = [Seat(seat.character) for seat in self._seats()[:MAX_PLAYERS]]
        self.post_message(self.Detour(lambda app: app.push_screen(MissionEditor(mission, seats=seats))))

    def action_campaign(self) -> None:
        self.post_message(self.Detour(partial(show_campaign, seats=self._seats())))

    def action_check_box(self) -> None:
        self.post_message(self.Detour(check_box))

    def form_keys(self) -> Sequence[Key]:
        return [
            Key("1-4", say("setup.key_players"), self.query(Checkbox).first().focus),
            Key("e", say("setup.key_level"), self.action_next_level),
            Key("tab", say("setup.key_names"), self.query(Input).first().focus),
        ]

    def focus_first(self) -> None:
        missions = self.query_one("#missions", OptionList)
        upcoming = self._campaigns[0].next if self._campaigns else None
        missions.highlighted = self._missions.index(upcoming) if upcoming in self._missions else 0
        missions.focus()

    def action_toggle_character(self, index: int) -> None:
        list(self.query(Checkbox))[index].toggle()

    def action_next_level(self) -> None:
        level = self.query_one(Select)
        level.value = _LEVELS[(_LEVELS.index(self._level()) + 1) % len(_LEVELS)]

    def _level(self) -> Difficulty:
        chosen = self.query_one(Select).value
        return next((level for level in _LEVELS if level == chosen), "normal")

    def _typed(self, field: str) -> str:
        return self.query_one(f"#{field}", Input).value

    def _mission(self) -> Mission:
        index = self.query_one("#missions", OptionList).highlighted or 0
        self.query_one("#free").display = index == len(self._missions)
        if index < len(self._missions):
            return self._missions[index]
        wave, saved = (
            whole_number(self._typed("wave"), 0, 99),
            whole_number(self._typed("saved") or "0", 0, 999),
        )
        return free_play(wave, saved, self._typed("goal"))

    def _seats(self) -> list[Seat]:
        return [
            Seat(box.name, self._typed(box.name)) for box in self.query(Checkbox) if box.value and box.name
        ]

    def starting_state(self) -> State:
        return new_game(self._box, self._seats(), self._mission(), self._level())

    def _outline(self, start: State) -> Content:
        """What the choices come to. The lay-out is left to the page that follows."""
        chosen = [
            line for line in shared_layout(self._box, start) if getattr(line, "key", "") in _SET_BY_CHOICES
        ]
        parts = [
            plain(Joined([*mission_lines(start), *chosen], "\n")),
            plain(mission_text("setup.layout_follows"), "dim"),
        ]
        if campaign := campaign_of(self._campaigns, self._seats()):
            parts.append(
                plain(Joined([campaign.title, campaign.progress, campaign.outlook], " · "), "$text-accent")
            )
        if self._box_offer:
            parts.append(plain(Joined([self._box_offer, mission_text("box.offer")]), "$text-primary"))
        return Content("\n\n").join(parts)

    def _preview(self) -> None:
        try:
            content = self._outline(self.starting_state())
        except InputError as error:
            content = plain(error.message, "bold $text-error")
        warnings = [
            plain(mission_text("left_out", problem=each), "$text-warning") for each in self._problems.values()
        ]
        self.query_one(Paragraphs).update(Content("\n\n").join([*warnings[:1], content, *warnings[1:]]))

    on_checkbox_changed = on_select_changed = on_option_list_option_highlighted = _preview

    def on_input_changed(self, event: Input.Changed) -> None:
        for box in self.query(Checkbox):
            if box.name == event.input.id and event.value:  # naming a player seats them
                box.value = True
        self._preview()

    def on_input_submitted(self) -> None:
        self.post_message(self.Submitted())

    def key_enter(self) -> None:
        """Enter on the mission list starts; a click only highlights, so that the preview can be read."""
        if self.query_one("#missions").has_focus:
            self.post_message(self.Submitted())
