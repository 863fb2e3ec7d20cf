"""Plays through a seat alone, by the keys of the view that it last showed."""

from dataclasses import fields, is_dataclass

from companion.seat.enquiry import pose
from companion.seat.seat import Seat
from companion.seat.view import Action
from companion.table import Table


def enquire(question, seat):
    work, shown = pose(question, seat, seat.lang)
    return shown(work())


def actions_in(data):
    """Every action anywhere in a view."""
    if isinstance(data, Action):
        yield data
    elif is_dataclass(data):
        for field in fields(data):
            yield from actions_in(getattr(data, field.name))
    elif isinstance(data, tuple):
        for item in data:
            yield from actions_in(item)


class Sitter:
    def __init__(self, path, player=None, lang="en"):
        self.now = 0.0
        self.table = Table(path)
        self.seat = Seat(self.table, player, lang, clock=lambda: self.now)

    def look(self):
        self.seat.refresh()
        self.seat.think()
        return self.seat.view()

    def key(self, view, key):
        within = (view.prompt,) if view.prompt else (view.actions, view.notice)
        return next(action for action in actions_in(within) if action.key == key)

    def press(self, keys):
        """A word in quotes picks from a list, by its label."""
        for key in keys.split():
            view = self.look()
            if key.startswith("'"):
                words = key.strip("'").replace("_", " ").lower()
                action = next(each for each in view.prompt.choices if words in each.label.lower())
            else:
                action = self.key(view, key)
            assert self.seat.act(action.id, view.seq), key
        return self.look()

    @property
    def said(self):
        notice = self.look().notice
        return " ".join([notice.text, *(step.text for step in notice.steps), notice.condition]).strip()

    def player(self, index=0):
        self.table.refresh()
        return self.table.state.players[index]
