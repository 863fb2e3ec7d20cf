"""What a table works out from its journal: which moves stand, and what undo or a strike makes of them."""
