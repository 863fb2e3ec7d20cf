"""A question in everyday words: a plan for the referee, a fact of the table, or a search of the rules."""

from companion.core.text import Catalog

say = Catalog(__file__)
