"""Starting a campaign again, choosing among several, swapping a player, and games played without the app."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from typing import Literal

from companion.core.errors import InputError
from companion.core.game import Outcome, Wording
from companion.core.names import clean_name, fold, one_of, printable
from companion.records import say
from companion.records.result_edits import clean_note, edit_chronicle, note_on
from companion.records.results import gather_chronicle
from companion.records.virus.campaign import (
    GAME,
    KNOWN_BY_NAME,
    STORY_CODE,
    Campaign,
    campaign_of,
    campaigns,
    campaigns_in,
    seats_of,
)
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import all_missions, list_missions
from companion.store.campaign import Chronicle
from companion.store.facts import Chosen, Dropped, GameFact, Party, new_id, this_moment
from companion.store.results import Result, Run
from companion.virus.mission import FREE_PLAY, Mission
from companion.virus.setup import Seat, free_play, new_game
from companion.virus.state import State

_EARLIEST_YEAR = 2000


def party_of(seats: Sequence[Seat], difficulty: Literal["easier", "normal", "harder"] = "normal") -> Party:
    """Raises InputError unless a game could be started with these seats."""
    players = new_game(users_box(), seats, free_play()).players
    characters, names = zip(*((player.name, player.nickname) for player in players), strict=True)
    return Party(game=GAME, difficulty=difficulty, characters=characters, names=names)


def _fields(party: Party) -> dict[str, object]:
    return party.model_dump(include=set(Party.model_fields))


def _choice(run_id: str, party: Party, **fields: object) -> Chosen:
    return Chosen.model_validate(
        _fields(party) | {"id": new_id(), "time": this_moment(), "run": run_id} | fields
    )


def _write_down(chronicle: Chronicle, party: Party) -> None:
    """Gives the group's campaign a run of its own, so that another can stand beside it."""
    for campaign in campaigns_in(chronicle):
        if campaign.run is None and campaign.party.group == party.group:
            chronicle.add(
                _choice(campaign.id, campaign.party, started=campaign.started, chosen=campaign.started)
            )


def _put(run_id: str, party: Party, before: Party, title: str | None = None) -> Campaign:
    def put(chronicle: Chronicle) -> None:
        _write_down(chronicle, before)
        _write_down(chronicle, party)
        old, now = next((run for run in chronicle.campaigns if run.id == run_id), None), this_moment()
        kept = {"started": old.started, "title": old.title} if old else {"started": now}
        chronicle.add(
            _choice(run_id, party, chosen=now, **kept | ({} if title is None else {"title": title}))
        )

    return next(campaign for campaign in campaigns_in(edit_chronicle(put)) if campaign.id == run_id)


def count_for(campaign_id: str) -> None:
    """Readies a campaign to take a game that not all of its group play. Raises CompanionError."""
    found = [each for each in campaigns_in(gather_chronicle()[0]) if each.id == campaign_id]
    if not found:
        raise InputError(say("campaign.gone"))
    if not found[0].run:
        edit_chronicle(lambda chronicle: _write_down(chronicle, found[0].party))


def unbegun_campaign(party: Party) -> Campaign:
    """To show to a group that has none. It is stored when it is first chosen."""
    now = this_moment()
    run = Run.model_validate(_fields(party) | {"id": new_id(), "started": now, "chosen": now})
    return campaigns((), all_missions(), [run])[0]


def begin_campaign(party: Party, title: str = "") -> Campaign:
    """From the first mission. The group's earlier campaigns stay. Raises CompanionError."""
    title = clean_name(title)
    current = campaign_of(campaigns_in(gather_chronicle()[0]), seats_of(party))
    if current and current.run and not current.games and current.run.title in ("", title):
        return _put(current.id, party, party, title=title)  # asked twice, it is started once
    return _put(new_id(), party, party, title=title)


def choose_campaign(campaign: Campaign, title: str | None = None) -> Campaign:
    """The group's next games count in this one. Raises CompanionError."""
    if title is not None:
        return _put(campaign.id, campaign.party, campaign.party, title=clean_name(title))
    return _put(campaign.id, campaign.party, campaign.party) if campaign.run else campaign


