"""Short ways to put a question to a table."""

import importlib
from pathlib import Path

import pytest

from companion.asking.answering import as_report, ask
from companion.replies import as_json
from tests.epics import playing as epics
from tests.virus.playing import Playing

CALM = "Jennie draw; Adam draw; Ruth draw"


def virus(question, lines="", *, lang="en", players="Jennie,Adam,Ruth", mission="1C", **options):
    table = Playing(players, mission)
    table.do(lines)
    return as_json(as_report(ask(question, table.rules, table.state, **options)), lang)


def firefly(question, lines="", *, lang="en", **options):
    return as_json(as_report(ask(question, epics.RULES, epics.play(epics.game(), lines), **options)), lang)


def no_game(question, *, lang="en", **options):
    return as_json(as_report(ask(question, **options)), lang)


def first_rule(reply):
    return next((match["rule"] for match in reply["matches"]), None)


def script(name):
    """One of docs/scripts, which import each other by their bare names."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "docs" / "scripts")
        return importlib.import_module(name)


labelled = script("labelled")
