"""The pages of Firefly Epics."""
