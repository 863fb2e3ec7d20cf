"""The sentences in which the table answers."""

from pathlib import Path

from companion.core.text import Catalog

say = Catalog(str(Path(__file__).parent))
