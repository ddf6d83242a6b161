"""What the back ends that generate code keep of a program once it is lowered."""

from collections.abc import Sequence

from tdsl.codegen.frame import Frame
from tdsl.errors import TdslError
from tdsl.ir.binding import Binding
from tdsl.ir.index import Program, Tensor
from tdsl.ir.limits import deep_stack
from tdsl.lower.groups import Group
from tdsl.lower.sharing import may_overwrite
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity


@entity
class LoweredProgram:
    program: Program  # after the passes
    groups: Sequence[Group]  # in the order that they run
    frame: Frame

    def may_share(self, result: int, name: str) -> bool:
        """As `Plan.may_share`."""
        if (result, name) not in self._shares:
            target = self.program.results[result].tensor
            source = next(x for x in self.program.inputs if isinstance(x, Tensor) and x.name == name)
            self._shares[result, name] = deep_stack()(may_overwrite)(self.groups, target, source)
        return self._shares[result, name]

    @deep_stack()
    def error(self, binding: Binding, site: int, value: int) -> TdslError:
        """The error for the run-time check numbered `site`, which failed on `value`."""
        return self.frame.faults[site].error(value, binding)

    @cached_property
    def _shares(self) -> dict[tuple[int, str], bool]:
        return {}
