"""What the player has typed or marked since the last move. It becomes a move, or is dropped."""

from dataclasses import dataclass, field

from companion.epics.dice import Dice
from companion.epics.state import State


@dataclass
class PendingDice:
    state: State
    typed: list[int] = field(default_factory=list)
    """The first faces of a throw."""
    marked: list[int] = field(default_factory=list)
    """Places in `state.lying`, in the order of marking."""

    @property
    def markable(self) -> range:
        """After a throw only its dice can be marked; those set aside before stay aside."""
        state = self.state
        if state.to_throw or not state.hero:
            return range(0)
        return range(len(state.dice) if state.thrown else 0, len(state.lying))

    @property
    def marked_faces(self) -> Dice:
        return tuple(self.state.lying[place] for place in self.marked)

    def toggle(self, place: int) -> None:
        if place in self.marked:
            self.marked.remove(place)
        else:
            self.marked.append(place)

    def mark_face(self, face: int) -> None:
        """Marks one more die that shows the face; with none left to mark, unmarks them all."""
        places = [place for place in self.markable if self.state.lying[place] == face]
        if free := [place for place in places if place not in self.marked]:
            self.marked.append(free[0])
        else:
            self.marked = [place for place in self.marked if place not in places]

    def erase(self) -> None:
        del (self.typed or self.marked)[-1:]
