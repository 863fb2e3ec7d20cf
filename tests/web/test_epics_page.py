"""Firefly Epics on a small phone, in Hungarian."""

import pytest
from playwright.sync_api import expect

from companion.store.settings import load_settings
from companion.table import Table
from tests.web.serving import served


@pytest.mark.long
def test_heroes_are_in_sight_no_dead_button_shows_and_an_event_takes_few_taps(phone, new_game):
    with served(new_game("epics", "--players", "2", "--episodes", "Shindig")) as (_, link):
        me = phone(f"{link}&seat=1&lang=hu", width=360, height=640).tap(".episodes button")
        expect(me.page.locator(".hero")).to_have_count(9)
        for hero in me.page.locator(".hero").all():
            expect(hero).to_be_in_viewport(ratio=1)
        assert me.page.locator("main").inner_text().count("Válassz karaktert") == 1
        expect(me.page.locator(".moves .off")).to_have_count(0)
        place = me.tap('.hero:has-text("Wash")').centre("face:1")
        me.tap("face:6", "undo")
        for _ in range(8):
            assert me.centre("face:1") == place
            me.tap("face:1")
        me.tap("solved").sees("2/4", "#top").tap("met").sees("3/4", "#top")
        assert me.flaws() == []


@pytest.mark.long
def test_a_phone_remembers_tips_through_a_new_tab_and_changes_no_setting(phone, new_game):
    game = new_game("epics", "--episodes", "Serenity")
    with Table(game) as table:
        for line in ("episode Serenity", "hero Zoe", "roll 666611"):
            table.run(line)
    with served(game) as (_, link):
        me = phone(link).sees("Throwing on", ".odds")
        me.do("more").tap("tips").sees("Best: keep", ".odds")
        me.open(link).sees("Best: keep", ".odds")
        phone(link).sees("Throwing on", ".odds")
    assert not load_settings().tips
