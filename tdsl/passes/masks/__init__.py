"""Skips the work that a condition on indices masks. Ranges stay plain, and code generation cuts the loops short.

In the order that they run:

    triangles.py    for a call's sizes, turns the bounds of  y[i, j<=i] := ...  into a condition
    boxes.py        for a call's sizes, turns a bound such as  sum_{j<=i}  into a mask over a plain range
    fills.py        finds what a value is where a mask fails, through any number of statements
    terms.py        moves each mask that makes a reduction's terms neutral to the top of its body
    needs.py        finds the region in which each intermediate is read
    loops.py        states those masks and regions as code generation takes them (tdsl/codegen/masks.py)

In causal attention, with  p[i,j] = exp(s[i,j] - m[i]):

    s[i,j] = t[i,j] if j <= i else -inf     s[i,j] = t[i,j],  needed where j <= i, as are t and p
    m[i] = max_j s[i,j]                     m[i] = max_j(s[i,j] if j < i+1 else -inf)
    y[i] = sum_j p[i,j]*v[j]                y[i] = sum_j(p[i,j]*v[j] if j < i+1 else 0),  or NaN if m[i] is -inf
"""
