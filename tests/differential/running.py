"""Checks cases in a child process, so that a crash or a hang is one case's failure, and shrinks failures."""

import multiprocessing
import os
import traceback
from itertools import islice

from tests.differential import miniature, stepwise
from tests.differential.cases import generate
from tests.differential.checking import Trial, build

_PATIENCE = 600  # seconds for one case to run
_PATIENCE_TO_BUILD = 3600  # a module, and under the sanitizers the runtime and the interpreter too
_CANDIDATES = 16  # simpler cases that are built together
_MOST_ROUNDS = 40


def problems(cases, compiled):
    """For each case, what is wrong with it or None. The first `compiled` of them are also built, as one module."""
    context, found = multiprocessing.get_context("spawn"), []
    while len(found) < len(cases):
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=_check, args=(cases, len(found), sender, compiled))
        child.start()
        sender.close()
        patience = _PATIENCE_TO_BUILD if compiled else _PATIENCE
        try:
            while len(found) < len(cases) and receiver.poll(patience):
                found.append(receiver.recv())
                patience = _PATIENCE
            if len(found) < len(cases):
                found.append(f"hang: no answer in {patience} s")
        except EOFError:
            child.join()
            found.append(f"crash: exit status {child.exitcode}")
        finally:
            child.kill()
            child.join()
            receiver.close()
    return found


def shrink(case, problem, compiled):
    """A simpler case with the same kind of problem, and that problem."""
    tried = {str(case)}
    for _ in range(_MOST_ROUNDS):
        candidates = list(islice(_simpler(case, tried), _CANDIDATES))
        if not candidates:
            break
        alike = [pair for pair in zip(candidates, problems(candidates, compiled)) if _kind(pair[1]) == _kind(problem)]
        case, problem = min([(case, problem), *alike], key=lambda pair: _complexity(pair[0]))
    return case, problem


def report(case, problem):
    return f"seed {case.seed}: {problem}\n{case}\n"


def _check(cases, first, sender, compiled):
    if os.environ.get(miniature.SWITCH):
        miniature.install()
    trials = {number: _attempt(Trial, case) for number, case in enumerate(cases[:compiled])}
    build([trial for trial in trials.values() if isinstance(trial, Trial)])
    for number, case in enumerate(cases[first:], first):
        if case.options["stepwise"]:
            sender.send(_attempt(stepwise.problem, case))
        elif isinstance(trial := trials.get(number) or _attempt(Trial, case), Trial):
            sender.send(_attempt(trial.problem, number < compiled))
        else:
            sender.send(f"oracle's {trial}")


def _attempt(function, *args):
    try:
        return function(*args)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} in {where.name}: {str(error)[:1500]} ({where.filename}, line {where.lineno})"


def _kind(problem):
    return problem and problem.partition(":")[0]


def _complexity(case):
    arrays = [case.inputs[name] for name in case.layouts]
    unusual = sum(layout != "C" for layout, _ in case.layouts.values()) + bool(case.out)
    return len(case.text) + 5 * unusual + sum(array.size.bit_length() for array in arrays)


def _simpler(case, tried):
    for script in edits(case.choices):
        candidate = generate(case.seed, script=script, **case.options)
        if _complexity(candidate) < _complexity(case) and str(candidate) not in tried:
            tried.add(str(candidate))
            yield candidate


def edits(choices):
    """Scripts in which a part is dropped, made plain or replaced by a part of itself; then one decision at a time."""
    made, parts = choices.made, sorted(choices.parts, key=lambda part: part[1] - part[2])
    for label, start, stop in parts:
        if label == "statement":
            yield made[:start] + made[stop + 1 :]
            yield made[: start - 1] + made[stop:]
        for inner, first, last in parts:
            if inner == label and start <= first and last <= stop and last - first < stop - start:
                yield made[:start] + made[first:last] + made[stop:]
            elif inner == "read" and start < first and last <= stop:
                yield [*made[:start], 0, *made[first:last], *made[stop:]]
    for position, decision in enumerate(made):
        for simpler in dict.fromkeys([0, decision // 2]):
            if simpler < decision:
                yield [*made[:position], simpler, *made[position + 1 :]]
