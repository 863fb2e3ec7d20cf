"""Builds labelled move questions from `phrasings.toml`, and says labelled ones in other styles."""

import random
import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from labelled import ASKING, mistyped, table_after

from companion.asking.virus.choosing import traits_of
from companion.core.names import fold
from companion.epics.heroes import hero_cards
from companion.virus.cards import Card, printed_box
from companion.virus.state import Attacker, InPlay

PLAYERS = ("Jennie", "Adam", "Ruth")
_WRITTEN = tomllib.loads((ASKING / "phrasings.toml").read_text(encoding="utf-8"))
_FIRST_PERSON = (("hatja", "hatom"), ("heti", "hetem"), ("hat", "hatok"), ("het", "hetek"))
_WOMEN = ("Jennie", "Ruth", "Zoe", "Inara", "Kaylee", "River")
_NEXT = {"retrieve C": "prepare C", "play C": "prepare C", "prepare C": "use C"}


class MoveCase(NamedTuple):
    game: str
    state: Any
    question: str
    lines: list[str]
    speaker: str | None = None
    weight: float = 1.0


def parts(written: str) -> list[str]:
    return [" ".join(part.split()) for part in written.split(";")]


def restyled(case: MoveCase, chance: random.Random) -> MoveCase:
    """As if dictated or thumb-typed, or asked by the player who moves."""
    text, draw, mover = case.question, chance.random(), case.lines[0].split()[0].title()
    if draw < 0.35 and mover in PLAYERS and fold(text).count(mover.lower()) == 1:
        text = re.sub(rf"\b{mover.lower()}('s)\b", "my", fold(text))
        if re.search("h[ae]t(ja|i)?\\b", text) and not re.search(r"\b(the|can|is|to)\b", text):
            text = re.sub(rf"\b{mover.lower()}\w*", "", text)
            for third, first in _FIRST_PERSON:
                text = re.sub(rf"(?<=\w\w){third}\b", first, text)
        else:
            text = re.sub(rf"\b({mover.lower()}|s?he)\b", "I", text)
            text = re.sub(r"\b(his|her)\b", "my", text) if not re.search("jen|adam|ruth", text) else text
        return case._replace(question=text, speaker=mover)
    speaker = (
        chance.choice(PLAYERS) if case.game == "virus" and not re.search(r"\b(I|i|me|my)\b", text) else None
    )
    text = (
        re.sub(r"[.,?!:;]", "", text) if draw < 0.8 else re.sub(r"(?i)\b(the|can|a|az|his|her)\b ", "", text)
    )
    return case._replace(question=mistyped(text, chance) if draw > 0.9 else text, speaker=speaker)


def _cards(trait: str) -> list[Card]:
    wide = {"any": lambda card: not card.does("save"), "lying": lambda card: card.type != "event"}
    fits = wide.get(trait, lambda card: trait in traits_of(card) and (trait == "legs" or not card.needs_legs))
    return [card for card in printed_box().cards if fits(card)]


def _table(mover: str, card: Card, line: str, chance: random.Random) -> Any:
    """The card lies where the move needs it, or somewhere else, and other cards lie about."""
    state = table_after("virus", "")[1].working_copy()
    usual = {
        "use": "prepared",
        "load": "prepared",
        "prepare": "sideways",
        "retrieve": "scouted",
        "play": "hand",
    }
    places = ["prepared", "sideways", "scouted", "hand"]
    for player in state.players:
        player.attacking = [Attacker(size=1)] * chance.choice((0, 0, 1, 2))
        player.wounds = chance.choice(([], [], ["leg"], ["arm"]))
        placed = [
            (other, chance.choice(places)) for other in chance.sample(_cards("lying"), chance.randrange(3))
        ]
        if player.name == mover and card.type != "event":
            place = usual.get(line.split()[0], "prepared") if chance.random() < 0.6 else chance.choice(places)
            placed = [*(pair for pair in placed if pair[0].type != card.type), (card, place)]
        for other, place in placed:
            player.play_area = [entry for entry in player.play_area if entry.card != other.name]
            if place == "scouted":
                player.scouted.append(other.name)
            elif place == "hand":
                player.hand = [*(player.hand or ["Run", "Survivor"]), other.name]
            else:
                player.play_area.append(InPlay(card=other.name, prepared=place == "prepared"))
    return state


