"""Passes: pure functions from index IR to index IR."""
