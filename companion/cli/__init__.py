"""The commands. Each module registers its own, and imports what they need only when one runs."""

from companion.core.text import Catalog

say = Catalog(__file__)
