"""What the solver says."""

from companion.core.text import Catalog

__all__ = ["say"]

say = Catalog(__file__)
