"""Firefly Epics, joined to the user's stored data."""

__all__: list[str] = []
