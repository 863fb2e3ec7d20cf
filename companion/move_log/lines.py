"""The words that any game's table understands, ahead of the game's own."""

import re
from typing import Any, NamedTuple

from companion import say
from companion.core.errors import InputError
from companion.core.game import TABLE_WORDS
from companion.core.names import MAX_LINE_LENGTH, Names, clean_line, fold, whole_number
from companion.core.verdict import UnclearError
from companion.move_log.acts import Note, Position, Rename
from companion.move_log.striking import Strike

_COMMANDS = Names({word: command for command, words in TABLE_WORDS.items() for word in words})
_INSTEAD = ("as", "helyett", "helyette", "legyen", "mint")
_HIGHEST_SEQ = 999_999_999


class Request(NamedTuple):
    command: str | None
    """None for one of the game's own lines."""
    rest: str
    check: bool = False
    force: bool = False


def split_command(line: str) -> tuple[str | None, str]:
    """The table's own command that the line begins with, if any, and the rest of the line."""
    first, *rest = line.split(maxsplit=1) or [""]
    command = _COMMANDS.get(first)
    return (command, "".join(rest).strip()) if command else (None, line)


def read_request(position: Position, line: str, speaker: str | None) -> Request:
    """Raises InputError. Only a question may be longer than a line, and keeps its line breaks."""
    if len(line) > MAX_LINE_LENGTH and split_command(line[:MAX_LINE_LENGTH])[0] == "ask":
        return Request("ask", split_command(line)[1])
    line, before = clean_line(line), set()
    command, rest = _split(position, line, speaker)
    while command in ("check", "force"):
        before.add(command)
        command, rest = _split(position, rest, speaker)
    if not rest and command in (None, "ask"):
        raise InputError(say("nothing_said"))
    if rest and command in ("show", "undo", "redo"):
        raise InputError(say("stands_alone", command=command))
    return Request(command, rest, "check" in before, "force" in before)


def _split(position: Position, line: str, speaker: str | None) -> tuple[str | None, str]:
    """A player may be called Ask. One called Check or Force yields where the line reads both ways."""
    command, rest = split_command(line)
    labels = position.game.speakers(position.state).values() if command else ()
    if not any(split_command(str(label))[0] == command for label in labels):
        return command, rest
    if command in ("check", "force") and _reads(position, rest, speaker):
        return command, rest
    return (None, line) if _reads(position, line, speaker) else (command, rest)


def _reads(position: Position, line: str, speaker: str | None) -> bool:
    try:
        position.game.read(position.state, line, speaker)
    except InputError:
        return False
    return True


def read_move(position: Position, request: Request, speaker: str | None) -> Any:
    """What the table is to play: a strike, a rename, a note or the game's own move. Raises InputError."""
    if request.command == "strike":
        return _read_strike(position, request, speaker)
    if request.command == "back":
        return _read_rewind(request.rest)
    if request.command == "rename":
        return _read_rename(position, request.rest)
    if request.command == "note":
        return Note(request.rest)
    return position.game.read(position.state, request.rest, speaker)


def _read_strike(position: Position, request: Request, speaker: str | None) -> Strike:
    number, word, instead = [*request.rest.split(maxsplit=2), "", "", ""][:3]
    digits = re.fullmatch(r"#?([0-9]+)[.,:]?", number)
    if not digits or (word and not (fold(word).rstrip(":") in _INSTEAD and instead)):
        raise InputError(say("strike.how"))
    strike = Strike(whole_number(digits[1], 0, _HIGHEST_SEQ), force=request.force)
    if not instead:
        return strike
    inner = read_request(position, instead, speaker)
    if inner.command or inner.check:
        raise InputError(say("strike.only_asks"))
    try:
        move = position.game.read(position.state, inner.rest, speaker)
    except UnclearError as error:
        raise UnclearError(error.message, map(strike.offering, error.offers)) from None
    return strike._replace(instead=move, house_rule=inner.force)


def _read_rewind(rest: str) -> Strike:
    """`back to 5`, `back to move 5`, `visszateker 5-ig`, `back to the start`."""
    if re.fullmatch(r"(to )?(the )?(start|beginning)|(az )?elej(e|ere|eig)", fold(rest)):
        return Strike(0, rewind=True)
    found = re.fullmatch(r"(?:to |az? )?(?:move )?#?([0-9]+)\.?(?:-?ig| lepes(?:ig|re|hez))?", fold(rest))
    if not found:
        raise InputError(say("back.how"))
    return Strike(whole_number(found[1], 0, _HIGHEST_SEQ), rewind=True)


def _read_rename(position: Position, rest: str) -> Rename:
    """`rename Adam Bence`, with `to`, `as` or `=` between if you like. Raises InputError."""
    speakers = position.game.speakers(position.state)
    players = Names({name: key for key, label in speakers.items() for name in (str(label), key)})
    words = rest.replace("=", " = ", 1).split()
    if not words:
        raise InputError(say("rename.how"))
    length = next((n for n in range(len(words), 0, -1) if players.get(" ".join(words[:n]))), 1)
    name = words[length:]
    if name[:1] == ["="] or (name[1:] and fold(name[0]) in ("to", "erre", *_INSTEAD)):
        name = name[1:]
    return Rename(" ".join(words[:length]).removesuffix(" ="), " ".join(name))
