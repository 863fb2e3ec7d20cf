import pytest

from companion.core.changes import applied, between, inverse
from companion.core.names import Names, fold, printable
from companion.core.text import Catalog, Localized


@pytest.mark.parametrize(
    ("value", "written"),
    [("Futás", "a Futás"), ("Élelem", "az Élelem"), (1, "az 1"), (2, "a 2"), (10, "a 10"), (50, "az 50")],
)
def test_hungarian_article(tmp_path, value, written):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "hu.toml").write_text('it = "{word:a}"')
    assert Catalog(str(tmp_path / "__init__.py"))("it", word=value).render("hu") == written


def test_a_missing_translation_of_users_text_falls_back():
    assert Localized({"en": "", "hu": "szia"}).render("en") == "szia"


def test_spellings_of_one_name_are_equal():
    assert fold("\ufeff  BÚVÓHELY\u00a0") == fold("bu\u0301vo\u0301hely") == "buvohely"
    assert Names({"Our Mrs. Reynolds": 1}).get("our mrs reynolds") == 1


def test_control_characters_cannot_reach_a_terminal():
    assert printable("a\x1b[2J\x9b\r\nb\u202e") == "a\ufffd[2J\ufffd b"


def test_changes_replay_and_reverse_and_refuse_another_state():
    old = {"round": 1, "players": [{"wounds": []}, {"wounds": ["leg"]}]}
    new = {"round": 1, "players": [{"wounds": []}, {"wounds": ["leg", "arm"]}]}
    changes = list(between(old, new))
    assert [change.path for change in changes] == [("players", 1, "wounds")]
    assert applied(old, changes) == new
    assert applied(new, inverse(changes)) == old
    with pytest.raises(ValueError, match="not as the change found it"):
        applied(new, changes)
