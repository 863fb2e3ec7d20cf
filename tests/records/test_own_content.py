"""A made-up set of cards, characters and missions, from its file to the end of a game."""

import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from companion.records.results import gather_chronicle
from companion.records.starting import sequels
from companion.records.virus.campaign import campaigns_in
from companion.records.virus.card_lists import users_box
from companion.records.virus.mission_form import MissionForm
from companion.records.virus.missions import find_mission
from companion.records.virus.own_content import delete_own
from companion.seat.seat import Seat
from companion.store.settings import corrections_path
from companion.table import Table
from companion.virus.cards import Box, printed_box
from companion.virus.game import Rules
from companion.virus.setup import new_game, read_seats
from tests.virus import physical
from tests.virus.playing import WHOLE_SET, own_cards

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/formats/v3/box.toml"
WINTER = {"Katana", "Nail Gun", "Sled", "Snowball", "Fur Coat", "Whetstone", "Hot Tea", "Ice Pit", "Radio"}
BRINGS = {
    "Mac": {"Katana"},
    "Inga": {"Husky", "Snowball", "Nail Gun", "Sled"},
    "Adam": set(),
    "W1": {"Katana"},
    "W2": {"Professor"},
    "W3": {"Beacon", "Nail Gun", "Husky", "Bonfire"},
}


@pytest.fixture
def start(cli):
    cli("box", "import", SAMPLE)

    def start(players="Mac", mission="1C", *options, lines=""):
        [new] = cli("new", "virus", "--players", players, "--mission", mission, "--json", *options)
        table = Table(Path(new["file"]))
        do(table, lines)
        return table

    return start


def do(table, lines):
    verdict = None
    for line in filter(None, lines.split("; ")):
        verdict = table.run(line)
        assert verdict.kind.allowed, f"{line}: {verdict.message}"
    return verdict


def shown(table, seat=0):
    return table.game.show(table.state)["players"][seat]


def imported(cli, tmp_path, text, *options, status=0):
    (path := tmp_path / "typed.toml").write_text(text, "utf-8")
    return cli("box", "import", path, *options, status=status)


def physical_game(library, seed):
    """Plays one game with every card entered. Returns its lines and its outcome."""
    rng, mission = random.Random(seed), find_mission(f"W{seed % 3 + 1}")
    players = rng.sample(["Mac", "Inga", "Adam"], rng.randint(1, 2))
    winter = WINTER if seed % 4 else set()
    every = (*library.cards, *mission.own_cards)
    table = physical.PhysicalTable([], mission, rng)
    for name in players:
        theirs = WHOLE_SET.keys() | winter | BRINGS[name] | BRINGS[mission.id]
        box = Box(cards=tuple(card for card in every if card.name in theirs), characters=library.characters)
        table.seats[name] = physical.Seat(name, len(players), rng, mission, box)
        table.seats[name].lucky, table.seats[name].ammo_telling = True, 1
    rules, lines = Rules({}), []  # the game needs nothing but its own copy
    state = new_game(library, read_seats(",".join(players)), mission, mixed_in=sorted(winter))
    for act in physical.whole_game(list(table.seats.values()), rng, rounds=12):
        verdict = rules.judge_line(state, act.line)
        lines.append(act.line)
        assert verdict.kind.allowed, (verdict.message, lines[-12:])
        state = verdict.after
        if act.line == "round":
            table.end_round()
            for seat, player in zip(table.seats.values(), rules.show(state)["players"], strict=True):
                real = seat.cards() | {
                    "draw_pile": player["cards"]["draw_pile"] and seat.cards()["draw_pile"]
                }
                assert player["cards"] == real
                assert (player["zombie_pile"], player["saved"]) == (seat.pile, seat.saved)
                assert set(player["wounds"]) == set(seat.wounds)
                assert state.outcome or player["draw_pile_expected"] == len(seat.draw_pile)
        if state.outcome or act.line == "round":
            assert state.outcome == table.outcome
        if state.outcome:
            break
    return lines, state.outcome


def test_physical_games_stay_in_step(cli):
    cli("box", "import", SAMPLE)
    assert sum(physical_game(users_box(), seed)[0].count("round") for seed in range(6)) > 20


