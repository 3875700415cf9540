"""Flop reports: one spot, solved over many flops."""
