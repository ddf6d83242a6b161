"""Lowers a program with loops to one group, whose task runs the loops itself.

runs       gives the passes each run of statements between loops as a program of its own
flat       lists the statements with the loops around each, and copies for the loops' state
storage    lets tensors share a buffer, so that most of those copies go
swaps      puts the old and the new state of a stencil side by side, to take turns
axes       finds the axes along which the points of the state do not meet, for threads to share
registers  keeps each element of a small tensor in a variable
layouts    moves a tensor's elements into another arrangement
forms      takes the points of those axes a tile at a time, a vector at a time, or one by one
magnitudes compares the magnitude of a complex number without its square root
"""
