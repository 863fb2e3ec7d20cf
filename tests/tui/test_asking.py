"""The dashboard's question dialog."""

from textual import events

from tests.tui.driving import driving


async def test_an_unclear_question_shows_choices_and_a_verdict_only_once_one_is_picked(new_virus_game):
    async with driving(
        new_virus_game("Jennie", lines=["hand Run, Survivor, Survivor, Safe House zombies 1"])
    ) as ui:
        await ui.press("?")
        ui.app.post_message(events.Paste("can I kill the zombie?"))  # a Run only gets rid of it
        await ui.sees("Press Enter if this is what you meant")
        assert "Yes" not in str(ui.app.screen.query_one("#ruling").content)
        await ui.press("enter")
        await ui.sees("Yes, that is allowed")
        await ui.press("tab")
        assert "Run" in ui.player().discarded
