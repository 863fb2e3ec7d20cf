"""`missions` and its own commands."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion import cli
from companion.cli.commands import Commands
from companion.cli.console import Console
from companion.core.errors import CompanionError
from companion.core.text import Joined, verbatim
from companion.core.verdict import Verdict
from companion.records import say
from companion.replies import report
from companion.store.files import shown

if TYPE_CHECKING:
    from companion.virus.mission import Mission


def register(commands: Commands) -> None:
    own = commands.under(commands.add("missions", cli.say("help_records.missions"), list_all))
    own.add("check", cli.say("help_records.check"), check).add_argument(
        "files", nargs="+", type=Path, metavar="FILE"
    )
    own.add("show", cli.say("help_records.show"), show).add_argument("mission", metavar="ID|FILE")
    parser = own.add("import", cli.say("help_records.import_mission"), import_files)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--replace", action="store_true", help=commands.help(cli.say("help_records.replace")))
    parser = own.add("export", cli.say("help_records.export_mission"), export)
    parser.add_argument("mission", metavar="ID")
    parser.add_argument(
        "target", nargs="?", metavar="FILE", help=commands.help(cli.say("help_records.target"))
    )
    own.add("reset", cli.say("help_records.reset"), reset).add_argument("mission", metavar="ID")
    own.add("schema", cli.say("help_records.schema"), schema)


def _facts(mission: "Mission") -> dict[str, Any]:
    from companion.virus.goals import describe_goals

    return {
        "id": mission.id,
        "name": str(mission.name.text),
        "unofficial": mission.unofficial,
        "goal": describe_goals(mission),
    }


def list_all(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.missions import list_missions
    from companion.virus.setup import mission_title

    missions = list_missions()
    for mission, source, path in missions.listed:
        data = {**_facts(mission), "source": source, "file": path and shown(path)}
        whose = Joined(["[", say(f"source.{source}"), "]"], "") if path else ""
        console.reply(report(Joined([Joined([mission_title(mission), whose]), data["goal"]], ": "), data))
    for problem in missions.problems.values():
        console.warn(problem)
    return 0


def _each_file(
    arguments: argparse.Namespace, console: Console, answer: Callable[[Path, "Mission"], Verdict[Any]]
) -> int:
    from companion.records.virus.mission_files import read_mission

    worst = 0
    for path in arguments.files:
        try:
            console.reply(answer(path, read_mission(path)))
        except CompanionError as error:
            worst = console.fail(error)
    return worst


def check(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.missions import preview
    from companion.virus.setup import mission_title

    def answer(path: Path, mission: "Mission") -> Verdict[Any]:
        sound = say("missions.sound", file=shown(path), mission=mission_title(mission))
        data = {**_facts(mission), "file": shown(path), "mission": mission.model_dump(mode="json")}
        return report(Joined([sound, preview(mission)], "\n"), data)

    return _each_file(arguments, console, answer)


def import_files(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.missions import save_mission
    from companion.virus.setup import mission_title

    def answer(path: Path, mission: "Mission") -> Verdict[Any]:
        file = shown(save_mission(mission, replacing=mission.id if arguments.replace else "", source=path))
        saved = say("missions.saved", mission=mission_title(mission), file=file)
        return report(saved, {**_facts(mission), "file": file})

    return _each_file(arguments, console, answer)


def show(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.missions import find_mission, preview

    mission = find_mission(arguments.mission)
    data = {**_facts(mission), "setup": preview(mission), "mission": mission.model_dump(mode="json")}
    return console.reply(report(data["setup"], data))


def export(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.missions import find_mission, for_sharing

    return console.deliver(for_sharing(find_mission(arguments.mission)), arguments.target)


def reset(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.missions import remove_mission

    message = remove_mission(arguments.mission)
    return console.reply(report(message, {"message": message}))


def schema(arguments: argparse.Namespace, console: Console) -> int:
    from companion.records.virus.mission_schema import mission_schema

    document = mission_schema()
    return console.reply(report(verbatim(json.dumps(document, indent=2, ensure_ascii=False)), document))
