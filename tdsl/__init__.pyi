# Written by `python docs/generate.py`, from the declarations in tdsl/ops.
# ruff: noqa: I001, RUF022
from tdsl.ops import addressing as _addressing
from tdsl.ops import algebra as _algebra
from tdsl.ops import boxes as _boxes
from tdsl.ops import convolution as _convolution
from tdsl.ops import counting as _counting
from tdsl.ops import creation as _creation
from tdsl.ops import elementwise as _elementwise
from tdsl.ops import embeddings as _embeddings
from tdsl.ops import files as _files
from tdsl.ops import images as _images
from tdsl.ops import indexing as _indexing
from tdsl.ops import joining as _joining
from tdsl.ops import linalg as _linalg
from tdsl.ops import logic as _logic
from tdsl.ops import losses as _losses
from tdsl.ops import nn as _nn
from tdsl.ops import pooling as _pooling
from tdsl.ops import products as _products
from tdsl.ops import ragged as _ragged
from tdsl.ops import random as _random
from tdsl.ops import ranges as _ranges
from tdsl.ops import reductions as _reductions
from tdsl.ops import resizing as _resizing
from tdsl.ops import sampling as _sampling
from tdsl.ops import sorting as _sorting
from tdsl.ops import sparse as _sparse
from tdsl.ops import spectral as _spectral
from tdsl.ops import strings as _strings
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
from tdsl.methods import Tensor as Tensor
from tdsl.compiling import compile as compile
from tdsl.compiling import compile_file as compile_file
from tdsl.settings import config as config
from tdsl.methods import define as define
from tdsl import dtypes as dtypes
from tdsl.compiling import einsum as einsum
from tdsl.fusing.fused import fuse as fuse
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
arange = _ranges.arange
range = _ranges.arange
linspace = _ranges.linspace
slice = _indexing.slice
strided_slice = _indexing.strided_slice
gather = _indexing.gather
take_along_axis = _indexing.take_along_axis
unstack = _indexing.unstack
split = _indexing.split
chunk = _indexing.chunk
gather_nd = _addressing.gather_nd
scatter_nd = _addressing.scatter_nd
tensor_scatter_update = _addressing.tensor_scatter_update
concat = _joining.concat
cat = _joining.concat
stack = _joining.stack
tile = _joining.tile
repeat = _joining.repeat
roll = _joining.roll
pad = _joining.pad
mirror_pad = _joining.mirror_pad
space_to_batch_nd = _joining.space_to_batch_nd
batch_to_space_nd = _joining.batch_to_space_nd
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
clip = _elementwise.clip
clamp = _elementwise.clip
clip_by_value = _elementwise.clip
nan_to_num = _elementwise.nan_to_num
real = _elementwise.real
imag = _elementwise.imag
isnan = _logic.isnan
is_nan = _logic.isnan
isinf = _logic.isinf
is_inf = _logic.isinf
isfinite = _logic.isfinite
is_finite = _logic.isfinite
bitwise_and = _logic.bitwise_and
bitwise_or = _logic.bitwise_or
bitwise_xor = _logic.bitwise_xor
equal = _logic.equal
not_equal = _logic.not_equal
less = _logic.less
less_equal = _logic.less_equal
greater = _logic.greater
greater_equal = _logic.greater_equal
logical_and = _logic.logical_and
logical_or = _logic.logical_or
logical_xor = _logic.logical_xor
logical_not = _logic.logical_not
where = _logic.where
masked_fill = _logic.masked_fill
sum = _reductions.sum
prod = _reductions.prod
mean = _reductions.mean
std_mean = _reductions.std_mean
var = _reductions.var
std = _reductions.std
max = _reductions.max
min = _reductions.min
argmax = _reductions.argmax
arg_max = _reductions.argmax
argmin = _reductions.argmin
arg_min = _reductions.argmin
all = _reductions.all
any = _reductions.any
logsumexp = _reductions.logsumexp
log_sum_exp = _reductions.logsumexp
norm = _reductions.norm
euclidean_norm = _reductions.euclidean_norm
cumsum = _reductions.cumsum
cumprod = _reductions.cumprod
unsorted_segment_sum = _reductions.unsorted_segment_sum
manual_seed = _random.manual_seed
rand = _random.rand
randn = _random.randn
randint = _random.randint
relu = _nn.relu
relu6 = _nn.relu6
sigmoid = _nn.sigmoid
log_sigmoid = _nn.log_sigmoid
softplus = _nn.softplus
elu = _nn.elu
selu = _nn.selu
gelu = _nn.gelu
silu = _nn.silu
leaky_relu = _nn.leaky_relu
prelu = _nn.prelu
step = _nn.step
softmax = _nn.softmax
log_softmax = _nn.log_softmax
normalize = _nn.normalize
layer_norm = _nn.layer_norm
rms_norm = _nn.rms_norm
batch_norm = _nn.batch_norm
cosine_similarity = _nn.cosine_similarity
dropout = _nn.dropout
argsort = _sorting.argsort
sort = _sorting.sort
median = _sorting.median
topk = _sorting.topk
unique = _sorting.unique
nonzero = _sorting.nonzero
allclose = _sorting.allclose
array_equal = _sorting.array_equal
searchsorted = _counting.searchsorted
search_sorted = _counting.searchsorted
lower_bound = _counting.lower_bound
upper_bound = _counting.upper_bound
bincount = _counting.bincount
dense_bincount = _counting.dense_bincount
matmul = _linalg.matmul
mat_mul = _linalg.matmul
dot = _linalg.dot
outer = _linalg.outer
tril = _linalg.tril
triu = _linalg.triu
add_n = _algebra.add_n
axpy = _algebra.axpy
add_square = _algebra.add_square
sqr = _algebra.add_square
dist_squared = _algebra.dist_squared
complex = _algebra.complex
diag = _algebra.diag
band_part = _algebra.band_part
matrix_band_part = _algebra.band_part
broadcast_args = _algebra.broadcast_args
mse_loss = _losses.mse_loss
cross_entropy = _losses.cross_entropy
gemm = _products.gemm
fused_matmul = _products.fused_matmul
fused_mat_mul = _products.fused_matmul
conv1d = _convolution.conv1d
conv2d = _convolution.conv2d
conv3d = _convolution.conv3d
depthwise_conv2d = _convolution.depthwise_conv2d
separable_conv2d = _convolution.separable_conv2d
fused_conv2d = _convolution.fused_conv2d
fused_depthwise_conv2d = _convolution.fused_depthwise_conv2d
conv = _convolution.conv
conv2d_transpose = _convolution.conv2d_transpose
max_pool = _pooling.max_pool
avg_pool = _pooling.avg_pool
pool = _pooling.pool
max_pool3d = _pooling.max_pool3d
avg_pool3d = _pooling.avg_pool3d
max_pool_with_argmax = _pooling.max_pool_with_argmax
max_pool_nd = _pooling.max_pool_nd
avg_pool_nd = _pooling.avg_pool_nd
global_max_pool = _pooling.global_max_pool
global_avg_pool = _pooling.global_avg_pool
dilation2d = _pooling.dilation2d
local_response_normalization = _pooling.local_response_normalization
resize_bilinear = _resizing.resize_bilinear
resize_bicubic = _resizing.resize_bicubic
resize_nearest_neighbor = _resizing.resize_nearest_neighbor
interpolate = _resizing.interpolate
crop_and_resize = _images.crop_and_resize
flip_left_right = _images.flip_left_right
rotate_with_offset = _images.rotate_with_offset
transform = _images.transform
from_pixels = _images.from_pixels
to_pixels = _images.to_pixels
draw = _images.to_pixels
non_max_suppression = _boxes.non_max_suppression
non_max_suppression_padded = _boxes.non_max_suppression_padded
non_max_suppression_with_score = _boxes.non_max_suppression_with_score
ragged_range = _ragged.ragged_range
ragged_gather = _ragged.ragged_gather
ragged_tensor_to_tensor = _ragged.ragged_tensor_to_tensor
sparse_to_dense = _sparse.sparse_to_dense
sparse_fill_empty_rows = _sparse.sparse_fill_empty_rows
sparse_reshape = _sparse.sparse_reshape
sparse_segment_sum = _sparse.sparse_segment_sum
sparse_segment_mean = _sparse.sparse_segment_mean
string_split = _strings.string_split
string_ngrams = _strings.string_ngrams
string_n_grams = _strings.string_ngrams
string_to_hash_bucket_fast = _strings.string_to_hash_bucket_fast
static_regex_replace = _strings.static_regex_replace
fft = _spectral.fft
ifft = _spectral.ifft
rfft = _spectral.rfft
irfft = _spectral.irfft
mean_pooling = _embeddings.mean_pooling
quantize_embeddings = _embeddings.quantize_embeddings
dynamic_time_warping = _embeddings.dynamic_time_warping
multinomial = _sampling.multinomial
permutation = _sampling.permutation
create_shuffled_indices = _sampling.permutation
shuffle = _sampling.shuffle
shuffle_combo = _sampling.shuffle
save = _files.save
load = _files.load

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
    "add_n",
    "add_square",
    "allclose",
    "arange",
    "arg_max",
    "arg_min",
    "argmax",
    "argmin",
    "argsort",
    "array_equal",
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
    "avg_pool",
    "avg_pool3d",
    "avg_pool_nd",
    "axpy",
    "band_part",
    "batch_norm",
    "batch_to_space_nd",
    "bincount",
    "bitwise_and",
    "bitwise_or",
    "bitwise_xor",
    "broadcast_args",
    "broadcast_to",
    "cast",
    "cat",
    "ceil",
    "chunk",
    "clamp",
    "clip",
    "clip_by_value",
    "clone",
    "compile",
    "compile_file",
    "complex_abs",
    "concat",
    "config",
    "conj",
    "contiguous",
    "conv",
    "conv1d",
    "conv2d",
    "conv2d_transpose",
    "conv3d",
    "copy",
    "cos",
    "cosh",
    "cosine_similarity",
    "create_shuffled_indices",
    "crop_and_resize",
    "cross_entropy",
    "cumprod",
    "cumsum",
    "define",
    "dense_bincount",
    "depth_to_space",
    "depthwise_conv2d",
    "diag",
    "dilation2d",
    "dist_squared",
    "div",
    "div_no_nan",
    "divide",
    "dot",
    "draw",
    "dropout",
    "dtypes",
    "dynamic_time_warping",
    "einsum",
    "elu",
    "empty",
    "equal",
    "erf",
    "euclidean_norm",
    "exp",
    "expand",
    "expand_dims",
    "expm1",
    "eye",
    "fft",
    "fill",
    "flatten",
    "flip",
    "flip_left_right",
    "floor",
    "floor_div",
    "floor_divide",
    "from_pixels",
    "full",
    "full_like",
    "fuse",
    "fused_conv2d",
    "fused_depthwise_conv2d",
    "fused_mat_mul",
    "fused_matmul",
    "gather",
    "gather_nd",
    "gelu",
    "gemm",
    "global_avg_pool",
    "global_max_pool",
    "greater",
    "greater_equal",
    "identity",
    "ifft",
    "imag",
    "interpolate",
    "irfft",
    "is_finite",
    "is_inf",
    "is_nan",
    "isfinite",
    "isinf",
    "isnan",
    "layer_norm",
    "leaky_relu",
    "less",
    "less_equal",
    "linspace",
    "load",
    "local_response_normalization",
    "log",
    "log10",
    "log1p",
    "log2",
    "log_sigmoid",
    "log_softmax",
    "log_sum_exp",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "logsumexp",
    "lower_bound",
    "manual_seed",
    "masked_fill",
    "mat_mul",
    "matmul",
    "matrix_band_part",
    "max_pool",
    "max_pool3d",
    "max_pool_nd",
    "max_pool_with_argmax",
    "maximum",
    "mean",
    "mean_pooling",
    "median",
    "minimum",
    "mirror_pad",
    "mod",
    "moveaxis",
    "mse_loss",
    "mul",
    "multinomial",
    "multiply",
    "nan_to_num",
    "neg",
    "negative",
    "no_grad",
    "non_max_suppression",
    "non_max_suppression_padded",
    "non_max_suppression_with_score",
    "nonzero",
    "norm",
    "normalize",
    "not_equal",
    "one_hot",
    "ones",
    "ones_like",
    "outer",
    "pad",
    "permutation",
    "permute",
    "pool",
    "powx",
    "prelu",
    "prod",
    "quantize_embeddings",
    "ragged_gather",
    "ragged_range",
    "ragged_tensor_to_tensor",
    "rand",
    "randint",
    "randn",
    "real",
    "reciprocal",
    "relu",
    "relu6",
    "remainder",
    "repeat",
    "reshape",
    "reshape_as",
    "resize_bicubic",
    "resize_bilinear",
    "resize_nearest_neighbor",
    "reverse",
    "rfft",
    "rms_norm",
    "roll",
    "rotate_with_offset",
    "rsqrt",
    "run",
    "save",
    "scatter_nd",
    "search_sorted",
    "searchsorted",
    "selu",
    "separable_conv2d",
    "shapes",
    "shuffle",
    "shuffle_combo",
    "sigmoid",
    "sign",
    "silu",
    "sin",
    "sinh",
    "softmax",
    "softplus",
    "sort",
    "space_to_batch_nd",
    "sparse_fill_empty_rows",
    "sparse_reshape",
    "sparse_segment_mean",
    "sparse_segment_sum",
    "sparse_to_dense",
    "split",
    "sqr",
    "sqrt",
    "square",
    "squared_difference",
    "squeeze",
    "stack",
    "static_regex_replace",
    "std",
    "std_mean",
    "step",
    "strided_slice",
    "string_n_grams",
    "string_ngrams",
    "string_split",
    "string_to_hash_bucket_fast",
    "sub",
    "subtract",
    "swapaxes",
    "take_along_axis",
    "tan",
    "tanh",
    "tensor",
    "tensor_scatter_update",
    "tile",
    "to",
    "to_bool",
    "to_float",
    "to_int",
    "to_pixels",
    "topk",
    "transform",
    "transpose",
    "tril",
    "triu",
    "trunc",
    "unfold",
    "unique",
    "unsorted_segment_sum",
    "unsqueeze",
    "unstack",
    "upper_bound",
    "var",
    "view",
    "where",
    "zeros",
    "zeros_like",
]
