"""What tdsl assumes of JAX's interfaces for extensions, which may change in any release."""

import subprocess

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu.building import compiler
from tdsl.backends.cpu.xla import CODES
from tdsl.ir.dtype import DType, Kind
from tests.backends.cpu.runtime.launches import ROOT
from tests.interop.jax.cases import jax, jnp

# Each struct of kernels/runtime/xla.h, XLA's own, and their fields. A pair is a field that XLA names differently.
STRUCTS = [
    ("version", "Api_Version", ["major_version", "minor_version"]),
    ("metadata", "Metadata", ["api_version", "traits"]),
    ("extension", "Metadata_Extension", [("type", "extension_base.type"), "metadata"]),
    ("new_error", "Error_Create_Args", ["message", "errc"]),
    ("api", "Api", [("create_error", "XLA_FFI_Error_Create")]),
    ("buffer", "Buffer", ["dtype", "data", "rank", "dims"]),
    ("buffers", "Args", ["size", "types", ("buffers", "args")]),
    ("buffers", "Rets", ["size", "types", ("buffers", "rets")]),
    ("text", "ByteSpan", ["ptr", "len"]),
    ("attributes", "Attrs", ["size", "types", "attrs"]),
    ("frame", "CallFrame", ["extension_start", "api", "args", "rets", "attrs"]),
]
CONSTANTS = [
    ("METADATA", "Extension_Metadata"),
    ("BUFFER", "ArgType_BUFFER"),
    ("BUFFER", "RetType_BUFFER"),
    ("STRING", "AttrType_STRING"),
    *[(name, f"Error_Code_{name}") for name in ("INVALID_ARGUMENT", "NOT_FOUND", "RESOURCE_EXHAUSTED")],
    *[(name, f"DataType_{name}") for name in ("S32", "S64", "U64", "F32", "F64", "C64", "C128")],
]


def test_the_runtime_declares_xlas_interface_as_the_installed_header_does(tmp_path):
    claims = [f"(int)TD_XLA_{ours} == (int)XLA_FFI_{theirs}" for ours, theirs in CONSTANTS]
    for dtype in DType:
        name = "PRED" if dtype.kind is Kind.BOOL else dtype.code.upper().replace("I", "S")
        claims.append(f"XLA_FFI_DataType_{name} == {CODES[dtype]}")
    for ours, theirs, fields in STRUCTS:
        for field in fields:
            a, b = field if isinstance(field, tuple) else (field, field)
            claims.append(f"offsetof(td_xla_{ours}, {a}) == offsetof(XLA_FFI_{theirs}, {b})")
            claims.append(f"sizeof ((td_xla_{ours} *)0)->{a} == sizeof ((XLA_FFI_{theirs} *)0)->{b}")
    lines = ['#include "xla/ffi/api/c_api.h"', '#include "xla.h"', *[f'_Static_assert({x}, "{x}");' for x in claims]]
    (tmp_path / "claims.c").write_text("\n".join(lines))
    folders = [f"-I{jax.ffi.include_dir()}", f"-I{ROOT / 'kernels/runtime'}"]
    command = [*compiler.find().command, "-fsyntax-only", *folders, tmp_path / "claims.c"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_rules_of_a_primitive_are_told_of_zeros_unknowns_and_axes():
    from jax.extend.core import Primitive
    from jax.interpreters import ad, batching

    product, seen = Primitive("product"), {}
    product.multiple_results = True
    product.def_impl(lambda a, b: [a * b, a * b])
    product.def_abstract_eval(lambda a, b: [a, a])

    def jvp(primals, tangents):
        seen["zero tangents"] = [type(each) is ad.Zero for each in tangents]
        return product.bind(*primals), product.bind(tangents[0], primals[1])

    def transpose(cotangents, a, b):
        seen["zero cotangents"] = [type(each) is ad.Zero for each in cotangents]
        seen["unknowns"] = [ad.is_undefined_primal(each) and each.aval.shape for each in (a, b)]
        return [cotangents[0] * b, None]

    def batch(operands, axes):
        seen["axes"] = list(axes)
        return product.bind(operands[0].T, operands[1]), [0, 0]

    ad.primitive_jvps[product], ad.primitive_transposes[product] = jvp, transpose
    batching.primitive_batchers[product] = batch
    b = jnp.array([2.0, 3.0])
    assert jax.grad(lambda a: product.bind(a, b)[0].sum())(b).tolist() == [2, 3]
    assert jax.vmap(lambda a: product.bind(a, b)[0], 1)(jnp.ones((2, 1))).tolist() == [[2, 3]]
    assert seen == {
        "zero tangents": [False, True],
        "zero cotangents": [False, True],
        "unknowns": [(2,), False],
        "axes": [1, None],
    }


def test_an_array_can_be_made_weak():
    from tdsl.interop.jax.dtypes import weakened

    assert (weakened(jnp.ones(2, "float32")) * jnp.ones(2, "bfloat16")).dtype == "bfloat16"


def test_an_abstract_value_may_be_wider_than_x64_allows():
    assert jax.typeof(jnp.ones(1)).update(dtype=np.dtype("int64")).dtype == np.int64


@pytest.mark.parametrize("version", ["0.8.3", "0.99.0", "1.0.0.dev1"])
def test_an_unknown_jax_refuses_tracers_and_still_takes_arrays(monkeypatch, version):
    monkeypatch.setattr(jax, "__version__", version)
    negated = tdsl.compile("y[i] = -x[i]")
    assert negated(jnp.ones(1)).tolist() == [-1]
    with pytest.raises(tdsl.ArgumentError, match=f"and this is JAX {version}"):
        jax.grad(negated)(jnp.ones(1))


def test_an_unknown_version_of_the_c_interface_is_refused(monkeypatch, tmp_path):
    from tdsl.interop.jax import versions

    header = tmp_path / "xla/ffi/api/c_api.h"
    header.parent.mkdir(parents=True)
    header.write_text("#define XLA_FFI_API_MAJOR 1\n#define XLA_FFI_API_MINOR 2\n")
    monkeypatch.setattr(jax.ffi, "include_dir", lambda: str(tmp_path))
    with pytest.raises(tdsl.ArgumentError, match=r"version 1\.2 of XLA's C interface"):
        versions.ffi_minor_version()
