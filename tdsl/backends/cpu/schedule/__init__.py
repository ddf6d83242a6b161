"""Chooses how the CPU runs each loop nest. Every legal schedule is correct, so these choices can only cost speed.

decisions    a `Schedule`: plain values
legality     what a nest allows                  candidates   which of that is worth trying
cost         a schedule's cycles on a target     search       the cheapest candidate
apply, pack  a schedule carried out, as the code generator takes it
groups       all of that for a kernel, with the choices that involve several nests: prefetch and code_size
tiles        the size of a group's tiles         interleaving a hint for the C compiler

The machine's figures are in `Target`. When a pass over the index IR pays is in tdsl/backends/profitability.py.
"""
