"""Storage folding: a recurrence keeps only the steps that are still read, in a ring.

    h[t,j] = pad(h[t-1,j]) + x[t,j]; y[j] = h[-1,j]   becomes
    h[t%2,j] = pad(h[(t-1)%2,j]) + x[t,j]; y[j] = h[(T-1)%2,j]

A statement that reads every step must do so before the ring comes round. So it *marches* with the recurrence, a block
of steps at a time, and so do the statements that make large operands for it:

    c[i,j] = ...; d[i,j] = c[i,j] + pad(d[i-1,j]); y[i] = max_j d[i,j]   becomes   for each block of i: c; d; y

tdsl/passes/long_recurrences.py chooses the recurrences. Then:
    timing     when a march has written what a statement reads
    marches    which statements march together, and how many steps each tensor must keep
    taps       a pass that splits from a reader the part that can march
    rings      the nests and groups that carry a march out
"""
