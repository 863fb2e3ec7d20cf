import pytest

from companion.tui.widgets.tiles import tiles


@pytest.mark.parametrize("room", [-20, 0, 5, 9, 40])
@pytest.mark.parametrize("faces", [(), (1,), (1, 1, 4)])
def test_each_card_gets_a_tile_in_any_room(faces, room):
    drawn = ["".join(span.text for span in tile).strip(" ▐▌") for tile in tiles(faces, room)]
    assert drawn == [str(face) for face in faces]
