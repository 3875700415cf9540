"""The range lab: a range on a board, and its equity against another."""
