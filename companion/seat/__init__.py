"""One player's place at a table: what they see and may do next, as plain data. No UI library is used."""

from companion.core.text import Catalog

say = Catalog(__file__)
