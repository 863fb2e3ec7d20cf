"""Entering a card and a character, with the card in one hand."""

from companion.records.virus.card_lists import users_box
from companion.seat.pages.layout import GUEST, OWNER
from companion.seat.seat import Seat
from companion.table import Table
from tests.seat.pages.browsing import Visitor


def test_a_card_and_its_character_are_entered_and_played():
    owner = Visitor(OWNER).show("own").press("new-card")
    owner.fill("name", "Katana").fill("retrieve", "2").fill("prepare", "1").fill("amount", "4")
    assert "2 cards to retrieve and 1 card to prepare. To use it, discard it: kill 4." in owner.text
    owner.fill("set", "Winter").press("another")
    owner.fill("name", "Flare").fill("type", "event").fill("retrieve", "1").fill("effect", "by-hand")
    owner.fill("text", "{All} [b]scout[/b] once.")
    assert "{All} [b]scout[/b] once." in owner.text
    owner.press("save", "new-character").fill("name", "Mac").fill("in_play", "katana")
    assert "7 of its 9" in owner.text
    owner.fill("deck", owner.control("deck").value + "Dog, Flare").press("save")
    assert users_box().cards_of_sets(["winter"]) == ["Katana", "Flare"]
    owner.show("setup").seat(Mac="", Adam="").fill("plays-Mac").fill("with-Winter").press("start")
    assert owner.play("Mac prepare Katana", "Adam scout Flare")


def test_a_fault_marks_its_field_and_keeps_what_was_typed():
    owner = Visitor(OWNER, lang="hu").show("own").press("new-card").fill("retrieve", "1")
    for field, typed in (("name", "Pisztolyy"), ("prepare", "x"), ("amount", "99")):
        owner.fill("name", "Fejsze").fill(field, typed).press("save")
        assert (owner.lobby.view.wrong, owner.control(field).value) == (field, typed)
        owner.fill(field, "")
    assert not users_box().own.cards


def test_a_card_that_turns_up_in_play_is_entered_and_joins_the_game(new_virus_game):
    path = new_virus_game("Adam")
    owner, seat = Visitor(OWNER, path), Seat(Table(path))
    seat.enter("scout horse")
    assert not any("Horse" in offer.label for offer in seat.view().notice.offers)
    seat.controls.open_page = owner.lobby.do
    seat.enter("scout horse")
    seat.act(seat.view().notice.offers[-1].id, seat.view().seq)
    owner.fill("type", "animal").fill("retrieve", "2").press("save")
    assert seat.enter("scout horse").kind.allowed


def test_a_guest_cannot_change_cards():
    assert "own" not in [entry.id for group in Visitor(GUEST).lobby.entries().values() for entry in group]
