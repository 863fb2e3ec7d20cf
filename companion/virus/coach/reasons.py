"""Why the coach would make a move, in figures that a player can check against the table."""

from math import ceil

from companion.core.names import all_of, one_of
from companion.core.text import Joined, Localized, Text
from companion.virus.coach import say
from companion.virus.coach.fighting import best_battle
from companion.virus.coach.judgement import DEATH
from companion.virus.coach.pieces import Piece
from companion.virus.coach.playout import Camp, Deed
from companion.virus.coach.study import ROUND, Candidate, Study
from companion.virus.coach.tuned import firepower
from companion.virus.language.moves import Move
from companion.virus.wording import effect_in_words, move_in_words

_WORTH_LOOKING_FOR = 3


def in_words(study: Study, move: Move) -> Text:
    return move_in_words(
        study.box, study.state, move, with_player=move.player not in (None, study.player.name)
    )


def _next_shuffle(side: Camp) -> int:
    """The zombies in the deck once it is next shuffled, if none is killed before."""
    return sum(card.size for card in side.draw + side.discard) + sum(
        sorted(card.size for card in side.pile)[: side.wave + 1]
    )


def _power(side: Camp) -> Text:
    return say("power.some", n=power) if (power := firepower(side)) else say("power.none")


def _threat(side: Camp) -> Text:
    return say("why.threat", n=_next_shuffle(side), power=_power(side))


def headline_for(study: Study, option: Candidate) -> Text:
    """A fight is told whole, as its reason is that of all its steps."""
    steps = study.plan(option)[: len(option.deeds)] if option.deeds[1:] else (option.move,)
    told = [say("then", move=in_words(study, move)) for move in steps[1:]]
    sentence = say("headline", move=Joined([in_words(study, steps[0]), *told], ", "), why=_why(study, option))
    return Localized({lang: it[:1].upper() + it[1:] for lang, it in sentence.in_all_languages().items()})


def _why(study: Study, option: Candidate) -> Text:
    """A clause that follows the move and a colon."""
    move = option.move
    if move == ROUND:
        game = study.position.as_entered()
        return say("why.wins" if all(game.progress(side) == 1 for side in game.sides) else "why.round")
    if option.solved:
        return say("why.solved")
    game = study.position.as_entered()
    deed = option.deeds[0] if option.deeds else _as_deed(study, move)
    side, card = game.sides[deed.seat], deed.card
    view = study.policy.judge(game, side)
    if deed.verb == "attack" and deed.slots:
        runs = sum(it.needs_legs for it in side.hand + side.draw + side.discard)
        slot = deed.slots[0] if not side.wounds or "brain" in deed.slots else "last_slot"
        any_card = dict.fromkeys(study.terms.pieces.values(), -DEATH)
        could = side.mob.heads and best_battle([view], any_card).deeds
        lead = say("why.cheaper" if could else "why.unstoppable") if option.deeds else ""
        return Joined([lead, say(f"why.{slot}", runs=runs, weapons=len(side.standing("weapon")))], "; ")
    if any(it.hit for it in option.deeds):
        return _battle(option.deeds, game.sides[option.deeds[-1].at].mob.heads)
    if deed.verb == "save":
        return say("why.marker" if view.to_save else "why.marker_only", n=view.to_save, wave=side.wave)
    if deed.verb in ("scout", "reward"):
        useful = [it for it in side.area if view.is_needed(it) and not it.event]
        key = "why.sought" if 0 < len(useful) < len(side.area) / 2 else "why.arms"
        found = len(useful) if key == "why.sought" else sum(it.blow is not None for it in side.area)
        return say(key, n=found, of=len(side.area))
    if deed.verb == "destroy":
        return say("why.destroy")
    if deed.verb == "load":
        return Joined([say("why.load"), _threat(side)], "; ")
    if deed.verb in ("use", "play") and deed.cards and card.kind != "retrieve":
        if card.kind == "save":
            return say("why.save", n=sum(it.saved_as for it in deed.cards))
        if card.clears:
            return say("why.clear", n=sum(it.size for it in deed.cards))
    if deed.slots:
        who = study.state.players[deed.at].label
        return say("why.heal", who=who, n=len(game.sides[deed.at].wounds))
    if deed.verb == "use":
        return say("why.effect", effect=effect_in_words(study.box.card[card.name], when=False))
    wanted = deed.cards[0] if card.kind == "retrieve" and deed.cards else card
    later = say("why.later") if deed.verb == "play" and not card.event else ""
    return Joined([later, _for_card(study, side, wanted)], "; ")


