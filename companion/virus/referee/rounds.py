"""The end of a round, and of the game."""

from collections import Counter

from companion.core.names import all_of, fold
from companion.core.text import Text
from companion.core.verdict import Step
from companion.virus import say
from companion.virus.goals import (
    can_be_seen,
    counted_cards,
    describe_failure,
    describe_goal,
    goal_met,
    may_count,
    progress,
)
from companion.virus.guidance import draw_pile
from companion.virus.language.moves import Move
from companion.virus.mission import Moment
from companion.virus.referee.case import Case
from companion.virus.referee.costs import limit_rules
from companion.virus.referee.drawing import close_round
from companion.virus.referee.owed import destroy_offers
from companion.virus.state import Player, State
from companion.virus.wording import sizes

_FIRST_STEPS = (
    "reshuffle_due",
    "probably_reshuffle_due",
    "missed_reshuffle",
    "probably_missed_reshuffle",
    "just_draw",
)


def end_round(case: Case) -> None:
    state = case.state
    if case.move.numbers not in ((), (state.round,)):
        case.impossible(say("round.other", named=case.move.numbers[0], n=state.round), "virus.round-end")
    case.cite("virus.round-end")
    for player in state.players:
        _check_done(case, player)
    answers = [goal_met(case.box, state, player) for player in state.players]
    if all(answers):
        return _win(case)
    for failure in state.mission.failures:
        if failure.kind == "rounds" and state.round >= failure.count:
            if False not in answers:
                case.assume(say("if.goal_unmet"))
            return _lose(case, describe_failure(failure))
    for player in state.players:  # what is left in hand cannot matter once the game is over
        if player.cards_in_hand:
            case.assume(say("if.hand_empty", who=player.label))
    _next_round(case)
    if False not in answers and any(map(can_be_seen, state.mission.goals)):
        unsure = [player.label for player, answer in zip(state.players, answers, strict=True) if not answer]
        case.tell(say("round.goal_unseen", who=all_of(unsure)), "virus.win")
    return None


def _check_done(case: Case, player: Player) -> None:
    if player.attacking:
        cards = sizes(card.size for card in player.attacking)
        offers = [
            Move(how, player.name, ("all",)).offered(say(f"offer.{how}_all")) for how in ("kill", "discard")
        ]
        offers += [
            Move("attack", player.name, (word,)).offered(label) for word, label in _ways_to_be_hit(player)
        ]
        reason = say("round.attackers", who=player.label, cards=cards)
        case.forbid(reason, "virus.round-end", "virus.attack", offers=offers)
    for group in player.must_destroy:
        reason = say(f"round.owes_{group}", who=player.label)
        case.forbid(
            reason,
            *limit_rules(player, group),
            "virus.round-end",
            offers=destroy_offers(case.box, player, group),
        )
    player.tolerated += player.must_destroy[player.owed_before_healing :]
    player.must_destroy, player.owed_before_healing = [], 0
    if "save-cost" in player.pending:
        case.assume(
            say("if.weapons_paid", who=player.label, n=player.pending.count("save-cost")), "virus.missions"
        )
    rewards = player.pending.count("reward")
    if rewards and case.state.mission.saving.free_card:
        case.assume(say("if.rewards_taken", who=player.label), "virus.save-reward")
    elif rewards:  # there was no choice to make
        player.saved += rewards
        case.tell(say("save.marker", who=player.label, n=rewards, total=player.saved), "virus.save-reward")


def _ways_to_be_hit(player: Player) -> list[tuple[str, Text]]:
    """The brain is offered only where nothing else is left."""
    if player.shields or player.shields_this_round:
        return [("prevented", say("label.attack-prevented"))]
    free = [slot for slot in ("leg", "arm") if slot not in player.wounds]
    ways: list[tuple[str, Text]] = [
        (slot, say("label.attack", place=say(f"slot_wounded.{slot}"))) for slot in free
    ]
    return ways or [("brain", say("offer.last_wound"))]


