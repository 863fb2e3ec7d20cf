"""Before and after a game: set-up, saved games, campaigns and results, as pages that any screen can draw."""

from companion.core.text import Catalog

say = Catalog(__file__)
