"""Finds calls that execute far more operations than a neighbouring call, for each unit of necessary work."""
