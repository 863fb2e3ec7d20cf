"""The list of missions, and what can be done with one."""

from functools import partial
from pathlib import Path

from companion.core.text import Joined
from companion.records import say as records_text
from companion.records.virus.card_lists import users_box
from companion.records.virus.mission_files import read_mission
from companion.records.virus.missions import (
    Listed,
    for_sharing,
    list_missions,
    preview,
    remove_mission,
    save_mission,
)
from companion.seat.pages import say
from companion.seat.pages.files import ask_for_file, export_to
from companion.seat.pages.layout import Button, Layout, Permission
from companion.seat.pages.page import Page
from companion.seat.pages.virus.editor import MissionEditor
from companion.store.files import shown
from companion.store.missions import file_name
from companion.virus.goals import describe_goals
from companion.virus.mission import Mission
from companion.virus.setup import mission_title

_OWNER = Permission.FILES | Permission.CORRECT


class MissionsPage(Page):
    def load(self) -> None:
        self._missions = list_missions()

    def layout(self) -> Layout:
        desk, title = self.desk, say("missions.import")
        rows = [
            Button("new", Joined(["+", say("missions.new")]), partial(self._edit, None)),
            Button(
                "import", Joined(["+", title]), partial(ask_for_file, desk, title, self._import), needs=_OWNER
            ),
        ]
        for each in self._missions.listed:
            whose = records_text(f"source.{each.source}") if each.path else ""
            show = partial(self._show, each)
            rows.append(
                Button(
                    f"mission-{each.mission.id}",
                    mission_title(each.mission),
                    show,
                    detail=whose,
                    tone="quiet",
                )
            )
        for path, problem in self._missions.problems.items():
            why = partial(desk.read, say("rescue.title"), Joined([problem, shown(path)], "\n\n"))
            label = say("missions.broken", file=shown(Path(path.name)))
            rows.append(Button(f"file-{len(rows)}", label, why, needs=Permission.FILES))
        return Layout(say("menu.missions"), rows, searchable=True)

    def _edit(self, mission: Mission | None, *, copy: bool = False) -> None:
        self.desk.open(MissionEditor(self.desk, mission, copy=copy))

    def _show(self, listed: Listed) -> None:
        desk, mission, title = self.desk, listed.mission, mission_title(listed.mission)
        export = partial(export_to, desk, say("missions.export"), file_name(mission.id), for_sharing(mission))
        choices = [
            Button("edit", say("missions.edit"), partial(self._edit, mission), needs=Permission.CORRECT),
            Button("copy", say("missions.copy"), partial(self._edit, mission, copy=True)),
            Button("briefing", say("menu.briefing"), lambda: desk.read(title, preview(mission))),
            Button("export", say("missions.export"), export, needs=Permission.FILES),
        ]
        if listed.path:
            label = say("missions.reset" if listed.source == "changed" else "missions.delete")
            deed = Button("remove", label, lambda: desk.tell(remove_mission(mission.id)))
            ask = partial(desk.confirm, title, shown(listed.path), deed)
            choices.append(Button("remove", label, ask, needs=Permission.DELETE))
        desk.pick(title, choices, describe_goals(mission, users_box().own))

    def _import(self, path: Path) -> None:
        mission = read_mission(path)

        def save() -> None:
            save_mission(mission, replacing=mission.id, source=path)
            self.desk.tell(say("missions.saved", mission=mission_title(mission)))

        held = list_missions().get(mission.id)
        if held and held.path and held.mission != mission:
            taken = say("missions.taken", mission=mission_title(held.mission))
            self.desk.confirm(say("missions.import"), taken, Button("replace", say("missions.replace"), save))
        else:
            save()
