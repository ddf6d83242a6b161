"""Chooses how the CPU runs each loop nest. Every legal schedule is correct, so a poor choice costs only speed.

For one nest, once `sibling_reductions` has fused its loops:
    decisions      `Schedule`, a plain value
    legality       what the nest allows
    candidates     which of that is worth trying
    cost, windows  a schedule's cycles on a `Target`
    search         the cheapest candidate
    apply, pack    a schedule carried out, as the code generator takes it
    blocks         the lengths of its cache blocks

For a kernel, `groups` makes a `NestPlan` for each nest. These weigh several nests together:
    short_rows     a group's short rows, transposed so that vectors run across them
    code_size      which lose their unrolling
    prefetch       which ask for memory ahead of time
    interleaving   a hint for the C compiler
    tiles          how large a group's tiles are
    short_lengths  which lengths get a variant of their own

When a pass pays is in tdsl/backends/profitability.py, which the GPU shares.
"""
