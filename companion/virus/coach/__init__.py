"""The coach: advice, the chance to win and the review of a game, from games played out on a quick model."""

from companion.core.text import Catalog

say = Catalog(__file__)
