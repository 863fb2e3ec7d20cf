"""What every game and screen shares: texts, verdicts, names, and what a game must offer."""

from companion.core.text import Catalog

say = Catalog(__file__)
