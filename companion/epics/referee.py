"""The one judge of moves. Tracking, `check`, the screen and the simulations all go through it."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.errors import InputError
from companion.core.names import all_of
from companion.core.text import Joined
from companion.core.verdict import Hearing, Kind, Verdict
from companion.epics import say
from companion.epics.abilities import effect
from companion.epics.ability_rules import checked_use, give_life, help_hero, lender_for
from companion.epics.dangers import resize_warning, resizes_needed
from companion.epics.dice import REROLL_DICE, holds, spelled, with_face, without
from companion.epics.events import Event
from companion.epics.moves import Move
from companion.epics.state import OPENING_ROLL, Hero, State
from companion.epics.wording import event_in_words, next_step, whose_turn


def judge(state: State, move: Move, *, force: bool = False) -> Verdict[State]:
    """The verdict, holding the new state if the move is allowed. `state` is not changed."""
    hearing = Hearing(force=force)
    verdict = hearing.hold(lambda: _Referee(hearing, state.draft()).carry_out(move))
    after = verdict.after
    return replace(verdict, next_step=next_step(after)) if after and not after.outcome else verdict


def out_of_turn(state: State, player: int, move: object) -> Verdict[State] | None:
    """The refusal, if the move is not that player's to make. Advice and one's own hero need no turn."""
    if not 1 <= player <= state.players:
        return Verdict(Kind.ERROR, say("line.unknown_player", player=player, count=state.players))
    if isinstance(move, Move) and move.verb == "own":
        refusal: Verdict[State] = Verdict(Kind.ILLEGAL, say("own.only_yours"), ("epics.setup",))
        return None if move.player == player else refusal
    if player == state.player or state.outcome or move == Move("advise"):
        return None
    return Verdict(Kind.ILLEGAL, Joined([say("turn.wait"), whose_turn(state)]), ("epics.turn",))


class _Referee:
    def __init__(self, hearing: Hearing, state: State) -> None:
        self.hearing = hearing
        self.state = state

    def carry_out(self, move: Move) -> State:
        state = self.state
        if state.outcome:
            rule = "epics.win" if state.outcome == "won" else "epics.lose"
            self.hearing.impossible(say("game.over", outcome=next_step(state)), rule)
        if move.verb not in ("keep", "roll", "dice", "correct", "own"):
            self._let_throw_stand()
        judges: dict[str, Callable[[Move], None]] = {
            "episode": self._episode,
            "hero": self._hero,
            "own": self._own,
            "open": self._open,
            "roll": self._roll,
            "keep": self._keep,
            "dice": self._dice,
            "met": self._met,
            "correct": self._correct,
            "reroll": self._reroll,
            "use": self._use,
            "solved": self._solved,
            "rest": self._rest,
        }
        judges[move.verb](move)
        self._check_loss()
        self.hearing.tell(next_step(state))
        return state

    # What a move may require

    def _event(self) -> Event:
        event = self.state.event
        if event is None:
            offers = [Move("episode", name=episode.name).offer for episode in self.state.unsolved]
            self.hearing.impossible(say("episode.none"), "epics.episodes", offers=offers)
        return event

    def _active(self) -> Hero:
        self._event()
        hero = self.state.active
        if hero is None:
            offers = [Move("hero", name=hero.name).offer for hero in self.state.available()]
            self.hearing.impossible(say("turn.none"), "epics.turn", offers=offers)
        return hero

    def _no_dice_in_hand(self) -> None:
        if self.state.to_throw:
            self.hearing.impossible(say("throw.first", count=self.state.to_throw), self.state.throw_rule)

    def _may_open(self) -> None:
        if self._event().preset:
            self.hearing.forbid(say("open.preset"), "epics.preset", OPENING_ROLL)
        elif not self.state.may_open:
            self.hearing.forbid(say("open.not_first"), OPENING_ROLL)

    # Episodes and turns

    def _episode(self, move: Move) -> None:
        state, hearing = self.state, self.hearing
        if move.name in state.solved:
            hearing.impossible(say("episode.done", name=move.name), "epics.episodes")
        unsolved = [episode.name for episode in state.unsolved]
        if move.name not in unsolved:
            hearing.impossible(
                say("episode.undealt", name=move.name, left=all_of(unsolved)), "epics.episodes"
            )
        if state.episode:
            hearing.forbid(say("episode.under_way", name=state.episode), "epics.episodes")
        state.episode, state.event_index, state.hero, state.may_open = move.name, 0, None, False
        hearing.tell(say("episode.picked", name=move.name), "epics.episodes")
        self._lay_out_event()

    def _lay_out_event(self) -> None:
        state, event = self.state, self._event()
        state.dice, state.to_throw = list(event.preset), 0 if event.preset else event.size
        state.throw_rule, state.rethrows = OPENING_ROLL, state.hero is None
        self.hearing.tell(say("event.next", number=state.event_index + 1, event=event_in_words(event)))
        if event.preset:
            self.hearing.tell(say("event.preset", dice=spelled(event.preset)), "epics.preset")
        elif state.hero:
            self.hearing.tell(say("event.goes_on", hero=state.hero), OPENING_ROLL)

    def _hero(self, move: Move) -> None:
        state, hearing = self.state, self.hearing
        self._event()
        hero = state.named(move.name or "")
        if not hero.alive:
            hearing.impossible(say("turn.dead", hero=hero.name), "epics.death", "epics.turn")
        if hero.resting:
            hearing.forbid(say("turn.resting", hero=hero.name), "epics.rest", "epics.turn")
        if state.hero:
            hearing.forbid(say("turn.under_way", hero=state.hero), "epics.turn", offers=[Move("rest").offer])
        owners = {other.owner for other in state.heroes} | {state.player}
        if hero.owner not in (None, state.player):
            hearing.forbid(say("turn.not_yours", hero=hero.name, owner=hero.owner), "epics.turn")
        elif hero.owner is None and not owners.issuperset(range(1, state.players + 1)):
            hearing.assume(say("turn.if_not_owned", hero=hero.name), "epics.turn")
        hero.resting, state.hero, state.may_open, state.rethrows = False, hero.name, True, True
        hearing.tell(say("turn.taken", hero=hero.name), "epics.turn")

    def _own(self, move: Move) -> None:
        state, hero = self.state, self.state.named(move.name or "")
        if state.players == 1:
            self.hearing.impossible(say("own.solo"), "epics.setup")
        if hero.owner not in (None, move.player):
            self.hearing.forbid(say("turn.not_yours", hero=hero.name, owner=hero.owner), "epics.setup")
        if hero.name == state.hero and move.player != state.player:
            playing = say("own.in_play", hero=hero.name, player=state.player)
            self.hearing.forbid(playing, "epics.turn", "epics.setup")
        for other in state.heroes:
            if other.owner == move.player:
                other.owner = None
        hero.owner = move.player
        self.hearing.tell(say("own.noted", hero=hero.name, player=move.player), "epics.setup")
        self._skip_idle_players()

    def _rest(self, _: Move) -> None:
        state, hero = self.state, self._active()
        if state.dice or state.throw_rule != OPENING_ROLL:  # an opening roll not yet begun can be left
            self._no_dice_in_hand()
        hero.resting = True
        self.hearing.tell(say("turn.rested", hero=hero.name), "epics.rest")
        if hero.ability.kind == "resize" and state.episode in resizes_needed(state):
            self.hearing.tell(say("warning.resizer_rests", hero=hero.name), hero.card.rule)
        if state.dice and any(other.standing for other in state.heroes):
            self.hearing.tell(say("turn.dice_stay"), "epics.turn")
        self._end_turn()

    def _end_turn(self) -> None:
        state = self.state
        state.hero, state.may_open, state.rethrows = None, False, True
        state.player = state.player % state.players + 1
        self._skip_idle_players()

    def _skip_idle_players(self) -> None:
        state = self.state
        while not state.hero and not state.available() and any(hero.standing for hero in state.heroes):
            self.hearing.tell(say("turn.skipped", player=state.player), "epics.turn")
            state.player = state.player % state.players + 1

    def _check_loss(self) -> None:
        state = self.state
        # Dice that meet the event still count, though nobody is left standing.
        if not (state.outcome or state.hero or any(hero.standing for hero in state.heroes) or state.met):
            state.outcome = "lost"
            self.hearing.cite("epics.lose")

    # Throwing

    def _pick_up(self, count: int, rule: str) -> None:
        state = self.state
        state.to_throw, state.throw_rule, state.rethrows, state.may_open = count, rule, True, False

    def _open(self, _: Move) -> None:
        self._active()
        self._may_open()
        self._pick_up(self.state.dice_count, OPENING_ROLL)
        self.state.dice = []
        self.hearing.tell(say("open.picked_up"), OPENING_ROLL)

    def _roll(self, move: Move) -> None:
        state, hearing = self.state, self.hearing
        self._active()
        if state.thrown:
            hearing.forbid(say("throw.keep_first"), state.throw_rule, offers=[Move("keep", way="all").offer])
            state.to_throw, state.thrown = len(state.thrown), []
        elif not state.to_throw:
            if state.can_open:
                hearing.forbid(say("throw.open_first"), OPENING_ROLL, offers=[Move("open").offer])
            self._open(move)
        if len(move.faces) != state.to_throw:
            hearing.impossible(
                say("throw.count", count=state.to_throw, given=len(move.faces)), state.throw_rule
            )
        hearing.tell(say("throw.fell", dice=spelled(move.faces)), state.throw_rule)
        state.thrown, state.to_throw, state.may_open, state.final_throw = list(move.faces), 0, False, []
        if len(move.faces) == 1 or not state.rethrows:
            self._let_throw_stand()
            state.final_throw = list(move.faces)

    def _keep(self, move: Move) -> None:
        state, hearing = self.state, self.hearing
        self._event()
        hearing.cite(state.throw_rule)
        if not state.thrown:
            if not state.final_throw:
                hearing.impossible(say("keep.nothing"), state.throw_rule)
            if move.way == "all" or sorted(move.faces) == sorted(state.final_throw):
                return
            if state.hero and not state.rethrows:
                hearing.forbid(say("keep.no_rethrows"), OPENING_ROLL)
                state.dice = list(without(state.dice, state.final_throw))
                state.thrown, state.final_throw = state.final_throw, []
        kept = state.thrown if move.way == "all" else list(move.faces)
        if not holds(state.thrown, kept):
            throw = spelled(state.thrown or state.final_throw)
            hearing.impossible(say("keep.missing", faces=spelled(kept), dice=throw), state.throw_rule)
        hearing.tell(say("keep.done", dice=spelled(kept)))
        state.dice, state.to_throw, state.thrown = state.dice + kept, len(state.thrown) - len(kept), []
        self._after_dice_change()

    def _dice(self, move: Move) -> None:
        state, hearing = self.state, self.hearing
        self._active()
        if not state.to_throw and not state.thrown:
            self._open(move)
        if len(move.faces) != state.dice_count:
            hearing.forbid(say("dice.count", count=state.dice_count, given=len(move.faces)), state.throw_rule)
        if not holds(move.faces, state.dice):
            hearing.forbid(say("dice.kept_stay", dice=spelled(state.dice)), state.throw_rule)
        elif state.thrown and not set(without(move.faces, state.dice)) & set(state.thrown):
            hearing.forbid(say("throw.keep_first"), state.throw_rule)
        hearing.tell(say("throw.fell", dice=spelled(move.faces)), state.throw_rule)
        state.dice, state.thrown, state.to_throw = list(move.faces), [], 0
        state.may_open, state.final_throw = False, []
        self._after_dice_change()

    def _correct(self, move: Move) -> None:
        """The table is right: a die was entered wrongly. Of equal faces it is the one entered last."""
        state, hearing, wrong, right = self.state, self.hearing, move.faces[0], move.to or 0
        self._event()
        if move.faces[1:]:
            raise InputError(say("correct.one_die"))
        if wrong in state.thrown and not move.way:
            state.thrown = list(with_face(state.thrown, wrong, right))
        elif wrong in state.dice:
            state.dice = list(with_face(state.dice, wrong, right))
            if wrong in state.final_throw:
                state.final_throw = list(with_face(state.final_throw, wrong, right))
        else:
            dice = spelled(state.dice if move.way else state.lying)
            missing = say("dice.missing", faces=wrong, dice=dice) if dice else say("correct.no_dice")
            hearing.impossible(missing, "epics.notation")
        hearing.tell(say("correct.done", wrong=wrong, right=right))

    def _let_throw_stand(self) -> None:
        """Going on to something else after a throw is the same as keeping all of it."""
        state = self.state
        state.final_throw = []
        if state.thrown:
            state.dice, state.thrown = state.dice + state.thrown, []
            self._after_dice_change()

    def _after_dice_change(self) -> None:
        hero = self.state.active
        if hero and not hero.alive and not self.state.to_throw:
            self._end_turn()

    # Spending life

    def _pay(self, hero: Hero) -> None:
        hero.life -= 1
        self.state.may_open = False
        if hero.alive:
            self.hearing.tell(say("life.paid", hero=hero.name, life=hero.life))
        else:
            self.hearing.tell(say("life.died", hero=hero.name), "epics.death")
        if hero.ability.kind == "resize" and (warning := resize_warning(self.state, hero.life)):
            self.hearing.tell(warning, hero.card.rule)
        self._after_dice_change()

    def _reroll(self, move: Move) -> None:
        state, hearing, hero = self.state, self.hearing, self._active()
        self._no_dice_in_hand()
        if len(move.faces) > REROLL_DICE:
            hearing.forbid(say("reroll.too_many", most=REROLL_DICE), "epics.reroll")
        if not holds(state.dice, move.faces):
            missing = say("dice.missing", faces=spelled(move.faces), dice=spelled(state.dice))
            hearing.impossible(missing, "epics.reroll")
        hearing.tell(say("dice.pick_up", dice=spelled(move.faces)), "epics.reroll")
        if len(move.faces) < REROLL_DICE:
            hearing.tell(say("reroll.fewer", most=REROLL_DICE))
        state.dice = list(without(state.dice, move.faces))
        self._pick_up(len(move.faces), "epics.reroll")
        self._pay(hero)

    def _use(self, move: Move) -> None:
        state, hearing, hero = self.state, self.hearing, self._active()
        self._no_dice_in_hand()
        lender = lender_for(hearing, state, hero, move)
        move = checked_use(hearing, state, lender, move)
        hearing.cite("epics.ability", lender.card.rule)
        if move.name:
            help_hero(hearing, hero, lender, state.named(move.name))
        if lender.ability.helps and not (move.name and move.faces):
            hearing.tell(say("use.part_skipped"))
        dice, to_throw = effect(lender.ability, move, state.lying)
        if not (to_throw or move.name) and sorted(dice) == sorted(state.lying):
            hearing.tell(say("use.no_change"))
        state.dice = list(dice)
        if to_throw:
            hearing.tell(say("dice.pick_up", dice=spelled(move.faces)) if move.faces else say("use.added"))
            self._pick_up(to_throw, lender.card.rule)
        elif move.faces:
            hearing.tell(say("use.dice_now", dice=spelled(dice)))
        self._pay(hero)

    # Solving

    def _solved(self, move: Move) -> None:
        state, hearing, event = self.state, self.hearing, self._event()
        if state.to_throw:
            rules = (state.throw_rule, "epics.notation")
            hearing.forbid(say("throw.first", count=state.to_throw), *rules)
        elif not state.met:
            unmet = say("solved.unmet", dice=spelled(state.dice), event=event_in_words(event))
            hearing.forbid(unmet, "epics.notation", "epics.episodes")
        self._solve(move.name)

    def _met(self, move: Move) -> None:
        """The throw in hand ended well, and its faces no longer matter."""
        state = self.state
        self._active()
        if not state.to_throw:
            self._solved(move)
            return
        if not state.within_reach:
            beyond = say("solved.out_of_reach", event=event_in_words(self._event()))
            self.hearing.forbid(beyond, "epics.notation", state.throw_rule)
        self.hearing.assume(say("solved.if_met"), "epics.notation")
        self._solve(move.name)

    def _solve(self, rewarded: str | None) -> None:
        state = self.state
        self.hearing.tell(say("solved.event"), "epics.episodes")
        self._reward(rewarded)
        state.dice, state.to_throw, state.may_open = [], 0, False
        self._after_dice_change()
        state.event_index += 1
        if state.current and state.event_index < len(state.current.events):
            self._lay_out_event()
        else:
            self._end_episode()

    def _reward(self, name: str | None) -> None:
        state = self.state
        if name:
            if not state.reward:
                self.hearing.forbid(say("solved.no_reward"), "epics.reward", offers=[Move("solved").offer])
            give_life(self.hearing, state.named(name), "epics.reward")
        elif state.reward and any(hero.wounded for hero in state.heroes):
            self.hearing.tell(say("solved.reward_unclaimed"), "epics.reward")

    def _end_episode(self) -> None:
        state, name = self.state, self.state.episode or ""
        state.solved = [*state.solved, name]
        state.episode, state.event_index, state.hero = None, 0, None
        for hero in state.heroes:
            hero.resting = False
        if not state.unsolved:
            state.outcome = "won"
            self.hearing.cite("epics.episode-end", "epics.win")
            return
        self.hearing.tell(say("episode.solved", name=name), "epics.episode-end")
        if state.episode_heal:
            for hero in state.heroes:
                hero.life += hero.wounded
            self.hearing.tell(say("episode.healed"))
        self._skip_idle_players()
