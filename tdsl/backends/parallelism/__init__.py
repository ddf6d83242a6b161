"""When a long reduction or scatter is cut into parts for threads, and into how many.

Parts decide the order of a float sum, so they may not depend on the number of threads. There are enough for a large
machine, and so few that merging them costs a small one little. How tiles and chunks follow from the threads, which no
result depends on, is in cpu/schedule/tiles.py.
"""
