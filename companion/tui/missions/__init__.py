"""The list of missions, and the editor."""

from companion.core.text import Catalog

say = Catalog(__file__)
