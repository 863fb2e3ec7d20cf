"""Fits the rule search to the labelled questions. It takes about two minutes. See docs/rule-search.md."""

import argparse
import json
import math
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from search_quality import QUESTIONS, Question, read_questions, with_slip
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from companion.core.text import LANGUAGES
from companion.rulebook import GAMES, topics
from companion.rulebook.finder.clues import clues_in
from companion.rulebook.finder.fitting import refit
from companion.rulebook.finder.index import UNANSWERED, Index
from companion.rulebook.finder.lexicon import is_foreign
from companion.rulebook.finder.post import Post, read_post
from companion.rulebook.finder.ranking import rank
from companion.rulebook.finder.weights import NO_RULE, SCALE, Weights, weights_file

FOLDS = 5
STORY_WEIGHT = 2.0
SHORT_WEIGHT = 0.7
PADDED_WEIGHT = 0.7
PHRASING_WEIGHT = 0.3
THINNED_WEIGHT = 0.4
THINNED_COPIES = 3
LEFT_OUT_SHARE = 0.35
SMALLEST_KEPT = 0.06
# The share of unanswerable questions that the search is to expect. The higher, the sooner it shows nothing.
UNANSWERABLE_SHARE = 0.2
NEVER_HEARD = "qwxzyq"


class Example(NamedTuple):
    clues: dict[str, float]
    rule: str
    weight: float
    post: Post | None = None
    """Only a question has one, and only questions teach when to show nothing."""
    fold: int = -1
    is_copy: bool = False
    """A thinned copy does not make its clues any less rare."""


def padded(question: Question, chatter: list[Question]) -> Question:
    """The question as a post on a forum, with talk before and after it that has no bearing on it."""
    chance = random.Random(question.text)
    talk = [
        line.text for line in chatter if line.lang == question.lang and line.about in (question.about, "any")
    ]
    *before, after = chance.sample(talk, chance.randint(2, 6))
    told = question.text if question.text[-1] in ".?!" else f"{question.text}?"
    return question._replace(text=" ".join([*before, told, after * chance.randint(0, 1)]))


def disguised(question: Question, index: Index) -> Question:
    """The question as if the vocabulary lacked its foreign words, as it will lack those of most new ones."""

    def unknown(word: re.Match[str]) -> str:
        if not any(map(is_foreign, index.reader.read(word[0]).terms)):
            return word[0]
        made_up = f"{chr(97 + len(word[0]))}{chr(97 + len(question.text) % 26)}{NEVER_HEARD}"
        return made_up.title() if word[0][0].isupper() else made_up

    return question._replace(text=re.sub(r"\w+", unknown, question.text))


def thinned(post: Post, chance: random.Random) -> Post:
    """The post with some of its words left out, so that no rule comes to rest on a single one."""

    def some(items: Iterable[Any]) -> list[Any]:
        return [item for item in items if chance.random() > LEFT_OUT_SHARE]

    return [
        sentence._replace(
            reading=sentence.reading._replace(
                terms=some(sentence.reading.terms), spellings=tuple(some(sentence.reading.spellings))
            )
        )
        for sentence in post
    ]


def from_questions(game: str, index: Index) -> Iterator[Example]:
    chatter = read_questions(QUESTIONS / "chatter.tsv")
    for name, weight in (("tuning", SHORT_WEIGHT), ("stories", STORY_WEIGHT)):
        for question in read_questions(QUESTIONS / f"{name}.tsv"):
            if question.about != game:
                continue
            lot = zlib.crc32(question.text.encode())
            versions = [(question, weight)]
            if name == "stories" or lot % 7 == 0:
                versions.append((padded(question, chatter), PADDED_WEIGHT))
            if lot % 3 == 0:
                versions.append((with_slip(question), 0))
            if not question.right:
                versions.append((disguised(question, index), 0))
            for version, share in versions:
                post = read_post(version.text, index.reader, index.lexicon)
                yield Example(clues_in(post, index.lexicon), question.first, share, post, lot % FOLDS)
            if name == "stories" and question.right:
                post, chance = read_post(question.text, index.reader, index.lexicon), random.Random(lot)
                for _ in range(THINNED_COPIES):
                    clues = clues_in(thinned(post, chance), index.lexicon)
                    yield Example(clues, question.first, THINNED_WEIGHT, fold=lot % FOLDS, is_copy=True)


