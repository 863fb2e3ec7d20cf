"""Pages that only the owner's screen has."""

from companion.seat.pages.layout import OWNER
from companion.store.missions import mission_files
from tests.seat.pages.browsing import Visitor

SHEET = 'id = "3A"\nname = "Dusk"  # as Béla reads it\n\n[[goals]]\nkind = "saved"\ncount = 2\n'


def test_a_missions_comments_outlast_its_import_and_the_editor(tmp_path):
    (file := tmp_path / "sheet.toml").write_text(SHEET, "utf-8")
    me = Visitor(OWNER).show("missions").press("import").fill("answer", str(file)).press("ok")
    me.press("mission-3A", "edit").fill("goals.saved-0", "3").press("save")
    stored = mission_files()[0].read_text("utf-8")
    assert "# as Béla reads it" in stored
    assert "count = 3" in stored


def test_a_second_tap_on_an_answer_settles_no_other_question():
    me = Visitor(OWNER).show("box")
    first = me.buttons[0]
    me.press(first).lobby.press(first, me.lobby.view.serial)
    assert "2 of" in me.text
