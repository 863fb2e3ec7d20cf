"""The rules of both games in English and Hungarian, and the search that finds them."""

from companion.rulebook.book import as_text, entry, topics
from companion.rulebook.searching import search

__all__ = ["as_text", "entry", "search", "topics"]
