"""A mission's rule that is only text may forbid what the referee allows."""

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.reading import Reading
from companion.asking.virus.kinds import GROUPS, in_group, traits_of
from companion.asking.virus.names import names
from companion.asking.words import vocabulary_for
from companion.core.text import LANGUAGES
from companion.virus.game import Rules

_TAGS_OF_VERBS = {"retrieve": "get", "prepare": "ready", "attack": "bite", "kill": "fight"}
_TAGS_OF_TRAITS = {"heals": "heal", "shooting": "shoot", "does-save": "save"}


def with_reminders(trial: Reading, game: Rules) -> Reading:
    """The last move depends on each that names its card, the card's type or its verb."""
    texts = trial.state.mission.rules_in_words
    if not (texts and trial.played) or trial.refused:
        return trial
    move, vocabulary = trial.played[-1].move, vocabulary_for(game.id, names(game, trial.state))
    tags = [_TAGS_OF_VERBS.get(move.verb, move.verb)] * (move.verb not in ("play", "use", "round"))
    for card in (game.box.card[name] for name in move.cards):
        tags += [group for group in GROUPS if in_group(card, group)]
        tags += [_TAGS_OF_TRAITS[trait] for trait in traits_of(card) if trait in _TAGS_OF_TRAITS]
    for text in texts:
        said = Passage([word for lang in LANGUAGES for word in vocabulary.read(text.render(lang))[1]])
        if said.has(*tags) or set(said.names("card_name")) & set(move.cards):
            trial = trial.provided(say("reminder", text=text)).citing("virus.missions")
    return trial
