"""Compiles kernels with numba, keeps their machine code on disk, and calls it."""
