"""The vocabulary and the phrasings fit each other and the rule texts."""

import pytest

from companion.rulebook import GAMES, files, schema, topics
from companion.rulebook.finder.index import UNANSWERED
from companion.rulebook.finder.lexicon import CONCEPT_MARK, FOREIGN, Lexicon
from companion.rulebook.finder.phrasebook import compile_phrasebook, load_phrasebook
from companion.rulebook.finder.reader import Reader
from companion.rulebook.finder.words import WordFinder

each_game = pytest.mark.parametrize("game", GAMES)


def phrasings(game):
    written = schema.PhrasingsFile.model_validate(files.read(f"finder/phrasings/{game}"))
    return written.rules | written.named


@each_game
def test_every_rule_has_phrasings_and_nothing_else_does(game):
    ids = {found.id for topic in topics(game) for found in topic.entries}
    assert phrasings(game).keys() - {UNANSWERED} == ids


@each_game
def test_the_compiled_phrasings_are_up_to_date(game):
    assert load_phrasebook(game) == compile_phrasebook(game), "run docs/scripts/search_fit.py"


@each_game
def test_the_compiled_vocabulary_is_up_to_date(game):
    assert vars(Lexicon(game, compiled=True)) == vars(Lexicon(game)), "run docs/scripts/search_fit.py"


@each_game
def test_phrasings_use_only_words_of_the_vocabulary(game):
    finder = WordFinder(Lexicon(game))
    spellings = set(" ".join(phrasings(game).values()).replace(";", " ").split()) - {"a", "of", "my"}
    found = {spelling: finder.find(spelling, "en") for spelling in spellings}
    assert [spelling for spelling, words in found.items() if not words or words[0].guessed] == []


@each_game
def test_no_phrasing_has_a_word_that_marks_a_question_as_unanswerable(game):
    reader = Reader(Lexicon(game))
    listed = ";".join(phrasings(game).values()).split(";")
    assert [phrasing for phrasing in listed if reader.read_keywords(phrasing) & set(FOREIGN)] == []


@each_game
def test_vocabulary_refers_only_to_concepts_that_it_defines(game):
    defined = set()
    for name in ("common", "foreign", game):
        vocabulary = schema.VocabularyFile.model_validate(files.read(f"finder/vocabulary/{name}"))
        defined |= vocabulary.concepts.keys() | vocabulary.light.keys()
    lexicon = Lexicon(game)
    lists = [listed for index in (lexicon.gapped, *lexicon.phrases.values()) for listed in index.values()]
    parts = {part for listed in lists for phrase in listed for part in phrase.parts}
    used = {part.removeprefix(CONCEPT_MARK) for part in parts if part.startswith(CONCEPT_MARK)}
    used |= lexicon.broader.keys() | {wide for wider in lexicon.broader.values() for wide in wider}
    used |= {*lexicon.kinds, *lexicon.kinds.values()}
    used |= {need for topic in topics(game) for found in topic.entries for need, _ in found.advice}
    assert used - defined == set()
