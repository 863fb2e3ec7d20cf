"""The dashboard's question dialog."""

from textual import events

from tests.tui.driving import driving


async def test_an_unclear_question_shows_choices_and_a_verdict_only_once_one_is_picked(new_virus_game):
    async with driving(new_virus_game("Adam", lines=["hand Dog, Run, Raid, Survivor zombies 1"])) as ui:
        await ui.press("?")
        ui.app.post_message(events.Paste("can I play the Dog and use it?"))
        await ui.sees("Press Enter if this is what you meant")
        assert "Not yet" not in str(ui.app.screen.query_one("#ruling").content)
        await ui.press("enter")
        await ui.sees("Not yet")
        await ui.press("tab")
        assert "Dog" in [entry.card for entry in ui.player().play_area]
