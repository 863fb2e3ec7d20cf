"""The earlier home of `companion.core.spelling.endings`."""

from companion.core.spelling.endings import SEPARABLE_PREFIXES, SHORTEST_STEM, bare_forms, is_ending, stem_of

__all__ = ["SEPARABLE_PREFIXES", "SHORTEST_STEM", "bare_forms", "is_ending", "stem_of"]
