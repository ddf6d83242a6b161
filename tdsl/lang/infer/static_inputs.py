"""The inputs on whose values a length or a check may depend, from the text alone."""

from collections.abc import Iterator

from tdsl.ir.index import walk
from tdsl.lang.terms import Access, Assertion, Block, Fold, ResolvedLoop, ResolvedStatement, Script, Symbol, Term


def static_inputs(script: Script) -> tuple[int, ...]:
    """Their positions. It includes all that any call is specialised on, and may include more."""
    lines = list(_lines(script.body))
    scalars = {x.result: x.value for x in lines if isinstance(x, ResolvedStatement) and not x.target.subscripts}
    pending, used = [term for line in lines for term in _checked_terms(line)], set[Symbol]()
    while pending:
        found = {term.array for term in walk(*pending) if isinstance(term, Access)} - used
        pending = [scalars[symbol] for symbol in found if symbol in scalars]
        used |= found
    return tuple([position for position, symbol in enumerate(script.inputs.values()) if symbol in used])


def _lines(block: Block) -> Iterator[ResolvedStatement | ResolvedLoop | Assertion]:
    for line in block:
        yield line
        if isinstance(line, ResolvedLoop):
            yield from _lines((*line.before_test, *filter(None, [line.test]), *line.body))


def _checked_terms(line: ResolvedStatement | ResolvedLoop | Assertion) -> list[Term]:
    if isinstance(line, Assertion):
        return [line.condition]
    if isinstance(line, ResolvedLoop):
        return line.counter.limits
    return [
        *[bound for var in line.all_vars for bound in (*var.limits, *var.lengths)],
        *line.declared.values(),
        *[subscript for access in line.accesses for subscript in access.subscripts],
        *[term.rank for term in line.terms if isinstance(term, Fold) and term.rank],
    ]
