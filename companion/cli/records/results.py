"""`results` and its own commands, `rename` and `note`."""

import argparse
import re
from datetime import date
from typing import TYPE_CHECKING, Any

from companion.cli.commands import Commands, after_move, open_table
from companion.cli.console import Console
from companion.cli.records import say
from companion.cli.records.choosing import add_campaign_options, chosen_campaign, chosen_party, gathered
from companion.core.errors import InputError
from companion.core.game import Outcome
from companion.core.names import Names, printable, whole_number
from companion.core.text import LANGUAGES, Joined, Text
from companion.records import say as records_text
from companion.replies import report

if TYPE_CHECKING:
    from companion.store.results import Result
    from companion.table import Table


_OUTCOMES: tuple[Outcome, ...] = ("won", "lost")


def register(commands: Commands) -> None:
    own = commands.under(commands.add("results", say("results.list"), _list))
    add = own.add("add", say("results.add"), _add)
    add.add_argument("mission", metavar="MISSION")
    add.add_argument("outcome", metavar="won|lost")
    add.set_defaults(players=None, campaign=None)
    add_campaign_options(commands, add)
    for option, value in (("rounds", "N"), ("date", "YYYY-MM-DD"), ("note", "TEXT")):
        add.add_argument(
            f"--{option}", metavar=value, default="", help=commands.help(say(f"results.{option}"))
        )
    own.add("remove", say("results.remove"), _remove).add_argument("id", metavar="ID")
    rename = commands.add("rename", say("rename"), _rename)
    rename.add_argument("old", metavar="OLD")
    rename.add_argument("new", metavar="NEW")
    note = commands.add("note", say("note.add"), _note)
    note.add_argument("text", nargs="*", metavar="TEXT")
    note.add_argument("--result", metavar="ID", help=commands.help(say("note.result")))


def _as_json(result: "Result") -> dict[str, Any]:
    facts = result.model_dump(mode="json", exclude={"key", "entries", "updated"})
    return facts | {"ended": result.updated.isoformat(), "by_hand": result.by_hand}


def _tell(console: Console, message: Text, **data: object) -> int:
    return console.reply(report(message, {**data, "message": message}))


def _list(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.result_edits import SHORT_ID, describe_result
    from companion.records.statistics import finished

    results = sorted(finished(gathered(console, arguments.game).results), key=lambda result: result.updated)
    if not results and not console.json:
        console.warn(records_text("results.none"))
    for result in results:
        line = Joined([result.id[:SHORT_ID], describe_result(result)], "  ")
        console.reply(report(Joined([line, *result.notes], "\n" + " " * (SHORT_ID + 2)), _as_json(result)))
    return 0


def _outcome(typed: str) -> Outcome:
    words = {records_text(f"outcome.{each}").render(lang): each for each in _OUTCOMES for lang in LANGUAGES}
    if outcome := Names(words).get(typed):
        return outcome
    raise InputError(say("results.bad_outcome", word=printable(typed[:40])))


def _day(typed: str) -> date:
    """Year first, with any marks between: 2025-03-31, or 2025. 3. 31."""
    try:
        year, month, day = map(int, re.findall("[0-9]{1,4}", typed[:40]))
        return date(year, month, day)
    except ValueError:
        raise InputError(records_text("results.bad_date", word=printable(typed[:40]))) from None


def _add(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.result_edits import describe_result
    from companion.records.virus.campaign_edits import enter_result

    result = enter_result(
        chosen_party(arguments, console),
        arguments.mission,
        _outcome(arguments.outcome),
        campaign=chosen_campaign(arguments, console) if arguments.campaign else None,
        rounds=whole_number(arguments.rounds, 1, 999) if arguments.rounds else 0,
        day=_day(arguments.date) if arguments.date else None,
        note=arguments.note,
    )
    return _tell(console, records_text("results.entered", result=describe_result(result)), **_as_json(result))


def _remove(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.result_edits import find_result, remove_result

    result = find_result(gathered(console, arguments.game).results, arguments.id)
    return _tell(console, remove_result(result), removed=result.id)


def _play(table: "Table", console: Console, act: object) -> int:
    reply = table.play(act)
    if table.last_written:
        after_move(table, console)
    return console.reply(reply)


def _rename(arguments: argparse.Namespace, console: Console) -> int:
    from companion.move_log.acts import Rename
    from companion.records.result_edits import rename_player

    if not arguments.game:
        return _tell(console, rename_player(arguments.old, arguments.new))
    with open_table(arguments, console) as table:
        return _play(table, console, Rename(arguments.old, arguments.new))


def _note(arguments: argparse.Namespace, console: Console) -> int:
    from companion.move_log.acts import Note
    from companion.records.result_edits import add_note, find_result
    from companion.records.results import notes_of

    text = " ".join(arguments.text)
    if arguments.result:
        result = find_result(gathered(console, arguments.game).results, arguments.result)
        if arguments.text:
            return _tell(console, add_note(result, text))
        notes = list(result.notes)
    else:
        with open_table(arguments, console) as table:
            if arguments.text:
                return _play(table, console, Note(text))
            notes = notes_of(table)
    return console.reply(report(Joined(notes, "\n") if notes else say("note.none"), {"notes": notes}))
