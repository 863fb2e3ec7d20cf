"""Random games at a real table."""

from companion.store.files import unused
from companion.table import Table
from tests.epics.playing import game
from tests.virus.playing import Playing

_CARDS = ("Cure", "Pistol", "Dog", "Survivor", "Rifle")
_VIRUS = [
    *("draw 1", "draw 1 2", "draw", "kill 1", "kill all", "discard 1", "attack leg", "heal leg", "wound arm"),
    *(
        "reshuffle",
        "reshuffle",
        "scout 2",
        "return 1",
        "add 2",
        "save",
        "hand Run Dog",
        "play Run",
        "goal yes",
    ),
    *(f"{verb} {card}" for verb in ("prepare", "use", "destroy") for card in _CARDS),
]


def new_table(folder, game_id, **options):
    start = Playing("Adam,Ruth", "1C").state if game_id == "virus" else game(players=2)
    Table.create(path := unused(folder / "game.sqlite"), game_id, start).close()
    return Table(path, **options)


def random_line(game, state, chance):
    if game.id == "virus":
        player = chance.choice(["Adam", "Ruth"])
        return "round" if chance.random() < 0.12 else f"{player} {chance.choice(_VIRUS)}"
    if state.hero and state.to_throw:
        return "roll " + " ".join(chance.choices("23456666", k=state.to_throw))
    lines = [line for line in game.completions(state, "", "en") if line != "advise"]
    return "solved" if state.met else chance.choice(lines or ["rest"])


def played(game, state, lines):
    """The state after those of the numbered lines that are allowed in turn, and the others' numbers."""
    refused = []
    for number, line in lines:
        verdict = game.judge_line(state, line.removeprefix("force "), force=line.startswith("force "))
        if verdict.after is None:
            refused.append(number)
        else:
            state = verdict.after
    return state, refused


def assert_whole(path):
    """Its entries are numbered without a gap, and lead from the start to the table that it opens with."""
    with Table(path) as table:
        assert [entry.seq for entry in table.journal.entries()] == list(range(1, table.seq + 1))
        assert [*table.course()][-1] == table.state
