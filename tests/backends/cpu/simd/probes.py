"""A C function around each operation of kernels/cpu/simd.h, and a process that runs them."""

import struct
import subprocess
from itertools import product
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
FLAGS = [
    *["-O2", "-fno-math-errno", "-fno-trapping-math", "-fwrapv", "-ffp-contract=off", "-fno-strict-aliasing"],
    *["-Wall", "-Werror", "-Wno-psabi", f"-I{HERE.parents[3] / 'kernels/cpu'}"],
]

INTEGERS = ["i32", "u32", "i64", "u64"]
FLOATS = ["f32", "f64"]
TYPES = INTEGERS + FLOATS
SMALL = ["i8", "u8", "i16", "u16"]
STORAGE = dict.fromkeys(["b8", "i8", "u8", "i16", "u16"], "i32") | {"f16": "f32", "bf16": "f32"} | {t: t for t in TYPES}
COMPARISONS = ["lt", "le", "gt", "ge", "eq", "ne"]
PREDICATES = ["isnan", "isinf", "isfinite"]
ANALYTIC = "sqrt rsqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
SHARED = {1: "abs sign square relu", 2: "floordiv mod pow min max", 3: "clamp"}
INTEGER_ONLY = {1: "popcount", 2: "shl shr"}
FLOAT_ONLY = {
    1: f"{ANALYTIC} cbrt erf erfc lgamma sigmoid softplus gelu gelu_tanh silu floor ceil round trunc"
    " round_f16 round_bf16",
    2: "atan2 hypot xmuly xdivy",
    3: "fma",
}
COMPLEX = {1: f"{ANALYTIC} square conj", 2: "mul div pow"}
BYTE_SUMS = ["dot_i8_i8", "dot_u8_u8", "dot_u8_i8", "distance_u8_u8", "distance_i8_i8"]
# Steps that have code of their own when the compiler can see them.
CONSTANT_STEPS = [-1, 2, 3, 4]


def dtype(name):
    if name == "bf16":
        import ml_dtypes

        return np.dtype(ml_dtypes.bfloat16)
    return np.dtype(f"{name[0].replace('b', 'u')}{int(name[1:]) // 8}")


def _map(name, result, operands, call=None):
    """Applies td_<name> to `count` scalars or vectors."""
    arguments = ", ".join(f"AT({kind}, {p})" for kind, p in zip(operands, "abc"))
    return (
        name,
        f"for (int i = 0; i < count; i++) AT({result}, out) = {(call or f'td_{name}({{}})').format(arguments)};",
    )


def _operations(table, kind):
    return [_map(f"{op}_{kind}", kind, [kind] * arity) for arity, ops in table.items() for op in ops.split()]


def _arithmetic(t):
    mask = f"vi{t[1:]}"
    for v in ("", "v"):
        yield from _operations(SHARED, v + t)
        yield from _operations(FLOAT_ONLY if t in FLOATS else INTEGER_ONLY, v + t)
        yield from (_map(f"{v}{to}_from_{v}{t}", v + to, [v + t]) for to in TYPES)
        if t in FLOATS:
            yield from (_map(f"{op}_{v}{t}", mask if v else mask[1:], [v + t]) for op in PREDICATES)
            yield _map(f"polygamma_{v}{t}", v + t, [v + t], f"td_polygamma_{v}{t}(step, {{}})")
    yield from (_map(f"{op}_v{t}", mask, [f"v{t}"] * 2) for op in COMPARISONS)
    yield from (_map(f"fold_{op}_v{t}", t, [f"v{t}"]) for op in ("add", "mul", "min", "max"))
    yield _map(f"select_v{t}", f"v{t}", [mask, f"v{t}", f"v{t}"])
    yield from (_map(f"zip_{half}_v{t}", f"v{t}", [f"v{t}"] * 2) for half in ("low", "high"))
    yield f"load_blocks_{t}", f"*(v{t} *)out = td_load_blocks_{t}(a, step);"
    yield f"store_blocks_{t}", f"td_store_blocks_{t}(out, step, *(v{t} *)a);"
    for n in (2, 3, 4):
        operands = ", ".join(f"((v{t} *)a)[{k}]" for k in range(n))
        yield f"weave{n}_v{t}", "".join(f"((v{t} *)out)[{k}] = td_weave{n}_{k}_v{t}({operands});" for k in range(n))
    yield _map(f"upper_v{t}", f"v{t}", [f"v{t}"])
    yield _map(f"splat_v{t}", f"v{t}", [t])
    yield _map(f"lane_v{t}", t, [f"v{t}"], f"td_lane_v{t}({{}}, step)")
    yield _map(f"with_lane_v{t}", f"v{t}", [f"v{t}"], f"td_with_lane_v{t}({{}}, step, 7)")


