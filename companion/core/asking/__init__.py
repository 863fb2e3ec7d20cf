"""What every game needs to answer a question in everyday words."""

from companion.core.text import Catalog

say = Catalog(__file__)
