"""The compiled pass over the tree."""
