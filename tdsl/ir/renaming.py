"""Replaces tensors throughout a body with loops."""

from dataclasses import replace

from tdsl.ir.copying import rename
from tdsl.ir.index import Body, Carry, Loop, Tensor


def rename_all(body: Body, tensors: dict[Tensor, Tensor]) -> Body:
    """As `rename`, at any depth."""

    def renamed(loop: Loop) -> Loop:
        carries = [(carry.initial, carry.current, carry.updated, carry.final) for carry in loop.carries]
        return replace(
            loop,
            carries=tuple(Carry(*[tensors.get(each, each) for each in carry]) for carry in carries),
            body=rename_all(loop.body, tensors),
            test=rename_all(loop.test, tensors),
            running=loop.running and tensors.get(loop.running, loop.running),
        )

    return tuple(renamed(item) if isinstance(item, Loop) else rename(item, tensors) for item in body)
