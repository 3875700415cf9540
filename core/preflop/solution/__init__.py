"""A solved table: reading it, saving it, and finding it again."""
