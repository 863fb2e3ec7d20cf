"""The coach's look back at a finished game."""

from itertools import groupby

from companion.records.virus.review import review_steps
from companion.seat.pages import say
from companion.seat.pages.layout import Layout, Paragraph
from companion.seat.pages.page import Desk, Page, go_on


class ReviewPage(Page):
    follows_table = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        with desk.table() as table:
            stages = groupby(review_steps(table), lambda found: (round(found.progress, 2), found.done))
        self._news = (next(steps) for _, steps in stages)

    def layout(self) -> Layout:
        found = self.desk.slow(self, lambda: self._news)
        if found and found.done:
            rows = [Paragraph(line) for line in found.lines]
        else:
            rows = [
                Paragraph(say("summary.reviewing", n=round(100 * found.progress) if found else 0), "quiet")
            ]
        return Layout(say("summary.review"), rows, [go_on(self)])
