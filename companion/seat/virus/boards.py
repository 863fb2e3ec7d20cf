"""Each player's board as data, with the action that a tap on each part of it takes."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from companion.core.text import Joined
from companion.seat.options import Effect, Option
from companion.seat.presenter import Presenter
from companion.seat.view import Action
from companion.seat.virus import cards, counts, drawing, markers, reshuffling, say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import board_of
from companion.seat.virus.card_keys import is_lit
from companion.seat.virus.matching import match
from companion.seat.virus.view import (
    AttackerView,
    CardView,
    Chance,
    Marker,
    PileView,
    Place,
    PlayerBoard,
    Remark,
    Tone,
    Wound,
)
from companion.virus import say as game_text
from companion.virus.card_places import zombie_pile_is_guess
from companion.virus.danger import danger_of, percent
from companion.virus.goals import can_be_seen, goal_met, progress
from companion.virus.guidance import draw_pile
from companion.virus.referee.owed import owed
from companion.virus.setup import player_heading
from companion.virus.state import SLOTS, Player

_CHANCES_SHOWN = 4


def enters_cards(player: Player, at_start: Player) -> bool:
    """For a markers-only player the play area would only go stale."""
    if player.last_entered.card:
        return True
    # A game stored by an earlier version shows it only by its cards.
    laid_out, now = (
        [(entry.card, entry.prepared) for entry in each.play_area] for each in (at_start, player)
    )
    return now != laid_out or player.scouted != at_start.scouted or player.hand is not None


class BoardMaker:
    def __init__(
        self, actor: Actor, show: Presenter, keys: Mapping[tuple[str, str], str], lit: Collection[str]
    ) -> None:
        """`keys` holds the key of each card that has one, by its name and the verb."""
        self._actor, self._player, self._show, self._keys, self._lit = actor, actor.player, show, keys, lit

    def _tap(
        self, what: str, label: object, effect: Effect, key: str = "", piece: str = "", *, lit: bool = False
    ) -> Action:
        name = self._actor.name
        basis = board_of(name) if callable(effect) else None
        return self._show(
            Option(f"{name}:{what}", label, effect, key, group="unlisted", basis=basis, piece=piece, lit=lit)
        )

    def _note(self, text: object, tone: Tone, action: Action | None = None) -> Remark:
        return Remark(self._show.text(text), tone, action)

    def board(self, select: Action, *, selected: bool, with_cards: bool) -> PlayerBoard:
        actor, player, text = self._actor, self._player, self._show.text
        goals = actor.state.mission.goals
        target = next((goal.count for goal in goals if goal.kind == "saved" and not goal.cards), None)
        reshuffle = self._tap("reshuffle", say("key.reshuffle"), partial(reshuffling.wave_tapped, actor))
        save = self._tap("save", say("key.save"), actor.play("save"))
        check = self._tap("edit", say("key.edit"), partial(match, actor))
        zombie_pile, shuffled_in = self._zombies(check, reshuffle)
        area = tuple(player.zombies_in_area)
        chances = self._chances()
        danger = self._tap("danger", say("key.danger"), partial(counts.danger, actor))
        return PlayerBoard(
            name=player.name,
            label=player.label,
            heading=player_heading(player),
            selected=selected,
            select=select,
            wave=Marker(text(say("board.wave")), player.wave, None, reshuffle),
            saved=Marker(text(say("board.saved")), player.saved, target, save),
            wounds=tuple(map(self._wound, SLOTS)),
            warning=self._warning(),
            goal=self._goal(),
            attack=self._attack(),
            attackers=tuple(self._attackers()),
            zombie_pile=zombie_pile,
            shuffled_in=shuffled_in,
            area_deck=PileView(text(say("board.area_deck")), area, check) if area else None,
            draw_pile=self._draw_pile(),
            hand=self._hand(),
            cards=tuple(self._cards()) if with_cards else (),
            all_cards=self._tap("card", say("key.card"), partial(cards.pick, actor)),
            danger=self._note(say("board.danger"), "quiet", danger) if chances else None,
            chances=chances,
        )

    def _hand(self) -> Remark | None:
        if not (held := self._player.cards_in_hand):
            return None
        whole = held == len(self._player.hand or ())
        return self._note(say("board.hand") if whole else say("board.hand_left", n=held), "quiet")

    def _zombies(self, check: Action, reshuffle: Action) -> tuple[PileView, PileView | None]:
        """The zombie pile and the zombie cards in the deck. Neither is stated where it would be a guess."""
        actor, player, text = self._actor, self._player, self._show.text
        label, due = text(say("board.zombie_pile")), self._due(reshuffle)
        if zombie_pile_is_guess(actor.state, player):
            brings = due or self._note(say("board.brings", n=player.wave + 1), "quiet", reshuffle)
            tell = self._tap("top-cards", say("count.top_cards"), partial(counts.top_cards, actor))
            return PileView(label, (), tell, brings, unknown=text(say("board.not_tracked"))), None
        if player.pile_runs_short:
            brings = due or self._note(say("board.pile_short"), "warning", reshuffle)
        else:
            brings = due or self._note(say("board.next_reshuffle"), "quiet", reshuffle)
        put_back = self._tap("return", say("key.return"), partial(markers.return_card, actor))
        return (
            PileView(label, tuple(player.zombie_pile), check, brings, len(player.next_reshuffle)),
            PileView(text(say("board.shuffled_in")), tuple(player.deck.zombies), put_back),
        )

    def _wound(self, slot: str) -> Wound:
        actor, taken, label = self._actor, slot in self._player.wounds, game_text(f"slot.{slot}")
        if taken:
            action = self._tap(f"heal-{slot}", say("tap.heal", slot=label), actor.play("heal", words=(slot,)))
        else:
            action = self._tap(slot, say("tap.wound", slot=label), markers.wound(actor, slot))
        return Wound(slot, self._show.text(label), taken, action)

    def _warning(self) -> Remark | None:
        player = self._player
        if "brain" in player.wounds:
            return self._note(say("board.dead"), "alarm")
        if groups := player.over_limit(self._actor.box):
            debt = say(f"board.destroy_{groups[0]}")
            offers = owed(self._actor.box, self._actor.state, player)[0].offers
            return self._note(debt, "alarm", self._tap("limit", debt, partial(markers.settle, offers, debt)))
        if shields := player.shields + player.shields_this_round:
            return self._note(say("board.shielded", n=shields), "good")
        if len(player.wounds) == 2:
            return self._note(say("board.next_kills"), "alarm")
        return self._note(say(f"board.{player.wounds[0]}"), "warning") if player.wounds else None

    def _goal(self) -> Remark | None:
        actor, player = self._actor, self._player
        unseen = [part for part in progress(actor.box, actor.state, player) if not can_be_seen(part.goal)]
        tick = self._tap("goal", say("key.goal"), markers.toggle_goal(actor)) if unseen else None
        if goal_met(actor.box, actor.state, player):
            return self._note(Joined(["✓", say("board.goal_met")]), "good", tick)
        if not unseen:
            return None
        counted = [f"{part.have}/{part.goal.count}" for part in unseen if part.have and not part.met]
        box = "☑" if all(part.met for part in unseen) else "☐"
        return self._note(Joined([box, say("board.goal_cards"), *counted]), "quiet", tick)

    def _attack(self) -> PileView:
        actor, player, label = self._actor, self._player, self._show.text(say("board.attack"))
        if player.attacking:
            return PileView(label, (), self._tap("fight", say("key.fight"), partial(markers.fight, actor)))
        note = self._note(say("board.not_entered" if player.drawn is None else "board.none"), "quiet")
        return PileView(label, (), self._tap("draw", say("key.draw"), partial(drawing.draw, actor)), note)

    def _attackers(self) -> Iterator[AttackerView]:
        for card in self._player.attacking:
            kill = self._actor.play("kill", numbers=(1,), on=(card.size,))
            action = self._tap(
                f"kill-{card.size}", say("tap.kill", size=card.size), kill, piece=str(card.size)
            )
            yield AttackerView(card.size, card.killed, card.discarded, card.left, action)

    def _draw_pile(self) -> PileView:
        actor = self._actor
        count = self._tap("count", say("count.draw-pile"), partial(counts.set_number, actor, "draw-pile"))
        size = self._note(counts.draw_pile_size(actor), "plain")
        return PileView(self._show.text(say("board.draw_pile")), (), count, size)

    def _due(self, reshuffle: Action) -> Remark | None:
        pile = draw_pile(self._actor.box, self._actor.state, self._player)
        if self._actor.state.outcome or not (pile.due or pile.missed):
            return None
        key = "missed" if pile.missed else f"{'due' if pile.certain else 'likely'}_{pile.due}"
        return self._note(say(f"board.{key}"), "quiet" if key.endswith("next") else "warning", reshuffle)

    def _cards(self) -> Iterator[CardView]:
        player, box = self._player, self._actor.box
        if player.hand is not None:
            yield from (self._card(name, "hand") for name in cards.cards_at_hand(self._actor))
        for entry in sorted(player.play_area, key=lambda entry: not entry.prepared):
            loaded = entry.prepared and "ammo" in box.card[entry.card].pay
            ammo = ("?" if entry.ammo_round is None else str(entry.ammo)) * loaded
            yield self._card(
                entry.card, "used" if entry.used else "prepared" if entry.prepared else "sideways", ammo
            )
        yield from (self._card(name, "scouted") for name in player.scouted)
        if player.hand is None:
            yield from (self._card(name, "deck") for name, verb in self._keys if verb == "play")

    def _card(self, name: str, place: Place, ammo: str = "") -> CardView:
        actor, card = self._actor, self._actor.box.card[name]
        if verb := cards.verb_at(actor, card, place):
            move, key = actor.move(verb, cards=(name,)), self._keys.get((name, verb), "")
            action = self._tap(
                f"{verb}-{name}",
                cards.move_label(actor, move),
                partial(cards.refine, actor, move),
                key,
                name,
                lit=bool(key) and is_lit(actor, move, self._lit),
            )
        else:
            action = self._tap(f"card-{name}", card.label, partial(cards.act_on, actor, name))
        return CardView(self._show.text(card.label), place, ammo, action)

    def _chances(self) -> tuple[Chance, ...]:
        """For a player who enters draws."""
        player = self._player
        if player.drawn is None or self._actor.state.outcome:
            return ()
        rows = [
            (str(zombies), chance)
            for zombies, chance in danger_of(self._actor.box, self._actor.state, player).chances.items()
        ]
        if len(rows) > _CHANCES_SHOWN:
            (first, chance), *others = rows[_CHANCES_SHOWN - 1 :]
            rows[_CHANCES_SHOWN - 1 :] = [(f"{first}+", sum((other for _, other in others), chance))]
        return tuple(Chance(zombies, percent(chance), float(chance)) for zombies, chance in rows)
