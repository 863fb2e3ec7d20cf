"""A player who knows nothing but the view."""

from dataclasses import fields, is_dataclass

from companion.seat.view import Action


def actions_in(data):
    if isinstance(data, Action):
        yield data
    elif is_dataclass(data) or isinstance(data, tuple):
        for part in data if isinstance(data, tuple) else (getattr(data, each.name) for each in fields(data)):
            yield from actions_in(part)


class Sitter:
    def __init__(self, seat):
        self.seat = seat

    @property
    def view(self):
        self.seat.refresh()
        return self.seat.view()

    @property
    def board(self):
        return self.view.board

    @property
    def state(self):
        self.seat.refresh()
        return self.seat.table.state

    @property
    def faces(self):
        return [die.face for die in self.board.dice]

    def hero(self, name):
        return next(hero for hero in self.board.heroes if hero.name == name)

    def tap(self, action):
        return self.seat.act(action.id, self.view.seq)

    def take(self, *ids):
        for each in ids:
            self.seat.act(each, self.view.seq)

    def keys(self, keys):
        """With ⏎ for Enter and ⌫ for Backspace; spaces are only for the reader."""
        for key in keys.replace(" ", ""):
            view, name = self.view, {"⏎": "enter", "⌫": "backspace"}.get(key, key)
            self.tap(
                next(
                    each
                    for each in (view.prompt.choices if view.prompt else view.actions)
                    if each.key == name
                )
            )

    def advice(self):
        self.take("advice")
        self.seat.think()
        return self.view.notice
