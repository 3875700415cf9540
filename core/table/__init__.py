"""The rules that every table shares: what its seats are called, and how side pots form."""
