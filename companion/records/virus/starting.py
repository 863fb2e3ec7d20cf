"""What follows a game of After the Virus: the campaign's next mission, or the same one again."""

from collections.abc import Iterator

from companion.records import say
from companion.records.results import gather_chronicle, result_in
from companion.records.starting import Sequel
from companion.records.virus.campaign import campaign_with, campaigns_in, campaigns_short_of
from companion.records.virus.campaign_edits import choose_campaign
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import list_missions
from companion.table import Table
from companion.virus.setup import Seat, mission_title, new_game
from companion.virus.state import State


def sequels(table: Table) -> Iterator[Sequel]:
    ended: State = table.state
    chronicle, _ = gather_chronicle(table.path)
    result = result_in(chronicle, table)
    campaign = campaign_with(campaigns_in(chronicle), result.id) if result else None
    seats = [Seat(player.name, player.nickname) for player in ended.players]
    box = (
        users_box().plus(ended.own).plus(users_box().own)
    )  # what has been deleted since still lies on the table
    # Whoever was absent from this game is taken to be absent from the next.
    short = campaign and table.journal.header.campaign and campaigns_short_of([campaign], seats)
    counts_for = campaign.id if campaign and short else ""
    if campaign and (upcoming := campaign.next) and upcoming.id != ended.mission.id:
        label = say("campaign.next", mission=mission_title(upcoming))

        def begin() -> State:
            if not short:
                choose_campaign(campaign)
            return new_game(
                box,
                seats if short else campaign.seats,
                upcoming,
                ended.difficulty if short else campaign.party.difficulty,
                ended.mixed_in,
            )

        yield Sequel("next", label, begin, counts_for)

    def rematch() -> State:
        listed = list_missions().get(ended.mission.id)  # it may have been corrected since
        mission = listed.mission if listed and listed.mission.name == ended.mission.name else ended.mission
        start = new_game(box, seats, mission, ended.difficulty, ended.mixed_in)
        if campaign:
            choose_campaign(campaign)
        return start

    yield Sequel("rematch", say("sequel.again", mission=mission_title(ended.mission)), rematch, counts_for)
