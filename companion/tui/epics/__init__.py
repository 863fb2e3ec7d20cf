"""The Firefly Epics dashboard."""

from companion.core.text import Catalog

say = Catalog(__file__)
