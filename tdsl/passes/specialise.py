"""The first pass: writes what a signature knows into its program."""

from dataclasses import replace

from tdsl.ir.analysis.dataflow import written_by
from tdsl.ir.analysis.facts import map_statement
from tdsl.ir.analysis.linear import ZERO
from tdsl.ir.analysis.signature import CallerArray, InPlaceArray, Signature, layout, unknowns
from tdsl.ir.builder import Builder
from tdsl.ir.copying import copy_of
from tdsl.ir.index import (
    Carry,
    Define,
    Expr,
    Literal,
    Loop,
    Program,
    Range,
    Read,
    Result,
    Size,
    Statement,
    Tensor,
    Update,
    integer,
    rewrite,
)


def specialise(signature: Signature) -> Program:
    """Write the signature's lengths and layouts into its program, and copy each result to the caller's array.

    With b of length 1,  y[b,e] = x[b,e]  becomes  y[0,e] = x[0,e]; y_out[0,e] = y[0,e]
    """
    program = signature.program
    sizes, factors = unknowns(program)
    known: dict[Expr, Expr] = {
        size: integer(limit)
        if least == limit
        else Size(size.dtype, size.definition, limit, is_split=n in signature.split)
        for n, (size, (least, limit)) in enumerate(zip(sizes, signature.sizes, strict=True))
    }
    known |= {
        s: Literal(s.dtype, value) for s, value in zip(factors, signature.factors, strict=True) if value is not None
    }
    layouts = {x.name: found for x, found in zip(program.inputs, signature.inputs, strict=True) if found}
    aliases: dict[str, Tensor] = {}  # by an input's name, the result that stands for it

    def tensor(old: Tensor) -> Tensor:
        if old.name in aliases:
            return aliases[old.name]
        shape = tuple(known.get(length, length) for length in old.shape)
        if old.name in layouts:
            return CallerArray(old.name, old.dtype, shape, old.label, layouts[old.name])
        return replace(old, shape=shape)

    def rule(expr: Expr) -> Expr:
        if not isinstance(expr, Read):
            return expr if expr.children else known.get(expr, expr)
        source = tensor(expr.tensor)
        still = layout(source).repeated - expr.unproven
        return replace(
            expr, tensor=source, subscripts=tuple(ZERO if a in still else s for a, s in enumerate(expr.subscripts))
        )

    def statement(old: Statement) -> Statement:
        ranges = tuple(replace(r, start=rewrite(r.start, rule), stop=rewrite(r.stop, rule)) for r in old.ranges)
        new = replace(map_statement(old, lambda expr: rewrite(expr, rule)), target=tensor(old.target), ranges=ranges)
        return replace(new, base=tensor(new.base)) if isinstance(new, Update) else new

    def item(old: Statement | Loop) -> Statement | Loop:
        if isinstance(old, Statement):
            return statement(old)
        return replace(
            old,
            steps=Range(old.steps.index, rewrite(old.steps.start, rule), rewrite(old.steps.stop, rule)),
            carries=tuple(Carry(*map(tensor, (c.initial, c.current, c.updated, c.final))) for c in old.carries),
            body=tuple(map(item, old.body)),
            test=tuple(map(item, old.test)),
            running=old.running and tensor(old.running),
        )

    builder = Builder.beside(program)
    written = {s.target: s.subscripts for s in program.body if isinstance(s, Statement)}
    copies: list[Define] = []
    inputs = {x.name: tensor(x) if isinstance(x, Tensor) else x for x in program.inputs}
    overwritten = {number: inputs[name] for number, name in signature.in_place}
    for number, (result, found) in enumerate(zip(program.results, signature.results, strict=True)):
        source, old = tensor(result.tensor), overwritten.get(number)
        fields = builder.fresh(f"{result.name}_out"), result.dtype, source.shape, result.name, found
        array = InPlaceArray(*fields, old) if isinstance(old, Tensor) else CallerArray(*fields)
        copies.append(copy_of(source, array, written.get(result.tensor, source.shape)))
    if program.has_loops:  # their lowering follows each buffer's life, so an input and its result can be one tensor
        aliases.update({name: copies[number].target for number, name in signature.in_place})
    body = [*map(item, program.body), *copies]
    if overwritten and not aliases:  # in the program's own order, an input is least often needed after its result
        places = {tensor(each.target): n for n, each in enumerate(program.statements)}
        places |= {copy.target: places.get(tensor(r.tensor), -1) for r, copy in zip(program.results, copies)}
        body.sort(key=lambda each: places[written_by(each)[0]])
    return Program(
        tuple(inputs.values()),
        tuple(body),
        tuple(Result(r.name, copy.target, r.dtype) for r, copy in zip(program.results, copies, strict=True)),
    )
