"""What a group can do with its campaigns: start again, change players, or go on with another."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from companion.core.game import Outcome
from companion.core.text import Joined
from companion.records import say as records_text
from companion.records.campaign import Campaign
from companion.records.campaign_edits import (
    begin_campaign,
    choose_campaign,
    enter_result,
    forget_campaign,
    named_mission,
    swap_player,
)
from companion.records.statistics import finished
from companion.tui.history import say
from companion.tui.host import Host
from companion.tui.screens.files import ask_for_text, attempt
from companion.tui.screens.picker import MenuItem, pick_action
from companion.virus.cards import printed_box
from companion.virus.state import MAX_PLAYERS

Show = Callable[[Campaign], object]


def show_group(app: Host, campaign: Campaign, everyone: Sequence[Campaign], show: Show) -> None:
    """`show` is given the campaign to look at next."""

    def doing(change: Callable[[], Campaign]) -> Callable[[], None]:
        return partial(attempt, app, lambda: show(change()))

    def delete() -> Campaign:
        forget_campaign(campaign)
        app.inform(records_text("campaign.deleted", title=campaign.title))
        return campaign

    def name_it(title: str) -> None:
        show(choose_campaign(campaign, title))

    def played(mission_id: str) -> None:
        code, name = named_mission(mission_id)
        pick_action(app, Joined([code, name.text]), outcome_items(app, campaign, code, show))

    others = [other for other in everyone if other.id != campaign.id]
    items = [
        *(
            MenuItem(
                say("group.go_on", title=Joined([other.title, other.progress], " · ")),
                doing(partial(choose_campaign, other)),
            )
            for other in others
        ),
        MenuItem(
            say("group.players"),
            lambda: pick_action(
                app, campaign.title, list(_changes(app, campaign, show)), say("group.story_stays")
            ),
        ),
        MenuItem(
            say("by_hand.any"), partial(ask_for_text, app, say("by_hand.any"), played, say("by_hand.which"))
        ),
        MenuItem(say("group.name"), partial(ask_for_text, app, say("group.name"), name_it)),
    ]
    if finished(campaign.games):
        items.insert(
            len(others), MenuItem(say("group.again"), doing(partial(begin_campaign, campaign.party)))
        )
    elif campaign.run and len(others) < len(everyone):
        items.append(MenuItem(say("group.delete"), doing(delete)))
    pick_action(app, campaign.title, items)


def outcome_items(app: Host, campaign: Campaign, mission_id: str, show: Show) -> list[MenuItem]:
    """Won or lost without the app."""

    def enter(outcome: Outcome) -> None:
        chosen = choose_campaign(campaign)
        enter_result(chosen.party, mission_id, outcome, campaign=chosen)
        show(chosen)

    return [
        MenuItem(say(f"by_hand.{each}"), partial(attempt, app, partial(enter, each)))
        for each in get_args(Outcome)
    ]


def _changes(app: Host, campaign: Campaign, show: Show) -> Iterator[MenuItem]:
    def asking(label: object, leaving: str, character: str) -> MenuItem:
        def swap(name: str) -> None:
            show(swap_player(campaign, leaving, f"{character}={'' if name.strip() == character else name}"))

        return MenuItem(
            label, partial(ask_for_text, app, label, swap, say("group.who", character=character), character)
        )

    def leave(player: str) -> None:
        show(swap_player(campaign, player, ""))

    party = campaign.party
    for character, player in zip(party.characters, party.labels, strict=False):
        yield asking(say("group.swap", name=player), player, character)
    if len(party.characters) < MAX_PLAYERS:
        free = (character for character in printed_box().character if character not in party.characters)
        yield from (asking(say("group.join", character=character), "", character) for character in free)
    if len(party.characters) > 1:
        for player in party.labels:
            yield MenuItem(say("group.leave", name=player), partial(attempt, app, partial(leave, player)))
