"""Draws the seat's pages: set-up, saved games, campaigns and results."""
