"""What outlasts a game: its summary, the campaign, the statistics, and export and import."""

from companion.core.text import Catalog

say = Catalog(__file__)
