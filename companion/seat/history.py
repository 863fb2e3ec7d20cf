"""The log, from which any move that stands can be struck, changed, or gone back to."""

from functools import partial

from companion.core.errors import InputError
from companion.core.names import MAX_LINE_LENGTH, clean_line, printable
from companion.core.text import Joined
from companion.move_log.striking import Strike
from companion.move_log.timeline import Played
from companion.seat import say
from companion.seat.controls import GameControls
from companion.seat.feed import Feed
from companion.seat.options import Effect, Option, Question, anything

MOVES_LISTED = 500


def log(controls: GameControls, feed: Feed) -> Question:
    """Newest first. A last reply that is no move heads it, since the feed may have had to cut it."""
    again = partial(log, controls, feed)
    options = [] if feed.recorded else [Option("reply", feed.reply.message, None)]
    moves = controls.table.moves(MOVES_LISTED)
    options += [
        Option(
            str(each.seq), Joined([f"{each.seq}.", each.text]), partial(_mend, controls, each, again, later)
        )
        for later, each in enumerate(reversed(moves))
    ]
    return Question(say("key.log"), options, "list", say("log.note"), basis=anything)


def _mend(controls: GameControls, played: Played, back: Effect, later: int) -> Question:
    table = controls.table
    options = [Option("strike", say("log.strike"), Strike(played.seq))]
    if isinstance(played.move, table.game.move_type):
        for other in controls.variations(played.move):
            label = say("log.instead", move=table.game.describe_move(table.state, other))
            options.append(Option(other.line, label, Strike(played.seq, other)))
        options.append(Option("retype", say("log.retype"), _retyping(controls, played, back, played.text)))
    if later:
        rewind = Strike(played.seq, rewind=True)
        options.append(Option("rewind", say("log.rewind", n=later), rewind, basis=controls.basis_of(rewind)))
    return Question(say("log.move", n=played.seq), options, "list", played.text, back=back, basis=anything)


def _retyping(
    controls: GameControls, played: Played, back: Effect, note: object, value: str = ""
) -> Question:
    def retyped(line: str) -> Effect:
        table = controls.table
        if not line.strip():
            return None
        try:
            return Strike(played.seq, table.game.read(table.state, clean_line(line), controls.speaker))
        except InputError as error:  # its suggestion, if it were offered, would be made as a new move
            return _retyping(controls, played, back, error.message, printable(line[:MAX_LINE_LENGTH]))

    return Question(
        say("log.retype"), (), "text", note, value=value, typed=retyped, back=back, basis=anything
    )
