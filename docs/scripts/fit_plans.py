"""Fits the network that translates a question into plans. See docs/contributing/questions.md."""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from labelled import ASKING, mistyped, rows_of, table_after, written_plan
from plan_network import Batch, Translator

from companion.asking.answering import read
from companion.asking.notation import NEXT_STEP, name_in
from companion.asking.plans import MOST_WORDS
from companion.asking.question import Inquiry
from companion.asking.translating.inputs import SeenWord, seen_words
from companion.asking.translating.network import COPIED, END, START, Network
from companion.epics.heroes import hero_cards

_BATCH = 48
_AFRESH, _ONWARD = (28, 0.005), (3, 0.0012)
"""Epochs, and the rate of learning."""
_DROPOUT = 0.2
_LEAST_SEEN = 5
_STYLES = 3
"""How many other ways each question is typed in."""
_SHORT = 8
"""Players mostly ask in so few words, so those questions count twice."""
_ASIDES = rows_of(ASKING / "asides.tsv")
_PEOPLE = {"virus": ["Jennie", "Adam", "Ruth"], "epics": list(hero_cards())}


class Example(NamedTuple):
    words: list[SeenWord]
    symbols: list[str]


class _Packed(NamedTuple):
    features: np.ndarray
    written: list[int]
    mentions: np.ndarray
    copyable: list[bool]
    right: np.ndarray
    noisy: bool
    """False for `other`, which would look like any question with its odd word hidden."""


def _amid_talk(text: str, question: Inquiry, game: str, chance: random.Random) -> str:
    """With table talk around it, and perhaps a bystander."""
    frame = chance.choice([row["frame"] for row in _ASIDES if row["lang"] == question.lang])
    others = [name for name in _PEOPLE[game] if name not in question.names()]
    return frame.replace("{o}", chance.choice(others or ["Tom"])).replace("{q}", text)


def _restyled(row: dict[str, str], chance: random.Random) -> str:
    """As if chatty, dictated or thumb-typed."""
    text = row["question"]
    if len(text) < 70 and chance.random() < 0.3:
        text = _amid_talk(text, read(text, *table_after(row["game"], "")), row["game"], chance)
    if chance.random() < 0.6:
        text = re.sub(r"[.,?!:;]", "", text)
    if chance.random() < 0.25:
        text = re.sub(r"(?i)\b(the|az|his|her)\b ", "", text)
    if chance.random() < 0.4:
        words = text.split()
        at = chance.randrange(len(words))
        text = " ".join([*words[:at], mistyped(words[at], chance), *words[at + 1 :]])
    return text


def _example(row: dict[str, str], text: str) -> Example:
    steps = [[NEXT_STEP, *step.symbols] for step in written_plan(row["plan"])]
    words = seen_words(read(text, *table_after(row["game"], "")), row["game"])
    return Example(words, [symbol for step in steps for symbol in step][1:])


def _pack(example: Example, features: dict[str, int], symbols: dict[str, int]) -> _Packed:
    """A name that the question has must be copied, as an owner's own card can only be."""
    rows = [[features[each] for each in word.features if each in features] for word in example.words]
    table = np.zeros((len(rows), 28), np.int16)
    for at, row in enumerate(rows):
        table[at, : len(row)] = row[: table.shape[1]]
    plan = [START, *example.symbols, END]
    mentions = np.array([[word.symbol == symbol for word in example.words] for symbol in plan])
    copied = [bool(name_in(symbol)) and row.any() for symbol, row in zip(plan, mentions, strict=True)]
    kinds = [symbols[COPIED if is_copy else symbol] for symbol, is_copy in zip(plan, copied, strict=True)]
    made = np.eye(len(symbols), dtype=bool)[kinds] & ~np.array(copied)[:, None]
    shares = mentions / np.maximum(1, mentions.sum(1, keepdims=True))
    copyable = [bool(word.symbol) for word in example.words]
    right, noisy = np.hstack([made, mentions])[1:], example.symbols != ["other"]
    return _Packed(table, kinds[:-1], shares[:-1].astype(np.float32), copyable, right, noisy)


