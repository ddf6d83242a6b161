"""Turns Cython source into loaded extension modules, through a worker process and the cache."""
