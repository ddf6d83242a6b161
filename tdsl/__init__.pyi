# Written by `python docs/generate.py`, from the declarations in tdsl/ops.
# ruff: noqa: I001, RUF022
from tdsl.ops import creation as _creation
from tdsl.ops import elementwise as _elementwise
from tdsl.ops import views as _views
from tdsl.errors import ArgumentError as ArgumentError
from tdsl.errors import BoundsError as BoundsError
from tdsl.errors import CompileError as CompileError
from tdsl.errors import DTypeError as DTypeError
from tdsl.kernel import Kernel as Kernel
from tdsl.errors import ParseError as ParseError
from tdsl.errors import ProgramError as ProgramError
from tdsl.errors import ShapeError as ShapeError
from tdsl.errors import TdslError as TdslError
from tdsl.tensors.tensor import Tensor as Tensor
from tdsl.compiling import compile as compile
from tdsl.compiling import compile_file as compile_file
from tdsl.settings import config as config
from tdsl.methods import define as define
from tdsl import dtypes as dtypes
from tdsl.equations import einsum as einsum
from tdsl.tensors.tape import no_grad as no_grad
from tdsl.compiling import run as run
from tdsl import shapes as shapes

__version__: str

reshape = _views.reshape
view = _views.reshape
reshape_as = _views.reshape_as
as_scalar = _views.as_scalar
as1d = _views.as1d
as2d = _views.as2d
as3d = _views.as3d
as4d = _views.as4d
as5d = _views.as5d
flatten = _views.flatten
squeeze = _views.squeeze
expand_dims = _views.expand_dims
unsqueeze = _views.expand_dims
permute = _views.permute
transpose = _views.transpose
swapaxes = _views.swapaxes
moveaxis = _views.moveaxis
broadcast_to = _views.broadcast_to
expand = _views.expand
flip = _views.flip
reverse = _views.flip
unfold = _views.unfold
depth_to_space = _views.depth_to_space
tensor = _creation.tensor
zeros = _creation.zeros
ones = _creation.ones
empty = _creation.empty
full = _creation.full
fill = _creation.full
eye = _creation.eye
zeros_like = _creation.zeros_like
ones_like = _creation.ones_like
full_like = _creation.full_like
copy = _creation.copy
clone = _creation.copy
identity = _creation.copy
contiguous = _creation.contiguous
astype = _creation.astype
cast = _creation.astype
as_type = _creation.astype
to = _creation.astype
to_bool = _creation.to_bool
to_float = _creation.to_float
to_int = _creation.to_int
one_hot = _creation.one_hot
abs = _elementwise.abs
complex_abs = _elementwise.abs
sign = _elementwise.sign
square = _elementwise.square
negative = _elementwise.negative
neg = _elementwise.negative
ceil = _elementwise.ceil
floor = _elementwise.floor
trunc = _elementwise.trunc
round = _elementwise.round
conj = _elementwise.conj
sqrt = _elementwise.sqrt
rsqrt = _elementwise.rsqrt
reciprocal = _elementwise.reciprocal
exp = _elementwise.exp
expm1 = _elementwise.expm1
log = _elementwise.log
log2 = _elementwise.log2
log10 = _elementwise.log10
log1p = _elementwise.log1p
erf = _elementwise.erf
sin = _elementwise.sin
cos = _elementwise.cos
tan = _elementwise.tan
asin = _elementwise.asin
acos = _elementwise.acos
atan = _elementwise.atan
sinh = _elementwise.sinh
cosh = _elementwise.cosh
tanh = _elementwise.tanh
asinh = _elementwise.asinh
acosh = _elementwise.acosh
atanh = _elementwise.atanh
isnan = _elementwise.isnan
is_nan = _elementwise.isnan
isinf = _elementwise.isinf
is_inf = _elementwise.isinf
isfinite = _elementwise.isfinite
is_finite = _elementwise.isfinite
add = _elementwise.add
subtract = _elementwise.subtract
sub = _elementwise.subtract
multiply = _elementwise.multiply
mul = _elementwise.multiply
divide = _elementwise.divide
div = _elementwise.divide
div_no_nan = _elementwise.div_no_nan
floor_divide = _elementwise.floor_divide
floor_div = _elementwise.floor_divide
remainder = _elementwise.remainder
mod = _elementwise.remainder
pow = _elementwise.pow
powx = _elementwise.pow
atan2 = _elementwise.atan2
maximum = _elementwise.maximum
minimum = _elementwise.minimum
squared_difference = _elementwise.squared_difference
bitwise_and = _elementwise.bitwise_and
bitwise_or = _elementwise.bitwise_or
bitwise_xor = _elementwise.bitwise_xor
equal = _elementwise.equal
not_equal = _elementwise.not_equal
less = _elementwise.less
less_equal = _elementwise.less_equal
greater = _elementwise.greater
greater_equal = _elementwise.greater_equal
logical_and = _elementwise.logical_and
logical_or = _elementwise.logical_or
logical_xor = _elementwise.logical_xor
logical_not = _elementwise.logical_not
where = _elementwise.where
masked_fill = _elementwise.masked_fill
clip = _elementwise.clip
clamp = _elementwise.clip
clip_by_value = _elementwise.clip
nan_to_num = _elementwise.nan_to_num
real = _elementwise.real
imag = _elementwise.imag

