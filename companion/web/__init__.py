"""Seats in a browser. Each open page is one process that runs the dashboard as a guest."""

from companion.core.text import Catalog

say = Catalog(__file__)
