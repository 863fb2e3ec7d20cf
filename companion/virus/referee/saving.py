"""Saving Survivors, and the reward for each."""

from companion.virus import say
from companion.virus.cards import SAFE_HOUSE, SURVIVOR
from companion.virus.referee.actions import gain, turn_up_zombie
from companion.virus.referee.case import Case
from companion.virus.referee.costs import destroy_offers
from companion.virus.referee.preparing import react
from companion.virus.referee.whereabouts import send_away, take_from_area


def _check_limit(case: Case, count: int) -> None:
    limit = case.state.mission.saving.most_per_safe_house
    if limit and count > limit:
        case.forbid(say("mission.save_limit", n=limit), "virus.missions", "virus.save")


def _used_only_safe_house(case: Case) -> bool:
    """Whether it has left this round's hand, so that no other save can follow."""
    player = case.player
    used = SAFE_HOUSE in player.dealt and SAFE_HOUSE in player.discarded
    return used and case.box.card[SAFE_HOUSE].copies == 1


def _charge_for(case: Case, count: int) -> None:
    """What the mission asks for each one saved."""
    mission = case.state.mission
    if mission.saving.destroys_weapon:
        case.tell(say("mission.save_costs_weapon"), "virus.missions")
        weapons = sum(card.copies for card in case.box.cards if card.is_a("weapon"))
        case.player.pending += ["save-cost"] * min(count, weapons - case.player.pending.count("save-cost"))
        if len(case.prepared("weapon")) < case.player.pending.count("save-cost"):
            case.assume(say("if.weapon_to_destroy"))
        if offers := destroy_offers(case, case.player, "weapon"):
            case.offer(offers, must_choose=True)
    for reminder in mission.reminders_at("save"):
        case.tell(reminder, "virus.missions")


def save(case: Case) -> None:
    """The rescue marker: the reward for a Safe House that was entered, or a save of its own."""
    player = case.player
    count = case.move.numbers[0] if case.move.numbers else 1
    unannounced = count - sum(player.settle("reward") for _ in range(count))
    _check_limit(case, count + bool(unannounced and _used_only_safe_house(case)))
    player.saved += count
    case.tell(
        say("save.marker", who=player.label, n=count, total=player.saved), "virus.save", "virus.save-reward"
    )
    if unannounced:
        if limit := case.state.mission.saving.most_per_safe_house:
            case.tell(say("mission.save_limit", n=limit), "virus.missions")
        _charge_for(case, unannounced)
        case.lost.append(case.box.card[SURVIVOR])
    _offer_rewards(case)


def play_safe_house(case: Case) -> None:
    player, mission = case.player, case.state.mission
    ready = [
        (entry, card)
        for entry in case.prepared()
        if (card := case.box.card[entry.card]).saved_as and card.name not in mission.banned_cards
    ]
    named = case.move.cards[1:]
    if named and (not case.box.card[named[0]].saved_as or named[0] in mission.banned_cards):
        case.impossible(
            say("save.cannot", card=case.box.card[named[0]].label), "virus.save", "virus.missions"
        )
    ready = [(entry, card) for entry, card in ready if not named or card.name in named]
    count = max(1, min(len(ready), mission.saving.most_per_safe_house or len(ready)))
    count = case.move.numbers[0] if case.move.numbers else count
    _check_limit(case, count)
    if count > (
        savable := sum(card.copies for card in case.box.cards if card.saved_as) + 1
    ):  # one may be cured
        case.impossible(say("save.too_many", n=savable), "virus.save")
    case.cite("virus.save", "virus.save-reward")
    if count > len(ready):
        case.assume(say("if.survivors", n=count))
    case.lost.append(case.box.card[named[0] if named else SURVIVOR])
    rewards = count + sum(card.saved_as - 1 for _, card in ready[:count])
    for entry, card in ready[:count]:
        if entry.cured:
            player.play_area.remove(entry)
            case.direct(say("save.cured_returns"))
        else:
            send_away(case, card, card.pay[0] if card.pay else "discard", entry)
    player.pending += ["reward"] * rewards
    _charge_for(case, count)
    _offer_rewards(case)
    react(case, "save")


def _offer_rewards(case: Case) -> None:
    if not (owed := case.player.pending.count("reward")):
        return
    free_card = case.state.mission.saving.free_card
    case.tell(say("save.choose" if free_card else "save.marker_only", n=owed))
    offers = [case.option(say("offer.marker", n=n), "save", numbers=(n,)) for n in dict.fromkeys((owed, 1))]
    case.offer(offers + [case.option(say("offer.free_card"), "reward")] * free_card)


def reward(case: Case) -> None:
    """The other reward: the area deck's top card."""
    player = case.player
    if not case.state.mission.saving.free_card:
        case.forbid(say("mission.no_free_card"), "virus.missions", "virus.save-reward")
    case.tell(say("save.free_card", who=player.label), "virus.save-reward")
    if not player.settle("reward"):
        case.assume(say("if.just_saved"))
    if case.move.numbers:
        turn_up_zombie(case)
    elif case.move.cards:
        take_from_area(case, case.card, "virus.save-reward")
        gain(case, case.card)
    _offer_rewards(case)
