"""One player's board. More room gives larger figures; less room drops the least needed rows first."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from companion.tui.translated import tr
from companion.tui.virus import say
from companion.tui.widgets.canvas import Action, Canvas, Line, Span, centred, cropped, fit, width_of, wrap
from companion.tui.widgets.figures import figure
from companion.virus import say as game_text
from companion.virus.danger import bar, next_hand, percent
from companion.virus.goals import can_be_seen, goal_met, progress
from companion.virus.setup import player_heading
from companion.virus.state import SLOTS, Attacker, InPlay, Player

if TYPE_CHECKING:
    from companion.tui.virus.screen import Screen

LABEL = "$foreground 60%"
ALARM = "bold $text-error"
NOTICE = "bold $text-warning"
_LABEL_WIDTH = 8
_LONG_LABEL_WIDTH = 15
_LONG_LABELS_FROM_WIDTH = 38
_CHART_FROM_HEIGHT = 20


def listed(cards: list[int], width: int) -> str:
    """Card by card where there is room, else as size × how many: all 14 then fit a narrow board."""
    one_by_one = " ".join(map(str, cards)) or "–"
    if len(one_by_one) <= width:
        return one_by_one
    return " ".join(f"{size}×{n}" if n > 1 else str(size) for size, n in Counter(cards).items())


class Board(Canvas):
    def __init__(self, screen: "Screen", index: int) -> None:
        super().__init__()
        self._screen = screen
        self._index = index
        self._seen: object = None

    @property
    def player(self) -> Player:
        return self._screen.state.players[self._index]

    def redraw(self) -> None:
        """Most moves touch one board, and the others need not be drawn again."""
        state = self._screen.state
        seen = (
            self.player,
            state.round,
            state.outcome,
            self._screen.selected == self._index,
            self._screen.box,
        )
        if seen != self._seen:
            self._seen = seen
            super().redraw()

    def _do(self, action: Action) -> Action:
        return partial(self._screen.act_as, self._index, action)

    def on_mouse_down(self) -> None:
        self._screen.select(self._index)

    def draw(self, width: int, height: int) -> list[Line]:
        selected = self._screen.selected == self._index
        if height < 3:
            return [self._summary(width)]
        inner = max(1, width - 3)
        rows = self._rows(inner, height - 2)
        rows += [[]] * (height - 2 - len(rows))
        (top_left, flat, top_right, side, low_left, low_right) = "┏━┓┃┗┛" if selected else "╭─╮│╰╯"
        edge = "$text-accent" if selected else "$secondary 60%"
        name = fit(f" {self._index + 1} {player_heading(self.player)} ", width - 4)
        title = [Span(top_left + flat, edge), Span(name, "bold reverse $text-accent" if selected else "bold")]
        goal = self._goal_note(width - 4)
        return [
            [*title, Span(flat * (width - width_of(title) - 1) + top_right, edge)],
            *([Span(side + " ", edge), *cropped(row, inner), Span(side, edge)] for row in rows[: height - 2]),
            [Span(low_left + flat * (width - width_of(goal) - 3), edge), *goal, Span(flat + low_right, edge)],
        ]

    def _summary(self, width: int) -> Line:
        """The whole board in one line, for the other players on a phone."""
        player = self.player
        wounds = "✖" * len(player.wounds) + "·" * (len(SLOTS) - len(player.wounds))
        wave, saved = tr(say("board.wave")).lower(), tr(say("board.saved_short"))
        tail = [
            Span(f" {wave} {player.wave} {saved} {player.saved}"),
            Span(
                " ✓" if goal_met(self._screen.box, self._screen.state, player) else "", "bold $text-success"
            ),
            Span(f" {wounds}", ALARM if player.wounds else LABEL),
            Span("".join(f"[{card.left}]" for card in player.attacking), ALARM),
        ]
        return [*cropped([Span(f" {player.label}", "bold")], max(8, min(12, width - width_of(tail)))), *tail]

    def _goal_note(self, width: int) -> Line:
        screen = self._screen
        met = goal_met(screen.box, screen.state, self.player)
        unseen = [
            part for part in progress(screen.box, screen.state, self.player) if not can_be_seen(part.goal)
        ]
        tick = self._do(screen.moves.toggle_goal)
        if met:
            return [
                Span(
                    fit(f" ✓ {tr(say('board.goal_met'))} ", width),
                    "bold $text-success",
                    tick if unseen else None,
                )
            ]
        if not unseen:
            return []
        counts = "".join(f" {part.have}/{part.goal.count}" for part in unseen if part.have and not part.met)
        box = "☑" if all(part.met for part in unseen) else "☐"
        return [Span(fit(f" {box} {tr(say('board.goal_cards'))}{counts} ", width), LABEL, tick)]

    def _rows(self, width: int, height: int) -> list[Line]:
        facts = [
            self._wounds(width),
            self._warning(width),
            *self._attackers(width),
            *self._piles(width - self._label_width),
        ]
        cards = self._play_area(width)
        chart = self._chart(width) if height >= _CHART_FROM_HEIGHT else []
        spare = height - len(facts) - len(cards) - 1
        size = 5 if spare >= 7 and width >= 30 and height >= _CHART_FROM_HEIGHT else 3 if spare >= 3 else 1
        markers = self._markers(width, size)
        if height >= _CHART_FROM_HEIGHT and spare - size >= 2:
            markers, facts = [*markers, []], [*facts, []]
        rows = [*markers, *facts]
        if len(cards) > height - len(rows) > 0:
            cards = cards[: height - len(rows)]
            cards[-1] = [
                *cropped(cards[-1], width - 2),
                Span(" …", NOTICE, self._do(self._screen.cards.pick)),
            ]
        rows += cards
        if chart and len(rows) + len(chart) <= height:
            rows += [[]] * (height - len(rows) - len(chart)) + chart
        return rows

    def _markers(self, width: int, size: int) -> list[Line]:
        player, moves = self.player, self._screen.moves
        target = next((goal.count for goal in self._screen.state.mission.goals if goal.kind == "saved"), None)
        wave_label, saved_label = tr(say("board.wave")), tr(say("board.saved"))
        out_of = f"/{target}{'✓' if player.saved >= target else ' '}" if target else ""
        reshuffle, save = self._do(moves.reshuffle), self._do(moves.save)
        reached = "bold $text-success" if target and player.saved >= target else "bold"
        left = width * 2 // 5
        wave, saved = figure(player.wave, size), figure(player.saved, size)
        if size > 1 and (len(wave[0]) > left or len(saved[0]) + len(out_of) + 1 > width - left):
            return self._markers(width, size - 2)
        if size == 1:
            if len(f"{wave_label} {player.wave}  {saved_label} {player.saved}{out_of}") > width:
                saved_label = tr(say("board.saved_short")).upper()
            return [
                [
                    Span(f"{wave_label} ", LABEL, reshuffle),
                    Span(f"{player.wave}  ", "bold $text-primary", reshuffle),
                    Span(f"{saved_label} ", LABEL, save),
                    Span(f"{player.saved}{out_of}", reached, save),
                ]
            ]
        tails = [" " * len(out_of)] * (size - 1) + [out_of]
        rows = [(wave_label, LABEL, saved_label, LABEL)]
        rows += [
            (w, "$text-primary", f"{s} {t}", reached) for w, s, t in zip(wave, saved, tails, strict=True)
        ]
        return [
            [Span(centred(w, left), w_style, reshuffle), Span(centred(s, width - left), s_style, save)]
            for w, w_style, s, s_style in rows
        ]

    def _wounds(self, width: int) -> Line:
        line: Line = []
        names = [tr(game_text(f"slot.{slot}")) for slot in SLOTS]
        spare = max(0, width - sum(len(name) + 2 for name in names))
        for slot, name in zip(SLOTS, names, strict=True):
            cell = len(name) + 2 + spare // len(SLOTS)
            if slot in self.player.wounds:
                heal = self._do(partial(self._screen.moves.say, f"heal {slot}"))
                line.append(Span(centred(f"✖ {name.upper()}", cell), f"{ALARM} reverse", heal))
            else:
                line.append(
                    Span(centred(f"○ {name}", cell), LABEL, self._do(partial(self._screen.moves.wound, slot)))
                )
        return line

    def _warning(self, width: int) -> Line:
        player = self.player
        shields = player.shields + player.shields_this_round
        if "brain" in player.wounds:
            text, style = say("board.dead"), ALARM
        elif player.must_destroy:
            text, style = say(f"board.destroy_{player.must_destroy[0]}"), ALARM
        elif shields:
            text, style = say("board.shielded", n=shields), "$text-success"
        elif len(player.wounds) == 2:
            text, style = say("board.next_kills"), ALARM
        elif player.wounds:
            text, style = say(f"board.{player.wounds[0]}"), "$text-warning"
        else:
            return []
        under_leg = player.wounds == ["leg"] and style != ALARM and not shields
        shown = f" {tr(text)}" if under_leg else centred(tr(text), width)
        return [Span(shown, style, self._do(self._screen.moves.settle_limit))]

    @property
    def _label_width(self) -> int:
        return _LONG_LABEL_WIDTH if self.size.width >= _LONG_LABELS_FROM_WIDTH else _LABEL_WIDTH

    def _labelled(self, key: str, *spans: Span) -> Line:
        label = say(f"{'board' if self._label_width == _LABEL_WIDTH else 'board_long'}.{key}")
        return [Span(f"{tr(label):<{self._label_width}}", LABEL, spans[0].action), *spans]

    def _attackers(self, width: int) -> list[Line]:
        player, moves = self.player, self._screen.moves
        if not player.attacking:
            unknown = player.drawn is None
            return [
                self._labelled(
                    "attack",
                    Span(tr(say("board.not_entered")) if unknown else "–", LABEL, self._do(moves.draw)),
                )
            ]
        cards = [span for card in player.attacking for span in (self._attacker(card), Span(" "))]
        label, *_ = self._labelled("attack", Span("", action=self._do(moves.fight)))
        rows = wrap(cards, width - self._label_width)
        return [
            [label if not number else Span(" " * self._label_width), *row] for number, row in enumerate(rows)
        ]

    def _attacker(self, card: Attacker) -> Span:
        marks = "✖" * card.killed + "↓" * card.discarded + "●" * card.left
        kill = self._do(partial(self._screen.moves.say, f"kill 1 on {card.size}"))
        return Span(f"[{card.size}{marks}]", ALARM, kill)

    def _piles(self, room: int) -> Iterator[Line]:
        player, moves = self.player, self._screen.moves
        yield self._labelled("deck", Span(listed(player.deck.zombies, room), "", self._do(moves.return_card)))
        if player.zombies_in_area:
            yield self._labelled("area", Span(listed(player.zombies_in_area, room)))
        yield self._labelled("pile", Span(listed(player.zombie_pile, room)))
        brings = Span(listed(player.next_reshuffle, room), "$text-primary", self._do(moves.reshuffle))
        short = f" {tr(say('board.short'))}" if player.pile_runs_short else ""
        fits = len(brings.text + short) <= room
        yield self._labelled(
            "next", brings if fits else brings._replace(style=NOTICE), Span(short * fits, NOTICE)
        )
        size, count = player.deck.size, self._do(partial(self._screen.numbers.edit, "draw-pile"))
        if player.deck.reshuffle_due:
            # Once this round's cards are drawn, it is the next round that opens with the reshuffle.
            due = say("board.due_next" if player.deck.entered else "board.due")
            yield self._labelled("draw", Span(f"{size} ", "", count), Span(tr(due), NOTICE, brings.action))
        else:
            yield self._labelled(
                "draw",
                Span(tr(say("board.not_counted")), LABEL, count)
                if size is None
                else Span(tr(game_text("cost.cards", n=size)), "", count),
            )

    def _play_area(self, width: int) -> list[Line]:
        """Shown once a card has been entered: for a markers-only player it would only go stale."""
        if not self._screen.enters_cards(self.player):
            return []
        lines: list[Line] = [[]]
        spans = [
            self._in_play(entry) for entry in sorted(self.player.play_area, key=lambda e: not e.prepared)
        ]
        for name in self.player.scouted:
            label = tr(self._screen.box.card[name].label)
            spans.append(Span(f"◇{label} ", LABEL, self._do(partial(self._screen.cards.act_on, name))))
        for span in spans:
            if lines[-1] and width_of([*lines[-1], span]) > width + 1:
                lines.append([])
            lines[-1].append(span)
        return [[*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())] for line in lines if line]

    def _in_play(self, entry: InPlay) -> Span:
        card = self._screen.box.card[entry.card]
        ammo = ""
        if entry.prepared and "ammo" in card.pay:
            ammo = f"#{'?' if entry.ammo_round is None else entry.ammo}"
        mark = "✓" if entry.used else "▮" if entry.prepared else "▭"
        style = LABEL if entry.used or not entry.prepared else "bold $text-success"
        act = self._do(partial(self._screen.cards.act_on, entry.card))
        return Span(f"{mark}{tr(card.label)}{ammo} ", style, act)

    def _chart(self, width: int) -> list[Line]:
        """For a player who enters draws, when the chances are known."""
        player = self.player
        if player.drawn is None or self._screen.state.outcome or not (chances := next_hand(player).chances):
            return []
        show = self._do(self._screen.numbers.show_danger)
        rows = [(str(zombies), chance) for zombies, chance in chances.items()]
        if len(rows) > 4:
            rows[3:] = [(f"{rows[3][0]}+", sum((chance for _, chance in rows[4:]), rows[3][1]))]
        return [[Span(tr(say("board.danger")), LABEL, show)]] + [
            [
                Span(f"{zombies:<3}{percent(chance):>4} ", "", show),
                Span(bar(chance, width - 8), "$text-warning", show),
            ]
            for zombies, chance in rows
        ]