def _said(
    way: dict[str, str], lang: str, card: Card, other: str, chance: random.Random, *, it: bool = False
) -> str:
    phrase = chance.choice(parts(way[lang]))
    if it:
        phrase = (
            re.sub(r"(the )?{c}( card)?", "it", phrase)
            if lang == "en"
            else re.sub(r"a {c}val", "vele", phrase)
        )
        phrase = re.sub(r"(a )?{ct?}\w*", "", phrase)
    return phrase.format(c=card.name if lang == "en" else card.hungarian, ct=card.accusative, q=other)


def _with_pronoun(phrase: str, name: str, lang: str) -> str:
    forms = {"'s zombie": "hers" if name in _WOMEN else "his", "'s": "her" if name in _WOMEN else "his"}
    forms = {"nak": "neki", "t": "őt", "on": "rajta", " zombijára": "az övére"} if lang == "hu" else forms
    for ending, pronoun in {
        **forms,
        "": "az ő" if lang == "hu" else "her" if name in _WOMEN else "him",
    }.items():
        phrase = phrase.replace(name + ending, pronoun)
    return phrase


def composed(game: str, count: int, chance: random.Random) -> Iterator[MoveCase]:
    ways, frames = _WRITTEN[game], _WRITTEN["frames"]
    sizes = [len(parts(way["en"])) ** 0.6 for way in ways]
    for _ in range(count):
        lang = chance.choice(("en", "en", "hu"))
        mover, other, third = chance.sample(PLAYERS if game == "virus" else list(hero_cards()), 3)
        picked = chance.choices(ways, sizes, k=3)
        cards = [chance.choice(_cards(way.get("card", "any"))) for way in picked]
        asked = 1 + (chance.random() < 0.4)
        same = asked == 2 and picked[0]["line"] in _NEXT and cards[0].type != "event"
        if same:
            fitting = ("lying", *traits_of(cards[0]))
            picked[1] = chance.choice(
                [w for w in ways if w["line"] == _NEXT[picked[0]["line"]] and w["card"] in fitting]
            )
            cards[1] = cards[0]
        said = [
            _said(way, lang, card, other, chance, it=same and at == 1)
            for at, (way, card) in enumerate(zip(picked, cards, strict=True))
        ]
        move = chance.choice(frames[f"then_{lang}"]).format(a=said[0], b=said[1]) if asked == 2 else said[0]
        frame = chance.choice(parts(frames[lang])[: 9 if asked == 2 else None])
        he = "she" if mover in _WOMEN else "he"
        if asked == 2 and chance.random() < 0.3:
            frame, move = chance.choice(frames[f"if_{lang}"]), said[1]
            said[2] = re.sub(r"h[ae]t(ja|i)?\b", "", said[0]) if lang == "hu" else said[0]
        elif other in move and chance.random() < 0.25:
            frame = f"{chance.choice(frames[f'about_{lang}']).format(q=other)} {frame}"
            move = _with_pronoun(move, other, lang)
        question = frame.format(p=mover, he=he, o=third, a=move, x=said[2])
        lines = [
            way["line"].replace("Q", other).replace("C", card.name)
            for way, card in zip(picked, cards, strict=True)
        ]
        if game == "epics" and lines[0] != "hero" and chance.random() < 0.4:  # whoever has the turn
            question = re.sub(
                rf"\b({mover}|{he})\b", "I" if lang == "en" and question[:3] != mover[:3] else "", question
            )
        if game == "virus":
            state, lines = _table(mover, cards[0], lines[0], chance), [f"{mover} {line}" for line in lines]
        else:
            active = mover if chance.random() < (0.3 if lines[0] == "hero" else 0.9) else third
            throw = "roll" if chance.random() < (0.8 if lines[0] == "keep" else 0.1) else "dice"
            state = table_after(game, f"episode Serenity;hero {active};{throw} 6 5 5 3 2 1")[1]
        yield MoveCase(game, state, question, lines[:asked], weight=0.6)
