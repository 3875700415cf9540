"""The inspector, and the pages behind it, which look into an open solution."""
