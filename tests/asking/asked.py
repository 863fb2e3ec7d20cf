"""Short ways to put a question to a table."""

from companion.asking import as_report, ask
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
