"""Seats in a browser: a page for each phone, all from one process."""

from companion.core.text import Catalog

say = Catalog(__file__)
