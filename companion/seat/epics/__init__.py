"""A seat at Firefly Epics."""
