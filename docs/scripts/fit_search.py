"""Fits the rule search to the labelled questions. See docs/contributing/questions.md."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from fitting import write
from labelled import ASKING, RULEBOOK, mistyped, rows_of, table_after
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from companion.asking.answering import read
from companion.asking.features import concepts
from companion.asking.words import synonyms
from companion.core.text import LANGUAGES
from companion.core.weights import Features
from companion.rulebook import files, topics
from companion.rulebook.searching import NO_RULE, features_of, sentences_of, weights_file

_SHARPNESS = 5
"""Turns margins into the logarithms of chances."""
_WORTH_OF_A_CONCEPT = 2
_NAMES = ("Adam", "Jennie", "Ruth", "Robert")
_FOREIGN_FRAMES = {
    "en": ("{question} in {word}?", "what about the {word}", "{word}", "is there a {word}?", "{swapped}"),
    "hu": ("{word}ban {question}?", "mi a helyzet a {word}", "{word}", "van {word}?", "{swapped}"),
}


class Asked(NamedTuple):
    lang: str
    text: str
    rules: list[str]


def _written(game: str) -> Iterator[Asked]:
    for name in ("tuning", "stories", "phrasings"):
        rows = rows_of(RULEBOOK / f"{name}.tsv")
        yield from (
            Asked(row["lang"], row["question"], row["rules"].split()) for row in rows if row["about"] == game
        )
    for row in rows_of(ASKING / "tuning.tsv"):
        if row["game"] == game and row["kind"] in ("story", "none"):
            yield Asked(
                row["lang"], row["question"], row["expected"].split() if row["kind"] == "story" else [NO_RULE]
            )


def _from_the_rules(game: str) -> Iterator[Asked]:
    for entry in (entry for topic in topics(game) for entry in topic.entries):
        for lang in LANGUAGES:
            texts = [*[entry.title] * 4, entry.answer, entry.example, *(text for _, text in entry.advice)]
            yield from (Asked(lang, text.render(lang), [entry.id]) for text in texts)


def _varied(game: str, written: list[Asked], chance: random.Random) -> Iterator[Asked]:
    """The same questions mistyped, in other words and amid small talk; and others about what no rule has."""
    talk, foreign = rows_of(RULEBOOK / "chatter.tsv"), rows_of(RULEBOOK / "foreign.tsv")
    short = [each for each in written if len(each.text) < 60 and each.rules != [NO_RULE]]
    for each in written:
        draw = chance.random()
        if draw < 0.2:
            yield each._replace(text=mistyped(each.text, chance))
        elif draw < 0.3:
            said = [row["question"] for row in chance.sample(talk, 6) if row["lang"] == each.lang]
            yield each._replace(text=" ".join([*said[1:], f"{each.text.rstrip('?.')}?", *said[:1]]))
        elif draw < 0.35 and game == "virus" and each.rules != ["virus.setup"]:
            yield each._replace(text=f"{chance.choice(_NAMES)} {each.text}")
    for lang in LANGUAGES:
        for words in synonyms(game, lang):
            pattern = re.compile(rf"(?i)\b({'|'.join(map(re.escape, words[:3]))})")
            using = [each for each in short if each.lang == lang and pattern.search(each.text)]
            for word in words[1:9] if using[5:] else ():
                yield from (
                    each._replace(text=pattern.sub(word, each.text, 1)) for each in chance.sample(using, 1)
                )
    for row in foreign:
        asked = chance.choice(
            [each for each in chance.sample(short, 40) if each.lang == row["lang"]] or short
        )
        question, word = asked.text.rstrip("?."), row["question"]
        swapped = question.replace(max(question.split(), key=len), word)
        frames = _FOREIGN_FRAMES[row["lang"]]
        for frame in (frames[0] if row["about"] == "other_game" else frames[-1], chance.choice(frames[1:-1])):
            yield Asked(row["lang"], frame.format(question=question, word=word, swapped=swapped), [NO_RULE])


def _stems(text: str) -> set[str]:
    return {word[:5] for _, words in sentences_of(text) for word in words}


def fit_search(game: str) -> None:
    chance = random.Random(0)
    written = [*_written(game), *_from_the_rules(game)]
    seen = Counter(stem for each in written for stem in _stems(each.text))
    others = [each for other in files.contents() if other != game for each in _written(other)]
    strange = [each._replace(rules=[NO_RULE]) for each in others if len(_stems(each.text) - seen.keys()) > 0]
    varied = [*_varied(game, written, chance), *chance.sample(strange, min(len(strange), len(written) // 12))]

    def features(asked: Asked, own: int, helped: bool) -> Features:
        """A word counts as heard only if some other question has it, as it will be for a new question."""
        sentences = sentences_of(asked.text)
        unheard = [
            word for weight, words in sentences if weight == 1 for word in words if seen[word[:5]] <= own
        ]
        return features_of(
            sentences, unheard, concepts(read(asked.text, *table_after(game, ""))) if helped else ()
        )

    vectorizer = DictVectorizer(dtype=np.float32)
    views = [(varied, 0, False), (written, 1, False), (written, 1, True)]  # `rulebook.search` has no concepts
    rows = vectorizer.fit_transform(features(each, *view) for group, *view in views for each in group)
    counts, names = rows.getnnz(axis=0), vectorizer.feature_names_
    scales = np.where(counts > 2, 1 + np.log(rows.shape[0] / counts), 0) / 14
    scales *= [_WORTH_OF_A_CONCEPT if name.startswith("c ") else 1 for name in names]
    labels = np.array([each.rules[0] for each in (*varied, *written, *written)])
    scaled, importance = rows.multiply(scales).tocsc(), [0.55] * len(varied) + [0.7] * 2 * len(written)

    def fitted(columns: np.ndarray, right: np.ndarray) -> np.ndarray:
        part = scaled[:, columns].tocsr()
        part.indices, part.indptr = part.indices.astype(np.int32), part.indptr.astype(np.int32)
        model = LinearSVC(tol=0.05, fit_intercept=False, random_state=0).fit(part, right, importance)
        return model.coef_.T * scales[columns, None]

    weights = fitted(np.arange(len(names)), labels)
    weights -= np.median(weights, axis=1, keepdims=True)  # what all the rules share tells none apart
    worth = np.abs(weights) * counts[:, None] ** 0.3
    kept = worth > np.sort(worth.ravel())[-(10_000 + 13 * len(written))]
    kept[names.index("always")] = True
    rules, weights = np.unique(labels), weights * kept
    for at, rule in enumerate(rules):  # again, so that the weights that are kept make up for the others
        columns = np.flatnonzero(kept[:, at])
        weights[columns, at] = (weights[columns, at] + fitted(columns, labels == rule)[:, 0]) / 2
    write(weights_file(game), names, rules, weights * _SHARPNESS, [f"s {stem}" for stem in seen])
