"""Chooses how the CPU runs each loop nest."""
