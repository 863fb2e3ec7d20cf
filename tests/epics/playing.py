"""Short ways to set a game up and play lines on it."""

from companion.epics.episodes import rulebook_episodes
from companion.epics.game import Rules
from companion.epics.setup import new_game, pick
from companion.epics.state import Episode

RULES = Rules({})


def game(episodes="Serenity,Ariel", **options):
    return new_game(pick(rulebook_episodes(), episodes.split(",")), **options)


def play(state, lines):
    """Plays lines parted by semicolons, all of which must be allowed."""
    for line in filter(str.strip, lines.split(";")):
        verdict = RULES.judge_line(state, line)
        assert verdict.after is not None, f"{line}: {verdict.message}"
        state = verdict.after
    return state


def with_lives(state, **lives):
    for name, life in lives.items():
        state.named(name).life = life
    return state


def at_turn(hero, dice="1 2 3 3 6 6", event="[6] 32+", **lives):
    """The hero has the turn, and the opening roll has ended as these dice."""
    state = with_lives(new_game([Episode(name="Test", events=[event, "[2] 4+"])]), **lives)
    return play(state, f"episode Test; hero {hero}; dice {dice}")


def refusal(state, line):
    """The rules cited by a line that must be illegal."""
    verdict = RULES.judge_line(state, line)
    assert (verdict.kind, verdict.after) == ("illegal", None), verdict.message
    return verdict.rules