def _batch(packed: list[_Packed], spelled: torch.Tensor) -> Batch:
    """Hiding features, and some words' whole spelling, teaches it to read words that it has not seen."""
    steps = max(len(each.written) for each in packed)

    def padded(arrays: Iterator[np.ndarray]) -> torch.Tensor:
        arrays = list(arrays)
        whole = np.zeros((len(arrays), steps, *arrays[0].shape[1:]), arrays[0].dtype)
        for at, array in enumerate(arrays):
            whole[at, : len(array)] = array
        return torch.from_numpy(whole)

    features = torch.from_numpy(np.stack([each.features for each in packed])).long()
    unspelled = spelled[features] & (torch.rand(*features.shape[:2], 1) < 0.15)
    noisy = torch.tensor([each.noisy for each in packed])[:, None, None]
    features = features.masked_fill(noisy & (unspelled | (torch.rand(features.shape) < 0.08)), 0)
    return Batch(
        features,
        padded(np.array(each.written) for each in packed),
        padded(each.mentions for each in packed),
        torch.tensor([each.copyable for each in packed]),
        padded(each.right for each in packed),
    )


def _batches(ways: list[list[_Packed]], chance: random.Random) -> list[list[_Packed]]:
    """One way of typing each question. A batch has questions of one length, and plans of nearly one."""
    by_length = defaultdict[int, list[_Packed]](list)
    for each in map(chance.choice, ways):
        by_length[len(each.copyable)].append(each)
    batches = []
    for group in by_length.values():
        group.sort(key=lambda each: len(each.written) * chance.uniform(0.6, 1.6))
        batches += [group[at : at + _BATCH] for at in range(0, len(group), _BATCH)]
    chance.shuffle(batches)
    return batches


def _train(
    model: Translator, ways: list[list[_Packed]], spelled: torch.Tensor, epochs: int, rate: float
) -> None:
    chance = random.Random(0)
    dense = [weights for name, weights in model.named_parameters() if not name.startswith("words")]
    groups = [{"params": dense}, {"params": [model.words.weight]}]
    optimizer = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        batches, total = _batches(ways, chance), 0.0
        for at, packed in enumerate(batches):
            done = (epoch + at / len(batches)) / epochs
            for group in optimizer.param_groups:
                group["lr"] = rate * min(done * 30 + 0.02, 1, (1.01 - done) * 1.5)
            loss = -model(_batch(packed, spelled)).sum() / _BATCH
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(dense, 3)
            optimizer.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total * _BATCH / len(ways):.2f}", flush=True)


def _check(
    model: Translator, path: Path, examples: list[Example], features: dict[str, int], symbols: dict[str, int]
) -> None:
    """Raises ValueError unless the app's own arithmetic gives the chances that PyTorch does."""
    network = Network(path)
    for example in examples:
        chance, plan = next(network.translations(example.words))
        packed = _pack(example._replace(symbols=list(plan)), features, symbols)
        batch = Batch(*(torch.tensor(np.array([part])) for part in packed[:-1]))
        expected = model(batch._replace(features=batch.features.long())).sum().exp().item()
        if abs(chance - expected) > 0.15:
            raise ValueError(f"{plan}: {chance:.2f} in the app, and {expected:.2f} in PyTorch")


def _vocabulary(examples: list[Example]) -> dict[str, list[str]]:
    seen = Counter(
        each for example in examples for each in {f for word in example.words for f in word.features}
    )
    return {
        "features": ["", *sorted(each for each, count in seen.items() if count >= _LEAST_SEEN)],
        "symbols": sorted(
            {START, END, COPIED, *(symbol for example in examples for symbol in example.symbols)}
        ),
    }


def fit_plans(rows: list[dict[str, str]], path: Path, *, onward: bool) -> None:
    """`onward` goes on from the weights in the file, and so learns no new spelling or symbol."""
    chance = random.Random(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    plain = [_example(row, row["question"]) for row in rows]
    head, _, weights = path.read_bytes().partition(b"\n") if onward else (b"", b"", b"")
    known = json.loads(head) if onward else _vocabulary(plain)
    features, symbols = ({name: at for at, name in enumerate(known[key])} for key in ("features", "symbols"))
    ways = []
    for row, example in zip(rows, plain, strict=True):
        styled = [_example(row, _restyled(row, chance)) for _ in range(1 if onward else _STYLES)]
        fitting = [each for each in (example, *styled) if 0 < len(each.words) <= MOST_WORDS]
        packed = [_pack(each, features, symbols) for each in fitting]
        ways += [[*packed, *packed[:1]]] * (1 + (len(example.words) <= _SHORT)) if packed else []
    model = Translator(len(features), len(symbols), _DROPOUT)
    if onward:
        model.load(known, weights)
    spelled = torch.tensor([name.startswith("'") for name in features])
    _train(model, ways, spelled, *(_ONWARD if onward else _AFRESH))
    model.eval().save(path, [*features], [*symbols])
    print(f"{path.name}: {path.stat().st_size // 1000} kB")
    _check(model, path, plain[:20], features, symbols)