def from_rulebook(game: str, index: Index) -> Iterator[Example]:
    for entry in (entry for topic in topics(game) for entry in topic.entries):
        for text in filter(None, (entry.title, entry.answer, entry.detail, entry.example, entry.ruling)):
            for lang in LANGUAGES:
                for sentence in read_post(text.render(lang), index.reader, index.lexicon):
                    yield Example(clues_in([sentence._replace(weight=1)], index.lexicon), entry.id, 0.7)
    for rule_id, concepts in index.phrasings:
        clues = {concept: len(concepts) ** -0.5 for concept in sorted(concepts)}
        yield Example(clues, NO_RULE if rule_id == UNANSWERED else rule_id, PHRASING_WEIGHT)


def fitted(examples: list[Example], doubt: dict[str, float]) -> str:
    """The text of a weights file: a linear support vector machine for each rule, and one for no rule."""
    examples = [example for example in examples if example.weight]
    originals = [example for example in examples if not example.is_copy]
    uses = Counter(clue for example in originals for clue in example.clues)
    # A rare clue tells more. One met only in a question and its padded copy tells nothing.
    rarity = {clue: math.log(len(originals) / n) / 5 for clue, n in uses.items() if n > 2 or "+" not in clue}
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(
        {clue: strength * rarity[clue] for clue, strength in example.clues.items() if clue in rarity}
        for example in examples
    )
    table.indices, table.indptr = table.indices.astype(np.int32), table.indptr.astype(np.int32)
    rules, shares = np.array([e.rule for e in examples]), np.array([e.weight for e in examples])
    answerable = rules != NO_RULE
    ranker = LinearSVC(tol=0.01, dual=True, random_state=0)
    ranker.fit(table[answerable], rules[answerable], shares[answerable])
    doubter = LinearSVC(tol=0.01, dual=True, random_state=0).fit(table, ~answerable, shares)
    columns = np.vstack([ranker.coef_, doubter.coef_]).T
    base = np.concatenate([ranker.intercept_, doubter.intercept_]).round(3).tolist()
    heard = {clue for example in examples if example.rule != NO_RULE for clue in example.clues}
    lines = []
    for clue, column in zip(vectorizer.feature_names_, columns, strict=True):
        row = column * rarity[clue]
        kept = np.flatnonzero(abs(row) >= SMALLEST_KEPT * (2 if "+" in clue else 1))
        if len(kept) or (clue in heard and "+" not in clue):
            lines.append(f"{clue}\t" + " ".join(f"{rule} {round(row[rule] * SCALE)}" for rule in kept))
    heading = {"doubt": doubt, "base": dict(zip([*ranker.classes_.tolist(), NO_RULE], base, strict=True))}
    return "\n".join([json.dumps(heading), *sorted(lines), ""])


def fitted_doubt(examples: list[Example], index: Index) -> dict[str, float]:
    """A logistic regression on the signs that each question gives to weights that were fitted without it."""
    signs, unanswerable = [], []
    for fold in range(FOLDS):
        weights = Weights(fitted([example for example in examples if example.fold != fold], {}).encode())
        for example in examples:
            if (
                example.post
                and example.fold == fold
                and (ranking := rank(example.post, index, weights)).scores
            ):
                signs.append(ranking.signs)
                unanswerable.append(example.rule == NO_RULE)
    share = float(np.mean(unanswerable))
    balance = {True: UNANSWERABLE_SHARE / share, False: (1 - UNANSWERABLE_SHARE) / (1 - share)}
    vectorizer = DictVectorizer(sparse=False)
    table = vectorizer.fit_transform(signs)
    model = LogisticRegression(fit_intercept=False, class_weight=balance, max_iter=1000).fit(
        table, unanswerable
    )
    return dict(zip(vectorizer.feature_names_, model.coef_[0].round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="fit only this one")
    only = parser.parse_args().game
    short = [question for question in read_questions(QUESTIONS / "tuning.tsv") if question.right]
    for game in [only] if only else GAMES:
        refit(game, [(question.text, question.right) for question in short if question.about == game])
        index = Index(game)
        examples = [*from_questions(game, index), *from_rulebook(game, index)]
        weights_file(game).write_text(fitted(examples, fitted_doubt(examples, index)), encoding="utf-8")


if __name__ == "__main__":
    main()
