"""Card by card: pick a card by a few letters, then what to do with it, or whether one may."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content

from companion.core.text import Joined
from companion.core.verdict import Kind
from companion.tui.screens.dialog import Prompt
from companion.tui.screens.picker import Choice, Picker
from companion.tui.translated import plain, tr
from companion.tui.virus import say
from companion.tui.widgets.feed import MARKS
from companion.tui.widgets.key_bar import Key
from companion.virus import say as game_text
from companion.virus.cards import Card
from companion.virus.corrections import FACTS, describe_card
from companion.virus.language.moves import Move
from companion.virus.options import card_moves, describe_move, likeliest_cards, open_moves
from companion.virus.referee.effects import HELPS_OTHERS
from companion.virus.state import HAND_SIZE
from companion.virus.wording import card_list, effect_in_words, fact_value

if TYPE_CHECKING:
    from companion.tui.virus.screen import Screen

_VERB_KEYS = {"p": "play", "r": "prepare", "u": "use", "s": "scout", "g": "retrieve", "l": "load"}
_RARE_VERB_KEYS = {"f": "reward", "d": "discard", "x": "destroy"}


class CardKeys:
    def __init__(self, screen: "Screen") -> None:
        self._screen = screen

    def _pick_card(
        self, title: object, then: Callable[[str], object], verb: str = "", done: object = ""
    ) -> None:
        screen = self._screen
        choices = [Choice(plain(done, "bold"), "")] if done else []
        choices += [
            Choice(self._card_label(card), card.name, f"{tr(card.label)} {card.name} {card.hungarian}")
            for card in likeliest_cards(screen.box, screen.state, screen.player, verb)
        ]

        def picked(name: str | None) -> None:
            if name is not None:
                then(name)

        screen.app.push_screen(Picker(title, choices), picked)

    def _card_label(self, card: Card) -> Content:
        player = self._screen.player
        entry = next((entry for entry in player.play_area if entry.card == card.name), None)
        mark = ("▮" if entry.prepared else "▭") if entry else "◇" if card.name in player.scouted else " "
        name = f"{mark} {tr(card.label)}{'?' * bool(card.unconfirmed)}"
        return (
            plain(name)
            if self._screen.on_phone
            else plain(f"{name:<25}") + plain(effect_in_words(card), "dim")
        )

    def pick(self, *, only_check: bool = False) -> None:
        title = Joined([self._screen.player.label, say("key.may_i" if only_check else "key.card")], ": ")
        self._pick_card(title, partial(self.act_on, only_check=only_check))

    def act_on(self, name: str, *, only_check: bool = False) -> None:
        """Each verb carries the referee's mark, and Enter is the natural next step."""
        screen = self._screen
        card, player = screen.box.card[name], screen.player
        natural = next(card_moves(screen.box, screen.state, player, card), None)
        first = natural.verb if natural else "play" if card.type == "event" else "prepare"
        unfit = (
            {"prepare", "use", "load"} if card.type == "event" else set() if card.is_a("weapon") else {"load"}
        )
        keys = []
        for key, verb in (_VERB_KEYS | _RARE_VERB_KEYS).items():
            if verb not in unfit:
                move = Move(verb, player.name, cards=(name,))
                act = partial(self._refine, move, only_check=only_check)
                kind = screen.table.game.judge_line(screen.state, move.line).kind
                label = tr(say(f"verb.{verb}")) + {Kind.LEGAL: "✓", Kind.ILLEGAL: "✗"}.get(kind, "")
                keys.append(Key(key, label, act))
                if verb == first:
                    keys[-1] = keys[-1]._replace(in_bar=False)
                    keys.insert(0, Key("enter", label, act))
        if not screen.table.guest:
            keys.append(Key("c", say("key.correct"), partial(self.correct, name)))
        screen.ask(Joined([card.label, "?" * only_check], ""), keys)

    def _refine(self, move: Move, *, only_check: bool) -> None:
        """Asks for the ammo, the Magazine or the player helped, where there is a choice."""
        screen = self._screen
        card = screen.box.card[move.cards[0]]
        forms = {"": (Content(""), move)}
        if move.verb == "prepare" and card.ammo == "any":
            forms = {
                str(n): (plain(game_text("cost.ammo", n=n)), move._replace(ammo=n)) for n in range(HAND_SIZE)
            }
        elif move.verb == "load" and (magazine := screen.box.card_that("ammo")):
            loaded = move._replace(cards=(card.name, magazine.name))
            forms = {"1": (plain(say("ask.any_card")), move), "2": (plain(magazine.label), loaded)}
        elif move.verb in ("use", "play") and card.effect and card.effect.kind in HELPS_OTHERS:
            acts_now = move.verb == "use" or card.type == "event"
            needy = {
                str(number): (
                    plain(other.label),
                    move._replace(at=() if other is screen.player else (other.name,)),
                )
                for number, other in enumerate(screen.state.players, 1)
                if other is screen.player or (other.wounds if card.does("heal") else other.attacking)
            }
            forms = needy if acts_now else forms
        keys = [
            Key(key, label.plain, partial(screen.submit, "check " * only_check + form.line))
            for key, (label, form) in forms.items()
        ]
        if len(keys) == 1:
            keys[0].action()
        else:
            screen.ask(card.label, keys)

    def show_moves(self) -> None:
        screen = self._screen
        choices = []
        for move, verdict in open_moves(screen.box, screen.state, screen.player):
            mark, colour = MARKS[verdict.kind]
            what = describe_move(screen.box, screen.state, move)
            label = plain(f"{mark} ", f"bold {colour}") + plain(what, "bold")
            choices.append(Choice(label + plain(f"  {tr(verdict.condition or '')}", "dim"), move, tr(what)))

        def picked(move: Move | None) -> None:
            if move and move.verb == "prepare":
                self._refine(move, only_check=False)
            elif move:
                screen.submit(move.line)

        title = Joined([screen.player.label, say("key.moves")], ": ")
        screen.app.push_screen(Picker(title, choices, say("ask.moves_note")), picked)

    def enter_hand(self, held: tuple[str, ...] = ()) -> None:
        screen = self._screen

        def picked(name: str) -> None:
            cards = (*held, name) if name else held
            if name and len(cards) < HAND_SIZE - (screen.player.drawn or 0):
                self.enter_hand(cards)
            else:
                screen.moves.say(f"hand {', '.join(cards)}")

        title = Joined([say("key.hand"), card_list(screen.box, held)], ": ")
        self._pick_card(title, picked, "hand", done=say("ask.hand_done"))

    def correct(self, name: str) -> None:
        screen = self._screen
        card = screen.box.card[name]
        choices = [Choice(plain(say("correct.confirm"), "bold"), "")]
        choices += [
            Choice(
                plain(
                    say(
                        "correct.fact",
                        fact=game_text(f"fact.{fact}"),
                        value=fact_value(screen.box, card, fact),
                    )
                ),
                fact,
            )
            for fact in FACTS
        ]

        def picked(fact: str | None) -> None:
            if fact:
                self._prompt(card.label, say(f"correct.how_{fact}"), "", f"correct {name} {fact}")
            elif fact is not None:
                screen.submit(f"confirm {name}")

        screen.app.push_screen(Picker(card.label, choices, describe_card(screen.box, card)), picked)

    def correct_deck(self) -> None:
        screen = self._screen
        name = screen.player.name
        deck = tr(card_list(screen.box, screen.box.character[name].deck))
        self._prompt(name, say("correct.how_deck"), deck, f"correct {name} deck")

    def _prompt(self, title: object, how: object, value: str, line: str) -> None:
        def entered(typed: str | None) -> None:
            if typed:
                self._screen.submit(f"{line} {typed}")

        self._screen.app.push_screen(Prompt(title, how, value), entered)
