"""The rules of one spot: its sizes, its betting tree, its lines and its payoffs."""
