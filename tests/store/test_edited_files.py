"""The settings and the corrections, as people type them."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.errors import DamagedFileError, InputError
from companion.core.loose_toml import MAX_NESTING
from companion.core.typed_files import LINE_ENCODINGS, decode, read_toml
from companion.store.settings import (
    Settings,
    corrections_path,
    load_settings,
    preferred_language,
    settings_path,
    update_settings,
)
from companion.table import Table, game_as_corrected
from companion.virus.corrections import corrected_box
from tests.running import replies, run


@pytest.fixture(autouse=True)
def _folder(home):
    home.mkdir()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
@pytest.mark.parametrize(
    "typed",
    [
        "Language = hu\r\nTHEME = Companion Light",
        "Format = '1'\nlanguage = “HU”\ntheme = companion-light # by day",
        "nyelv = magyar\rtéma = companion-light",
    ],
)
def test_settings(typed, encoding):
    settings_path().write_bytes(typed.encode(encoding))
    assert load_settings() == Settings("hu", "companion-light")
    update_settings(language="en")
    assert load_settings() == Settings("en", "companion-light")


@pytest.mark.parametrize(
    ("typed", "told"),
    [("langauge = hu", "Did you mean 'language'"), ("language = klingon", "'klingon' is not")],
)
def test_a_setting_that_means_nothing_is_named(typed, told):
    settings_path().write_text(typed)
    with pytest.raises(DamagedFileError, match=told):
        load_settings()


@pytest.mark.parametrize(
    ("languages", "locale", "meant"),
    [("de:hu", "de_DE", "hu"), ("de:en:hu", "hu_HU", "en"), ("de", "hu_HU.UTF-8", "hu"), ("", "de_DE", "en")],
)
def test_the_first_language_that_the_app_speaks(monkeypatch, languages, locale, meant):
    monkeypatch.setenv("LANGUAGE", languages)
    monkeypatch.setenv("LANG", locale)
    assert preferred_language(Settings()) == meant


@pytest.mark.parametrize(
    "heading", ["cards.crowbar", "card.Crowbar", "CARDS.' Crowbar '", "kártya.Feszítővas"]
)
def test_corrections(new_virus_game, heading):
    typed = f"[{heading}]\nPrepare = '3'\nAmmo = Any\n[cards.Safe House]\n"
    typed += "[Character.ruth]\nDeck = '2 run, 3 Survivor, Safe House, 3 raid'"
    corrections_path("virus").write_text(typed, "utf-8")
    with Table(new_virus_game()) as table:
        assert table.run("correct Crowbar retrieve 4").kind == "legal"
    box = game_as_corrected("virus").box
    assert (box.card["Crowbar"].prepare, box.card["Crowbar"].ammo, box.card["Crowbar"].retrieve) == (
        3,
        "any",
        4,
    )
    assert box.character["Ruth"].deck[1:3] == ("Run", "Survivor")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("[cards.Crowbr]\nprepare = 2", "'cards.Crowbr'.*Did you mean 'Crowbar'"),
        ("[crads.Crowbar]\nprepare = 2", "Did you mean 'cards'"),
        ("[cards.Crowbar]\nprepar = 2", "Did you mean 'prepare'"),
        ("[cards.Crowbar]\nprepare = -1", "'cards.Crowbar.prepare': -1 is too low"),
        ("[cards.Crowbar]\nprepare = 1\n[cards.crowbar]\nprepare = 2", "given twice"),
        ("[characters.Ruth]\ndeck = ['Run']", "'characters.Ruth.deck': Give at least 9"),
        ("[characters.Ruth]\nin_play = Pistl", "Did you mean 'Pistol'"),
    ],
)
def test_a_correction_that_means_nothing_is_named(typed, told):
    corrections_path("virus").write_text(typed)
    with pytest.raises(DamagedFileError, match=told):
        game_as_corrected("virus")


def test_an_open_table_follows_the_corrections(new_virus_game):
    with Table(new_virus_game()) as table:
        corrections_path("virus").write_text("[cards.Crowbar]\nprepare = 3")
        table.refresh()
        assert table.game.box.card["Crowbar"].prepare == 3


def test_a_new_game_counts_the_corrected_deck(tmp_path):
    deck = "2 Run, 2 Survivor, Safe House, Dog, Pistol, Rifle, Raid"
    corrections_path("virus").write_text(f"[characters.Ruth]\ndeck = '{deck}'")
    mission = "id = M\nname = M\nstarting_zombies = 1\n[setup]\nremove_from_deck = '2 Run'\n"
    (tmp_path / "m.toml").write_text(mission + "[[goals]]\nkind = saved\ncount = 1")
    (table,) = replies(run("new", "virus", "--players", "Ruth", "--mission", tmp_path / "m.toml", "--json"))
    assert table["players"][0]["draw_pile"] == 8


@pytest.mark.parametrize("items", ["[Run, Safe House, 2]", "[\n  Run,\n  'Safe House',\n  2\n]"])
def test_words_in_a_list_need_no_quotes(tmp_path, items):
    (path := tmp_path / "m.toml").write_text(f"[setup]\ncards = {items}\nname = {{ en = A, hu = B }}\n")
    assert read_toml(path) == {"setup": {"cards": ["Run", "Safe House", 2], "name": {"en": "A", "hu": "B"}}}


def test_a_value_written_by_the_owner_is_no_longer_unconfirmed():
    box = corrected_box({"cards": {"Tunnel": {"retrieve": 2}}})
    assert box.card["Tunnel"].unconfirmed == ("effect",)


@pytest.mark.parametrize("value", ["Adam's night", "Don't, won't!", 'The "Big" One', "A „nagy” nap, végre"])
def test_a_bare_text_may_hold_quotes_and_commas(tmp_path, value):
    (path := tmp_path / "m.toml").write_text(f"name = {value}\nnote={value}  # it's mine\n", "utf-8")
    assert read_toml(path) == {"name": value, "note": value}


@pytest.mark.parametrize("value", ["'Til dawn", "...and so on", "Each save = 2", "Stop [see sheet]"])
def test_text_that_cannot_be_mended_is_told_its_cure(tmp_path, value):
    (path := tmp_path / "m.toml").write_text(f"name = {value}\n")
    with pytest.raises(InputError, match="between straight double quotes"):
        read_toml(path)


@pytest.mark.parametrize("value", ["Ann's #4", "Room #4", "Room # 4", "C# major", "Room#4", "Room #four"])
def test_a_hash_in_a_bare_text_is_ambiguous(tmp_path, value):
    (path := tmp_path / "m.toml").write_text(f"wave = 2 #two\nname = {value}\n")
    with pytest.raises(InputError, match=f'line 2 is ambiguous.*"{value}"'):
        read_toml(path)


@pytest.mark.parametrize(
    "text",
    [
        ".".join("a" * 20_000) + " = 1",
        "[" + " . ".join(['"a"'] * 9000) + "]",
        "x = {" + ".".join(["'a'"] * 9000) + " = 1}",
        "x = " + "[" * 9000,
        "x = bare\n" + ".".join(["“a”"] * 2 + ["a"] * 99) + " = 1",
    ],
    ids=range(5),
)
def test_deep_nesting_is_refused_by_its_limit(tmp_path, text):
    (path := tmp_path / "m.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"at most {MAX_NESTING} dotted parts"):
        read_toml(path)


def test_dots_and_brackets_in_texts_are_no_nesting(tmp_path):
    text = "a.[" * 50
    (path := tmp_path / "m.toml").write_text(f'a = "\\"{text}"\nb = """\n"{text}"""\n# {text}')
    assert read_toml(path) == {"a": f'"{text}', "b": f'"{text}'}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("line", ["kör", "ő", "döntik", "+1", "túléljük?", "ÁDÁM húz 1", "„karját”", ""])
def test_short_lines_are_read_as_written(line, encoding):
    assert decode(line.encode(encoding), LINE_ENCODINGS) == line


@given(st.text(st.characters(exclude_characters="\0\ufeff", codec="utf-8")))
def test_what_the_app_writes_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@given(st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE]), st.binary())
def test_any_bytes_have_a_reading(mark, raw):
    assert bool(decode(mark + raw)) == bool(raw)
