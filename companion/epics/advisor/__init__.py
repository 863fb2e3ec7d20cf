"""The best next move, weighing life and heroes over the whole game; see docs/reference/epics-odds.md."""