def _moves(s):
    v, lanes = f"v{STORAGE[s]}", f"TD_LANES({STORAGE[s]})"
    for name, n in (("", "count"), ("_all", lanes), ("_half", f"{lanes} / 2")):
        yield f"load{name}_{s}", f"*({v} *)out = td_load_{s}(a, {n});"
        yield f"store{name}_{s}", f"td_store_{s}(out, *({v} *)a, {n});"
    first = "(step < 0 ? (count - 1) * -step : 0)"
    yield f"load_step_{s}", f"*({v} *)out = td_load_step_{s}(({s} *)a + {first}, step, count);"
    yield f"store_step_{s}", f"td_store_step_{s}(({s} *)out + {first}, step, *({v} *)a, count);"
    for step in CONSTANT_STEPS:
        yield f"load_{step % 10}_{s}", f"*({v} *)out = td_load_step_{s}(({s} *)a + {first}, {step}, {lanes});"
    yield f"load_near_{s}", f"*({v} *)out = td_load_near_{s}(({s} *)a + {first}, step, count);"
    yield f"gather64_{s}", f"*({v} *)out = td_gather64_{s}(a, *(vi64 *)b);"
    if dtype(s).itemsize < 8:
        yield f"look_up_{s}", f"*({v} *)out = td_look_up_{s}(a, *(vi32 *)b, count);"
    if s in SMALL:
        yield f"store_3_{s}", f"td_store_step_{s}(out, 3, *({v} *)a, count);"
        yield f"load_step16_{s}", f"*(vu16 *)out = td_load_step16_{s}(({s} *)a + {first}, step, count);"
        yield f"load_3_in_16_{s}", f"*(vu16 *)out = td_load_step16_{s}(a, 3, TD_LANES(u16));"


def _all():
    for t in TYPES:
        yield from _arithmetic(t)
    for s in STORAGE:
        yield from _moves(s)
    for c, t in (("c64", "f32"), ("c128", "f64")):
        yield from _operations(COMPLEX, c)
        yield from (_map(f"{op}_{c}", t, [c]) for op in ("abs", "real", "imag"))
        yield from (_map(f"{op}_{c}", "i32", [c]) for op in PREDICATES)
        yield from (_map(f"{op}_{c}", "i32", [c, c]) for op in ("eq", "ne"))
        yield _map(f"complex_{t}", c, [t, t])
        yield _map(f"any_vi{t[1:]}", "i32", [f"vi{t[1:]}"])
        yield _map(f"iota_vi{t[1:]}", f"vi{t[1:]}", [])
    for a, b in (("f32", "f16"), ("f32", "bf16"), ("c64", "c128")):
        yield _map(f"{a}_from_{b}", a, [b])
        yield _map(f"{b}_from_{a}", b, [a])
    yield from (_map(name, "vi32", ["vi32", "vu32", "vu32"]) for name in BYTE_SUMS)
    for t, word in product(("u32", "vu32"), "01"):
        words = ", ".join(f"(({t} *)a)[{k}]" for k in range(4))
        yield f"threefry{word}_{t}", f"*({t} *)out = td_threefry{word}_{t}({words});"
    yield _map("bit_count", "vi32", ["vi32", "vu32"])
    yield "load_terms", "*(vu32 *)out = td_load_terms(a, count);"
    yield "look_up_vu8", "*(vu8 *)out = td_look_up_vu8(a, *(vu8 *)b, count);"
    yield "load_bytes", "*(vu32 *)out = td_load_bytes(a, count);"


