"""Expressions of each kind: bool, int, float and complex."""

import math
from dataclasses import replace

from tests.differential import functions, reads, reductions, terms
from tests.differential.scopes import FINE_GRAIN, Counter
from tests.differential.terms import SIGNED, Term, Unsafe, add, bounded, cast, either, fit, multiply, number, require

_ATTEMPTS = 3


def expression(draft, scope, kind, depth):
    """A term that is never just a literal, so it has a type of its own."""
    with draft.choose.part(kind):
        maker = _Maker(draft, scope, kind, depth - 1)
        for _ in range(_ATTEMPTS if depth > 0 else 0):
            try:
                return draft.choose.weighted(maker.forms())()
            except Unsafe:
                continue
        return maker.read()


def alike(a, b):
    """`a` and `b`, cast if need be so that they may meet."""
    if a.kind == b.kind == "int" and not b.literal and (a.dtype == "uint64") != (b.dtype == "uint64"):
        return a, cast(b, a.dtype)
    return (terms.tame(a), terms.tame(b)) if {a.kind, b.kind} & {"float", "complex"} else (a, b)


class _Maker:
    def __init__(self, draft, scope, kind, depth):
        self.draft, self.choose, self.scope, self.kind, self.depth = draft, draft.choose, scope, kind, depth

    def forms(self):
        has_index, rough = bool(self.scope.named), not self.draft.differentiable
        shared = {self.read: 2, self.choice: 2, self.guarded_read: 0.8 * has_index * self.draft.oddity, self.cast: 1.2}
        shared[self.reduction] = 5 * (len(self.scope.indices) < 5)
        if self.draft.uses("filters") or self.draft.uses("ranks"):
            shared[self.reduction] *= 2
        shared[self.lookup] = 3 * self.draft.uses("subscripts")
        shared[self.random] = 5 * (self.draft.uses("random") and self.kind != "complex")
        has_index = has_index or bool(self.draft.counters)
        numeric = {self.arithmetic: 9, self.negative: 0.6, self.call: 0.6}
        real = {self.extreme: 2, self.piecewise: 2, self.floored: 1}
        if self.kind == "bool":
            return shared | {self.comparison: 10, self.logic: 4, self.classification: 2, self.place: 2 * has_index}
        if self.kind == "int":
            return shared | numeric | real | {self.bits: 4, self.index: 2 * has_index, self.whole_power: 0.5}
        if self.kind == "complex":
            return shared | numeric | {self.complex_function: 5, self.quotient: 1}
        smooth = {self.function: 6, self.function_of_two: 1.5, self.quotient: 2}
        return shared | numeric | real | smooth | {self.rounded: 1, self.part_of_complex: 0.4 * rough, self.mask: 0.5}

    def sub(self, kind=None, scope=None):
        return expression(self.draft, scope or self.scope, kind or self.kind, self.depth)

    def exact(self, kind=None):
        term = self.sub(kind)
        return reads.read(self.draft, self.scope, kind or self.kind) if term.error else term

    def partner(self, a, scope=None):
        """`a` and a second operand, which may be a literal, a scalar input or of a lower kind."""
        lower = {"int": ["bool"], "float": ["int", "bool"], "complex": ["float", "int"]}.get(a.kind)
        form = self.choose.weighted({"same": 7, "literal": 2 * bool(lower), "lower": bool(lower)})
        if form != "literal":
            return alike(a, self.sub(a.kind if form == "same" else self.choose.pick(lower), scope))
        values = (
            [2, 1, 3, 0, 7] + [-1, -3] * (a.dtype in SIGNED) if a.kind == "int" else [0.5, 2, -1.5, 1, 0.25, 0, 3.0]
        )
        value = self.choose.pick(values)
        return a, self.draft.scalar(value) if self.choose.chance(0.4) else number(value)

    def read(self):
        return reads.read(self.draft, self.scope, self.kind)

    def guarded_read(self):
        return reads.guarded_read(self.draft, self.scope, self.kind)

    def reduction(self):
        return reductions.reduction(self.draft, self.scope, self.kind, self.depth, expression)

    def lookup(self):
        """A padded read at a computed position, which is outside if a NaN was cast on the way."""
        length = self.choose.pick([3, 5, 9])
        place = self.sub(self.choose.pick(["float", "int"]), self.scope.branch)
        require(not place.error)
        forms = ["int64({})", f"clamp(int64({{}}), 0, {length - 1})", "wrap(int64({}))", f"int32({{}}) % {length}"]
        table = self.draft.array(self.draft.dtype(self.kind), (length,))
        text = f"pad({table}[{self.choose.pick(forms).format(place)}])"
        self.draft.mark("subscripts", text)
        return replace(table, lo=min(table.lo, 0)).spelled(text, place)

    def random(self):
        choose, draft = self.choose, self.draft
        seed = choose.pick([number, draft.scalar])(choose.pick([7, 0, -1, 2**40]))
        others = [each.name for each in (*draft.counters, *self.scope.indices) if not choose.chance(0.15)]
        keys = [self.sub("int")] if choose.chance(0.15) else []
        arguments = ", ".join(map(str, [seed, *(choose.shuffled(others) if choose.chance(0.2) else others), *keys]))
        for name in ("uniform", "normal"):
            draft.mark("random", f"{name}({arguments})")
        dtype = "float64" if draft.differentiable else "float32"
        if self.kind == "float" and choose.chance(0.35):
            return Term("", dtype, -9, 9, error=2e-5).spelled(f"normal({arguments})", *keys)
        value = Term("", dtype, 0, 1, FINE_GRAIN).spelled(f"uniform({arguments})", *keys)
        if self.kind == "bool":
            return terms.truth(f"({value} >= {choose.pick([0.5, 0.1])})", value)
        return Term(f"int64({value} * 8)", "int64", 0, 7, uses=value.uses) if self.kind == "int" else value

    def choice(self):
        test = self.exact(self.choose.weighted({"bool": 8, "int": 1, "float": 1}))
        a, b = self.partner(self.sub(scope=self.scope.branch), self.scope.branch)
        require(not test.error)
        a, b = self.choose.shuffled([a, b])
        return either(self.choose.pick([f"({a} if {test} else {b})", f"where({test}, {a}, {b})"]), a, b, also=[test])

    def mask(self):
        test, fill = self.sub("bool"), number(-3.0 if self.draft.differentiable else -math.inf)
        return add(self.sub(), either(f"where({test}, 0, {fill})", number(0), fill, also=[test]))

    def cast(self):
        source = self.choose.pick(["float", "int", "bool"] + ["complex"] * (self.kind == "complex"))
        if self.kind in ("bool", "int"):
            a = self.exact(source)
            if source == "float" and self.choose.chance(0.3):
                a = multiply(a, number(self.choose.pick([128.0, 32768.0])))
            return cast(a, self.draft.dtype(self.kind))
        return cast(terms.tame(self.sub(source)), self.draft.dtype(self.kind))

    def arithmetic(self):
        operation = self.choose.weighted({add: 3, multiply: 4, terms.subtract: 2})
        return operation(*self.choose.shuffled(self.partner(self.sub())))

    def negative(self):
        a = self.sub()
        return bounded(f"(-{a})", a, -a.hi, -a.lo)

    def call(self):
        a, b = alike(self.sub(), self.sub())
        first, second = a.spelled("a"), b.spelled("b")
        body = self.choose.pick([add, terms.subtract])(multiply(first, self.choose.pick([first, second])), second)
        name = f"f{len(self.draft.definitions)}"
        self.draft.definitions.append((name, f"fn {name}(a, b) = {body}"))
        return body.spelled(f"{name}({a}, {b})")

    def extreme(self):
        a, b = self.partner(self.sub())
        operands = [a, b] + ([number(1)] if self.choose.chance(0.2) else [])
        return either(f"{self.choose.pick(['max', 'min'])}({', '.join(map(str, operands))})", *operands)

    def piecewise(self):
        name = self.choose.pick(["abs", "relu", "square", "sign", "clamp", "stop_gradient"])
        a = self.exact() if name == "sign" else self.sub()
        text = f"{name}({a})"
        match name:
            case "abs" | "relu":
                return bounded(text, a, 0, a.size)
            case "square":
                return multiply(a, a).spelled(text)
            case "sign":
                require(not a.error)
                return bounded(text, a, -1, 1, grain=0)
            case "clamp":
                return terms.clamp(a, *self.choose.pick([(0, 1), (1, 5)] if a.kind == "int" else [(-1, 1), (0.5, 6)]))
        require(not self.draft.differentiable)
        return a.spelled(text)

    def floored(self):
        sign = self.choose.pick(["//", "%"])
        if self.kind == "int":
            a, b = self.partner(self.sub())
            size = max(a.size, b.size)
            return bounded(f"({a} {sign} {b})", a, -size, size, b)
        a, b = self.exact(), number(self.choose.pick([0.5, 3, -1.5])) if self.choose.chance(0.5) else None
        b = b or fit(self.exact(), 0.5, 4.5)
        require(not (a.error or b.error or a.inf))
        size = max(2 * a.size + 1, b.size)
        return bounded(f"({a} {sign} {b})", a, -size, size, b, grain=max(a.grain, b.grain))

    def rounded(self):
        a, name = self.exact(), self.choose.pick(["floor", "ceil", "round", "trunc"])
        require(not a.error)
        # A quotient that is rounded must be a true one, and so is the same everywhere.
        operand = f"{a} / {self.choose.pick([3, 7, 1.5])}" if self.choose.chance(0.3) else a
        return bounded(f"{name}({operand})", a, -a.size - 1, a.size + 1, grain=0)

    def bits(self):
        sign = self.choose.pick(["&", "|", "^", "<<", ">>", "~", "popcount"])
        a = self.sub()
        if sign in ("~", "popcount"):
            return terms.opaque(f"(~{a})", a) if sign == "~" else Term(f"popcount({a})", a.dtype, 0, 64, uses=a.uses)
        a, b = self.partner(a)
        return terms.opaque(f"({a} {sign} {b})", a, b)

    def whole_power(self):
        a, b = self.partner(self.sub())
        exponent = self.choose.pick([2, 3, 0]) if b.literal else b if b.kind == "bool" else f"({b} & 3)"
        return terms.opaque(f"({a} ** {exponent})", a, b)

    def index(self):
        index = self.choose.pick([*self.scope.named, *self.draft.counters])
        has_length = not (isinstance(index, Counter) or index.varies)
        text = f"len({index})" if has_length and self.choose.chance(0.25) else index.name
        return Term(text, "int64", 0, index.length)

    def place(self):
        indices = [*self.scope.named, *self.draft.counters]
        a, b = self.choose.pick(indices), self.choose.pick([*indices, 1, 4])
        left = self.choose.pick([a, f"{a} + 2", f"{a} % 2"])
        return terms.truth(f"({left} {self.choose.pick(['<', '>=', '==', '<=', '!=', '>'])} {b})")

    def function(self):
        name = self.choose.pick(["exp", "tanh", "sqrt", "log", "sigmoid", *functions.DOMAINS])
        a = terms.tame(self.sub(self.choose.weighted({"float": 9, "int": 1})))
        if not self.draft.differentiable and self.choose.chance(0.5):
            return functions.anywhere(name, a)
        return functions.smooth(name, fit(a, *functions.DOMAINS[name]))

    def function_of_two(self):
        name = self.choose.pick(["**", "**", "hypot", "atan2", "pow", "polygamma", "xmuly", "xdivy"])
        if name == "**":
            return functions.literal_power(self.sub(), self.choose.pick([2, 3, 0.5, -1, -0.5, 1.5, 1, 4, -2, 0]))
        if name == "polygamma":
            return functions.polygamma(self.choose.pick([0, 1, 2]), self.sub())
        return functions.of_two(name, self.sub(), self.sub())

    def quotient(self):
        a = terms.tame(self.sub(self.choose.weighted({self.kind: 9, "int": self.kind == "float"})))
        if self.choose.chance(0.3):
            return terms.divide(a, self.choose.pick([number, self.draft.scalar])(self.choose.pick([3, 2, 0.75])))
        if self.kind == "complex":
            z = fit(self.sub(), -1, 1)
            return terms.divide(a, replace(add(z, number(2)), lo=0.9))
        return terms.divide(a, fit(self.sub(), 0.5, 4.5))

    def part_of_complex(self):
        z, name = self.sub("complex"), self.choose.pick(["real", "imag", "abs"])
        dtype, grain = "float64" if z.dtype == "complex128" else "float32", None if name == "abs" else z.grain
        return terms.derive(f"{name}({z})", dtype, -z.size, z.size, (z,), grain=grain, error=z.error, roundings=8)

    def complex_function(self):
        match self.choose.pick(["complex", "conj", "square", "imaginary", "smooth", "smooth"]):
            case "complex":
                a, b = self.sub("float"), self.sub("float")
                return add(a, multiply(b, _IMAGINARY)).spelled(f"complex({a}, {b})")
            case "conj":
                return (z := self.sub()).spelled(f"conj({z})")
            case "square":
                return multiply(z := self.sub(), z).spelled(self.choose.pick([f"square({z})", f"({z} * conj({z}))"]))
            case "imaginary":
                return multiply(self.sub("float"), _IMAGINARY)
        return functions.of_complex(self.choose.pick(functions.OF_COMPLEX.split()), self.sub())

    def comparison(self):
        kind = self.choose.weighted({"float": 6, "int": 5, "complex": 0.4 * (not self.draft.differentiable), "bool": 1})
        a, b = self.partner(self.exact(kind))
        terms.common(a, b)
        signs = ["<", "<=", ">", ">=", "==", "!="] if kind in ("float", "int") else ["==", "!="]
        chain = "0 <= " if len(signs) > 2 and self.choose.chance(0.1) else ""
        return terms.truth(f"({chain}{a} {self.choose.pick(signs)} {b})", a, b)

    def logic(self):
        sign = self.choose.pick(["and", "or", "not", "&", "|", "^", "~", "*"])
        a = self.sub()
        if sign in ("not", "~"):
            return terms.truth(f"({sign} {a})", a)
        b = self.sub(scope=self.scope.branch)
        return terms.truth(f"({a} {sign} {b})", a, b)

    def classification(self):
        a = self.sub(self.choose.weighted({"float": 9, "complex": not self.draft.differentiable}))
        return terms.truth(f"{self.choose.pick(['isnan', 'isinf', 'isfinite'])}({a})", replace(a, error=0))


_IMAGINARY = Term("1j", "complex64", -1, 1, literal=True)
