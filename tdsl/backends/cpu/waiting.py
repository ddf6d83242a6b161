"""What a call does while its kernel is not compiled: the rules of `config.build`."""

import math
from enum import Enum
from weakref import WeakKeyDictionary

from tdsl import settings
from tdsl.backends.cpu.building import builds, core
from tdsl.backends.cpu.launch import Fitted
from tdsl.backends.fallback import warn_once
from tdsl.backends.protocol import Call, Origin
from tdsl.errors import CompileError, warn_caller
from tdsl.ir.index import Tensor

# Thresholds, in seconds of interpreting. The estimate is good to about a factor of two, so they favour compiling.
_TINY = 1e-4  # a shorter call, such as adding ten numbers, starts no build unless it is repeated
_LARGE = 5e-4  # a kernel's first call this long, such as a 512 x 512 product, waits for the build
_PATIENCE = 0.1  # once a kernel has been interpreted for this long in all, the next call waits for the build
_A_CALL = 1e-5  # what these rules themselves take, which is most of a tiny call


class Action(Enum):
    """The values are what `explain` says."""

    RUN = "compiled"
    WAIT = "compiled, after waiting for the build"
    BUILD = "interpreted, while it is built in the background"
    INTERPRET = "interpreted; a second call starts its build"
    FALL_BACK = "interpreted, since it cannot be built"
    MISS = 'interpreted, since it is not in the cache and build is "never"'
    REFUSE = 'not at all, since it is not in the cache and build is "never"'


class _History:
    """What one kernel has been called with."""

    def __init__(self) -> None:
        self.seen: set[object] = set()
        self.large: set[object] = set()  # the dtypes and ranks that have had a large call
        self.has_missed = False


_histories: WeakKeyDictionary[Origin, _History] = WeakKeyDictionary()


class Waiting:
    """Decides whether to interpret, build or wait, for one variant. The runtime calls it until that is compiled."""

    def __init__(self, call: Call, fitted: Fitted) -> None:
        self.executable = builds.executable(fitted.variant.text)
        self._variant, self._binding, self._must_compile = fitted.variant, call.binding, call.must_compile
        self._name, self._is_built_in = call.origin.name, call.origin.is_built_in
        self._history = _histories.get(call.origin) or _histories.setdefault(call.origin, _History())
        inputs = call.binding.program.inputs
        dtypes = tuple(each.dtype for each in inputs)
        self._kind = dtypes, tuple(len(each.shape) if isinstance(each, Tensor) else None for each in inputs)
        signatures = tuple([each.signature for each in fitted.stretches])
        self._facts = {
            "its first call": (),
            "a new dtype": dtypes,
            "a new rank": self._kind,
            "a new size class": tuple([(each.program, each.sizes, each.factors) for each in signatures]),
            "a new layout": signatures,
        }

    def record_call(self) -> None:
        """Adds the call to the kernel's history. What was new in it is the reason that the build log gives."""
        seen = self._history.seen
        reason = next((why for why, fact in self._facts.items() if fact not in seen), "new settings")
        seen.update(self._facts.values())
        self.executable.title = self.executable.title or f"{self._name}, for {reason} ({self._arguments()})"

    def action(self, seconds: float, threads: int) -> Action:
        """For a call that one thread would take `seconds` to interpret."""
        executable, build = self.executable, settings.current().build
        if executable.code.is_compiled:
            return Action.RUN
        if build == "never":
            return Action.REFUSE if self._must_compile else Action.MISS
        if self._must_compile:
            return Action.WAIT
        if executable.error:
            return Action.FALL_BACK
        if build == "wait" or not builds.has_worker():
            return Action.WAIT
        # So that "call once, then time it" measures compiled code, and so does `timeit`.
        is_first_large = seconds >= _LARGE and not self._is_built_in and self._kind not in self._history.large
        spent = executable.code.interpreted_seconds + executable.calls * _A_CALL
        is_overdue = spent + seconds / threads > _PATIENCE
        if build == "auto" and (is_first_large or is_overdue):
            return Action.WAIT
        return Action.BUILD if executable.calls or seconds >= _TINY else Action.INTERPRET

    def __call__(self, seconds: float, threads: int) -> None:
        executable, action = self.executable, self.action(seconds, threads)
        if action is Action.WAIT:
            builds.wait([executable])
        elif action is Action.BUILD:
            builds.start(executable)
        if self._must_compile and action in (Action.WAIT, Action.REFUSE):
            self.check_is_compiled()
        if seconds >= _LARGE:
            self._history.large.add(self._kind)
        if executable.code.is_compiled:
            return
        executable.calls += 1
        if not executable.code.has_bytecode:
            executable.code.set_bytecode(self._variant.bytecode(core.handlers(executable.target)))
        if action is Action.MISS and not self._history.has_missed:
            self._history.has_missed = True
            warn_caller(f"this call is interpreted, which is slower: {self._miss()}", RuntimeWarning)
        elif action is not Action.MISS and executable.error:
            warn_once(executable.error, "are interpreted, which is slower")

    def for_good(self, seconds: float, threads: int) -> None:
        """For a caller that will repeat the call without asking again. Only a tiny one starts out interpreted."""
        self.executable.calls += 1
        self(seconds if seconds < _TINY else math.inf, threads)

    def check_is_compiled(self) -> None:
        if self.executable.look_up():
            return
        if settings.current().build == "never":
            raise self._miss()
        raise self.executable.error or CompileError(f"the build of {self._name} was interrupted")

    def _miss(self) -> CompileError:
        return CompileError(
            f'{self._name} is not in the cache for {self._arguments()}, and build is "never"',
            hint=f"with a compiler and the same cpu setting, fill {self.executable.settings.cache_dir}: "
            "give such arguments to Kernel.prepare or `tdsl build`, or run the application with TDSL_BUILD=wait",
        )

    def _arguments(self) -> str:
        binding = self._binding
        shown = [
            f"{each.name}: {each.dtype}{list(binding.shapes[each.name]) if isinstance(each, Tensor) else ''}"
            for each in binding.program.inputs
        ]
        return ", ".join(shown) or "no inputs"
