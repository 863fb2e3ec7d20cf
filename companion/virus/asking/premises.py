"""Holds what a question says against the table. A story of another one must not get this one's verdict."""

from companion.core.asking.focus import Focus, Premises
from companion.core.asking.question import Clause
from companion.virus.cards import Box
from companion.virus.state import State

__all__ = ["premises", "says_unprepared"]


def premises(focus: Focus, box: Box, state: State) -> Premises:
    players, question = state.players, focus.question
    wounds = {slot for player in players for slot in player.wounds}
    claimed = [limbs for clause in question.clauses if (limbs := _wounds_claimed(clause, focus))]
    entered = {
        *(entry.card for player in players for entry in player.play_area if entry.prepared),
        *(
            name
            for each in players
            for name in (*each.scouted, *each.discarded, *each.destroyed, *(each.hand or ()))
        ),
    }
    lying = {entry.card for player in players for entry in player.play_area}
    # What comes before a bare "is that allowed?" is said, though it is asked about too.
    told = [*focus.context, *focus.clauses[:-1]]
    said = {tag for clause in told for tag in clause.tags}
    fought = any(player.drawn is not None or player.wounds for player in players)
    markers = {
        ("zombie", "Run", "fight"): any(player.attacking for player in players),
        ("save", "Survivor", "person", "goal", "mission"): any(player.saved for player in players),
        ("wave", "reshuffle"): any(player.wave > state.mission.wave for player in players),
        ("wound", "bite", "die"): bool(wounds),
    }
    shown = sum(question.has(name, box.card[name].type) for name in entered)
    shown += sum(moved and question.has(*tags) for tags, moved in markers.items())
    shown += any(limbs & wounds for limbs in claimed)
    # Few players enter the cards in their hands.
    untold = sum(box.card[name].type != "event" for name in (said & box.card.keys()) - entered - lying)
    untold += bool(said & {"zombie", "bite"}) and not (fought or focus.has("draw"))
    supposed = any(
        clause.opener.has("if") and not clause.has("limb", "thing", "now") for clause in focus.context
    )
    return Premises(shown, untold or int(supposed), any(not limbs & wounds for limbs in claimed))


def _wounds_claimed(clause: Clause, focus: Focus) -> set[str]:
    """The limbs in "his leg is hurt" and "with a wounded arm", but not in "is his leg hurt?"."""
    asked = clause in focus.clauses and not clause.fits(
        "with|instrument !take|let|bite", "with|instrument past"
    )
    feared = clause.opener.has("if") and all(clause.sentence != each.sentence for each in focus.clauses)
    healed = any(each.has("heal") for each in (clause, *focus.context)) or clause.fits("past lame doing")
    hurt = clause.fits("wound|bite !not|unhurt|wish")
    return clause.tags & {"leg", "arm"} if hurt and not (asked or feared or healed) else set()


def says_unprepared(focus: Focus) -> bool:
    """As in "it still lies sideways" and "he has not paid for it", with no word of preparing it first."""
    clauses = focus.question.clauses
    denied = [clause for clause in clauses if clause.has("not", "without", "before")]
    stated = [clause for clause in clauses if clause not in denied]
    if any(
        clause.fits("ready|cost|stand !play|put|start", "sideways past !play|put|start") for clause in stated
    ):
        return False
    return any(each.has("sideways") for each in stated) or any(each.has("ready", "cost") for each in denied)
