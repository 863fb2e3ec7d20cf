"""Starting a game, and telling the players what to lay out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.core.errors import InputError
from companion.core.game import Wording
from companion.core.names import all_of, clean_line, clean_name, fold, one_of
from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.cards import Box, OwnContent
from companion.virus.goals import describe_failure, describe_goals
from companion.virus.mission import FREE_PLAY, Goal, Mission
from companion.virus.state import MAX_PLAYERS, SLOTS, ZOMBIE_CARDS, Difficulty, InPlay, Player, State
from companion.virus.wording import card_list, sizes


class Seat(NamedTuple):
    character: str
    nickname: str = ""


def read_seats(typed: str) -> list[Seat]:
    """Reads "Jennie=Anna, Adam"."""
    parts = (part.partition("=") for part in clean_line(typed).split(",") if part.strip())
    return [Seat(character, nickname) for character, _, nickname in parts]


def free_play(wave: int = 1, saved: int = 0, goal: str = "") -> Mission:
    """A mission straight from the players' own sheet."""
    goal = clean_line(goal)
    goals = [Goal(kind="saved", count=saved)] if saved else []
    if goal or not goals:
        wording = Wording(en=goal) if goal else Wording(**say("goal.own").in_all_languages())
        goals.append(Goal(kind="text", text=wording))
    name = Wording(**say("free_play").in_all_languages())
    return Mission(id=FREE_PLAY, name=name, wave=wave, goals=tuple(goals))


def new_game(
    box: Box,
    seats: Sequence[Seat],
    mission: Mission,
    difficulty: Difficulty = "normal",
    mixed_in: Iterable[str] = (),
) -> State:
    """`mixed_in` are own cards for every area deck.

    Raises InputError for an unknown or repeated name, too many players, or too few zombie cards.
    """
    box = box.plus(OwnContent(cards=mission.own_cards))
    if not 1 <= len(seats) <= MAX_PLAYERS:
        raise InputError(say("setup.player_count", n=len(seats), most=MAX_PLAYERS))
    players = [
        Player(name=_character(box, seat.character), nickname=clean_name(seat.nickname)) for seat in seats
    ]
    zombie_cards = mission.zombies_for(len(seats)) + (difficulty == "harder")
    most = len(ZOMBIE_CARDS) + len(mission.setup.extra_zombies)
    if (needed := zombie_cards + len(mission.setup.zombies_in_area)) > most:
        raise InputError(say("setup.too_many_zombies", n=needed, most=most))
    mark_shared_names(players)
    names = Counter(name for player in players for name in {fold(player.name), fold(player.label)})
    for player in players:
        if twice := next((name for name in (player.name, player.label) if names[fold(name)] > 1), None):
            raise InputError(say("setup.name_twice", name=twice))
        _lay_out(box, player, mission, zombie_cards)
        player.wave = max(0, mission.wave - (difficulty == "easier"))
    state = State(mission=mission, difficulty=difficulty, players=players, mixed_in=tuple(mixed_in))
    bring_own_content(box, state)
    return state


def bring_own_content(box: Box, state: State) -> None:
    """Copies into the game what its characters, its mission and the players' choice need. Nothing leaves."""
    held: dict[str, set[str]] = {}
    for player in state.players:
        character = box.character[player.name]
        wanted = [*state.mixed_in, *state.mission.named_cards, character.in_play, *character.deck]
        wanted += [card.name for card in state.own.cards if card.name not in player.left_out]
        for name in wanted:  # it grows by the cards that pay for others
            if (price := box.card[name].prepare_with) and price not in wanted:
                wanted.append(price)
        held[player.name] = set(wanted)
    state.own = OwnContent(
        cards=tuple(card for card in box.own.cards if any(card.name in cards for cards in held.values())),
        characters=tuple(each for each in box.own.characters if each.name in held),
    )
    for player in state.players:
        others = (card for card in state.own.cards if card.name not in held[player.name])
        player.left_out = [card.name for card in others for _ in range(card.copies)]


def mark_shared_names(players: Sequence[Player]) -> None:
    """One person may play several characters, unless they go by the name of one of them."""
    own_names = Counter(fold(player.nickname) for player in players)
    characters = {"", *(fold(player.name) for player in players)}
    for player in players:
        player.shares_name = own_names[fold(player.nickname)] > 1 and fold(player.nickname) not in characters


def _character(box: Box, typed: str) -> str:
    if name := box.character_names.get(typed):
        return name
    raise InputError(say("setup.unknown_character", name=typed.strip(), known=one_of(box.character)))


def _without(cards: Iterable[str], taken: Iterable[str]) -> list[str]:
    return list((Counter(cards) - Counter(taken)).elements())


def starting_deck(box: Box, character: str, mission: Mission) -> list[str]:
    """The draw pile before zombies. What a mission lays out comes from the area deck, or else from here."""
    layout = mission.setup
    laid_out = _without(
        [*layout.in_play, *layout.prepared, *layout.scouted], _own_card(box, character, mission)
    )
    deck = _without(box.character[character].deck, layout.remove_from_deck) + list(layout.add_to_deck)
    on_table = Counter([*laid_out, *_own_card(box, character, mission)])
    room = Counter({card.name: card.copies for card in box.cards}) - on_table
    room -= Counter(layout.remove_from_area)
    return list((Counter(deck) & room).elements())


