"""Generated programs, run on the compiled back end and on the NumPy oracle. `python -m tests.differential -h`."""
