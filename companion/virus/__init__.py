"""After the Virus (Túlélők Szövetsége): state, moves, referee, cards, missions and draw odds."""

from companion.core.text import Catalog

say = Catalog(__file__)
