"""The commands that manage a group's records. Each imports what it needs when it runs."""

from companion.core.text import Catalog

say = Catalog(__file__)
