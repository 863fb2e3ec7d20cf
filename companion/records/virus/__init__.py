"""After the Virus, joined to the user's stored data."""

from companion.core.text import Catalog

say = Catalog(__file__)
