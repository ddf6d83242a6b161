"""What to write in place of a reduction that the language lacks, such as `var_i`."""

from tdsl.ir.reducers import REDUCERS
from tdsl.support.suggestions import did_you_mean

# Each formula reduces `x` over {i}; {j} is a second index.
_FORMULAS = {
    "var variance": "m = mean_{i} x[{i}]; y = mean_{i}((x[{i}] - m)**2)",
    "std stdev stddev sd": "m = mean_{i} x[{i}]; y = sqrt(mean_{i}((x[{i}] - m)**2))",
    "norm l2 l2norm": "y = sqrt(sum_{i} x[{i}]**2)",
    "rms": "y = sqrt(mean_{i} x[{i}]**2)",
    "avg average": "y = mean_{i} x[{i}]",
    "product": "y = prod_{i} x[{i}]",
    "maximum amax": "y = max_{i} x[{i}]",
    "minimum amin": "y = min_{i} x[{i}]",
    "lse": "y = logsumexp_{i} x[{i}]",
    "ptp": "y = max_{i} x[{i}] - min_{i} x[{i}]",
    "count count_nonzero": "y = sum_{i}(x[{i}] != 0)",
    "nansum": "y = sum_{i}(0 if isnan(x[{i}]) else x[{i}])",
    "nanmean": "y = sum_{i}(0 if isnan(x[{i}]) else x[{i}]) / sum_{i}(not isnan(x[{i}]))",
    "nanmax": "y = max_{i}(-inf if isnan(x[{i}]) else x[{i}])",
    "nanmin": "y = min_{i}(inf if isnan(x[{i}]) else x[{i}])",
    "softmax": "p[{i}] = exp(x[{i}] - max_{j} x[{j}]); y[{i}] = p[{i}] / sum_{j} p[{j}]",
    "log_softmax logsoftmax": "d[{i}] = x[{i}] - max_{j} x[{j}]; y[{i}] = d[{i}] - logsumexp_{j} d[{j}]",
    "cumsum": "y[{i}] = pad(y[{i}-1]) + x[{i}]",
    "cumprod": "y[{i}] = pad(y[{i}-1], 1) * x[{i}]",
}
_FORMULA_OF = {name: formula for names, formula in _FORMULAS.items() for name in names.split()}
_OPS = {"median": "median", "sort": "sort", "argsort": "argsort", "topk": "topk", "quantile": "sort", "mode": "sort"}
_SHORT_MEDIAN = (
    "r[{i}] = 2 * sum_{j}(x[{j}] <= x[{i}]) - len({i}); "
    "y = (min_{i}(x[{i}] if r[{i}] >= 0 else inf) + min_{i}(x[{i}] if r[{i}] > 0 else inf)) / 2"
)


def is_lookalike(op: str) -> bool:
    return op in _FORMULA_OF or op in _OPS


def advice(op: str, index: str) -> str:
    """The hint for a name `op_index` that is used as if it were a reduction."""
    indices = {"i": index, "j": "k" if index == "j" else "j"}
    if op in _FORMULA_OF:
        return f"write {_FORMULA_OF[op].format(**indices)}"
    if op in _OPS:
        in_program = f", or over a short axis write {_SHORT_MEDIAN.format(**indices)}" if op == "median" else ""
        return f"call tdsl.{_OPS[op]}(x) from Python{in_program}"
    nearest = did_you_mean(op.lower(), REDUCERS)
    return (
        nearest.replace("?", f"_{index}?")
        if nearest
        else (
            f"the reductions are {', '.join(REDUCERS)}; if {op} is a tensor, write {op}[{index}], and multiply with *"
        )
    )
