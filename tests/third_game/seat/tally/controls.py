from companion.seat.controls import GameControls
from companion.seat.options import Option, Play
from tests.third_game.tally.game import Move


class Controls(GameControls):
    def board(self, show):
        return self.table.state.score

    def options(self):
        return [Option(f"score-{n}", f"+{n}", Play(Move(n)), str(n)) for n in (1, 2)]
