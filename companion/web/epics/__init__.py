"""Firefly Epics on a phone: its board, its set-up form and its styles."""

from companion.core.text import Catalog

say = Catalog(__file__)
