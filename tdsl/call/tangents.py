"""A kernel's forward-mode derivative, for `Kernel.jvp` and `Kernel.tangent`."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from tdsl.autodiff.activity import check_is_float
from tdsl.autodiff.forward import linearise
from tdsl.autodiff.sizes import Sizes
from tdsl.call.arguments import as_value
from tdsl.call.derived import derive
from tdsl.call.gradients import Request, Step, one_for_each
from tdsl.call.runner import Runner
from tdsl.call.transforms import Tangent
from tdsl.errors import ArgumentError, BoundsError, ShapeError
from tdsl.parameters import results_class


def jvp(forward: Runner, tangents: Any, inputs: Mapping[str, Any]) -> tuple[Any, Any]:
    names, outputs = forward.source.inputs, forward.source.outputs
    every = one_for_each(tangents, names, "jvp", "tangent", "input")
    request = Request.of(forward, inputs, (), tangents=every)
    moved, floats = tuple(place for place, each in enumerate(every) if each is not None), request.float_results()
    seeds = []
    for place in moved:
        check_is_float(request.bound.binding.program.inputs[place])
        name, title = names[place], f"the tangent of {names[place]}"
        seeds.append(seed := as_value(request.seeds[place], title))
        if np.shape(seed) != (shape := np.shape(request.values[place])):
            raise ShapeError(f"{title} has the shape {np.shape(seed)}, but {name} has the shape {shape}")
    try:
        found = derive(forward, Tangent(moved, floats, with_results=True)).run([*request.values, *seeds])
    except BoundsError:
        forward.run(request.values)  # which words the error in terms of the user's own text
        raise
    arrays = list(map(request.result, (*range(len(outputs)), *floats), found))
    by_place = dict(zip(floats, arrays[len(outputs) :], strict=True))
    if len(outputs) == 1:
        return arrays[0], by_place[0]
    pack = results_class(outputs)
    return pack(*arrays[: len(outputs)]), pack(*map(by_place.get, range(len(outputs))))


def tangent(forward: Runner, inputs: Mapping[str, Any], wrt: Iterable[str] | None) -> Runner:
    request = Request.of(forward, inputs, wrt)
    if not request.wanted:
        raise ArgumentError("wrt selects no float input, so every tangent would be zero")
    binding = request.bound.binding
    part = linearise(
        forward.source, binding.program, request.wanted, request.float_results(), Sizes(binding), with_results=True
    )
    return Step(forward, part, Tangent.title).runner
