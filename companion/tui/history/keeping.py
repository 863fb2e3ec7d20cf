"""The campaign file as the app uses it. A fault in it is told, and never stops anything."""

from collections.abc import Callable

from companion.core.errors import StoreError
from companion.records.results import gather_chronicle
from companion.store.campaign import Chronicle, campaign_path
from companion.store.results import Result
from companion.tui.host import Host


def with_chronicle(app: Host, show: Callable[[Chronicle], object]) -> None:
    """Brings the records up to date and shows them, under a report if the file cannot be used."""
    chronicle, trouble = gather_chronicle(*([app.table.path] if app.table else []))
    show(chronicle)
    if trouble:
        _tell_once(app, trouble)


def with_results(app: Host, show: Callable[[list[Result]], object]) -> None:
    with_chronicle(app, lambda chronicle: show(chronicle.results))


def _tell_once(app: Host, trouble: StoreError) -> None:
    if app.campaign_reported:
        app.warn(trouble.message)
    else:
        app.campaign_reported = True
        app.report(campaign_path(), trouble)
