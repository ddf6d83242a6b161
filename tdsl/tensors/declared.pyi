# Written by `python docs/generate.py`, from the declarations in tdsl/ops.
# mypy: disable-error-code="assignment, override"
from tdsl.ops import addressing as _addressing
from tdsl.ops import algebra as _algebra
from tdsl.ops import boxes as _boxes
from tdsl.ops import convolution as _convolution
from tdsl.ops import counting as _counting
from tdsl.ops import creation as _creation
from tdsl.ops import elementwise as _elementwise
from tdsl.ops import embeddings as _embeddings
from tdsl.ops import images as _images
from tdsl.ops import indexing as _indexing
from tdsl.ops import inplace as _inplace
from tdsl.ops import joining as _joining
from tdsl.ops import linalg as _linalg
from tdsl.ops import logic as _logic
from tdsl.ops import losses as _losses
from tdsl.ops import nn as _nn
from tdsl.ops import operators as _operators
from tdsl.ops import pooling as _pooling
from tdsl.ops import products as _products
from tdsl.ops import protocols as _protocols
from tdsl.ops import ragged as _ragged
from tdsl.ops import reductions as _reductions
from tdsl.ops import resizing as _resizing
from tdsl.ops import sampling as _sampling
from tdsl.ops import showing as _showing
from tdsl.ops import sorting as _sorting
from tdsl.ops import sparse as _sparse
from tdsl.ops import spectral as _spectral
from tdsl.ops import strings as _strings
from tdsl.ops import views as _views
from tdsl.tensors.tensor import Tensor, TensorLike

class Methods:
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
    __getitem__ = _indexing.subscript
    __setitem__ = _indexing.assign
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
    concat = _joining._concat_method
    cat = _joining._concat_method
    stack = _joining._stack_method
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
    @property
    def real(self) -> Tensor: ...
    @property
    def imag(self) -> Tensor: ...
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
    where = _logic._where_method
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
    def __add__(self, other: TensorLike) -> Tensor: ...
    def __sub__(self, other: TensorLike) -> Tensor: ...
    def __mul__(self, other: TensorLike) -> Tensor: ...
    def __truediv__(self, other: TensorLike) -> Tensor: ...
    def __floordiv__(self, other: TensorLike) -> Tensor: ...
    def __mod__(self, other: TensorLike) -> Tensor: ...
    def __pow__(self, other: TensorLike) -> Tensor: ...
    def __and__(self, other: TensorLike) -> Tensor: ...
    def __or__(self, other: TensorLike) -> Tensor: ...
    def __xor__(self, other: TensorLike) -> Tensor: ...
    def __lshift__(self, other: TensorLike) -> Tensor: ...
    def __rshift__(self, other: TensorLike) -> Tensor: ...
    def __eq__(self, other: TensorLike) -> Tensor: ...
    def __ne__(self, other: TensorLike) -> Tensor: ...
    def __lt__(self, other: TensorLike) -> Tensor: ...
    def __le__(self, other: TensorLike) -> Tensor: ...
    def __gt__(self, other: TensorLike) -> Tensor: ...
    def __ge__(self, other: TensorLike) -> Tensor: ...
    def __radd__(self, other: TensorLike) -> Tensor: ...
    def __rsub__(self, other: TensorLike) -> Tensor: ...
    def __rmul__(self, other: TensorLike) -> Tensor: ...
    def __rtruediv__(self, other: TensorLike) -> Tensor: ...
    def __rfloordiv__(self, other: TensorLike) -> Tensor: ...
    def __rmod__(self, other: TensorLike) -> Tensor: ...
    def __rpow__(self, other: TensorLike) -> Tensor: ...
    def __rand__(self, other: TensorLike) -> Tensor: ...
    def __ror__(self, other: TensorLike) -> Tensor: ...
    def __rxor__(self, other: TensorLike) -> Tensor: ...
    def __rlshift__(self, other: TensorLike) -> Tensor: ...
    def __rrshift__(self, other: TensorLike) -> Tensor: ...
    __neg__ = _operators._negative
    __pos__ = _operators._positive
    __abs__ = _operators._abs
    __invert__ = _operators._invert
    @property
    def T(self) -> Tensor: ...
    item = _operators.item
    tolist = _operators.tolist
    stride = _operators.stride
    index_of = _operators.index_of
    __bool__ = _operators._bool
    __float__ = _operators._float
    __int__ = _operators._int
    __complex__ = _operators._complex
    __index__ = _operators._index
    __iter__ = _operators._rows
    __contains__ = _operators._contains
    def __iadd__(self, other: TensorLike) -> Tensor: ...
    def __isub__(self, other: TensorLike) -> Tensor: ...
    def __imul__(self, other: TensorLike) -> Tensor: ...
    def __itruediv__(self, other: TensorLike) -> Tensor: ...
    def __ifloordiv__(self, other: TensorLike) -> Tensor: ...
    def __imod__(self, other: TensorLike) -> Tensor: ...
    def __ipow__(self, other: TensorLike) -> Tensor: ...
    def __iand__(self, other: TensorLike) -> Tensor: ...
    def __ior__(self, other: TensorLike) -> Tensor: ...
    def __ixor__(self, other: TensorLike) -> Tensor: ...
    def __ilshift__(self, other: TensorLike) -> Tensor: ...
    def __irshift__(self, other: TensorLike) -> Tensor: ...
    add_ = _inplace.add_
    sub_ = _inplace.sub_
    multiply_ = _inplace.multiply_
    mul_ = _inplace.multiply_
    div_ = _inplace.div_
    negative_ = _inplace.negative_
    neg_ = _inplace.negative_
    sigmoid_ = _inplace.sigmoid_
    clip_ = _inplace.clip_
    clamp_ = _inplace.clip_
    round_ = _inplace.round_
    normalize_ = _inplace.normalize_
    squeeze_ = _inplace.squeeze_
    expand_dims_ = _inplace.expand_dims_
    unsqueeze_ = _inplace.expand_dims_
    flatten_ = _inplace.flatten_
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
    __matmul__ = _linalg._times
    __rmatmul__ = _linalg._times_from_left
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
    shuffle = _sampling.shuffle
    shuffle_combo = _sampling.shuffle
    __array_ufunc__ = _protocols._ufunc
    __array_function__ = _protocols._function
    __repr__ = _showing._repr
    __format__ = _showing._format
    _repr_html_ = _showing._html
