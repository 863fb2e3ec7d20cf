import pytest

from companion.core.errors import InputError
from companion.epics.episodes import read_deck, rulebook_episodes
from companion.epics.setup import deal, pick
from tests.epics.playing import game


def episode_file(name="Mine", events='"[2] 7+"', format=1):
    return f'format = {format}\n[[episodes]]\nname = "{name}"\nevents = [{events}]\n'


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("not toml [", "not valid TOML"),
        (episode_file("New", format=2), "newer format"),
        (episode_file("New").replace("format = 1", ""), "key 'format'"),
        (episode_file("New", '"[2] 7"'), "[2] 7▶"),
        (episode_file("New", '"[2] 73+"'), "cannot be met"),
        (episode_file("New", ""), "1 to 8 events"),
        (episode_file("serenity"), "has this name"),
        (episode_file("One, two"), "no comma"),
    ],
)
def test_a_broken_file_is_named_and_hides_no_other(tmp_path, broken, cause):
    (tmp_path / "a.toml").write_text(broken, encoding="utf-8")
    (tmp_path / "b.toml").write_text(episode_file("Árvíz", '"[2]7+"'), encoding="utf-16")
    deck = read_deck(tmp_path)
    assert [(each.name, each.events) for each in deck.episodes[14:]] == [("Árvíz", ["[2] 7+"])]
    [problem] = map(str, deck.problems)
    assert "a.toml" in problem and cause in problem


def test_no_folder_means_the_rulebooks_deck(tmp_path):
    assert read_deck(tmp_path / "none") == (list(rulebook_episodes()), [])


def test_a_seed_fixes_the_deal():
    deck = rulebook_episodes()
    assert deal(deck, 8, 3) == deal(deck, 8, 3) != deal(deck, 8, 4)
    assert len({episode.name for episode in deal(deck, 14)}) == 14


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: deal(rulebook_episodes(), 15), "1 to 14"),
        (lambda: pick(rulebook_episodes(), ["Serenty"]), "nearest is Serenity"),
        (lambda: game("Safe,safe"), "named twice"),
        (lambda: game(""), "1 to 14"),
        (lambda: game(players=10), "1 to 9"),
        (lambda: game(owned=["Zoe"]), "solo player none"),
        (lambda: game(players=2, owned=["Zoe", "zoe"]), "named twice"),
    ],
)
def test_bad_set_ups_name_their_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
