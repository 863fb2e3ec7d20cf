"""What an answer rests on, and what the players could add to it."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping

from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.virus.cards import Box, Card, Fact
from companion.virus.language.moves import Move
from companion.virus.solver.fight import Fight
from companion.virus.solver.player_cards import HAND, READY, SCOUTED, PlayerCards
from companion.virus.solver.roles import is_understood
from companion.virus.solver.wording import say
from companion.virus.state import Player, State
from companion.virus.wording import card_list, fact_value


def draw_unknown(player: Player) -> bool:
    """Whether zombies may have been drawn that the app was not told of."""
    return player.drawn is None and bool(player.deck.drawable)


def _hand_unknown(player: Player) -> bool:
    return player.hand is None and player.most_in_hand > 0


def played_from_hand(then: Player, now: Player) -> list[str]:
    return list((Counter(then.hand) - Counter(now.hand)).elements())


def vaguely_held(before: State, after: State) -> dict[str, list[str]]:
    """The cards that a line plays from a hand of which some were paid without being named."""
    pairs = zip(before.players, after.players, strict=True)
    return {
        then.name: played for then, now in pairs if then.spent and (played := played_from_hand(then, now))
    }


def naming_its_card(box: Box, move: Move, condition: Text) -> Text:
    """The referee may speak of "the card", which is unclear away from its move."""
    if not move.cards or any(card.name in str(condition) for card in box.cards):
        return condition
    return Joined([box.card[move.cards[0]].label, condition], ": ")


def on_cards_paid(box: Box, state: State, vague: Mapping[str, list[str]]) -> Iterator[Text]:
    for name, cards in vague.items():
        yield say("assume.still_held", who=state.player(name).label, cards=card_list(box, cards))


def lacking(
    state: State,
    hurt: Container[object],
    *,
    could_be_better: bool,
    could_be_worse: bool,
    vague: Container[str] = (),
) -> tuple[str, ...]:
    """Whose hand to ask for: first those who come to harm, then those who may hold the most."""

    def would_help(player: Player) -> bool:
        worse = could_be_worse and (player.hand is None and draw_unknown(player))
        return worse or (could_be_better and _hand_unknown(player)) or player.name in vague

    def usefulness(player: Player) -> tuple[bool, bool, int]:
        return player.name not in hurt, not draw_unknown(player), -player.most_in_hand

    return tuple(player.name for player in sorted(filter(would_help, state.players), key=usefulness))


def on_hands(state: State, *, could_be_better: bool) -> Iterator[Text]:
    if undrawn := [player.label for player in state.players if draw_unknown(player)]:
        yield say("assume.draw", who=all_of(undrawn))
    if could_be_better and (unseen := [player.label for player in state.players if _hand_unknown(player)]):
        yield say("assume.hand", who=all_of(unseen), n=len(unseen))


def on_cards(
    box: Box, state: State, fight: Fight, refused: Collection[str], named: Container[str] = ()
) -> Iterator[Text]:
    """What could make a better line than the one found. `named` holds the rules already in doubt."""
    facts: dict[tuple[str, Fact], Text] = {}
    for player, side in zip(state.players, fight.start, strict=True):
        for item in side.board.items:
            card = box.cards[item.card]
            for fact in card.unconfirmed:
                if _could_matter(card, fact, item.place, side.board) and card.rule not in named:
                    value = fact_value(box, card, fact)
                    facts[card.name, fact] = say(f"fact.{fact}", card=card.label, value=value)
        if player.spent_in_doubt:
            yield say("assume.paid_in_doubt", who=player.label)
        for entry in player.play_area:
            card = box.card[entry.card]
            if entry.prepared and not entry.used and "ammo" in card.pay and entry.ammo_round is None:
                yield say("assume.ammo", who=player.label, card=card.label, n=entry.ammo)
    if facts:
        yield say("assume.unconfirmed", facts=all_of(facts.values()))
    if unplayed := [card.label for card in fight.at_hand if not is_understood(card) or card.name in refused]:
        yield say("assume.left_out", cards=all_of(unplayed))
    if "rules" in state.mission.unconfirmed:
        yield say("assume.mission")


def on_unseen_cards(box: Box, state: State) -> Iterator[Text]:
    """The cards that the search knows nothing of, where the players could have any."""

    def can_turn_up(player: Player) -> bool:
        scouts = any(box.card[entry.card].does("scout") for entry in player.play_area)
        return bool(player.most_in_hand or scouts or {"scout", "reward"} & set(player.pending))

    if any(map(can_turn_up, state.players)):
        yield say("assume.no_scouting")
    if not all(player.enters_every_card for player in state.players):
        yield say("assume.all_entered")


def on_rules(state: State) -> list[Text]:
    rules = state.mission.rules_in_words
    return [say("assume.rules_in_words", rules=Joined(rules, " / "))] if rules else []


def _could_matter(card: Card, fact: Fact, place: int, cards: PlayerCards) -> bool:
    if fact == "retrieve":
        return place == SCOUTED
    out_of_reach = not (cards.held or cards.free_retrieves or (card.retrieve == 0 and place == SCOUTED))
    if place in (HAND, SCOUTED) and out_of_reach:
        return False
    if fact == "prepare":
        return place != READY
    return fact == "type" or not card.does("scout")
