"""Derivatives of any order and batches of a kernel, against those of PyTorch's own ops."""

import numpy as np
import pytest

import tdsl
from tests.interop.pytorch.cases import CASES, cases, floats_of, kernel, leaf, loss_of, needs_the_op, torch

pytestmark = [needs_the_op, pytest.mark.filterwarnings("ignore::DeprecationWarning")]

func, forward_ad = torch.func, torch.autograd.forward_ad


def on_floats(f):
    return lambda *xs: floats_of(f(*xs))


def every(xs):
    return tuple(range(len(xs)))


def directions(xs):
    return tuple(x.detach().cos() for x in xs)


def batches(xs):
    return tuple(torch.stack([x, x * 0.5, x + 1], -1) for x in xs)


def duals(f, xs):
    with forward_ad.dual_level():
        return [tuple(forward_ad.unpack_dual(y)) for y in floats_of(f(*map(forward_ad.make_dual, xs, directions(xs))))]


def duals_through_backward(f, xs):
    with forward_ad.dual_level():
        gradients = torch.autograd.grad(loss_of(f)(*map(forward_ad.make_dual, xs, directions(xs))), xs)
        return [forward_ad.unpack_dual(each).tangent for each in gradients]


def third_derivative(f, xs):
    loss = loss_of(f)(*xs)
    for _ in range(3):
        gradients = torch.autograd.grad(loss, xs, create_graph=True)
        loss = sum(each.square().sum() for each in gradients)
    return gradients


def late_vjp(f, xs):
    """The transform has ended by the time that its function is called."""
    ys, pull_back = func.vjp(on_floats(f), *xs)
    return pull_back(directions(ys))


TRANSFORMS = {
    "grad": lambda f, xs: func.grad(loss_of(f), every(xs))(*xs),
    "vjp": late_vjp,
    "jvp": lambda f, xs: func.jvp(on_floats(f), xs, directions(xs)),
    "duals": duals,
    "vmap": lambda f, xs: func.vmap(f, -1)(*batches(xs)),
    "vmap of one input": lambda f, xs: func.vmap(lambda x: f(x, *xs[1:]), -1)(batches(xs)[0]),
    "vmap of vmap": lambda f, xs: func.vmap(func.vmap(f, -1), -1)(*batches(batches(xs))),
    "vmap of grad": lambda f, xs: func.vmap(func.grad(loss_of(f), every(xs)), -1)(*batches(xs)),
    "backward of vmap": lambda f, xs: torch.autograd.grad(loss_of(func.vmap(f, -1))(*batches(xs)), xs),
    "jacrev": lambda f, xs: func.jacrev(on_floats(f), every(xs))(*xs),
    "jacfwd": lambda f, xs: func.jacfwd(on_floats(f), every(xs))(*xs),
    "hessian": lambda f, xs: func.hessian(loss_of(f), every(xs))(*xs),
    "jacfwd of jacfwd": lambda f, xs: func.jacfwd(func.jacfwd(loss_of(f), every(xs)), every(xs))(*xs),
    "jacrev of jacfwd": lambda f, xs: func.jacrev(func.jacfwd(loss_of(f), every(xs)), every(xs))(*xs),
    "jacrev of jacrev": lambda f, xs: func.jacrev(func.jacrev(loss_of(f), every(xs)), every(xs))(*xs),
    "duals through backward": duals_through_backward,
    "third derivative": third_derivative,
    "linearize": lambda f, xs: func.linearize(loss_of(f), *[x.detach() for x in xs])[1](*directions(xs)),
    "functionalize": lambda f, xs: func.functionalize(f)(*xs),
    "is_grads_batched": lambda f, xs: torch.autograd.functional.jacobian(on_floats(f), xs, vectorize=True),
    "batched duals": lambda f, xs: torch.autograd.functional.jacobian(
        on_floats(f), xs, vectorize=True, strategy="forward-mode"
    ),
}
QUICK = {"grad": CASES, "jvp": CASES, "vmap": CASES}  # the others run on one case


def is_quick(transform, case, backend):
    return backend == "numpy" and case in QUICK.get(transform, ["gather"]) and transform != "linearize"


