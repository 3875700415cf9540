"""Solving the decisions of a played hand. Nothing here touches the store, so it can run on any machine."""
