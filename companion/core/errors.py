"""Failures that are the user's to mend. Each carries one clear line; none deserves a traceback."""

import errno

from companion.core import say
from companion.core.text import Text, verbatim

_TRANSLATED_CAUSES = ("EACCES", "EEXIST", "EISDIR", "ENOENT", "ENOSPC", "ENOTDIR", "EROFS")


def cause_of(error: OSError) -> Text:
    """Why the system refused, in the user's language where it is a common cause."""
    name = errno.errorcode.get(error.errno or 0)
    return say(f"system.{name}") if name in _TRANSLATED_CAUSES else verbatim(error.strerror or str(error))


class CompanionError(Exception):
    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class InputError(CompanionError):
    """A line, a name, an option or a typed file was not understood."""


class StoreError(CompanionError):
    """A file could not be read or written."""


class DamagedFileError(StoreError):
    """A stored file is cut off or corrupt. It has been left as it was."""


class OtherGameError(StoreError):
    """An open game's file has been replaced by that of another game."""


class NewerFormatError(StoreError):
    """A stored file comes from a later version. It has been left as it was."""
