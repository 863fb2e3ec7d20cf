"""A seat at After the Virus."""

from companion.core.text import Catalog

__all__ = ["say"]

say = Catalog(__file__)
