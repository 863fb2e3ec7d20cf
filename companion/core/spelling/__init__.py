"""The dictionary word behind a typed one: its endings, and slips of the finger."""