PROBES = dict(_all())
_NUMBERS = {name: number for number, name in enumerate(PROBES)}


def compile_command(folder, compiler, width):
    bodies = "".join(f"PROBE(probe_{name}) {{ {body} }}\n" for name, body in PROBES.items())
    table = ", ".join(f"probe_{name}" for name in PROBES)
    (folder / "probes.inc").write_text(f"{bodies}static probe *probes[] = {{{table}}};\n")
    options = [*FLAGS, f"-DTD_VECTOR_BYTES={width}", f"-I{folder}"]
    return [compiler[0], *options, *compiler[1:], str(HERE / "driver.c"), "-o", str(folder / "driver"), "-lm"]


class Driver:
    def __init__(self, command, width):
        self.width = width
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def lanes(self, t):
        return self.width // dtype(t).itemsize

    def call(self, name, operands, result, length, count=0, step=0, at_end=False):
        """The `length` values of type `result` in the probe's output, which starts as 0xAA bytes."""
        sizes = [x.nbytes for x in operands] + [0] * (3 - len(operands)) + [length * dtype(result).itemsize]
        header = struct.pack("8i", _NUMBERS[name], count, step, at_end, *sizes)
        self.process.stdin.write(header + b"".join(x.tobytes() for x in operands))
        self.process.stdin.flush()
        answer = self.process.stdout.read(sizes[3])
        assert len(answer) == sizes[3], f"{name} ended the process with status {self.process.wait()}"
        return np.frombuffer(answer, dtype(result))

    def scalars(self, name, result, *operands, step=0):
        return self.call(name, operands, result, len(operands[0]), len(operands[0]), step)

    def vectors(self, name, result, *operands, step=0):
        length = len(operands[0])
        whole = [np.resize(x, -(-length // 16) * 16) for x in operands]
        return self.call(name, whole, result, len(whole[0]), whole[0].nbytes // self.width, step)[:length]

    def apply(self, op, t, *operands, step=0):
        """The operation's vector result, once the scalar form has given the same bits."""
        result = self.vectors(f"{op}_v{t}", t, *operands, step=step)
        assert_same(self.scalars(f"{op}_{t}", t, *operands, step=step), result, f"scalar {op}")
        return result


def assert_same(got, want, what=""):
    """Equal bit for bit, but that any NaN equals any other."""
    want = np.asarray(want).astype(got.dtype)
    bits = f"u{got.itemsize}"
    differs = (got.view(bits) != want.view(bits)) & ((got == got) | (want == want))
    assert not differs.any(), f"{what} at {np.flatnonzero(differs)[:5]}: {got[differs][:5]}, not {want[differs][:5]}"


def edge_values(t):
    kind = dtype(t)
    if t in INTEGERS:
        values = [0, 1, 2, 3, 7, 31, 32, 33, 63, 64, 65, 2**24 + 1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**51 + 1]
        values += [2**53 + 1, 2**60 + 2**36 + 1, 2**63 - 1, 2**63]
        return np.unique(np.array([v % 2**64 for x in values for v in (x, -x)], np.uint64).astype(kind))
    info = np.finfo(kind)
    values = [0, info.smallest_subnormal, info.tiny, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, 7, 2**31, 2**32, 2**63, 2**64]
    values = np.array([*values, info.max, np.inf, np.nan], kind)
    return np.concatenate([values, -values])


def any_bits(t, count, seed=0):
    return np.frombuffer(np.random.default_rng(seed).bytes(count * dtype(t).itemsize), dtype(t))


def combinations(t, arity):
    """Every tuple of edge values, then random ones."""
    grids = np.meshgrid(*[edge_values(t)] * arity)
    return [np.concatenate([grid.ravel(), any_bits(t, 2000, seed)]) for seed, grid in enumerate(grids)]
