"""Holds what a question says against the table. A story of another one must not get this one's verdict."""

from itertools import takewhile

from companion.core.asking.focus import Focus, Premises
from companion.core.asking.question import Clause, Question, Word, tags_of
from companion.core.verdict import Kind, Verdict
from companion.virus.asking.texts import say
from companion.virus.cards import SAFE_HOUSE, Box
from companion.virus.language.moves import Move
from companion.virus.state import Player, State

_BEFORE_A_CARD = ("article", "whose", "have", "any", "use", "with", "found", "purpose")
_NO_SURVIVOR = (
    "Survivor|person not have|ready|here|play_area !may|save|sideways|hand|use|ammo|again|more|other",
    "Survivor|person sideways !not|past|ready",
    "Survivor|person without !pays|cost|discard",
)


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
    said = {tag for clause in told if not clause.fits("if pays") for tag in clause.tags}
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
    supposed = any(map(_supposes, focus.context))
    return Premises(shown, untold or int(supposed), any(not limbs & wounds for limbs in claimed))


def _supposes(clause: Clause) -> bool:
    """It imagines another table, as "if Ruth agrees" and "if she destroys one" do not."""
    says = any(word.has("content", "unknown") and not word.has("name") for word in clause.words)
    return says and clause.opener.has("if") and not clause.has("limb", "thing", "now", "pays", "destroy")


def _wounds_claimed(clause: Clause, focus: Focus) -> set[str]:
    """The limbs in "his leg is hurt" and "with a wounded arm", but not in "is his leg hurt?"."""
    asked = clause in focus.clauses and not clause.fits(
        "with|instrument !take|let|bite", "with|instrument past"
    )
    feared = clause.opener.has("if") and all(clause.sentence != each.sentence for each in focus.clauses)
    feared |= clause.words[0].has("if", "purpose") and clause.fits("bite !past|wound")
    feared |= clause.words[0].has("before")
    healed = any(each.has("heal") for each in (clause, *focus.context)) or clause.fits("past lame doing")
    hurt = clause.fits("wound|bite !not|unhurt|wish")
    return clause.tags & {"leg", "arm"} if hurt and not (asked or feared or healed) else set()


def skips_preparing(focus: Focus, card: str) -> bool:
    """As in "without preparing it" and "skipping the prepare step", if no other card is meant."""
    return any(clause.fits("unreadied", "without ready !again") for clause in _about(card, focus))


def _about(card: str, focus: Focus) -> list[Clause]:
    return [clause for clause in focus.question.clauses if clause.has(card) or not clause.has("card_name")]


def says_unprepared(focus: Focus, card: str) -> bool:
    """As in "it still lies sideways" and "he has not paid for it", with no word of preparing it first."""
    clauses = _about(card, focus)
    denied = [clause for clause in clauses if clause.has("not", "without", "before")]
    stated = [clause for clause in clauses if clause not in denied]
    if any(
        clause.fits("ready|cost|stand !play|put|start", "sideways past !play|put|start") for clause in stated
    ):
        return False
    return any(each.has("sideways") for each in stated) or any(each.has("ready", "cost") for each in denied)


def refusal_of(move: Move, focus: Focus, box: Box, state: State) -> Verdict[State] | None:
    """A no that rests on what the question says, where the referee would allow for a missed entry."""
    if move.player is None:
        return None
    player = state.player(move.player)
    saves = move.verb == "save" or (move.verb, move.cards) == ("play", (SAFE_HOUSE,))
    if saves and _has_nobody_to_save(focus, box, player):
        return Verdict(Kind.ILLEGAL, say("nobody_to_save"), ("virus.save",))
    again = focus.has("again", "more") or (player.attacking and focus.has("new"))
    if move.verb == "draw" and player.has_drawn and again and not focus.fits("next|new round"):
        return Verdict(Kind.ILLEGAL, say("one_draw", who=player.label), ("virus.draw",))
    return None


def _has_nobody_to_save(focus: Focus, box: Box, player: Player) -> bool:
    if any(entry.prepared and box.card[entry.card].saved_as for entry in player.play_area):
        return False
    # What follows another player's name may be said of them.
    own = takewhile(lambda each: _names_only(player, each), focus.question.clauses)
    from_hand = any(
        word.has("hand") and (word.has("from") or word.comes_with("from")) for word in focus.words
    )
    denied = any(clause.fits(*_NO_SURVIVOR) and not clause.opener.has("if") for clause in own)
    denied |= focus.has("Survivor") and skips_preparing(focus, "Survivor")
    return (denied or (from_hand and not focus.has(SAFE_HOUSE))) and not focus.fits("ready !not|without")


def _names_only(player: Player, clause: Clause) -> bool:
    return all(word.has(player.name) for word in clause.words if word.has("name"))


def ruled_out(question: Question) -> set[str]:
    """The tags of the cards that it does without: "no Magazine", "instead of the Pistol", „nincs tára”."""
    cards = [(word, clause) for clause in question.clauses for word in clause.words if word.has("card_name")]
    lacking = [word for word, clause in cards if _is_denied(word) or _is_lacked(word, clause)]
    return tags_of(lacking) - tags_of(word for word, _ in cards if word not in lacking)


def _is_denied(card: Word) -> bool:
    """Not so in "he cannot run", "she has not used the Dog" or "no Shotgun shells"."""
    word = next((each for each in card.backward() if not each.has(*_BEFORE_A_CARD) or each.has("not")), None)
    if card.comes_with("adjacent") or card.precedes("adjoined"):  # it only says where another one goes
        return True
    if card.precedes("without") and card.precedes("postposition"):
        return True
    if word is None or card.precedes("ammo") or (card.is_verb and word.has("may", "does")):
        return False
    used = word.precedes("use") and word.after is not None and word.after.has("past")
    asks = word.has("inverts") and word.before is None
    runs_out = word.has("of") and word.follows("out") and word is card.before
    return runs_out or (word.has("not", "instead", "lacks", "besides") and not (used or asks))


def _is_lacked(card: Word, clause: Clause) -> bool:
    """It says no more than that someone has none, unlike „a pisztolyban nincs töltény”."""
    rest = tags_of(w for w in clause.words if w is not card and not w.has("name", "hand", "minor"))
    return clause.fits("not have !past", "lacks") and rest.isdisjoint(("content", "unknown", "may"))
