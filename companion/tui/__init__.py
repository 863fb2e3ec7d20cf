"""The dashboard. No rule lives here: every key and click becomes a line for the table."""

from companion.core.text import Catalog

say = Catalog(__file__)