def start_mission(campaign: Campaign, mission: Mission | None) -> State:
    """The starting state of a game that will count in this campaign. Raises CompanionError."""
    start = campaign.start(mission)
    choose_campaign(campaign)
    return start


def forget_campaign(campaign: Campaign) -> None:
    """Takes back one that was started by mistake. Raises CompanionError."""

    def forget(chronicle: Chronicle) -> None:
        games = [result for result in chronicle.results if result.campaign == campaign.id]
        if campaign.run is None or any(game.outcome != "unfinished" for game in games):
            raise InputError(say("campaign.has_results"))
        chronicle.add(Dropped(id=new_id(), time=this_moment(), run=campaign.id))

    edit_chronicle(forget)


def swap_player(campaign: Campaign, leaving: str, joining: str) -> Campaign:
    """The story goes on with other people, and earlier games keep theirs. Raises CompanionError.

    `joining` is a name, a character, or "character=name". With one side empty, a player joins or leaves.
    """
    seats = campaign.seats
    theirs = [seat for seat in seats if fold(leaving) in filter(None, map(fold, seat))]
    if leaving.strip() and not theirs:
        known = one_of(campaign.party.people)
        raise InputError(say("rename.unknown", name=printable(leaving[:40]), known=known))
    box = users_box()
    character, named, name = joining.partition("=")
    if named or box.character_names.get(character):
        new = [Seat(character, name)]
    elif any(fold(seat.nickname) == fold(joining) != "" for seat in seats if seat not in theirs):
        raise InputError(say("campaign.in_group", name=printable(joining)))
    else:
        free = [each for each in box.character if each not in campaign.party.characters]
        new = [
            Seat(each, joining) for each in [seat.character for seat in theirs] or free[:1] if joining.strip()
        ]
    place = seats.index(theirs[0]) if theirs else len(seats)
    seats = [*seats[:place], *new, *(seat for seat in seats[place:] if seat not in theirs)]
    return _put(campaign.id, party_of(seats, campaign.party.difficulty), campaign.party)


def named_mission(mission_id: str) -> tuple[str, Wording]:
    """One of the box's missions can be recorded by its id alone, before anyone has entered its rules."""
    missions, code = list_missions(), mission_id.strip().upper()
    if STORY_CODE.fullmatch(code) and not missions.get(code):
        return code, KNOWN_BY_NAME.get(code, Wording())
    mission = free_play() if fold(code) == FREE_PLAY else missions.find(mission_id).mission
    return mission.id, mission.name


def enter_result(
    party: Party,
    mission_id: str,
    outcome: Outcome,
    *,
    campaign: Campaign | None = None,
    rounds: int = 0,
    day: date | None = None,
    note: str = "",
) -> Result:
    """A mission played without the app; by default, in the group's chosen campaign. Raises CompanionError."""
    if day and not (day.year >= _EARLIEST_YEAR and day <= date.today()):
        raise InputError(say("results.bad_date", word=day.isoformat()))
    code, name = named_mission(mission_id)
    now, result_id = this_moment(), new_id()
    when = datetime.combine(day, time(12)).astimezone(UTC) if day and day != date.today() else now
    details = {
        **_fields(party),
        **dict.fromkeys(("id", "game_id", "result"), result_id),
        "time": now,
        "started": when,
        "updated": when,
        "outcome": outcome,
        "mission": code,
        "mission_en": name.en,
        "mission_hu": name.hu,
        "players": len(party.characters),
        "length": rounds,
    }
    notes = [note_on(result_id, clean_note(note))] if note.strip() else []

    def enter(chronicle: Chronicle) -> None:
        run = (campaign and campaign.run) or chronicle.chosen_run(party)
        chronicle.add(GameFact.model_validate(details | {"campaign": run.id if run else ""}), *notes)

    return next(result for result in edit_chronicle(enter).results if result.id == result_id)
