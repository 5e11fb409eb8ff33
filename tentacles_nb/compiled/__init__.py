"""All that knows how numba compiles and caches the games' kernels."""
