"""Lets the versions of a tensor that assignments make share one buffer, which may be an input's.

Until this pass, every read names the version that it means. After it, a tensor may be read and later overwritten. Each
statement that overwrites is an `Update`, which the later passes move nothing across.

    chains.py      finds the versions that can share a buffer
    conflicts.py   rewrites an update so that none of its points reads what another has overwritten
    borders.py     copies only the borders of a tensor whose interior is then assigned
    slices.py      has the parts of a tensor stored that are wanted after it is overwritten
    checks.py      for `out=`, evaluates all that can fail before the caller's array is changed
"""

from dataclasses import replace

from tdsl.ir.analysis.facts import is_assignment, is_box
from tdsl.ir.analysis.signature import InPlaceArray
from tdsl.ir.builder import Builder
from tdsl.ir.copying import as_assignment, copy_of, rename
from tdsl.ir.index import Program, Statement, Tensor
from tdsl.passes.in_place.borders import without_overwritten_interiors
from tdsl.passes.in_place.chains import Chains, copied, last_reads
from tdsl.passes.in_place.conflicts import without_conflicts


def assign_in_place(program: Program) -> Program:
    """y1[i] = y[i]; y1[0] := y[1]       becomes   y[0] := y[1]
    y1[i] = y[i]; y1[i<m] := y[i+1]      becomes   t0[i<m] = y[i+1]; y[i<m] := t0[i]
    y1[i] = y[i]; y1[i+1] := y[i]        becomes   y1[0] := y[0]; y1[i+1] := y[i],  as that leaves little to copy

    The first two need y to have no later reader.
    """
    overwriting = [each.tensor for each in program.results if isinstance(each.tensor, InPlaceArray)]
    if not overwriting and all(is_box(each) and not is_assignment(each) for each in program.statements):
        return program
    builder = Builder.beside(program)
    statements = Chains(program.statements, builder).statements()
    for result in overwriting:
        statements = _over_its_input(statements, result, builder)
    return replace(program, body=tuple(without_overwritten_interiors(statements)))


def _over_its_input(statements: list[Statement], result: InPlaceArray, builder: Builder) -> list[Statement]:
    """The statements with one name for the result and the input in whose memory it lies."""
    source, statements = result.source, list(statements)
    first = next(n for n, each in enumerate(statements) if each.target == result)
    if copied(statements[first]) == source:
        del statements[first]
    else:
        statements[first] = as_assignment(statements[first])
    if (at := next((n for n, each in enumerate(statements) if each.target == result), None)) is not None:
        is_read_later = last_reads(statements).get(source, at) > at
        if not is_read_later and (in_place := without_conflicts(statements[at], source, builder)):
            statements[at : at + 1] = in_place
        else:
            saved = Tensor(builder.fresh(), source.dtype, source.shape, source.label)
            saving = replace(copy_of(source, saved, statements[at].subscripts), span=statements[at].span)
            statements[at:] = [saving, *(rename(each, {source: saved}) for each in statements[at:])]
    return [rename(each, {source: result}) for each in statements]
