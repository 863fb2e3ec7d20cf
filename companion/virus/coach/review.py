"""After a game: the chance to win round by round, and the decisions that cost the most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.core.text import Text
from companion.virus.cards import Box
from companion.virus.coach import say
from companion.virus.coach.chances import FULL_TIME, Race, WinChance, chances, percent
from companion.virus.coach.playout import Deed
from companion.virus.coach.study import ROUND, Candidate, Study, goal_is_known
from companion.virus.language.moves import Move
from companion.virus.state import State
from companion.virus.wording import move_in_words

COSTLIEST = 3
_SHORTLIST = 6
_FRESH_SEEDS = 10_000
_BAR_WIDTH = 20
_DECISIONS = ("play", "use", "prepare", "load", "scout", "retrieve", "save", "reward", "attack", "wound")


class Regret(NamedTuple):
    round: int
    made: Move
    better: Move
    cost: float
    """Of the chance to win."""
    text: Text


@dataclass(frozen=True)
class Review:
    rounds: tuple[tuple[int, WinChance], ...] = ()
    """As each round began."""
    costliest: tuple[Regret, ...] = ()
    progress: float = 0
    done: bool = False
    judged: int = 0
    """How many decisions could be compared with another."""

    @property
    def lines(self) -> list[Text]:
        if not self.rounds:
            return [say("review.none" if self.done else "review.thinking")]
        rows = [
            say("review.round", n=number, bar=("█" * round(it.rate * _BAR_WIDTH)).ljust(_BAR_WIDTH, "·"),
                rate=percent(it.rate), range=it.range)
            for number, it in self.rounds
        ]  # fmt: skip
        key = (
            "thinking"
            if not self.done
            else "costliest"
            if self.costliest
            else "no_regret"
            if self.judged
            else "untold"
        )
        return [say("review.chances"), *rows, say(f"review.{key}"), *(it.text for it in self.costliest)]


def reviewing(box: Box, history: Sequence[tuple[State, Move]], work: int = FULL_TIME) -> Iterator[Review]:
    """`history` holds each move with the table before it. `work` is the thought given to a close call."""
    review = Review()
    if not history or not goal_is_known(history[0][0]):
        yield replace(review, done=True)
        return
    openings = {state.round: state for state, _ in reversed(history) if not state.outcome}
    for place, (number, state) in enumerate(sorted(openings.items())):
        earlier = review.rounds
        for chance in chances(box, state, work // 3):
            review = replace(review, rounds=(*earlier, (number, chance)), progress=place / len(openings) / 3)
            yield review
    doubted = []
    for place, (state, move) in enumerate(history):
        yield (review := replace(review, progress=(1 + place / len(history)) / 3))
        if move.verb in _DECISIONS and not state.outcome:
            study = Study(box, state, move.player)
            if options := _rivals(study, move):
                race = Race(study, options)
                yield from (review for _ in race.run(work // 6))
                doubted.append((_gap(race), place, study, options))
            review = replace(review, judged=review.judged + (bool(options) or study.player.hand is not None))
    regrets = []
    # The worst are played again on new deals, since luck had a part in picking them.
    for place, (_, _, study, options) in enumerate(sorted(doubted, key=lambda it: -it[0])[:_SHORTLIST]):
        race, review = Race(study, options), replace(review, progress=(2 + place / _SHORTLIST) / 3)
        yield from (review for _ in race.run(work, _FRESH_SEEDS))
        if _gap(race) >= 0.01 and race.lead(1, 0) > 1:
            regrets.append(_regret(study, options, race))
    costliest = sorted(regrets, key=lambda regret: -regret.cost)[:COSTLIEST]
    yield replace(review, costliest=tuple(costliest), progress=1, done=True)


def _rivals(study: Study, made: Move) -> list[Candidate]:
    """The move that was made and the one to hold against it, unless the coach would have made it too."""
    player, bare = study.player, _bare(made)
    if made.verb in ("wound", "attack") and player.hand is None:
        free = [] if player.wounds else [slot for slot in ("leg", "arm") if slot not in made.words]
        others = [made._replace(words=(slot,)) for slot in free] if len(free) == 1 else []
    elif player.hand is None:
        cards = dict.fromkeys(name for name in player.scouted if name not in made.cards)
        free_card = study.terms.free_card and "reward" in player.pending
        others = {
            "retrieve": [made._replace(cards=(name,)) for name in _best_first(study, list(cards))],
            "save": [Move("reward", made.player)] * free_card,
            "reward": [Move("save", made.player)] * free_card,
        }.get(made.verb, [])
    else:
        for option in study.options(1):
            plan = [_bare(move) for move in study.plan(option) if move.player == made.player]
            if plan and bare not in plan and option.move != ROUND:
                return [study.wished(bare, option.move), option]
        return []
    return [study.wished(bare, others[0]), study.wished(others[0], bare)] if others else []


def _best_first(study: Study, names: list[str]) -> list[str]:
    game = study.position.imagine(0)
    liking, pieces = study.policy.judge(game, game.sides[study.seat]).liking, study.terms.pieces
    return sorted(
        names, key=lambda it: -liking(Deed("retrieve", study.seat, pieces[it]), pieces[it].retrieve)
    )


def _bare(move: Move) -> Move:
    """Without what was turned up, and without its aim."""
    cards = () if move.verb in ("scout", "reward") else move.cards[:1]
    return Move(move.verb, move.player, move.words * (move.verb in ("wound", "attack")), cards, at=move.at)


def _gap(race: Race) -> float:
    pairs = list(zip(*race.trials, strict=False))
    return sum(other.won - made.won for made, other in pairs) / len(pairs)


def _regret(study: Study, options: list[Candidate], race: Race) -> Regret:
    made, better = (option.move for option in options)
    text = say(
        "review.regret" if race.is_clear(1, 0) else "review.maybe_regret",
        n=study.state.round,
        made=move_in_words(study.box, study.state, made),
        better=move_in_words(study.box, study.state, better, with_player=better.player != made.player),
        points=round(100 * _gap(race)),
    )
    return Regret(study.state.round, made, better, _gap(race), text)