def _next_round(case: Case) -> None:
    state = case.state
    for player in state.players:
        close_round(case, player)
    state.round += 1
    _announce_draws(case)
    for reminder in state.mission.reminders_at("round", "always"):
        case.tell(reminder, "virus.missions")


def _announce_draws(case: Case) -> None:
    """Says what each player does first, and offers all the reshuffles as one move."""
    state = case.state
    groups: dict[str, list[Player]] = {key: [] for key in _FIRST_STEPS}
    for player in state.players:
        pile = draw_pile(case.box, state, player)
        step = "missed_reshuffle" if pile.missed else "reshuffle_due" if pile.due else "just_draw"
        groups[step if pile.certain or step == "just_draw" else f"probably_{step}"].append(player)
    if groups["just_draw"] == state.players:
        return case.tell(say("round.next", n=state.round))
    case.tell(say("round.begins", n=state.round), "virus.reshuffle")
    for key, players in groups.items():
        if players:
            text = say(f"round.{key}", who=all_of(player.label for player in players))
            case.instruct(Step(text, players[0].name if len(players) == 1 else None))
    if due := groups["reshuffle_due"] + groups["probably_reshuffle_due"]:
        names = tuple(player.name for player in due)
        move = Move("reshuffle-all", at=names) if names[1:] else Move("reshuffle", names[0])
        case.offer([move.offered(say("offer.reshuffle_for", who=all_of(player.label for player in due)))])
    return case.offer(
        Move("missed", player.name, numbers=(1,)).offered(say("offer.missed_by", who=player.label))
        for player in groups["missed_reshuffle"] + groups["probably_missed_reshuffle"]
    )


def _win(case: Case) -> None:
    state = case.state
    state.outcome = "won"
    case.tell(say("round.won", n=state.round), "virus.win")
    unticked = [player for player in state.players if not player.goal_claimed]
    for goal in state.mission.goals:
        if goal.unconfirmed and (unticked or can_be_seen(goal)):
            case.assume(
                say("if.goal_right", goal=describe_goal(goal.model_copy(update={"unconfirmed": False}))),
                "virus.missions",
            )
        if goal.kind == "prepared" and any(
            card.leaves_play for player in unticked for card in counted_cards(case.box, player, goal)
        ):
            case.assume(say("if.still_prepared"))
        if goal.kind == "saved" and goal.cards and not all(player.enters_every_card for player in unticked):
            case.assume(say("if.goal_holds", goal=describe_goal(goal, state.own)))


def _lose(case: Case, cause: object) -> None:
    case.state.outcome = "lost"
    case.tell(say("round.lost", cause=cause), "virus.lose", "virus.missions")


def fail(case: Case) -> None:
    _lose(case, say("failure.declared", who=case.player.label))


def claim_goal(case: Case) -> None:
    player, claimed = case.player, case.move.words == ("yes",)
    parts = progress(case.box, case.state, player)
    if all(can_be_seen(part.goal) for part in parts) and claimed != all(part.met for part in parts):
        part = next((part for part in parts if not part.met), parts[0])
        reason = say("goal.by_markers", who=player.label, have=part.have, goal=describe_goal(part.goal))
        case.impossible(reason, "virus.win", offers=[case.option(say("offer.marker", n=1), "save")])
    player.goal_claimed = claimed
    unseen = all_of(describe_goal(part.goal, case.state.own) for part in parts if not can_be_seen(part.goal))
    if not all(can_be_seen(part.goal) for part in parts):
        case.tell(
            say("goal.claimed" if claimed else "goal.withdrawn", who=player.label, goal=unseen), "virus.win"
        )
    else:
        case.tell(say("goal.met" if claimed else "goal.not_met", who=player.label), "virus.win")


