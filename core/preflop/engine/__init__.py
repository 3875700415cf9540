"""Counterfactual regret minimisation for many seats."""
