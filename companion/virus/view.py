"""The table as the public JSON, and as plain text."""

from collections.abc import Iterator
from typing import Any

from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.card_places import places_of, zombie_pile_is_guess
from companion.virus.cards import Box
from companion.virus.goals import describe_goals, goal_met
from companion.virus.guidance import draw_pile
from companion.virus.next_step import next_step
from companion.virus.setup import mission_title, player_heading
from companion.virus.state import Attacker, InPlay, Player, State
from companion.virus.wording import card_list, size_name, sizes


def as_json(box: Box, state: State) -> dict[str, Any]:
    return {
        "game": "virus",
        "round": state.round,
        "outcome": state.outcome,
        "mission": state.mission.id,
        "difficulty": state.difficulty,
        "players": [player_json(box, state, player) for player in state.players],
    }


def player_json(box: Box, state: State, player: Player) -> dict[str, Any]:
    pile, places = draw_pile(box, state, player), places_of(box, state, player)
    return {
        "name": player.name,
        "nickname": player.nickname or None,
        "wounds": list(player.wounds),
        "saved": player.saved,
        "wave": player.wave,
        "zombie_pile": player.zombie_pile,
        "zombie_pile_guessed": zombie_pile_is_guess(state, player),
        "zombies_in_deck": player.deck.zombies,
        "attacking": [card.model_dump() for card in player.attacking],
        "play_area": [entry.model_dump(include={"card", "prepared", "ammo"}) for entry in player.play_area],
        "zombies_in_area": list(player.zombies_in_area),
        "zombies_cured": sum(entry.cured for entry in player.play_area),
        "next_reshuffle": player.next_reshuffle,
        "draw_pile": player.deck.size,
        "draw_pile_expected": pile.size,
        "reshuffle_due": player.deck.reshuffle_due,
        "reshuffle_expected": pile.due,
        "scouted": list(player.scouted),
        "cards": {
            "deck": sorted(places.deck.elements()),
            "draw_pile": sorted(places.draw_pile.elements()) if places.piles_certain else None,
            "area_deck": sorted(places.area_deck.elements()),
            "destroyed": sorted(places.destroyed.elements()),
        },
        "must_destroy": player.over_limit(box),
        "kills": player.kills,
        "goal_met": goal_met(box, state, player),
    }


def status(state: State) -> Text:
    return say(f"status.{state.outcome or 'round'}", n=state.round)


def title(state: State) -> Text:
    players = ", ".join(player.label for player in state.players)
    return Joined([say("game"), mission_title(state.mission), players, status(state)], " · ")


def as_text(box: Box, state: State) -> Text:
    lines: list[object] = [title(state), say("view.goal", goal=describe_goals(state.mission, state.own))]
    for player in state.players:
        lines += [
            f"\n{player_heading(player)}",
            *(Joined(["  ", row], "") for row in _rows(box, state, player)),
        ]
    return Joined(lines, "\n")


def _rows(box: Box, state: State, player: Player) -> Iterator[Text]:
    wounds = Joined((say(f"slot.{slot}") for slot in player.wounds), ", ") if player.wounds else say("none")
    yield say("view.markers", wave=player.wave, saved=player.saved, wounds=wounds)
    if goal_met(box, state, player):
        yield say("goal.met", who=player.label)
    if player.attacking:
        yield say("view.attacking", cards=Joined(map(attacker_in_words, player.attacking), ", "))
    pile = draw_pile(box, state, player)
    size = say("cost.cards", n=pile.size) if pile.certain else say("view.about", n=pile.likely)
    if zombie_pile_is_guess(state, player):
        yield say("view.piles_guessed", size=size, n=player.wave + 1)
    else:
        yield say("view.zombie_pile", cards=sizes(player.zombie_pile))
        yield say("view.zombies_in_deck", cards=sizes(player.deck.zombies))
        yield say("view.piles", size=size, cards=sizes(player.next_reshuffle))
    if player.play_area:
        yield say(
            "view.play_area", cards=Joined((in_play_in_words(box, entry) for entry in player.play_area), ", ")
        )
    if player.scouted:
        yield say("view.scouted", cards=card_list(box, player.scouted))
    if player.hand and player.cards_in_hand:
        paid = say("view.paid", n=player.spent) if player.spent else ""
        yield Joined([say("view.hand", cards=card_list(box, player.hand)), paid])
    if step := next_step(box, state, player):
        yield say("view.next", step=step.text)


def attacker_in_words(card: Attacker) -> Text:
    size, key = size_name(card.size), "view.attacker_discarded" if card.discarded else "view.attacker"
    return size if card.left == card.size else say(key, size=size, n=card.left, discarded=card.discarded)


def in_play_in_words(box: Box, entry: InPlay) -> Text:
    notes: list[Text] = [say("view.prepared" if entry.prepared else "view.sideways")]
    notes += [say("view.cured")] * entry.cured + [say("view.used")] * entry.used
    notes += [Joined([say("cost.ammo", n=entry.ammo), card_list(box, entry.loaded)], ": ")] * bool(entry.ammo)
    return Joined([box.card[entry.card].label, " (", Joined(notes, ", "), ")"], "")
