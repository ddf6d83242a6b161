"""The back end that generates Cython and compiles it once. Until then it interprets the same loops."""
