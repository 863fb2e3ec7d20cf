"""Questions about Firefly Epics in everyday words."""

from companion.epics.asking.consulting import consult
from companion.epics.asking.texts import say

__all__ = ["consult", "say"]
