"""Screens and dialogs that every game uses."""
