"""A question and its answer, or the rules by topic, as data for any screen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion import asking, rulebook
from companion.asking import answering
from companion.asking.answering import QuestionReply
from companion.asking.reading import Reading
from companion.core.errors import InputError
from companion.core.game import Game
from companion.core.text import render
from companion.games import game_ids, game_part
from companion.rulebook import files
from companion.rulebook.book import RuleEntry, entry_in
from companion.seat import say
from companion.seat.offers import one_key_for
from companion.seat.options import Option, Play
from companion.seat.seat import Seat
from companion.seat.view import Action, RuleLink


@dataclass(frozen=True, slots=True)
class RuleText:
    id: str
    title: str
    game: str
    """Named only if it is not the game being played."""
    note: str
    """What the owner has corrected."""
    answer: str
    detail: str
    example: str
    ruling: str
    unconfirmed: str
    related: tuple[RuleLink, ...]
    pages: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Judged:
    kind: str
    understood: str
    text: str
    action: Action | None
    """Makes the first move, if all are allowed on the table as it is."""


@dataclass(frozen=True, slots=True)
class RuleTopic:
    title: str
    game: str
    rules: tuple[RuleLink, ...]


@dataclass(frozen=True, slots=True)
class Enquiry:
    seq: int = 0
    """Goes back with one of its actions, as a view's does."""
    answer: str = ""
    ruling: Judged | None = None
    readings: tuple[Judged, ...] = ()
    """What may have been meant. A screen shows only what was `understood`, until one is picked."""
    offers: tuple[Action, ...] = ()
    rules: tuple[RuleText, ...] = ()
    take: Action | None = None
    """One key for all its actions: the only one, or the question which."""

    def meaning(self, reading: Judged) -> "Enquiry":
        """Once the player has picked one of the readings."""
        return replace(self, answer="", ruling=reading, readings=(), take=reading.action)


def _other_game(game_id: str, playing: Game[Any] | None, lang: str) -> str:
    return "" if playing and playing.id == game_id else render(game_part(game_id, "game").Rules.name, lang)


def _links(entries: Iterable[RuleEntry], lang: str) -> tuple[RuleLink, ...]:
    return tuple(RuleLink(entry.id, entry.title.render(lang)) for entry in entries)


def rule_text(rule: str, playing: Game[Any] | None, lang: str) -> RuleText:
    """Raises KeyError if no rule has this id."""
    return _entry_text(entry_in(playing, rule) or rulebook.entry(rule), playing, lang)


def _entry_text(entry: RuleEntry, playing: Game[Any] | None, lang: str) -> RuleText:
    def text(part: object) -> str:
        return render(part or "", lang)

    return RuleText(
        id=entry.id,
        title=text(entry.title),
        game=_other_game(entry.game, playing, lang),
        note=text(playing and playing.note_on_rule(entry.id)),
        answer=text(entry.answer),
        detail=text(entry.detail),
        example=text(entry.example),
        ruling=text(entry.ruling),
        unconfirmed=text(entry.unconfirmed),
        related=_links(map(rulebook.entry, entry.related), lang),
        pages=entry.pages,
    )


def cited(rules: Iterable[str], playing: Game[Any] | None, lang: str) -> Enquiry:
    """Raises KeyError if no rule has one of the ids."""
    return Enquiry(rules=tuple(rule_text(rule, playing, lang) for rule in dict.fromkeys(rules)))


def topics(playing: Game[Any] | None, lang: str) -> tuple[RuleTopic, ...]:
    """Of the game being played; with none, of every game."""
    return tuple(
        RuleTopic(topic.title.render(lang), _other_game(game, playing, lang), _links(topic.entries, lang))
        for game in ([playing.id] if playing else game_ids())
        if game in files.contents()
        for topic in rulebook.topics(game)
    )


def pose(
    question: str, seat: Seat | None, lang: str, *, typing: bool = False
) -> tuple[Callable[[], QuestionReply], Callable[[QuestionReply], Enquiry]]:
    """The slow half, which may run on another thread, and the half that shows its result."""
    game, state, speaker = (seat.table.game, seat.table.state, seat.controls.speaker) if seat else (None,) * 3
    seq, show = seat.presenter() if seat else (0, None)

    def shown(answer: QuestionReply) -> Enquiry:
        options: list[Option] = []

        def action(label: object, move: Any) -> Action | None:
            if not (seat and show):
                return None
            effect, basis = seat.controls.taking(Play(move)), seat.controls.basis_of(move)
            options.append(Option(f"asked:{seq}:{len(options)}", label, effect, basis=basis))
            return show(options[-1])

        def judged(trial: Reading) -> Judged:
            first = trial.played[0]
            made = action(first.words, first.move) if trial.can_be_made else None
            return Judged(trial.kind.value, render(trial.understood, lang), render(trial.text, lang), made)

        ruling = judged(answer.ruling) if answer.ruling else None
        offers = tuple(filter(None, (action(each.label, each.move) for each in answer.offers)))
        rules, take = tuple(_entry_text(entry, game, lang) for entry in answer.entries), None
        if show and options:
            label = say("make_it") if answer.ruling and not answer.ruling.played[1:] else options[0].label
            take = show(one_key_for(options[:], lang)._replace(id=f"asked:{seq}", label=label))
        readings = tuple(map(judged, answer.readings))
        text = asking.say("unsure") if readings else answer.text or ""
        text = text or ("" if ruling or rules or offers else say("no_answer"))
        return Enquiry(seq, render(text, lang), ruling, readings, offers, rules, take)

    return partial(_answer, question, game, state, speaker, typing=typing), shown


def _answer(
    question: str, game: Game[Any] | None, state: Any, speaker: str | None, *, typing: bool
) -> QuestionReply:
    try:
        return answering.ask(question, game, state, speaker=speaker, typing=typing)
    except InputError as error:
        return QuestionReply(text=error.message)
