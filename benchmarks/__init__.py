"""tdsl beside NumPy, PyTorch, torch.compile, JAX and Numba. See `python -m benchmarks --help`."""
