"""Exact odds, by dynamic programming over handfuls of dice. Importing any module here loads numpy."""
