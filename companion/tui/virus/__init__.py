"""The After the Virus dashboard."""

from companion.core.text import Catalog

say = Catalog(__file__)
