"""Which player and which card a step means at this table, where it does not say or only describes them."""

from companion.asking.notation import Plan, PlanStep, as_symbol, name_in
from companion.asking.question import Inquiry
from companion.asking.reading import Reading
from companion.asking.virus.kinds import GROUPS, in_group, places_of, serves
from companion.asking.virus.moves import PLACE_FOR
from companion.virus.cards import Box, Card
from companion.virus.state import Player, State

_GROUP_OF = {"gun": "shooting", "puska": "long_gun"}
_MOST_GUESSES = 4


def _speaker_of(question: Inquiry, seated: list[str], speaker: str | None) -> str | None:
    """Who "I" is. A question may say so itself: "I'm Adam", "Ruth here", "Ruth: can I ...?"."""
    said = [word for word in question.having("name") if word.follows("i_am") or word.precedes("speaking")]
    said += [word for word in question.words[:1] if word.stop == ":" and question.has("i")]
    introduced = next((word.name for word in said if word.name in seated), None)
    return introduced or speaker or (None if seated[1:] else seated[0])


class Referents:
    def __init__(self, question: Inquiry, box: Box, state: State, speaker: str | None) -> None:
        self._question, self._box = question, box
        self.seated = [player.name for player in state.players]
        self.speaker = _speaker_of(question, self.seated, speaker)
        self.mentioned = [box.card[name] for name in question.names("card_name")]

    def are_known(self, step: PlanStep) -> bool:
        """Whether it has players where players belong, and cards where cards do."""
        players = {*map(as_symbol, self.seated), "", "me", "self", "other", "anyone", "everyone"}
        cards = {*map(as_symbol, self._box.card), *GROUPS, *_GROUP_OF}
        paid = set(step.values("pay")) - {"zombie", "table"}
        return players.issuperset([step.who, *step.values("at"), *step.values("of")]) and cards.issuperset(
            [*step.things, *step.values("with"), *step.values("without"), *paid]
        )

    def mover(self, step: PlanStep, plan: Plan, trial: Reading) -> str | None:
        """If the step does not say: the only one who has its card, another step's player, or the speaker."""
        if said := name_in(step.who) or (step.who == "me" and self.speaker):
            return said
        cards = [name_in(thing) for thing in step.things if name_in(thing) in self._box.card]
        holders = [
            player.name
            for player in trial.state.players
            if any(self._has(player, card) or card in player.discarded + player.destroyed for card in cards)
        ]
        helped = {name_in(value) for each in plan for value in each.values("at")}
        named = [name for name in self._question.names() if name not in helped]
        holder, only_named = (each[0] if len(each) == 1 else None for each in (holders, named))
        movers = [*(each.move.player for each in trial.played[-1:]), *(name_in(each.who) for each in plan)]
        return next(
            (name for name in (holder, *movers, only_named, self.speaker) if name in self.seated), None
        )

    def players(self, symbol: str, mover: str) -> list[str]:
        """Those whom `at` or `of` may mean."""
        if symbol in ("other", "anyone", "everyone"):
            return [name for name in self.seated if name != mover or symbol != "other"]
        return [name_in(symbol) or (symbol == "me" and self.speaker) or mover]

    def _has(self, player: Player, card: str) -> bool:
        places = places_of(self._box, player, card) - {"gone"}
        return bool(places if player.hand is not None else places - {"held"})

    def cards(self, verb: str, thing: str, player: Player) -> tuple[list[Card], bool]:
        """Those that it may be, the likeliest first; and whether they are only guesses.

        A weapon that the question only describes may be any of its type that the player has.
        """
        named = self._box.card.get(name_in(thing))
        described = named and named.is_a("weapon") and named not in self.mentioned
        if named and (not described or self._has(player, named.name)):
            return [named], False
        group = named.type if named else _GROUP_OF.get(thing, thing)
        kind = [card for card in self._box.cards if in_group(card, group)]
        places = {card.name: places_of(self._box, player, card.name) for card in kind}
        fitting = [card for card in kind if serves(card, verb)] or kind
        if verb in ("prepare", "play"):
            fitting = [
                card for card in fitting if "prepared" not in places[card.name] or card.copies > 1
            ] or fitting
        had = [card for card in fitting if self._has(player, card.name)]
        if had or named:
            placed = [card for card in had if PLACE_FOR.get(verb, "prepared") in places[card.name]]
            return placed or had or [card for card in kind if card is named], False
        return ([card for card in fitting if places[card.name]] or fitting)[:_MOST_GUESSES], bool(fitting)

    def one_each(self, things: list[str], player: Player) -> tuple[Card, ...]:
        """For the cards that pay, help or come second, which are most likely in hand."""
        cards = (self.cards("play", thing, player)[0] for thing in things if thing not in ("zombie", "table"))
        return tuple(each[0] for each in cards if each)
