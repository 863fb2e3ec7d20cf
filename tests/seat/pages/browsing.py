"""Goes through the pages as a screen does, with no screen."""

from companion.core.text import render
from companion.seat.pages.layout import GUEST, Button, Heading, Paragraph, Selector
from companion.seat.pages.lobby import Lobby
from companion.seat.pages.page import Arrival
from companion.table import Table


class Visitor:
    def __init__(self, permissions=GUEST, game=None, lang="en"):
        self.lobby = Lobby(permissions, lang)
        self.lobby.arrive(Arrival(game), briefing=False)

    def _follow(self, arrival):
        if arrival:
            self.lobby.arrive(arrival, briefing=arrival.started)
        return self

    def show(self, entry):
        return self._follow(self.lobby.show(entry))

    def control(self, wanted):
        """By its id, or else by a part of its label."""
        controls = list(self.lobby.view.layout.controls())
        found = [each for each in controls if each.id == wanted]
        return (found or [each for each in controls if wanted in self._words(each.label)])[0]

    def press(self, *buttons):
        for button in buttons:
            self._follow(self.lobby.press(self.control(button).id, self.lobby.view.serial))
        return self

    def fill(self, field, value="yes"):
        self.lobby.fill(self.control(field).id, value, self.lobby.view.serial)
        return self

    def seat(self, **players):
        for character in ("Jennie", "Adam", "Robert", "Ruth"):
            self.fill(f"name-{character}", players.get(character, ""))
            self.fill(f"plays-{character}", "yes" * (character in players))
        return self

    def play(self, *lines):
        for line in lines:
            assert self.table.run(line).kind.allowed, line
        return self

    def win(self):
        """Mission 1B."""
        return self.play(*(f"{player.name} save 4" for player in self.table.state.players), "round")

    @property
    def table(self):
        return Table(self.lobby.desk.here.path)

    @property
    def buttons(self):
        return [each.id for each in self.lobby.view.layout.controls() if isinstance(each, Button)]

    def _words(self, text):
        return render(text, self.lobby.desk.lang)

    @property
    def text(self):
        view, parts = self.lobby.view, []
        for each in (*view.layout.rows, *view.layout.aside, *view.remarks):
            parts.append(each.text if isinstance(each, Paragraph | Heading) else getattr(each, "label", ""))
            parts.append(getattr(each, "detail", ""))
            if isinstance(each, Selector):
                parts += [part for one in each.alternatives for part in (one.label, one.detail)]
        return " ".join(filter(None, map(self._words, (view.layout.title, *parts))))
