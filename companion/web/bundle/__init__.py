"""The phone alone: the same page and the same Python, as static files that work with no network."""

from companion.core.text import Catalog

say = Catalog(__file__)
