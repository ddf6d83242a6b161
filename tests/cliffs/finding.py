"""From a seed to a program, a call and a sweep; and from a cliff to a smaller program that has it too."""

import random
from itertools import islice

from tests.cliffs import sweeps
from tests.cliffs.calls import Call
from tests.cliffs.comparing import cliff_between
from tests.cliffs.generated import generate
from tests.cliffs.written import PROGRAMS
from tests.differential.running import edits

_OTHER_LENGTHS = (3, 10, 24, 50, 200, 3000)
_MOST_TRIED = 40  # simpler programs in each round of shrinking


def sweep(seed):
    """A title, and the pairs of calls to compare. Even seeds take the written programs in turn."""
    chance = random.Random(seed)
    name = "a generated program" if seed % 2 else list(PROGRAMS)[seed // 2 % len(PROGRAMS)]
    program = PROGRAMS.get(name) or generate(seed)
    sizes = {axis: chance.choice([size, chance.choice(_OTHER_LENGTHS)]) for axis, size in program.sizes.items()}
    call = Call(program, sizes, backward=program.is_differentiable and chance.random() < 0.3)
    every = list(sweeps.every_sweep(call).items())
    chance.shuffle(every)
    which, pairs = next((which, pairs) for which, each in every if (pairs := list(each)))
    return f"seed {seed}, {name}, {which}", pairs


def report(seed):
    """The first cliff in this seed's sweep, or None."""
    title, pairs = sweep(seed)
    cliff = next(sweeps.cliffs(pairs), None)
    return cliff and f"{title}: {shrink(cliff, seed)}"


def report_on(name, which, backward=False):
    """The first cliff in one sweep of a written program, from its typical sizes; or None."""
    pairs = list(sweeps.every_sweep(typical_call(name, backward))[which])
    cliff = next(sweeps.cliffs(pairs), None)
    return cliff and f"{name}, {which}: {cliff}"


def typical_call(name, backward=False):
    return Call(PROGRAMS[name], PROGRAMS[name].sizes, backward=backward)


def shrink(cliff, seed):
    tried = {cliff.slow.program.text}
    while cliff.slow.program.choices:
        candidates = islice(_simpler(cliff, seed, tried), _MOST_TRIED)
        smaller = next(filter(None, (cliff_between(*pair) for pair in candidates)), None)
        if not smaller:
            break
        cliff = smaller
    return cliff


def _simpler(cliff, seed, tried):
    """The cliff's two calls, of each shorter program that can be called in their ways."""
    slow, neighbour = cliff.slow, cliff.neighbour
    for script in edits(slow.program.choices):
        program = generate(seed, script)
        if len(program.text) >= len(slow.program.text) or program.text in tried:
            continue
        tried.add(program.text)
        if program.sizes.keys() <= slow.sizes.keys():
            pair = slow.but(program=program), neighbour.but(program=program)
            if all(call.spelling in call.written and sweeps.is_affordable(call) for call in pair):
                yield pair
