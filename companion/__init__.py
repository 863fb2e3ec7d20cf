"""Keeps the books beside a physical tabletop game."""

__version__ = "1.0.0"
