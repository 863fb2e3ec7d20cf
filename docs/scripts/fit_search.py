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

    def features(asked: Asked, own: int) -> Features:
        """A word counts as heard only if some other question has it, as it will be for a new question."""
        sentences = sentences_of(asked.text)
        unheard = [
            word for weight, words in sentences if weight == 1 for word in words if seen[word[:5]] <= own
        ]
        helped = own and chance.random() < 0.7  # `rulebook.search` is also called with no concepts
        return features_of(
            sentences, unheard, concepts(read(asked.text, *table_after(game, ""))) if helped else ()
        )

    vectorizer = DictVectorizer(dtype=np.float32)
    rows = vectorizer.fit_transform(
        features(each, own) for own, group in enumerate((varied, written)) for each in group
    )
    counts = rows.getnnz(axis=0)
    rarity = np.where(counts > 1, 1 + np.log(rows.shape[0] / counts), 0) / 14
    scaled = rows.multiply(rarity).tocsr()
    scaled.indices, scaled.indptr = scaled.indices.astype(np.int32), scaled.indptr.astype(np.int32)
    importance = [0.4] * len(varied) + [1.0] * len(written)
    fitted = LinearSVC(C=0.6, tol=0.05, fit_intercept=False, random_state=0)
    fitted.fit(scaled, [each.rules[0] for each in (*varied, *written)], importance)
    weights = fitted.coef_.T * rarity[:, None]
    weights -= np.median(weights, axis=1, keepdims=True)  # what all the rules share tells none apart
    worth = np.abs(weights) * counts[:, None] ** 0.3
    weights *= worth > np.sort(worth.ravel())[-(10_000 + 7 * len(written))]
    known = [f"s {stem}" for stem in seen]
    write(weights_file(game), vectorizer.feature_names_, fitted.classes_, weights * _SHARPNESS, known)
