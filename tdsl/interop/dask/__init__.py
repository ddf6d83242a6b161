"""Kernels on Dask arrays.

`stages` turns a program into stages, `windows` finds what a block of a stage needs, `blocks` runs one block,
and `adapter` strings them into a graph. Only the last knows Dask.
"""
