"""The best next move, weighing life and heroes over the whole game. docs/epics-odds.md has the method."""