__all__ = [
    "ArgumentError",
    "BoundsError",
    "CompileError",
    "DTypeError",
    "Kernel",
    "ParseError",
    "ProgramError",
    "ShapeError",
    "TdslError",
    "Tensor",
    "acos",
    "acosh",
    "add",
    "as1d",
    "as2d",
    "as3d",
    "as4d",
    "as5d",
    "as_scalar",
    "as_type",
    "asin",
    "asinh",
    "astype",
    "atan",
    "atan2",
    "atanh",
    "bitwise_and",
    "bitwise_or",
    "bitwise_xor",
    "broadcast_to",
    "cast",
    "ceil",
    "clamp",
    "clip",
    "clip_by_value",
    "clone",
    "compile",
    "compile_file",
    "complex_abs",
    "config",
    "conj",
    "contiguous",
    "copy",
    "cos",
    "cosh",
    "define",
    "depth_to_space",
    "div",
    "div_no_nan",
    "divide",
    "dtypes",
    "einsum",
    "empty",
    "equal",
    "erf",
    "exp",
    "expand",
    "expand_dims",
    "expm1",
    "eye",
    "fill",
    "flatten",
    "flip",
    "floor",
    "floor_div",
    "floor_divide",
    "full",
    "full_like",
    "greater",
    "greater_equal",
    "identity",
    "imag",
    "is_finite",
    "is_inf",
    "is_nan",
    "isfinite",
    "isinf",
    "isnan",
    "less",
    "less_equal",
    "log",
    "log10",
    "log1p",
    "log2",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "masked_fill",
    "maximum",
    "minimum",
    "mod",
    "moveaxis",
    "mul",
    "multiply",
    "nan_to_num",
    "neg",
    "negative",
    "no_grad",
    "not_equal",
    "one_hot",
    "ones",
    "ones_like",
    "permute",
    "powx",
    "real",
    "reciprocal",
    "remainder",
    "reshape",
    "reshape_as",
    "reverse",
    "rsqrt",
    "run",
    "shapes",
    "sign",
    "sin",
    "sinh",
    "sqrt",
    "square",
    "squared_difference",
    "squeeze",
    "sub",
    "subtract",
    "swapaxes",
    "tan",
    "tanh",
    "tensor",
    "to",
    "to_bool",
    "to_float",
    "to_int",
    "transpose",
    "trunc",
    "unfold",
    "unsqueeze",
    "view",
    "where",
    "zeros",
    "zeros_like",
]
