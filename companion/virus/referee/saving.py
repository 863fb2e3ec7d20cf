"""Saving Survivors, and the reward for each.

One save can be told in up to three entries, in any order: the Safe House, the person who leaves, and the
reward. `Player.rescue` keeps them from being counted twice.
"""

from companion.virus import say
from companion.virus.card_places import places_of
from companion.virus.cards import SAFE_HOUSE, SURVIVOR
from companion.virus.referee.actions import gain, note_departure, turn_up_zombie
from companion.virus.referee.case import Case
from companion.virus.referee.owed import destroy_offers, rewards_owed
from companion.virus.referee.preparing import react
from companion.virus.referee.whereabouts import send_away, take_from_area, take_from_hand
from companion.virus.state import InPlay, Rescue


def _check_limit(case: Case, count: int) -> None:
    limit = case.state.mission.saving.most_per_safe_house
    if limit and count > limit:
        case.forbid(say("mission.save_limit", n=limit), "virus.missions", "virus.save")


def _used_only_safe_house(case: Case) -> bool:
    """Whether it has left this round's hand, so that no other save can follow."""
    player = case.player
    used = SAFE_HOUSE in player.dealt and SAFE_HOUSE in player.discarded and not player.rescue.played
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
        if offers := destroy_offers(case.box, case.player, "weapon"):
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
        _save_unannounced(case, unannounced)
    _offer_rewards(case)


def _savable(case: Case) -> list[InPlay]:
    """The persons in the play area, those first who are most surely the ones saved."""
    banned, cards = case.state.mission.banned_cards, case.box.card
    persons = [it for it in case.player.play_area if cards[it.card].saved_as and it.card not in banned]
    return sorted(persons, key=lambda entry: not entry.prepared)


def _save_unannounced(case: Case, rewards: int) -> None:
    """Rewards that no entered Safe House gave. The persons whom they are for leave the play area."""
    player, rescue, sure = case.player, case.player.rescue, case.player.enters_every_card
    case.lost.append(case.box.card[SURVIVOR])
    rescue.rewards += rewards
    names_them = rescue.persons > rescue.implied  # whoever enters one who leaves enters them all
    persons = [entry for entry in _savable(case) if sure or not (entry.cured or names_them)]
    # That a sideways card was saved is too much to guess where that destroys it, or meets the goal.
    named = {name for goal in case.state.mission.goals for name in goal.cards}
    persons = [it for it in persons if it.prepared or not (case.box.card[it.card].pay or it.card in named)]
    plain = [entry for entry in persons if case.box.card[entry.card].saved_as == 1]
    enough = sum(entry.prepared for entry in plain) >= rescue.rewards - rescue.worth
    for entry in plain if enough else sorted(persons, key=lambda it: (not it.prepared, it in plain)):
        card, unexplained = case.box.card[entry.card], rescue.rewards - rescue.worth
        if unexplained >= card.saved_as or (unexplained > 0 and sure and entry.prepared):
            _leave(case, entry, sure=sure)
            note_departure(player, card)
            more = max(0, card.saved_as - unexplained)
            player.pending += ["reward"] * more
            rescue.rewards += more
    if rescue.rewards > rescue.worth:
        player.record = "partial"
    safe_house = next(
        (card for name in player.hand or () if (card := case.box.card[name]).does("save")), None
    )
    if safe_house and player.most_in_hand and rescue.persons and not rescue.played:
        take_from_hand(case, safe_house, "virus.save")
        send_away(case, safe_house, "discard")
        rescue.played = True
        react(case, "save")


def _leave(case: Case, entry: InPlay, *, sure: bool = True) -> None:
    """Unless it is `sure` that this is the card, the record does not bind it to the discard pile."""
    player, card = case.player, case.box.card[entry.card]
    if entry.cured:
        player.play_area.remove(entry)
        return case.direct(say("save.cured_returns"))
    how = card.pay[0] if card.pay else "discard"
    send_away(case, card, how, entry)
    player.saved_cards.append(card.name)
    case.saved.append(card.name)
    player.rescue.implied += card.saved_as == 1
    if how == "discard" and not sure:
        player.discarded.remove(card.name)
    return None


def play_safe_house(case: Case) -> None:
    player, mission = case.player, case.state.mission
    named = case.move.cards[1:]
    if named and (not case.box.card[named[0]].saved_as or named[0] in mission.banned_cards):
        case.impossible(
            say("save.cannot", card=case.box.card[named[0]].label), "virus.save", "virus.missions"
        )
    rescue = player.rescue
    persons = [entry for entry in _savable(case) if not named or entry.card in named]
    ready, gone, worth = sum(entry.prepared for entry in persons), rescue.persons, rescue.worth
    if ready and not case.move.numbers:  # one who left with no reward may have left for another reason
        gone, worth = min(gone, rescue.rewards), min(worth, rescue.rewards)
    usual_count = max(1, min(gone + ready, mission.saving.most_per_safe_house or gone + ready))
    count = case.move.numbers[0] if case.move.numbers else usual_count
    _check_limit(case, count)
    savable = sum(card.copies for card in case.box.cards if card.saved_as) + 1  # one may be cured
    if count > savable:
        case.impossible(say("save.too_many", n=savable), "virus.save")
    case.cite("virus.save", "virus.save-reward")
    more = max(0, count - gone)
    if more > ready:
        case.assume(say("if.survivors", n=count))
    saved, usual = persons[:more], case.box.card[named[0] if named else SURVIVOR]
    if unseen := more - len(saved):
        player.record = "partial"
        player.saved_cards += [*named] * unseen
    case.lost.append(usual)
    for entry in saved:
        _leave(case, entry, sure=entry.prepared)
    worth += sum(case.box.card[entry.card].saved_as for entry in saved) + unseen * usual.saved_as
    player.pending += ["reward"] * (worth - rescue.rewards)
    player.rescue = Rescue(implied=rescue.implied)
    if count > rescue.rewards:
        _charge_for(case, count - rescue.rewards)
    _offer_rewards(case)
    if not rescue.played:
        react(case, "save")


def _offer_rewards(case: Case) -> None:
    for due in rewards_owed(case.state, case.player):
        case.tell(due.text)
        case.offer(due.offers)


def reward(case: Case) -> None:
    """The other reward: the area deck's top card."""
    player = case.player
    if not case.state.mission.saving.free_card:
        case.forbid(say("mission.no_free_card"), "virus.missions", "virus.save-reward")
    case.tell(say("save.free_card", who=player.label), "virus.save-reward")
    if not player.settle("reward"):
        case.assume(say("if.just_saved"))
        _save_unannounced(case, 1)
    if case.move.numbers:
        turn_up_zombie(case)
    elif case.move.cards:
        card = case.card
        take_from_area(case, card, "virus.save-reward")
        if card.name in player.scouted and not places_of(case.box, case.state, player).area_deck[card.name]:
            case.assume(say("if.scouted_by_mistake", card=card.label), "virus.area-deck")
            player.scouted.remove(card.name)
        gain(case, card)
    else:
        player.record = "partial"
    _offer_rewards(case)
