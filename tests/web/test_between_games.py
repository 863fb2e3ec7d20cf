"""The pages before and after a game, in a real browser."""

import pytest

from tests.running import run
from tests.web.serving import served


@pytest.mark.long
def test_what_is_typed_stays_and_every_page_fits_a_small_phone_in_hungarian(phone):
    def value(field):
        return me.find(f'[name$=":{field}"]').input_value()

    with served(None) as (_, link):
        me = phone(f"{link}&lang=hu", width=360, height=640)
        me.write("name-Jennie", "Anna").press("plays-Adam", "alone", "mission=free").write("wave", "3")
        me.press("game=epics", "clear", "episode-Ariel", "more")
        assert me.page.locator('[name*=":episode-"]:checked').count() == 2
        assert me.find('[name$=":episode-Ariel"]').is_checked()
        me.press("game=virus", "game=virus", "start", "take-back")
        assert (value("name-Adam"), value("wave"), me.flaws()) == ("Anna", "3", [])

        me.press("new").write("id-0", "2c").write("name-0", "Őrség").press("save")
        assert me.flaws() == []
        me.write("goals.saved-0", "1").press("save", "start", "close")
        for line in ("Jennie save", "Adam save", "round"):
            run("do", line)
        for page in ("summary", "campaign", "results", "statistics", "games", "missions", "setup"):
            me.do("menu").tap(page).sees("2C Őrség", "#sheet")
            assert me.flaws() == [], page
            me.do("back")
        assert me.errors == []
