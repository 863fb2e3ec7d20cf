"""One player's board. More room gives larger figures; less room drops the least needed rows first."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from companion.seat.view import View
from companion.seat.virus.view import AttackerView, CardView, PileView, PlayerBoard, Remark
from companion.tui.translated import tr
from companion.tui.virus import say
from companion.tui.widgets.canvas import Line, Span, centred, cropped, fit, width_of, wrap
from companion.tui.widgets.figures import figure
from companion.tui.widgets.key_bar import LIT
from companion.tui.widgets.seat_canvas import SeatCanvas
from companion.tui.widgets.tiles import tiles
from companion.virus.danger import bar

LABEL = "$foreground 60%"
ALARM = "bold $text-error"
NOTICE = "bold $text-warning"
_TONES = {"plain": "", "quiet": LABEL, "good": "bold $text-success", "warning": NOTICE, "alarm": ALARM}
_PLACES = {
    "hand": ("", "$foreground"),
    "deck": ("+", LABEL),
    "prepared": ("▮", "bold $text-success"),
    "sideways": ("▭", LABEL),
    "used": ("✓", LABEL),
    "scouted": ("◇", LABEL),
}
_CHART_FROM_HEIGHT = 20
_LISTS_IN_COLUMN_FROM = 30
_GUTTER = 2
_TWO_SIDES_FROM = 70


class PlayerPanel(SeatCanvas):
    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self._facts_of: PlayerBoard | None = None
        self._known_facts: dict[tuple[int, bool], list[Line]] = {}

    def part(self, view: View[Any]) -> PlayerBoard:
        board: PlayerBoard = view.board.players[self._index]
        return board

    def on_mouse_down(self) -> None:
        board = self.part(self.view)
        if not board.selected:
            self.post_message(self.Chosen(board.select.id, self.view.seq))

    def draw(self, width: int, height: int) -> list[Line]:
        board, inner = self.part(self.view), max(1, width - 3)
        rows = self._rows(board, inner, height - 2) + [[]] * height
        (top_left, flat, top_right, side, low_left, low_right) = "┏━┓┃┗┛" if board.selected else "╭─╮│╰╯"
        edge = "$text-accent" if board.selected else "$secondary 60%"
        name = fit(f" {self._index + 1} {board.heading} ", width - 4)
        title = [
            Span(top_left + flat, edge),
            Span(name, "bold reverse $text-accent" if board.selected else "bold"),
        ]
        goal = [self._note(board.goal, fit(f" {board.goal.text} ", width - 4))] if board.goal else []
        return [
            [*title, Span(flat * (width - width_of(title) - 1) + top_right, edge)],
            *([Span(side + " ", edge), *_fitted(row, inner), Span(side, edge)] for row in rows[: height - 2]),
            [Span(low_left + flat * (width - width_of(goal) - 3), edge), *goal, Span(flat + low_right, edge)],
        ]

    def _note(self, note: Remark, text: str = "", otherwise: PileView | None = None) -> Span:
        action = note.action or (otherwise.action if otherwise else None)
        return Span(text or note.text, _TONES[note.tone], self.tap(action))

    def height_wanted(self, width: int) -> int:
        """With every card in words, and the markers in small figures."""
        board, inner = self.part(self.view), max(1, width - 3)
        side = _side_width(board, inner)
        facts = len(self._facts(board, side or inner, roomy=True)) + 1
        cards = len(self._cards_in_words(board, inner - side))
        return (max(facts, cards) if side else facts + cards) + 2

    def _rows(self, board: PlayerBoard, width: int, height: int) -> list[Line]:
        if not (side := _side_width(board, width)):
            least = len(self._facts(board, width, roomy=False)) + 1
            return self._side(board, width, height, self._cards(board, width, height - least))
        cards = self._cards(board, width - side, height, spaced=True)
        blank: Line = []
        return [
            [*_fitted(left, side), *right]
            for left, right in zip_longest(
                self._side(board, side - _GUTTER, height, []), cards, fillvalue=blank
            )
        ]

    def _side(self, board: PlayerBoard, width: int, height: int, cards: list[Line]) -> list[Line]:
        """The markers as large as the other rows allow, and the chart if there is still room."""
        facts = self._facts(board, width, roomy=True)
        if len(facts) + len(cards) >= height:
            facts = self._facts(board, width, roomy=False)
        spare, tall = height - len(facts) - len(cards) - 1, height >= _CHART_FROM_HEIGHT
        size = 5 if spare >= 7 and width >= 30 and tall else 3 if spare >= 3 else 1
        gap: list[Line] = [[]] * (tall and spare - size >= 2)
        rows = [*self._markers(board, width, size), *gap, *facts, *gap, *cards]
        chart = self._chart(board, width) if tall else []
        if chart and len(rows) + len(chart) <= height:
            rows += [[]] * (height - len(rows) - len(chart)) + chart
        return rows

    def _facts(self, board: PlayerBoard, width: int, *, roomy: bool) -> list[Line]:
        """Laid out once for a board, though measuring and drawing it both ask several times."""
        if board is not self._facts_of:
            self._facts_of, self._known_facts = board, {}
        if (width, roomy) not in self._known_facts:
            self._known_facts[width, roomy] = self._lay_out_facts(board, width, roomy=roomy)
        return self._known_facts[width, roomy]

    def _lay_out_facts(self, board: PlayerBoard, width: int, *, roomy: bool) -> list[Line]:
        """With room, the warning keeps its row, so that nothing jumps when it comes."""
        warning = [self._note(board.warning, centred(board.warning.text, width))] if board.warning else []
        *pile, bracket = self._zombie_pile(board.zombie_pile, width)
        urgent = board.zombie_pile.note and board.zombie_pile.note.tone != "quiet"
        others = filter(None, (board.shuffled_in, board.area_deck, board.draw_pile))
        return [
            self._wounds(board, width),
            *[warning] * (roomy or bool(warning)),
            *self._attackers(board, width),
            *pile,
            *[bracket] * bool(roomy or urgent),
            *(line for each in others for line in self._pile(board, each, width)),
        ]

    def _cards(self, board: PlayerBoard, width: int, room: int, *, spaced: bool = False) -> list[Line]:
        cards = self._cards_in_words(board, width, spaced=spaced)
        if spaced and len(cards) > room:
            cards = self._cards_in_words(board, width)
        if len(cards) > room or any(width_of(line) > width + 1 for line in cards):
            cards = self._cards_by_marks(board, width)
        if len(cards) > room > 0:
            more = Span(" …", NOTICE, self.tap(board.all_cards))
            return [*cards[: room - 1], [*cropped(cards[room - 1], width - 2), more]]
        return cards

    def _markers(self, board: PlayerBoard, width: int, size: int) -> list[Line]:
        wave, saved = board.wave, board.saved
        done = bool(saved.target and saved.value >= saved.target)
        out_of = f"/{saved.target}{'✓' if done else ' '}" if saved.target else ""
        reshuffle, save = self.tap(wave.action), self.tap(saved.action)
        reached, left = "bold $text-success" if done else "bold", width * 2 // 5
        waves, saves = figure(wave.value, size), figure(saved.value, size)
        if size > 1 and (len(waves[0]) > left or len(saves[0]) + len(out_of) + 1 > width - left):
            return self._markers(board, width, size - 2)
        if size == 1:
            room = width - len(f"{wave.label} {wave.value}  {saved.value}{out_of} ")
            return [
                [
                    Span(f"{wave.label} ", LABEL, reshuffle),
                    Span(f"{wave.value}  ", "bold $text-primary", reshuffle),
                    Span(f"{fit(saved.label, room + 1)} ", LABEL, save),
                    Span(f"{saved.value}{out_of}", reached, save),
                ]
            ]
        tails = [" " * len(out_of)] * (size - 1) + [out_of]
        rows = [(wave.label, LABEL, saved.label, LABEL)]
        rows += [
            (w, "$text-primary", f"{s} {t}", reached) for w, s, t in zip(waves, saves, tails, strict=True)
        ]
        return [
            [Span(centred(w, left), w_style, reshuffle), Span(centred(s, width - left), s_style, save)]
            for w, w_style, s, s_style in rows
        ]

    def _wounds(self, board: PlayerBoard, width: int) -> Line:
        spare = max(0, width - sum(len(wound.label) + 2 for wound in board.wounds)) // len(board.wounds)
        return [
            Span(
                centred(
                    f"✖ {wound.label.upper()}" if wound.taken else f"○ {wound.label}",
                    len(wound.label) + 2 + spare,
                ),
                f"{ALARM} reverse" if wound.taken else LABEL,
                self.tap(wound.action),
            )
            for wound in board.wounds
        ]

    def _label(self, board: PlayerBoard, pile: PileView, width: int, needed: int = 0) -> Span:
        """In a column with the others, unless what follows needs the room."""
        column = min(_label_column(board), width - needed)
        return Span(f"{pile.label} ".ljust(column), LABEL, self.tap(pile.action))

    def _attackers(self, board: PlayerBoard, width: int) -> list[Line]:
        if not board.attackers:
            return self._pile(board, board.attack, width)
        cards = [span for card in board.attackers for span in (self._attacker(card), Span(" "))]
        return wrap([self._label(board, board.attack, width, width_of(cards) - 1), *cards], width)

    def _attacker(self, card: AttackerView) -> Span:
        marks = "✖" * card.killed + "↓" * card.discarded + "●" * card.left
        return Span(f"[{card.size}{marks}]", ALARM, self.tap(card.action))

    def _zombie_pile(self, pile: PileView, width: int) -> list[Line]:
        """The last row brackets the cards that the next reshuffle takes."""
        if pile.unknown:
            label = Span(f"{pile.label}  {pile.unknown}", LABEL, self.tap(pile.action))
            return [*wrap([label], width), [self._note(pile.note)] if pile.note else []]
        cards = tiles(pile.cards, width, self.tap(pile.action))
        taken = sum(map(width_of, cards[: pile.marked - 1])) + sum(
            len(span.text)
            for tile in cards[pile.marked - 1 : pile.marked]
            for span in tile
            if span.text.strip()
        )
        bracket = "" if not cards else "↑" if taken < 2 else f"└{'─' * (taken - 2)}┘"
        words = f" {pile.note.text}" if pile.note else ""
        if len(bracket + words) > width:
            inside = len(words) <= taken - 2
            bracket = f"└{words:─^{taken - 2}}┘" if inside else f"↑ {pile.marked}:"
            words *= not inside
        note = [self._note(pile.note, bracket + words)] if pile.note else []
        return [
            [Span(pile.label, LABEL, self.tap(pile.action))],
            [span for tile in cards for span in tile],
            note,
        ]

    def _pile(self, board: PlayerBoard, pile: PileView, width: int) -> list[Line]:
        if pile.note:
            return [
                [
                    self._label(board, pile, width, cell_len(pile.note.text)),
                    self._note(pile.note, otherwise=pile),
                ]
            ]
        label, tap = self._label(board, pile, width), self.tap(pile.action)
        for room in (width - cell_len(label.text), width):
            cards = [span for tile in tiles(pile.cards, room, tap) for span in tile] or [
                Span("–", LABEL, tap)
            ]
            if width_of(cards) <= room + 1:
                break
        return [[label, *cards]] if room < width else [[label], cards]

    def _hand(self, board: PlayerBoard, width: int) -> list[Line]:
        hand = Counter(card for card in board.cards if card.place == "hand")
        held = [self._card(card, "", f" ×{copies}" * (copies > 1)) for card, copies in hand.items()]
        return self._listed(board, board.hand.text, held, width) if board.hand else []

    def _cards_in_words(self, board: PlayerBoard, width: int, *, spaced: bool = False) -> list[Line]:
        """A row for each way that cards lie."""
        rows = self._hand(board, width)
        for place in ("prepared", "used", "sideways", "scouted", "deck"):
            if cards := [
                self._card(card, "", card.ammo and f" {tr(say('board.ammo', n=card.ammo))}")
                for card in board.cards
                if card.place == place
            ]:
                rows += [[]] * bool(spaced and rows) + self._listed(
                    board, tr(say(f"board.{place}")), cards, width
                )
        return rows

    def _cards_by_marks(self, board: PlayerBoard, width: int) -> list[Line]:
        lying = [
            [*self._card(card, _PLACES[card.place][0], card.ammo and f"#{card.ammo}"), Span(" ")]
            for card in board.cards
            if card.place != "hand"
        ]
        return [*self._hand(board, width), *_flowed(lying, width)]

    def _listed(self, board: PlayerBoard, label: str, cards: list[Line], width: int) -> list[Line]:
        column = _label_column(board) * (width >= _LISTS_IN_COLUMN_FROM)
        parted = [[*card, Span(" " if card is cards[-1] else ", ", LABEL)] for card in cards]
        return list(_flowed([[Span(f"{label} ".ljust(column), LABEL)], *parted], width, column))

    def _card(self, card: CardView, mark: str, detail: str) -> Line:
        tap = self.tap(card.action)
        key = f"{card.action.key}{'›' * (not mark)}" if card.action.key else ""
        return [
            Span(key, LIT if card.action.lit else "bold $text-accent", tap),
            Span(f"{mark}{card.label}{detail}", _PLACES[card.place][1], tap),
        ]

    def _chart(self, board: PlayerBoard, width: int) -> list[Line]:
        if not board.danger:
            return []
        show = self.tap(board.danger.action)
        return [[self._note(board.danger)]] + [
            [
                Span(f"{chance.zombies:<3}{chance.percent:>4} ", "", show),
                Span(bar(Fraction(chance.share), width - 9), "$text-warning", show),
            ]
            for chance in board.chances
        ]


def _label_column(board: PlayerBoard) -> int:
    widest = max(cell_len(each.label) for each in (board.attack, board.shuffled_in, board.draw_pile) if each)
    return widest + (1 if board.shuffled_in else 2)


def _side_width(board: PlayerBoard, width: int) -> int:
    """A wide board has its cards beside the markers and piles, which then get this much. Otherwise 0."""
    return width * 9 // 20 if board.cards and width >= _TWO_SIDES_FROM else 0


def _flowed(pieces: list[Line], width: int, indent: int = 0) -> Iterator[Line]:
    line: Line = []
    for piece in pieces:
        if line and width_of([*line, *piece]) > width + 1:
            yield line
            line = [Span(" " * indent)] if indent + width_of(piece) <= width + 1 else []
        line += piece
    if line:
        yield line


def _fitted(line: Line, width: int) -> Line:
    """A last space may fall off without an ellipsis."""
    if line and width_of(line) > width:
        line = [*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())]
    return cropped(line, width)
