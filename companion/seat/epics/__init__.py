"""A seat at Firefly Epics."""

from companion.core.text import Catalog

__all__ = ["say"]

say = Catalog(__file__)