@pytest.mark.long
def test_in_more_of_them_every_card_and_rule_takes_part(cli):
    cli("box", "import", SAMPLE)
    games = [physical_game(users_box(), seed) for seed in range(6, 120)]
    told = "\n".join(line for lines, _ in games for line in lines)
    for card in users_box().own.cards:
        acts = card.traits.is_used and card.traits.tracked and not card.reacts_to
        assert re.search(f" {'(use|play)' if acts else 'prepare'} {card.name}", told), card.name
    assert "scout 5" in told and " on 5" in told
    assert {outcome for _, outcome in games} == {"won", "lost", None}


def test_an_own_card_is_only_where_something_brings_it(start):
    assert own_cards(shown(start("Adam"))) == WHOLE_SET
    table = start("Mac,Adam")
    assert [own_cards(shown(table, seat)) - WHOLE_SET for seat in (0, 1)] == [{"Katana": 1}, {}]
    assert table.check("Adam scout Katana").kind == "illegal"
    table = start("Mac,Adam", "1C", "--with", "winter")
    assert own_cards(shown(table, 1)) - WHOLE_SET == Counter([*WINTER, "Snowball"])
    assert "Katana" in table.run("Adam cards").data["scouting"]


def test_a_card_that_is_only_text_is_carried_out_by_hand(start):
    table = start("Adam", "1C", "--with", "Winter", lines="set Radio prepared")
    verdict = table.run("használ rádiót")
    assert verdict.kind == "depends" and "felső három" in verdict.message.render("hu")


def test_large_zombie_cards_exist_only_in_their_mission(start):
    assert start().check("draw 6").kind == "error"
    table = start("Mac", "W2", lines="add 6; draw 6; prepare Katana; use Katana 6-osra")
    assert shown(table)["attacking"] == [{"size": 6, "killed": 4, "discarded": 0}]
    assert "bottom" in str(do(table, "kill 2").message)
    assert "no 5-zombie card" in str(table.check("add 5").message)


def test_saving_a_card_meets_the_goal_and_destroying_it_loses(start):
    table = start("Mac", "W2", lines="prepare Professor")
    assert table.check("destroy Professor").after.outcome == "lost"
    do(table, "play Safe House; save 2; round")
    assert table.state.outcome == "won"
    assert start("Mac", "W2", lines="save 4; round").state.outcome is None
    assert start("Mac", "W2", lines="play Professor; save 2; prepare Professor; round").state.outcome is None


def test_a_rule_in_words_is_shown_when_it_may_apply_and_survive_owns_up(start):
    table = start("Adam", "W1", lines="draw 1; hand Dog, Run, Run, Raid")
    assert shown(table)["wounds"] == ["leg"]
    assert "After scouting" in str(table.check("scout").message)
    assert "After scouting" not in str(table.check("play Dog").message)
    assert re.search("not allowed for.*After scouting", str(table.run("survive").message))
    table = start("Adam", "W3")
    assert "the fire" in str(table.check("prepare Dog").message)
    assert "the fire" not in str(table.check("prepare Machete").message)


def test_the_coach_plays_them(start, cli):
    table = start("Inga", "W2", lines="draw 1; hand Professor, Snowball, Safe House, Run")
    for _ in range(20):
        if (line := table.run("advise").data["line"]) == "round":
            break
        do(table, line)
    assert line == "round"
    rates = cli("simulate", "virus", "--players", "Mac", "--mission", "W2", "--games", "10", "--json")
    assert [each["games"] for each in rates] == [10, 10] and rates[0]["wins"]


def test_a_game_outlives_its_cards_and_travels(start, cli, tmp_path, move_to):
    table = start("Mac", "W2", lines="prepare Katana; save 1")
    cli("export", tmp_path / "game.txt")
    cli("backup", tmp_path / "all.zip")
    copy = shutil.copy(table.path, tmp_path / "copy.sqlite")
    move_to("empty")
    assert Table(copy).run("strike 2").kind.allowed
    cli("import", tmp_path / "game.txt")
    cli("do", "prepare Professor")
    cli("new", "virus", "--players", "Mac", status=2)
    cli("restore", tmp_path / "all.zip")
    cli("new", "virus", "--players", "Inga", "--mission", "W3")


