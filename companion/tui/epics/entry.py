"""What is half entered belongs to the seat."""

from companion.seat.epics.entry import Entry

__all__ = ["Entry"]
