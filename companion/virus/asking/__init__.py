"""Questions about After the Virus in everyday words."""

from companion.virus.asking.consulting import consult
from companion.virus.asking.texts import say

__all__ = ["consult", "say"]
