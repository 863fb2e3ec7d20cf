"""How the game went, and what comes next."""

from collections.abc import Iterator
from functools import partial

from companion.core.errors import InputError
from companion.core.text import Joined, Localized
from companion.records.results import result_in
from companion.records.starting import Sequel, sequels
from companion.records.summary import summarise
from companion.records.virus.campaign import Campaign, campaign_with, campaigns_in
from companion.seat.pages import say
from companion.seat.pages.files import records_for
from companion.seat.pages.layout import Button, CourseChart, Layout, PageRow, Paragraph
from companion.seat.pages.page import Desk, Page
from companion.seat.pages.virus.campaign import CampaignPage


def play_on(desk: Desk, sequel_id: str) -> None:
    with desk.table() as table:  # somebody may have taken the ending back
        sequel = next((each for each in sequels(table) if each.id == sequel_id), None)
    if sequel is None:
        raise InputError(say("lapsed"))
    desk.go_to(sequel.start(), started=True)


class SummaryPage(Page):
    """Of the game as it was when the page was opened, so that it costs the others' moves nothing."""

    follows_table = True

    def load(self) -> None:
        self._campaign: Campaign | None = None
        with self.desk.table() as table:
            self._summary = summarise(table)
            self._has_review = bool(self._summary.outcome) and table.game.id == "virus"
            self._sequels: list[Sequel] = sequels(table)
            last = table.journal.standing(1)
            self._ending = Localized(last[0].message) if last and self._summary.outcome else ""
            if self._summary.outcome and (result := result_in(chronicle := records_for(self.desk), table)):
                self._campaign = campaign_with(campaigns_in(chronicle), result.id)

    def layout(self) -> Layout:
        summary, campaign = self._summary, self._campaign
        rows: list[PageRow] = [
            *[Paragraph(self._ending, "good" if summary.outcome == "won" else "bad")] * bool(self._ending),
            *map(Paragraph, summary.notes),
            Paragraph(summary.caption, "quiet"),
            CourseChart(summary),
        ]
        status = (
            [Paragraph(Joined([campaign.progress, campaign.outlook], " · "), "accent")] if campaign else []
        )
        return Layout(summary.title, rows, list(self._buttons()), status)

    def _buttons(self) -> Iterator[Button]:
        """No key is n, which ends a round: pressed once too often, it would start a game."""
        desk, campaign = self.desk, self._campaign
        waits_for_mission = campaign and not campaign.next
        if campaign and waits_for_mission:
            yield Button("add", say("campaign.add"), partial(self._show_campaign, campaign, add=True), "p")
        for place, sequel in enumerate(self._sequels):
            main = not (place or waits_for_mission)
            start = partial(play_on, desk, sequel.id)
            yield Button(
                sequel.id,
                say(f"summary.{sequel.id}"),
                start,
                "p" if main else "r",
                tone="strong" if main else "",
            )
        if self._has_review:
            yield Button("review", say("summary.review"), self._show_review, "v")
        if campaign:
            yield Button("campaign", say("menu.campaign"), partial(self._show_campaign, campaign), "c")
        if desk.undo and self._summary.outcome:
            yield Button("undo", say("summary.undo"), self._undo, "u")

    def _show_review(self) -> None:
        from companion.seat.pages.virus.review import ReviewPage  # the coach is loaded on request

        self.desk.open(ReviewPage(self.desk))

    def _show_campaign(self, campaign: Campaign, *, add: bool = False) -> None:
        self.desk.open(page := CampaignPage(self.desk, campaign.seats, campaign.id))
        if add:
            page.add_mission()

    def _undo(self) -> None:
        self.leave()
        if self.desk.undo:
            self.desk.undo()
