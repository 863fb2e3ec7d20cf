"""The list of missions, and what can be done with one."""

from functools import partial
from pathlib import Path

from companion.core.text import Joined
from companion.records import say as records_text
from companion.records.mission_files import read_mission
from companion.records.missions import (
    Listed,
    export_mission,
    list_missions,
    preview,
    remove_mission,
    save_mission,
)
from companion.store.files import shown
from companion.store.missions import file_name
from companion.tui import say as app_text
from companion.tui.host import Host
from companion.tui.missions import say
from companion.tui.missions.editor import MissionEditor
from companion.tui.screens.files import ask_for_file, attempt, export_to
from companion.tui.screens.picker import MenuItem, pick_action
from companion.virus.goals import describe_goals
from companion.virus.mission import Mission
from companion.virus.setup import mission_title


def show_missions(app: Host) -> None:
    listed, problems = list_missions()
    items = [
        MenuItem(Joined(["+", say("new")]), partial(_edit, app, None)),
        MenuItem(
            Joined(["+", say("import")]), partial(ask_for_file, app, say("import"), partial(_import, app))
        ),
        *(MenuItem(_label(each), partial(_show_actions, app, each)) for each in listed),
        *(
            MenuItem(
                say("broken", file=shown(Path(path.name))),
                partial(app.show_page, app_text("rescue.title"), Joined([problem, shown(path)], "\n\n")),
            )
            for path, problem in problems.items()
        ),
    ]
    pick_action(app, say("title"), items)


def _label(listed: Listed) -> object:
    whose = records_text(f"source.{listed.source}") if listed.path else ""
    return Joined([mission_title(listed.mission), whose], " · ")


def _show_actions(app: Host, listed: Listed) -> None:
    mission, title = listed.mission, mission_title(listed.mission)
    items = [
        MenuItem(say("edit"), partial(_edit, app, mission)),
        MenuItem(say("copy"), partial(_edit, app, mission, copy=True)),
        MenuItem(app_text("menu.briefing"), lambda: app.show_page(title, preview(mission))),
        MenuItem(
            say("export"),
            partial(export_to, app, say("export"), file_name(mission.id), partial(export_mission, mission)),
        ),
    ]
    if listed.path:
        label = say("reset" if listed.source == "changed" else "delete")
        sure = [
            MenuItem(app_text("shelf.keep"), partial(show_missions, app)),
            MenuItem(label, partial(attempt, app, partial(_remove, app, mission))),
        ]
        items.append(MenuItem(label, partial(pick_action, app, title, sure, shown(listed.path))))
    pick_action(app, title, items, describe_goals(mission))


def _edit(app: Host, mission: Mission | None, *, copy: bool = False) -> None:
    app.push_screen(MissionEditor(mission, copy=copy), lambda _: show_missions(app))


def _remove(app: Host, mission: Mission) -> None:
    app.inform(remove_mission(mission.id))
    show_missions(app)


def _import(app: Host, path: Path) -> None:
    mission = read_mission(path)

    def save() -> None:
        save_mission(mission, replacing=mission.id)
        app.inform(say("saved", mission=mission_title(mission)))
        show_missions(app)

    held = list_missions().get(mission.id)
    if held and held.path and held.mission != mission:
        items = [
            MenuItem(say("keep_mine"), partial(show_missions, app)),
            MenuItem(say("replace_mine"), partial(attempt, app, save)),
        ]
        pick_action(app, say("import"), items, say("taken", mission=mission_title(held.mission)))
    else:
        save()
