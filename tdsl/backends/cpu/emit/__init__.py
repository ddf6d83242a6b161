"""Spells the loop IR, as Cython and as bytecode."""
