"""One parser for each poker site."""
