"""Lines as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import rulebook
from companion.core.errors import InputError
from companion.core.text import LANGUAGES
from companion.virus.cards import printed_box
from companion.virus.language.moves import SHAPES
from companion.virus.language.reader import LineReader
from companion.virus.language.vocabulary import vocabulary
from companion.virus.wording import move_in_words
from tests.virus.playing import ALL_ZOMBIE_CARDS, Playing, zombie_cards

GAME = Playing("Adam,Jennie=Zsófi,Ruth=Scout")


def read(line):
    return LineReader(GAME.rules.box, GAME.state).read(line).line


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  ADAM   Wound\tLEG ", "Adam wound leg"),
        ("Ádám sebesülés láb", "Adam wound leg"),
        ("adam: seb kar.", "Adam wound arm"),
        ("Adam use Gasoline, Lab", "Adam use Gasoline, Lab"),
        ("Adam play Raid lab", "Adam play Raid, Lab"),
        ("Adam használ Medkit láb", "Adam use Medkit leg"),
        ("Adam set Lab prepared", "Adam set Lab prepared"),
        ("Adam set wounds láb", "Adam set wounds leg"),
        ("zsofi ment 2", "Jennie save 2"),
        ("Scout scout Scout", "Ruth scout Scout"),
        ("Adam húz 1, 2-es", "Adam draw 1 2"),
        ("Adam kill card 2", "Adam kill-card 2"),
        ("Adam megöl 1 zombit a 3-ason", "Adam kill zombie 1 on 3"),
        ("Adam play safehouse", "Adam play Safe House"),
        ("Adam kijátszik Búvóhelyet", "Adam play Safe House"),
        ("Adam fut", "Adam play Run"),
        ("Adam készenlétbe helyez Forgócsöves géppuskát 2 lőszerrel", "Adam prepare Minigun ammo 2"),
        ("Adam tölt Pisztoly Tölténytárral", "Adam load Pistol with Magazine"),
        ("Adam use chain on 4 at Ruth", "Adam use Chainsaw at Ruth on 4"),
        ("Adam use Medkit on Ruth", "Adam use Medkit at Ruth"),
        ("Adam átad Kutyát Jennie-nek", "Adam give Dog to Jennie"),
        ("Adam set draw pile 7", "Adam set draw-pile 7"),
        ("Adam hand 2 Run, Safe House", "Adam hand Run, Run, Safe House"),
        ("KÖR", "round"),
        ("Adam scout Lab", "Adam scout Lab"),
        ("Adam használ Kocsma láb", "Adam use Pub leg"),
        ("Adam use Dog on 2", "Adam use Dog on 2"),
    ],
)
def test_reads(typed, meant):
    assert read(typed) == meant
    assert read(meant) == meant


def test_every_card_is_read_by_both_its_names():
    for card in printed_box().cards:
        assert (
            read(f"Adam play {card.hungarian.upper()}")
            == read(f"Adam play {card.name}")
            == f"Adam play {card.name}"
        )


@pytest.mark.parametrize(
    ("typed", "cause", "nearest"),
    [
        ("Adma wound leg", "'adma' is not in this game", "Adam wound leg"),
        ("Robert wound leg", "'Robert' is not in this game", "Adam wound leg"),
        ("Adam wuond leg", "'wuond' is not a move", "Adam wound leg"),
        ("Adam wound lag", "'lag' is not", "Adam wound leg"),
        ("Adam play Chainsow", "'chainsow' is not", "Adam play Chainsaw"),
        ("Adam play Safe Hose", "'safe hose' is not", "Adam play Safe House"),
        ("Adam play cro", "could be Crowbar or Crossfire", "Adam play Crowbar"),
        ("Adam draw 5", "'5' is not a whole number from 1 to 4", "Adam draw 1 2"),
        ("Adam save -1", "'-1' is not a whole number", "Adam save 1"),
        ("Adam save 10000", "from 1 to 9999", "Adam save 1"),
        ("Adam wound", "needs leg, arm or brain", "Adam wound leg"),
        ("Adam wound leg arm", "'arm' does not fit", "Adam wound leg"),
        ("wound leg", "Whose move", "Adam wound leg"),
    ],
)
def test_an_error_names_the_cause_and_the_nearest_line(typed, cause, nearest):
    verdict = GAME.check(typed)
    assert verdict.kind == "error"
    assert cause in str(verdict.message)
    assert f"'{nearest}'" in str(verdict.message)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_suggestion_in_hungarian_reads_as_the_same_move(shape):
    line = f"Ruth {shape.example}"
    assert read(vocabulary().suggestion(line).render("hu").strip("„”")) == read(line)


def test_completion_offers_the_likeliest_card_first():
    assert GAME.rules.completions(GAME.state, "Adam prepare ma", "en")[0] == "Adam prepare machete"
    assert GAME.rules.completions(GAME.state, "Adam újra", "hu") == ["Adam újrakever"]


WORDS = [
    *SHAPES, *{word: 0 for shape in SHAPES.values() for word in shape.words}, *printed_box().card,
    "confirm", "correct", "prepare", "effect", "type", "deck", "Adam", "Jennie", "Robert",
    "on", "at", "with", "ammo", "X", "0", "1", "1", "2", "2", "3", "4", "9", "2-es", ",", "-",
]  # fmt: skip
LINES = st.tuples(
    st.sampled_from(["Adam ", "Adam ", "force Adam ", "Jennie ", "", "correct "]),
    st.sampled_from(list(SHAPES)),
    st.lists(st.sampled_from(WORDS), max_size=4),
).map(lambda parts: f"{parts[0]}{parts[1]} {' '.join(parts[2])}")


@pytest.mark.long
@settings(max_examples=120)
@given(st.sampled_from(["1B", "2A", "2B"]), st.lists(LINES | st.text(max_size=30), min_size=10, max_size=40))
def test_any_text_gives_a_verdict_and_keeps_all_14_cards(mission, lines):
    game = Playing("Adam,Jennie", mission)
    for line in lines:
        verdict = game.check(line)
        assert all(verdict.message.render(lang) for lang in LANGUAGES)
        assert all(rulebook.entry(rule) for rule in verdict.rules)
        assert verdict.rules or verdict.kind == "error"
        game.state = verdict.after or game.state
        if not line.startswith("force"):
            assert "illegal" not in [game.check(offer.move.line).kind for offer in verdict.offers]
        assert zombie_cards(game.shown()) == ALL_ZOMBIE_CARDS


@pytest.mark.parametrize(
    ("line", "english", "hungarian"),
    [
        ("Adam use Car on 1", "Adam uses Car on the 1", "Adam használja az Autót az 1-es zombikártya ellen"),
        ("Adam heal leg at Zsófi", "Adam heals Zsófi's leg", "Adam meggyógyítja Zsófi lábát"),
        ("Jennie kill 2 on 3", "Zsófi kills 2 zombies on the 3", "Zsófi megöl 2 zombit a 3-as kártyáról"),
        ("Adam attack arm", "Adam takes a wound in the arm", "Adam támadást kap a karjára"),
        ("Adam megszerez Élelmet", "Adam retrieves Food", "Adam megszerzi az Élelmet"),
        ("round", "round 1 ends", "véget ér az 1. kör"),
    ],
)
def test_a_move_in_words(line, english, hungarian):
    words = GAME.rules.describe_move(GAME.state, GAME.rules.read(GAME.state, line))
    assert words.in_all_languages() == {"en": english, "hu": hungarian}


@settings(max_examples=30)
@given(st.lists(LINES, min_size=20, max_size=40))
def test_every_move_that_can_be_read_has_words_and_a_line_that_reads_back(lines):
    for line in [*lines, *(f"Adam {shape.example}" for shape in SHAPES.values())]:
        try:
            move = LineReader(GAME.rules.box, GAME.state).read(line)
        except InputError:
            continue
        for with_player in (True, False):
            words = move_in_words(GAME.rules.box, GAME.state, move, with_player=with_player)
            assert all(words.in_all_languages().values())
        assert read(move.line) == move.line


@pytest.mark.parametrize("players", ["Adam=Ruth!,Ruth", "Ruth,Adam=Ruth!"])
def test_a_nickname_never_takes_a_seated_characters_name(players):
    game = Playing(players)
    assert [game.rules.read(game.state, f"{who} save").player for who in ("Ruth", "ruth!")] == [
        "Ruth",
        "Adam",
    ]


@pytest.mark.parametrize(
    ("before", "line", "offered"),
    [
        ("wound leg; wound arm; draw 1", "attack", ["Adam attack brain"]),
        ("wound leg", "wound", ["Adam wound arm"]),
        ("wound arm", "heal lgg", ["Adam heal arm"]),
        ("draw", "attack", []),
        ("wound leg; draw 1", "play Rnu", []),
        ("", "draw 5", []),
    ],
)
def test_an_illegal_move_is_never_offered(adam, before, line, offered):
    adam.do(before)
    assert [offer.move.line for offer in adam.check(line).offers] == offered


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("use Car", "Adam használja az Autót a 2-es zombikártya ellen"),
        ("play Run", "Adam kijátssza a Futást a 2-es zombikártya ellen"),
        ("kill 1", "Adam megöl 1 zombit a 2-es kártyáról"),
        ("attack leg", "Adam támadást kap a lábára a 2-es zombikártyától"),
        ("attack", "Adam támadást kap a lábára"),
        ("wound", "Adam megsebesül a lábán"),
        ("prepare Chainsow", "Adam készenlétbe helyezi a Láncfűrészt"),
    ],
)
def test_a_hint_in_hungarian_is_a_sentence_that_can_be_typed(adam, line, hint):
    adam.do("add 2 3; draw 2 3")
    verdict = adam.check(line)
    assert f"„{hint}”" in verdict.message.render("hu")
    assert adam.check(hint).kind == adam.check(verdict.offers[0].line).kind != "illegal"


def test_an_example_may_name_someone_who_is_not_playing():
    assert Playing("Ruth").check("give").kind == "error"


def test_a_discarded_card_is_not_taken_to_be_in_the_area_deck(adam):
    adam.do("discard Run; discard Survivor")
    assert adam.rules.completions(adam.state, "scout ", "en")[0] == "scout VIP"


@pytest.mark.parametrize("nickname", ["Leg", "Run", "2", "Safe House"])
def test_a_target_may_be_named_like_a_word_of_the_game(nickname):
    game = Playing(f"Adam={nickname},Ruth")
    assert game.rules.read(game.state, f"Ruth use Shotgun at {nickname}").line == "Ruth use Shotgun at Adam"


@pytest.mark.parametrize("number", [5, 99])
def test_no_number_after_a_card_breaks_the_reply(number):
    game = Playing()
    game.do("draw 1")
    for card in game.rules.box.cards:
        for force in ("", "force "):
            assert all(game.check(f"{force}use {card.name} {number}").message.in_all_languages().values())
    assert game.check(f"play Run {number}").kind == "error"


def test_two_numbers_before_a_card_of_a_hand_are_ambiguous():
    verdict = GAME.check("Adam hand 1 1 Run, Survivor, Dog")
    assert (verdict.kind, "zombies 1 2" in str(verdict.message)) == ("error", True)
