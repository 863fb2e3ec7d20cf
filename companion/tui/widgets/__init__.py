"""Parts of a screen that every game uses."""
