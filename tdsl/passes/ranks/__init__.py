"""Reductions with a rank.

forms    removes each `Ranked`, before any other pass: it becomes a plain reduction, a network or a selection
tables   stores the first places of an order that many elements use, and cuts a long order into parts
"""
