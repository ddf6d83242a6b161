"""Writes what follows from the ops' declarations: the reference, and the stubs that editors and type checkers read.

usage: python docs/generate.py
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

import tdsl  # noqa: E402
from tdsl.cli.reference import sections  # noqa: E402
from tdsl.tensors.declaring import OPS  # noqa: E402

NOTICE = "Written by `python docs/generate.py`, from the declarations in tdsl/ops."

INTRODUCTION = f"""\
# Ops

<!-- {NOTICE} -->

Each op is a function `tdsl.NAME(x, ...)` and, when its first argument is a tensor, a method. `tdsl ops WORD` searches
this page from the command line. [Tensors](tensors.md) explains views and gradients, and [Porting](porting.md) maps the
names of transformers.js and TensorFlow.js.

## Rules for every op

- Tensors, NumPy arrays, lists and numbers go in; a `Tensor` comes out. Operands broadcast as in NumPy.
- `dim`, `keepdim`, `start_dim` and `end_dim` are accepted for `axis`, `keepdims`, `start_axis` and `end_axis`. Negative
  axes count from the end. An axis that is out of range or repeated is an error.
- The default float is float32, and indices are int64. Ops whose results are not whole numbers, such as `exp`, `mean`
  and `divide`, turn integers and bools into float32.
- An integer or bool tensor with a float tensor gives that float dtype; within one kind NumPy's promotion applies. A
  Python number takes the tensor's dtype, except that a float with an integer tensor gives float32.
- `string` tensors can be stored, reshaped, indexed, joined, compared and passed to `unique`.
- NaN propagates, also through `max`, `maximum`, `clip`, `relu` and pooling. A domain error gives NaN or an infinity.
- Norms, statistics, softmaxes and losses are numerically stable, and so are their gradients: any result that fits its
  dtype is correct to within a few digits of the dtype's precision, with no overflow, underflow or cancellation on the
  way. In float32, a norm or a standard deviation above about 1e9 or below 1e-12 takes a second, slower pass. Statistics
  and softmaxes of integers subtract exactly before converting to floats. Plain sums and products can overflow.
- Ops with real float results have gradients, except the spectral (FFT) ones. Where there is no derivative, as for `abs`
  at 0, the gradient is PyTorch's, and ties in a maximum share it evenly.
"""


def reference():
    parts = [INTRODUCTION]
    for title, entries in sections().items():
        parts.append(f"## {title}\n")
        for entry in entries:
            aliases = f" Also called {', '.join(f'`{name}`' for name in entry.aliases)}." if entry.aliases else ""
            summary, _, details = entry.doc.partition("\n\n")
            parts.append(f"### {entry.name}\n\n`{entry.call}`\n\n{summary}{aliases}\n")
            parts += [f"{details}\n"] if details else []
    return "\n".join(parts)


def bindings(ops):
    """The imports, and an assignment for each name. Checkers take the signatures from the functions themselves."""
    modules = sorted({op.function.__module__.rpartition(".")[2] for op in ops})
    lines = []
    for op in ops:
        function = f"_{op.function.__module__.rpartition('.')[2]}.{op.function.__name__}"
        if op.is_property:
            lines += [f"@property\ndef {name}(self) -> Tensor: ..." for name in op.names]
        elif "<locals>" in op.function.__qualname__:  # an operator, made from a table
            lines += [f"def {name}(self, other: TensorLike) -> Tensor: ..." for name in op.names]
        else:
            lines += [f"{name} = {function}" for name in op.names]
    return [f"from tdsl.ops import {module} as _{module}" for module in modules], "\n".join(lines).splitlines()


def package_stub():
    imports, lines = bindings([op for op in OPS if op.is_function])
    others = [name for name in dir(tdsl) if not any(name in op.names and op.is_function for op in OPS)]
    for name in others:
        module = "tdsl.methods" if name == "Tensor" else getattr(getattr(tdsl, name), "__module__", "tdsl")
        imports.append(f"from {module} import {name} as {name}")
    exported = [f'    "{name}",' for name in tdsl.__all__]
    body = ["__version__: str", "", *lines, "", "__all__ = [", *exported, "]"]
    return "\n".join([f"# {NOTICE}", "# ruff: noqa: I001, RUF022", *imports, "", *body, ""])


def methods_stub():
    imports, lines = bindings([op for op in OPS if op.is_method])
    head = [f"# {NOTICE}", '# mypy: disable-error-code="assignment, override"', *imports]
    body = [f"    {line}" for line in lines]
    return "\n".join([*head, "from tdsl.tensors.tensor import Tensor, TensorLike", "", "class Methods:", *body, ""])


def files():
    return {
        ROOT / "docs/ops.md": reference(),
        ROOT / "tdsl/__init__.pyi": package_stub(),
        ROOT / "tdsl/tensors/declared.pyi": methods_stub(),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
