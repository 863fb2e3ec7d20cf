"""What the user keeps beside the games themselves, joined to the content that ships."""

from companion.core.text import Catalog

say = Catalog(__file__)
