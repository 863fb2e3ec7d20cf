"""Changing what a game under way is played with: a corrected mission or own card, or one more card.

The move holds the new content, so the journal does, and a later strike replays just what was applied.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from companion.core.errors import InputError
from companion.core.game import Model
from companion.core.names import all_of, printable
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.virus import say
from companion.virus.cards import Box, OwnContent
from companion.virus.language.moves import Move
from companion.virus.layout import has_begun
from companion.virus.mission import Mission
from companion.virus.setup import Seat, bring_own_content, mission_lines, new_game, shared_layout
from companion.virus.state import ZOMBIE_CARDS, State
from companion.virus.wording import card_list, card_text, sizes


class Update(Model):
    own: OwnContent
    mission: Mission | None = None
    mixed_in: tuple[str, ...] = ()


def update_move(box: Box, library: Box, state: State, mission: Mission | None = None) -> Move | None:
    """Takes over the library's cards and this mission. None if that would change nothing."""
    after = _updated(box, state, Update(own=library.own, mission=mission))
    content = Update(own=after.own, mission=mission).model_dump_json(exclude_defaults=True)
    return None if after == state else Move("update", content=content)


def include_move(box: Box, library: Box, state: State, name: str, cards: Iterable[str]) -> Move:
    """Puts own cards of the library into every area deck. `name` is that of the card, or of their set."""
    mixed_in = tuple(cards)
    after = _updated(box, state, Update(own=library.plus(state.own).own, mixed_in=mixed_in))
    news = OwnContent(cards=tuple(card for card in after.own.cards if card.name not in box.card))
    content = Update(own=news, mixed_in=mixed_in).model_dump_json(exclude_defaults=True)
    return Move("include", words=(name,), content=content)


def judge_update(box: Box, state: State, move: Move) -> Verdict[State]:
    """Raises InputError."""
    if state.outcome:
        return Verdict(Kind.ILLEGAL, say(f"over.{state.outcome}"), ("virus.missions",))
    try:
        update = Update.model_validate_json(move.content)
        after = _updated(box, state, update)
    except (ValueError, KeyError) as error:
        name = printable("".join(map(str, move.words))[:40])
        raise InputError(say("own.not_entered", name=name) if name else say("update.how")) from error
    if after == state:
        return Verdict(Kind.ILLEGAL, say("update.nothing"), ("virus.missions",))
    return Verdict(Kind.LEGAL, Joined(_news(box, state, after, update), "\n"), ("virus.missions",), after)


def _updated(box: Box, state: State, update: Update) -> State:
    mission = update.mission or state.mission
    begun = has_begun(box, state)
    box = box.plus(update.own).plus(OwnContent(cards=mission.own_cards))
    mixed_in = tuple(dict.fromkeys([*state.mixed_in, *update.mixed_in]))
    if not begun and mission != state.mission:
        seats = [Seat(player.name, player.nickname) for player in state.players]
        return new_game(box, seats, mission, state.difficulty, mixed_in)
    after = state.working_copy()
    after.mission, after.mixed_in = _as_laid_out(mission, state), mixed_in
    for player in after.players:
        player.extra_zombies = sorted(after.mission.setup.extra_zombies)
        if after.mission.goals != state.mission.goals:
            player.goal_claimed = None
    bring_own_content(box, after)
    return after


def _as_laid_out(mission: Mission, state: State) -> Mission:
    """The mission with the set-up that this game began with, but for cards that can still be mixed in."""
    old, zombies = state.mission, Counter([*ZOMBIE_CARDS, *mission.setup.extra_zombies])
    fit = all(Counter(each.zombie_cards) - Counter(each.zombie_pile) <= zombies for each in state.players)
    setup = old.setup.model_copy(
        update=mission.setup.model_dump(include={"add_to_area", *["extra_zombies"] * fit})
    )
    return mission.model_copy(
        update={"wave": old.wave, "starting_zombies": old.starting_zombies, "setup": setup}
    )


def _news(old_box: Box, before: State, after: State, update: Update) -> Iterator[Text]:
    box, old, new = old_box.plus(after.own), before.mission, after.mission
    if new != old:
        yield say("update.mission")
        told = {str(line) for line in _terms(old_box, before)}
        yield from (line for line in _terms(box, after) if str(line) not in told)
        kept = {str(line) for line in _terms(box, after)}
        dropped = [
            line
            for line in _terms(old_box, before)
            if str(line) not in kept and getattr(line, "key", "") != "setup.goal"
        ]
        yield from (say("update.dropped", rule=line) for line in dropped)
        if new.setup.extra_zombies != old.setup.extra_zombies:
            yield say("update.zombies", cards=sizes(new.setup.extra_zombies))
        if update.mission != new:
            yield say("update.setup_stays")
        elif not has_begun(box, after):
            laid_out = {str(line) for line in shared_layout(old_box, before)}
            yield from (line for line in shared_layout(box, after) if str(line) not in laid_out | told)
    if new_cards := [
        each for each in after.own.cards if each.name in update.mixed_in or each.name not in old_box.card
    ]:
        yield say("update.included", cards=all_of(card.label for card in new_cards))
    yield from (card_text(box, card) for card in after.own.cards if card != old_box.card.get(card.name, card))
    for character in after.own.characters:
        if character != old_box.character[character.name]:
            yield Joined([character.name, card_list(box, [character.in_play, *character.deck])], ": ")


def _terms(box: Box, state: State) -> Iterator[Text]:
    mission = state.mission
    yield from mission_lines(state)
    yield from (each.text.text for each in mission.reminders if each.when != "setup")
    if mission.banned_cards:
        yield say("mission.banned", card=card_list(box, mission.banned_cards))
