"""A solution as a database, as JSON and as CSV."""