def test_a_deleted_character_keeps_its_results_and_its_rematch(start, cli):
    table = start("Mac", "1B", "--with", "Winter", lines="save 4; round")
    with pytest.raises(Exception, match="needed by Mac and W1"):
        delete_own("own_cards", "Katana")
    delete_own("own_characters", "Mac")
    assert "Mac" in cli("stats")
    for sequel in sequels(table):
        assert {card.name for card in sequel.begin().own.cards} == WINTER


def test_a_campaign_goes_on_with_the_sets_that_are_mixed_in(start, cli):
    start("Adam", "1B", "--with", "Winter", lines="save 4; round")
    [campaign] = campaigns_in(gather_chronicle()[0])
    assert set(campaign.start(campaign.next).mixed_in) == WINTER


def test_a_friend_gets_it_all_and_is_told_first(start, cli, tmp_path, move_to):
    mine, mission = users_box(), find_mission("W3")
    cli("box", "export", tmp_path / "box.toml")
    cli("missions", "export", "W3", tmp_path / "W3.toml")
    friend = move_to("friend")
    told = cli("box", "import", tmp_path / "box.toml", "--dry-run")
    assert "New characters: Mac and Inga" in told and "W1, W2 and W3" in told
    assert not corrections_path("virus").exists() and not (friend / "missions").exists()
    assert "Beacon" in cli("new", "virus", "--players", "Adam", "--mission", tmp_path / "W3.toml")
    cli("box", "import", tmp_path / "box.toml")
    assert (users_box(), find_mission("W3")) == (mine, mission)


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_the_editor_keeps_every_rule(start, lang):
    for mission in map(find_mission, ("W1", "W2", "W3")):
        assert MissionForm(mission, lang).mission() == mission


def test_a_corrected_mission_is_offered_and_applied_as_an_entry(start, cli, tmp_path):
    table = start("Mac", "W1", lines="save 2")
    seat = Seat(table)
    assert not seat.view().notice.offers
    imported(cli, tmp_path, SAMPLE.read_text("utf-8").replace("count = 3", "count = 2"), "--replace")
    cli("show")
    assert "companion update" in cli.err
    assert seat.refresh()
    seat.act("offer", seat.view().seq)
    assert "2 saved" in seat.view().notice.text and table.seq == 1
    seat.act(seat.view().prompt.choices[0].id, seat.view().seq)
    assert table.check("round").after.outcome == "won" and not seat.view().notice.offers
    do(table, "undo")
    assert table.check("round").after.outcome is None
    assert "2 saved" in cli("update")
    imported(cli, tmp_path, SAMPLE.read_text("utf-8"), "--replace")
    do(table, "strike 1 as save 1")
    assert table.state.mission.goals[0].count == 2
    cli("export", tmp_path / "game.txt")
    cli("import", tmp_path / "game.txt")


def test_a_corrected_own_card_reaches_a_game_only_when_applied(start, cli):
    table = start(lines="save; correct Katana effect 5")
    assert (table.game.box.card["Katana"].effect.amount, users_box().card["Katana"].effect.amount) == (4, 5)
    assert "kill 5" in cli("update")
    cli("update", status=2)


def test_an_unknown_name_offers_to_add_it_unless_it_is_a_slip(start):
    table = start("Adam")
    assert table.run("Adam play Horse").offers[-1].line == "include Horse"
    assert [offer.line for offer in table.run("prepare Machette").offers] == ["Adam prepare Machete"]
    [offer] = table.run("scout nail gun").offers
    assert table.play(offer.move).kind == "legal"
    do(table, "scout nail gun; include winter; scout radio")


