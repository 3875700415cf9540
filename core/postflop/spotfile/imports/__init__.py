"""Other solvers' spot files."""
