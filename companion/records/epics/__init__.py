"""Firefly Epics, joined to the user's stored data."""