@pytest.mark.parametrize(
    ("transform", "case", "backend"),
    [
        pytest.param(*each, marks=() if is_quick(*each) else pytest.mark.slow)
        for each in [(t, c, b) for b in ("numpy", "cython") for t in TRANSFORMS for c in CASES]
    ],
)
def test_a_transform_agrees_with_pytorch(transform, case, backend):
    case, apply = CASES[case], TRANSFORMS[transform]
    torch.testing.assert_close(apply(case.function(backend), case.inputs()), apply(case.theirs, case.inputs()))


@cases("several results")
def test_gradcheck_and_gradgradcheck(case):
    function, inputs = on_floats(case.function()), case.inputs(3)
    batched = {"check_batched_grad": True}
    assert torch.autograd.gradcheck(function, inputs, check_forward_ad=True, check_batched_forward_grad=True, **batched)
    assert torch.autograd.gradgradcheck(function, inputs, check_fwd_over_rev=True, **batched)


def test_a_loop_that_stops_early_has_derivatives():
    ours = kernel("y = x\nfor k < 10**9 while y < 100:\n    y := y * c\nz = exp(y / 100 + b)\nreturn z")
    inputs = [torch.tensor(value, dtype=torch.float64, requires_grad=True) for value in (1.5, 3.0, 0.25)]

    def theirs(x, c, b):
        return torch.exp(x * c**4 / 100 + b)

    for name in ("grad", "jvp"):
        torch.testing.assert_close(*[TRANSFORMS[name](f, tuple(inputs)) for f in (ours, theirs)])
    torch.testing.assert_close(*[torch.autograd.functional.hessian(f, tuple(inputs)) for f in (ours, theirs)])


def test_an_input_that_only_the_count_of_a_loops_steps_reads_is_saved():
    """The backward pass takes `limit` as a result, but the count works it out again from `b`."""
    ours = kernel("limit = exp(b)\ny = x\nfor k < 10**9 while y < limit:\n    y := y * c\nreturn y, limit")
    b, x, c = (torch.tensor(value, dtype=torch.float64) for value in (4.5, 1.5, 3.0))
    assert torch.func.grad(lambda c: ours(b=b, x=x, c=c).y)(c) == 4 * 1.5 * 3**3


def test_a_second_derivative_of_one_result_among_several():
    ours = kernel("y[i] = exp(a[i] + b[i]); z[i] = y[i] * c[i]; return y, z")
    inputs = leaf(3), leaf(3), leaf(3)
    for n, theirs in enumerate([lambda a, b, c: (a + b).exp(), lambda a, b, c: (a + b).exp() * c]):
        functions = loss_of(lambda *xs, n=n: ours(*xs)[n]), loss_of(theirs)
        torch.testing.assert_close(*[torch.autograd.functional.hessian(f, inputs) for f in functions])


def test_arrays_lists_and_numpy_numbers_mix_in():
    ours = kernel("y[i] = k * x[i]**2 * a[i] + b[i]")
    x, a = torch.ones(2, 3), np.array([3, 2, 1], np.float32)[::-1]
    found = func.vmap(func.grad(lambda x: ours(np.float64(0.5), x, a, [1, 2, 3]).sum()))(x)
    assert (found.dtype, found.tolist()) == (torch.float32, [[1, 2, 3]] * 2)


def test_an_empty_batch():
    assert func.vmap(kernel("y = sum_i x[i]"))(torch.ones(0, 3)).shape == (0,)


def test_a_bad_gather_in_a_batch_is_an_error():
    gather = kernel("y[n] = x[ids[n]]")
    with pytest.raises(tdsl.BoundsError):
        func.vmap(gather, (None, 0))(torch.ones(3), torch.tensor([[0], [3]]))


@pytest.mark.parametrize("text", ["y[i] = abs(z[i])", "y[i] = z[i] * 2"])
def test_a_complex_tangent_is_refused(text):
    z = torch.tensor([3 + 4j])
    with pytest.raises(tdsl.DTypeError, match="complex"):
        func.jvp(kernel(text), (z,), (z,))


def test_an_integer_result_has_no_tangent():
    x = torch.tensor([1.0, 5.0])
    _, tangent = func.jvp(lambda x: x * kernel("at = argmax_i x[i]")(x), (x,), (x,))
    assert tangent.tolist() == [1, 5]
