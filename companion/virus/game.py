"""After the Virus as a game for the table."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

from companion.core.changes import Change
from companion.core.errors import InputError
from companion.core.game import Game
from companion.core.names import fold
from companion.core.text import Joined, Text, verbatim
from companion.core.verdict import Kind, UnclearError, Verdict, misunderstood
from companion.virus import say, view
from companion.virus.corrections import amend, corrected_box, describe_card, tidied
from companion.virus.language.moves import SHAPES, UPDATES, Move
from companion.virus.language.reader import LineReader, MisreadError, longest, tokens_of
from companion.virus.language.validation import validated
from companion.virus.language.vocabulary import CONTENT_VERBS, vocabulary
from companion.virus.own import is_a_name, misspelt_card
from companion.virus.setup import briefing
from companion.virus.state import State
from companion.virus.wording import card_text, move_in_words


class Correction(NamedTuple):
    """`confirm` or `correct`. It changes the box for every game, and is no move in this one."""

    verb: str
    words: tuple[str, ...]

    @property
    def line(self) -> str:
        return " ".join((self.verb, *self.words))


class Rules(Game[State]):
    """What `show` does not need is imported on first use, to keep that command quick."""

    id = "virus"
    name: Text = say("game")
    state_type = State
    move_type = Move

    def __init__(self, corrections: Mapping[str, Any]) -> None:
        self._corrections = tidied(corrections)
        self.library = corrected_box(corrections)
        """All that the owner has."""
        self.box = self.library
        """The same, until `at` narrows it to one game's cards."""
        self._absent: set[str] = set()
        self._narrowed: dict[str, Self] = {}
        self.speaker: str | None = None
        """Who speaks in a call that names nobody. The app passes `speaker` with each call instead."""

    def at(self, state: State) -> Self:
        if state.own == self.box.own:
            return self
        if (rules := self._narrowed.get(key := state.own.model_dump_json())) is None:
            rules = copy(self)
            rules.box = self.library.without_own().plus(state.own)
            self._narrowed[key] = rules
        return rules

    def speakers(self, state: State) -> dict[str, Text]:
        return {player.name: verbatim(player.label) for player in state.players}

    def read(self, state: State, line: str, speaker: str | None = None) -> Move | Correction:
        tokens = tokens_of(line)
        verb, length = longest(tokens, vocabulary().verbs.get)
        box = self.at(state).box
        if verb in UPDATES:
            return self._inclusion(state, tokens[length:], line) if verb == "include" else Move(verb)
        if verb in CONTENT_VERBS:
            return Correction(verb, tuple(tokens[length:]))
        try:
            return LineReader(box, state).read(line, speaker or self.speaker)
        except MisreadError as error:
            from companion.virus.options import unclear

            raise self._new_card(state, error, line) or unclear(box, state, error) from None

    def _inclusion(self, state: State, tokens: list[str], line: str) -> Move:
        """It has no content if the owner has not entered such a card."""
        from companion.virus.updating import include_move

        if not tokens:
            raise InputError(say("own.include_what"))
        name, length = longest(tokens, self.library.plus(state.own).card_names.get)
        box = self.at(state).box
        if name and length == len(tokens):
            return include_move(box, self.library, state, name, [name])
        if name := self.library.sets.get(" ".join(tokens)):
            return include_move(box, self.library, state, name, self.library.cards_of_sets([name]))
        as_typed = re.sub(r"[,;:]|[.!?]+$", " ", line).split()
        start = next((n for n, word in enumerate(as_typed) if fold(word) == tokens[0]), 0)
        words = as_typed[start : start + len(tokens)]
        return Move("include", words=(" ".join(word[:1].upper() + word[1:] for word in words),))

    def _new_card(self, state: State, error: MisreadError, line: str) -> UnclearError | None:
        """The offer to add the card that a line seems to name, unless that is a slip for a printed one."""
        from companion.virus.options import unclear

        if not error.new_name:
            return None
        known, length = longest(error.new_name, self.library.card_names.get)
        move = self._inclusion(state, error.new_name[: length or None], line)
        name = move.words[0]
        if known:
            offer = move.offered(say("update.label_include", name=self.library.card[known].label))
            return UnclearError(say("own.not_in_game", name=known), [offer])
        if not is_a_name(name) or misspelt_card(name):
            return None
        usual = unclear(self.at(state).box, state, error)
        message = Joined([usual.message, say("own.not_entered", name=name)])
        meant = [offer for offer in usual.offers if not offer.line.endswith(SHAPES[offer.move.verb].example)]
        return UnclearError(message, [*meant, move.offered(say("own.add", name=name))])

    def judge(
        self, state: State, move: Move | Correction, *, force: bool = False, asking: bool = False
    ) -> Verdict[State]:
        from companion.virus.referee import judge

        if (rules := self.at(state)) is not self:
            return rules.judge(state, move, force=force, asking=asking)
        try:
            if isinstance(move, Move) and move.verb in UPDATES:
                from companion.virus.updating import judge_update

                return judge_update(self.box, state, move)
            if isinstance(move, Correction):
                return amend(
                    self.box, LineReader(self.box, state), self._corrections, move.verb, [*move.words]
                )
            move = validated(self.box, state, move)
        except InputError as error:
            return misunderstood(error)
        if move.verb == "moves":
            return self._open_moves(state, move)
        if move.verb == "danger":
            return self._danger(state, move)
        if move.verb == "cards":
            return self._cards(state, move)
        if move.verb == "layout":
            return self._layout(state)
        if move.verb == "advise":
            from companion.virus.coach import advice

            return advice.verdict_on(self.box, state, move)
        if move.verb == "survive":
            from companion.virus.solver.plan import verdict_on

            return verdict_on(self.box, state)
        return judge(self.box, state, move, force=force, asking=asking)

    def describe_move(self, state: State, move: Move) -> Text:
        return move_in_words(self.at(state).box, state, move)

    def _open_moves(self, state: State, move: Move) -> Verdict[State]:
        from companion.virus.options import describe_move, open_moves

        player = state.player(move.player or "")
        found = open_moves(self.box, state, player)
        rows = [
            Joined(["✓" if verdict.kind is Kind.LEGAL else "?", describe_move(self.box, state, move)])
            for move, verdict in found
        ]
        data = [
            {"line": move.line, "verdict": verdict.kind.value, "message": verdict.message}
            for move, verdict in found
        ]
        message = Joined([say("moves.heading", who=player.label), *rows, "" if rows else say("none")], "\n")
        return Verdict(Kind.LEGAL, message, ("virus.actions",), data={"moves": data})

    def _danger(self, state: State, move: Move) -> Verdict[State]:
        from companion.virus.danger import danger_of, describe_danger

        player = state.player(move.player or "")
        danger = danger_of(self.box, state, player)
        data = {
            "chances": {str(zombies): float(chance) for zombies, chance in danger.chances.items()},
            "sure": list(danger.sure_next),
            "missing": danger.missing,
            "assumes": list(danger.assumes),
        }
        kind = Kind.DEPENDS if danger.missing or danger.guessed else Kind.LEGAL
        return Verdict(kind, describe_danger(player, danger), ("virus.draw",), data=data)

    def _cards(self, state: State, move: Move) -> Verdict[State]:
        from companion.virus.card_chances import card_sheet, describe_cards

        player = state.player(move.player or "")
        sheet = card_sheet(self.box, state, player)
        scouting = sheet.scouting | sheet.scouting_types
        data = {
            "cards": view.player_json(self.box, state, player)["cards"],
            "next_hand": {name: float(chance) for name, chance in sheet.next_hand.items()},
            "scouting": {name: list(map(float, chances)) for name, chances in scouting.items()},
            "notes": sheet.notes,
        }
        return Verdict(Kind.LEGAL, describe_cards(self.box, player, sheet), ("virus.area-deck",), data=data)

    def _layout(self, state: State) -> Verdict[State]:
        from companion.virus.layout import describe_layout, describe_packing, piles_json

        players = [
            view.player_json(self.box, state, player) | piles_json(self.box, state, player)
            for player in state.players
        ]
        message = Joined([describe_layout(self.box, state), describe_packing(self.box, state)], "\n\n")
        return Verdict(Kind.LEGAL, message, ("virus.setup",), data={"round": state.round, "layout": players})

    def show(self, state: State) -> dict[str, Any]:
        return view.as_json(self.at(state).box, state)

    def describe(self, state: State) -> Text:
        return view.as_text(self.at(state).box, state)

    def briefing(self, state: State) -> Text:
        from companion.virus.layout import describe_layout, has_begun

        return (describe_layout if has_begun(self.at(state).box, state) else briefing)(
            self.at(state).box, state
        )

    def title(self, state: State) -> Text:
        return view.title(state)

    def independent(self, earlier: Sequence[Change], later: Sequence[Change]) -> bool:
        """Moves on different players' boards are. The round and the outcome rest on every board."""
        boards = [{change.path[:2] for change in changes} for changes in (earlier, later)]
        return not boards[0] & boards[1] and all(board[0] == "players" for board in boards[0] | boards[1])

    def note_on_rule(self, rule: str) -> Text | None:
        card = next((card for card in self.box.cards if card.rule == rule), None)
        if card and card.name in self._absent:
            return say("own.not_in_game", name=card.name)
        if card is None or card.name not in self._corrections.get("cards", ()):
            return None
        return say("correct.note", values=describe_card(self.box, card))

    def own_rule(self, rule: str) -> tuple[Text, Text] | None:
        box = self.library.plus(self.box.own)
        return next(((card.label, card_text(box, card)) for card in box.own.cards if card.rule == rule), None)

    def whole(self) -> Self:
        """With the owner's cards that are not in this game too."""
        rules = copy(self)
        rules.box = self.library.plus(self.box.own)
        rules._absent = rules.box.card.keys() - self.box.card
        return rules

    def completions(self, state: State, typed: str, lang: str, speaker: str | None = None) -> list[str]:
        from companion.virus.shortlist import completions

        return completions(
            self.at(state).box, state, typed, lang, speaker or self.speaker or state.players[0].name
        )
