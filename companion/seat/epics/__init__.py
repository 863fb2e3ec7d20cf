"""A seat at Firefly Epics."""

from companion.core.text import Catalog

say = Catalog(__file__)
