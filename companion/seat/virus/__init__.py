"""A seat at After the Virus."""

from companion.core.text import Catalog

say = Catalog(__file__)
