"""The app may be ended at any moment, even while a screen is still being built."""

import asyncio

import pytest
from textual import events

from companion.tui.app import CompanionApp

OPENERS = {
    "rules": lambda app: app.action_ask("can Adam run"),
    "menu": lambda app: app.action_menu(),
    "table": lambda app: app.set_language("hu"),
    "set-up": lambda app: app.show_page("setup"),
}


@pytest.mark.parametrize("turns", [0, 2, 5])
@pytest.mark.parametrize("opener", OPENERS)
async def test_the_app_ends_cleanly_while_a_screen_opens(new_virus_game, opener, turns):
    async def open_and_end(pilot):
        await pilot.pause()
        OPENERS[opener](pilot.app)
        for _ in range(turns):
            await asyncio.sleep(0)
        pilot.app.exit()

    app = CompanionApp(new_virus_game())
    await app.run_async(headless=True, auto_pilot=open_and_end)
    assert not app.return_code


@pytest.mark.parametrize("keys", ["? ctrl+q", "ctrl+q ?", "escape enter ctrl+q", "ctrl+q escape"])
async def test_quitting_in_a_burst_of_keys_is_clean(new_virus_game, keys):
    async def burst(pilot):
        await pilot.pause()
        for key in keys.split():
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))

    app = CompanionApp(new_virus_game())
    await app.run_async(headless=True, auto_pilot=burst)
    assert app.return_code == 0
