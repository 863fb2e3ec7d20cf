"""The only writer of users' files."""

from companion.core.text import Catalog

say = Catalog(__file__)
