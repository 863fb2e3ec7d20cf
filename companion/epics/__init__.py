"""Firefly Epics as a plain library: events, heroes, the referee, exact odds and an advisor."""

from companion.core.text import Catalog

say = Catalog(__file__)
