"""Keeps the books beside a physical tabletop game."""

from companion.core.text import Catalog

__version__ = "2.1.0"

say = Catalog(__file__)