def _review_tick(case: Case, before: State) -> None:
    """A tick lapses when a card that may have counted is lost, and a cross when one is gained."""
    player, state = case.player, case.state
    if player.goal_claimed is None:
        return
    earlier = progress(case.box, before, before.player(player.name))
    for now, then in zip(progress(case.box, state, player), earlier, strict=True):
        # A marker says nothing of a goal in the players' own words.
        lost = () if now.goal.kind == "text" and case.move.verb == "save" else case.lost
        if player.goal_claimed:
            outdated = now.have < then.have or any(may_count(card, now.goal) for card in lost)
        else:
            outdated = now.have > then.have
        if outdated and not can_be_seen(now.goal):
            player.goal_claimed = None
            case.tell(say("goal.look_again", who=player.label), "virus.win")
            case.offer([case.option(say("offer.goal_holds"), "goal", words=("yes",))])
            return
    goals = state.mission.goals
    if player.goal_claimed and any(may_count(card, goal) for card in case.unnamed for goal in goals):
        case.tell(say("goal.check_tick", who=player.label), "virus.win")


def _zombies(player: Player) -> tuple[object, ...]:
    return player.attacking, player.deck.zombies


def _note_entry(case: Case, before: State) -> None:
    """Keeps track of what each player takes the trouble to enter."""
    move, now, last = case.move, case.state.round, case.player.last_entered
    last.move = now
    if move.verb in ("draw", "hand"):
        last.draw = last.fight = now
    if move.verb == "hand":
        last.hand = now
    if move.cards and not (move.verb == "play" and case.card.type == "event" and case.card.traits.blow):
        last.card = now  # running from a zombie is only a fight
    if move.took is not None or "zombie-pile" in move.words:
        last.pile = now
    elif move.verb not in ("reshuffle", "missed", "add"):
        owner = case.target
        if _zombies(owner) != _zombies(before.player(owner.name)):
            owner.last_entered.fight = now


def follow_up(case: Case, before: State) -> None:
    """What any move may bring about: a goal reached or lost, a count outdated, a mission failed."""
    state = case.state
    if state.outcome or case.move.player is None:
        return
    _note_entry(case, before)
    player, earlier = case.player, before.player(case.player.name)
    if case.move.verb not in ("set", "goal"):
        player.deck.discard_size = None
    if case.move.verb not in ("set", "goal", "reshuffle", "destroy"):
        player.deck.shuffling = False
    _review_tick(case, before)
    if goal_met(case.box, state, player) and not goal_met(case.box, before, earlier):
        everyone = all(goal_met(case.box, state, other) for other in state.players)
        case.tell(say("goal.all_met") if everyone else say("goal.met", who=player.label), "virus.win")
    _remind(case, before)
    lost = Counter(player.destroyed) - Counter([*earlier.destroyed, *case.saved])
    for failure in state.mission.failures:
        reached = {"wave": player.wave, "wounds": len(player.wounds)}.get(failure.kind, 0)
        if (reached >= failure.count or lost.keys() & failure.cards) and not state.outcome:
            _lose(case, describe_failure(failure, state.own))


def _remind(case: Case, before: State) -> None:
    """Shows the mission's rules in words that this move may have set off, or that name one of its cards."""
    mission, move = case.state.mission, case.move
    if not (mission.reminders or mission.failures):
        return
    player, earlier = case.player, before.player(case.player.name)
    happened: dict[Moment, bool] = {
        "scout": move.verb == "scout",
        "prepare": move.verb == "prepare",
        "kill": sum(each.kills for each in case.state.players) > sum(each.kills for each in before.players),
        "wound": len(player.wounds) > len(earlier.wounds),
    }
    names = [fold(name) for card in move.cards for name in case.box.card[card].spellings.values()]

    def names_a_card(rule: Text) -> bool:
        return any(
            f" {name}" in f" {fold(text)}" for text in rule.in_all_languages().values() for name in names
        )

    failures = (say("setup.failure", failure=each.text.text) for each in mission.failures if each.text)
    named = filter(names_a_card, [*mission.reminders_at("always"), *failures])
    for rule in (*mission.reminders_at(*filter(happened.get, happened)), *named):
        case.tell(rule, "virus.missions")
