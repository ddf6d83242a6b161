"""Generates the loop IR of scheduled nests, for every compiled back end."""