@pytest.mark.parametrize(
    ("question", "key", "expected"),
    [
        ("What does the Katana do?", "answer", "kill 4"),
        ("Mit csinál a szamurájkard?", "matches", "4 zombi megölése"),
        ("Mennyibe kerül a szánkó?", "answer", "1 kártya"),
        ("What does the Professor do?", "matches", "not in this game.*saved as 2"),
        ("Can Mac use the Katana on the 9?", "line", "Mac use Katana on 9"),
        ("Használhatja Inga a szamurájkardot Mac zombijai ellen?", "verdict", "legal"),
        ("Can Mac use the Husky?", "verdict", "illegal"),
        ("Hány sebe van Ingának?", "answer", "Inga"),
        ("What is this mission's special rule?", "answer", "After scouting a trap"),
        ("Mi a küldetés különleges szabálya?", "answer", "After scouting a trap"),
    ],
)
def test_questions_need_no_refit(start, cli, question, key, expected):
    start("Mac,Inga", "W1", lines="Mac add 9; Mac draw 9")
    [reply] = cli("ask", question, "--json", "--lang", "en" if question.isascii() else "hu")
    found = reply[key][0]["text"] if key == "matches" else reply[key]
    assert re.search(rf"\b{expected}", found), reply


def test_a_stored_game_with_own_content_opens_and_plays_on(cli):
    cli("import", SAMPLE.with_name("exported-own.txt"))
    [table] = cli("show", "--json")
    assert table["players"][0]["attacking"] == [{"size": 6, "killed": 4, "discarded": 0}]
    cli("do", "strike 2 as scout Sled")


CARD = '\ntype = "melee"\nretrieve = 1\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[own_cards.Machette]" + CARD, "slip for the printed Machete"),
        ("[cards.Machette]\nretrieve = 1", "Machete"),
        ("[own_cards.kutya]" + CARD, "printed card Dog"),
        ("[own_cards.Heal]" + CARD, "verb"),
        ("[own_cards.Undo]" + CARD, "verb"),
        ("[own_cards.Ruth]" + CARD, "character Ruth"),
        ("[own_cards.Bence]" + CARD, "players is called Bence"),
        ('[own_cards.Axe]\nhungarian = "Szánkó"' + CARD, "your card Sled"),
        ('[own_cards."<b>"]' + CARD, "begins with a letter"),
        ("[own_cards.Axe]\nprepare = 10" + CARD, "Axe.prepare"),
        ("[own_cards]" + CARD, "its own heading"),
        ("".join(f"[own_cards.Axe{n}]{CARD}" for n in range(101)), "100"),
        ('[own_characters.Bo]\nin_play = "Katanna"\ndeck = "3 Run, 3 Survivor, Dog, Lab, Pub"', "Katana"),
        ('[own_characters.Bo]\nin_play = "Dog"\ndeck = "3 Run, 3 Survivor, Dog, Lab, Pub"', "2 of Dog"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_and_nothing_is_imported(start, cli, tmp_path, text, cause):
    if "Bence" in text:
        start("Adam=Bence")
    before = users_box()
    imported(cli, tmp_path, text, status=2)
    assert cause in cli.err and users_box() == before


def test_a_campaign_of_fifteen_missions_ends(cli, tmp_path):
    codes = [f"{chapter}{letter}" for chapter in "12345" for letter in "ABC"]
    missions = (
        f'[[missions]]\nid = "{code}"\nname = "M"\ngoals = [{{ kind = "rounds", count = 1 }}]'
        for code in codes
    )
    imported(cli, tmp_path, "\n".join(missions))
    for code in codes:
        path = tmp_path / "home/games" / f"{code}.sqlite"
        start = new_game(printed_box(), read_seats("Adam"), find_mission(code))
        path.parent.mkdir(exist_ok=True)
        do(Table.create(path, "virus", start), "round")
    [campaign] = campaigns_in(gather_chronicle()[0])
    assert "15 of 15" in str(campaign.progress) and "is won" in str(campaign.outlook)


def test_the_manuals_example(cli, tmp_path):
    manual = (ROOT / "docs/missions.md").read_text("utf-8")
    imported(cli, tmp_path, manual.split("```toml\n")[1].split("```")[0])
    [game] = cli(*re.search("companion (new .*)", manual)[1].split(), "--json")
    assert [(each["wounds"], each["zombie_pile"][-1]) for each in game["players"]] == [(["leg"], 6)] * 2
    assert ["Katana" in each["cards"]["area_deck"] for each in game["players"]] == [False, True]
