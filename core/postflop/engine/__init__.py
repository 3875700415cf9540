"""The numba solver: a spot laid out as arrays, and the kernels that iterate over them."""
