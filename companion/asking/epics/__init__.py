"""Questions about Firefly Epics."""