def _own_card(box: Box, character: str, mission: Mission) -> list[str]:
    if mission.setup.no_starting_card:
        return []
    return _without([box.character[character].in_play], mission.setup.remove_from_area)


def _lay_out(box: Box, player: Player, mission: Mission, zombie_cards: int) -> None:
    layout = mission.setup
    own = _own_card(box, player.name, mission)
    sideways = _without(own, [*layout.prepared, *layout.in_play]) + list(layout.in_play)
    player.play_area = [InPlay(card=name) for name in sideways]
    player.play_area += [InPlay(card=name, prepared=True) for name in layout.prepared]
    player.scouted = _without(layout.scouted, own)
    player.gained = [entry.card for entry in player.play_area]
    player.record, player.deck.listed = "complete", True
    player.wounds = [slot for slot in SLOTS if slot in layout.wounds]
    player.extra_zombies = sorted(layout.extra_zombies)
    player.zombies_in_area = sorted(layout.zombies_in_area)
    player.deck.in_draw = player.zombie_pile[:zombie_cards]
    player.deck.size = len(starting_deck(box, player.name, mission)) + len(player.deck.in_draw)


def mission_title(mission: Mission) -> Text:
    code = "" if mission.id == FREE_PLAY else mission.id
    return Joined([code, mission.name.text, say("unofficial") if mission.unofficial else ""])


def briefing(box: Box, start: State) -> Text:
    return Joined([*mission_lines(start), *layout_lines(box, start)], "\n")


def layout_lines(box: Box, start: State) -> Iterator[Text]:
    yield from shared_layout(box, start)
    for player in start.players:
        yield Joined([player_heading(player), ":"], "")
        yield from (Joined(["  ", line], "") for line in own_layout(box, start, player))


def player_heading(player: Player) -> str:
    return f"{player.nickname} ({player.name})" if player.nickname else player.name


def mission_lines(start: State) -> Iterator[Text]:
    mission = start.mission
    yield say("setup.goal", mission=mission_title(mission), goal=describe_goals(mission, start.own))
    for failure in mission.failures:
        yield say("setup.failure", failure=describe_failure(failure, start.own))
    if limit := mission.saving.most_per_safe_house:
        yield say("mission.save_limit", n=limit)
    if mission.saving.destroys_weapon:
        yield say("mission.save_costs_weapon")
    if not mission.saving.free_card:
        yield say("mission.no_free_card")
    if mission.unconfirmed or any(goal.unconfirmed for goal in mission.goals):
        yield say("setup.rules_unconfirmed" if "rules" in mission.unconfirmed else "setup.unconfirmed")
    if mission.note:
        yield mission.note.text


def shared_layout(box: Box, start: State) -> Iterator[Text]:
    """The steps that are the same for every player."""
    mission, player = start.mission, start.players[0]
    yield say("setup.markers", wave=f"{player.wave}{'?' * ('wave' in mission.unconfirmed)}")
    yield from special_layout(box, start)
    zombies = player.deck.zombies
    doubt = "?" * ("starting_zombies" in mission.unconfirmed)
    yield say("setup.zombies", n=len(zombies), doubt=doubt, cards=sizes(zombies))
    yield say("setup.zombie_pile", cards=sizes(player.zombie_pile))
    yield say("setup.area_deck")
    yield from mission.reminders_at("setup", "always")


def special_layout(box: Box, state: State) -> Iterator[Text]:
    """What this mission changes for every player."""
    mission = state.mission
    if mission.setup.wounds:
        yield say("setup.wounds", slots=all_of(say(f"slot.{slot}") for slot in mission.setup.wounds))
    if mission.setup.extra_zombies:
        yield say("setup.extra_zombies", cards=sizes(mission.setup.extra_zombies))
    if mission.setup.zombies_in_area:
        yield say("setup.zombies_in_area", cards=sizes(sorted(mission.setup.zombies_in_area)))
    if mission.setup.remove_from_area:
        yield say("setup.left_out", cards=card_list(box, mission.setup.remove_from_area))
    if mission.banned_cards:
        yield say("mission.banned", card=card_list(box, mission.banned_cards))


def own_layout(box: Box, start: State, player: Player) -> Iterator[Text]:
    for key, cards in (
        ("setup.sideways", [entry.card for entry in player.play_area if not entry.prepared]),
        ("setup.prepared", [entry.card for entry in player.play_area if entry.prepared]),
        ("setup.scouted", player.scouted),
    ):
        if cards:
            yield say(key, cards=card_list(box, cards))
    doubted, deck = box.character[player.name].unconfirmed, starting_deck(box, player.name, start.mission)
    if to_find := _without(start.mission.setup.may_be_scouted, [*player.gained, *player.scouted, *deck]):
        yield say("setup.may_be_scouted", cards=card_list(box, to_find))
    yield say("setup.draw_pile", cards=card_list(box, deck, doubted), size=player.deck.size)
    own = [card.name for card in start.own.cards for _ in range(card.copies)]
    elsewhere = [
        *deck,
        *player.gained,
        *player.scouted,
        *player.left_out,
        *start.mission.setup.remove_from_area,
    ]
    if in_area := _without(own, elsewhere):
        yield say("setup.own_in_area", cards=card_list(box, in_area))
    if doubted:
        yield say("setup.deck_unconfirmed")
