"""The trainers: dealing decisions, drilling leaks, and keeping the answers."""
