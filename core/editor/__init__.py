"""The state behind the spot editor: the draft, its fields and its errors."""
