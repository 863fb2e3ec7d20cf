"""What the solver says."""

from companion.core.text import Catalog

say = Catalog(__file__)
