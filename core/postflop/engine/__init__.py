"""The numba solver. Importing its kernels is slow, so only solving does."""