def _as_deed(study: Study, move: Move) -> Deed:
    card = study.terms.pieces[move.cards[0]] if move.cards else Piece()
    hurt = move.verb in ("wound", "attack")
    verb = "attack" if hurt else "scout" if not (move.cards or move.verb in ("save", "reward")) else move.verb
    return Deed(verb, study.seat, card, study.seat, slots=move.words * hurt)


def _battle(deeds: tuple[Deed, ...], attackers: int) -> Text:
    hits = [deed.hit for deed in deeds if deed.hit]
    left, again = hits[-1].after.heads, sum(hit.discarded for hit in hits)
    key = "why.stops_some" if left else "why.stops_all" if attackers > 1 else "why.stops_one"
    fate = say("why.come_back", n=again) if again else "" if left or attackers < 2 else say("why.none_back")
    return Joined([say(key, n=attackers - left, of=attackers), fate], ", ")


def _for_card(study: Study, side: Camp, card: Piece) -> Text:
    view = study.policy.judge(study.position.as_entered(), side)
    if view.is_needed(card) and not card.event:
        return say("why.goal", n=max(view.to_prepare[goal] for goal in card.goals))
    if card.saved_as:
        house = "hand" if any(it.kind == "save" for it in side.hand) else "later"
        return say(
            f"why.person_{house}",
            reward=say("why.to_save", n=view.to_save) if view.to_save else say("why.free"),
        )
    if card.group == "weapon" and study.terms.save_destroys_weapon and view.to_save:
        return say("why.weapon_to_save", n=view.to_save)
    if not (card.fights or card.clears) and not card.kind:
        return say("why.more_cards")
    effect = say("why.effect", effect=effect_in_words(study.box.card[card.name]))
    return Joined([effect, _threat(side) if card.fights or card.clears else ""], "; ")


def pace(study: Study, seat: int) -> Text:
    """Where one player stands against the goal, and against the waves."""
    game = study.position.as_entered()
    side, terms, who = game.sides[seat], study.terms, study.state.players[seat].label
    view, parts = study.policy.judge(game, side), list[Text]()
    if view.to_save:
        persons = sum(it.saved_as for it in side.ready + side.sideways + side.hand + side.draw + side.discard)
        passes = ceil(view.to_save / max(1, min(persons, terms.most_saved)))
        parts.append(say("pace.saves", n=view.to_save, passes=passes))
    for missing, saved in zip(view.to_prepare, terms.by_saving, strict=True):
        parts += [say("pace.named" if saved else "pace.prepared", n=missing)] * (missing > 0)
    parts += [say("pace.kills", n=terms.kills - side.kills)] * (side.kills < terms.kills)
    needs = say("pace.needs", who=who, wave=side.wave, what=all_of(parts)) if parts else ""
    return Joined([needs, say("pace.threat", who=who, n=_next_shuffle(side), power=_power(side))])


def shopping(study: Study) -> Text:
    """What to retrieve, for a player whose hand is not known."""
    game = study.position.imagine(0)
    side = game.sides[study.seat]
    liking = study.policy.judge(game, side).liking

    def ranked(cards: list[Piece]) -> list[Piece]:
        worth = {it: liking(Deed("retrieve", side.seat, it), it.retrieve) for it in cards if it.usable}
        return sorted((it for it in worth if worth[it] > 0), key=lambda it: (-worth[it], it.name))

    if scouted := ranked(side.scouted):
        label = study.box.card[scouted[0].name].label
        return say("shop.scouted", card=label, why=_for_card(study, side, scouted[0]))
    labels = [study.box.card[it.name].label for it in ranked(side.area)[:_WORTH_LOOKING_FOR]]
    return say("shop.area", cards=one_of(labels)) if labels else say("shop.nothing")
