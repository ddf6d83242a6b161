"""Loads a `def` of the op library, with an op's choices bound."""

from collections.abc import Mapping
from functools import cache

from tdsl.ir.index import Number
from tdsl.ir.limits import deep_stack
from tdsl.lang.resolve.definitions import Definitions, Scope
from tdsl.lang.resolve.expressions import defaults_of
from tdsl.lang.resolve.statements import resolve_def
from tdsl.lang.source import Source, TextSource
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.parse import parse
from tdsl.support import resources

_SHARED_FILE = "pointwise"  # every other file sees its definitions


@deep_stack()
def specialised(file: str, name: str, choices: Mapping[str, str | Number]) -> Source:
    """The def `name` of kernels/ops/FILE.tdsl.

    A number in `choices` fixes the parameter of that name as a constant. A string binds a name that the def calls or
    reduces by, at any depth, to another function, def or reducer: with {"mean": "sum"}, `mean_i` is `sum_i`.
    """
    functions = {key: value for key, value in choices.items() if isinstance(value, str)}
    constants = {key: value for key, value in choices.items() if not isinstance(value, str)}
    text, module = _parsed(file)
    visible = {each.name.text: each for each in (*_parsed(_SHARED_FILE)[1].definitions, *module.definitions)}
    definitions, chosen = Definitions([Scope(visible.values())], functions), visible[name]
    assert isinstance(chosen, syntax.Def)
    script = resolve_def(chosen, definitions, as_kernel=True, constants=constants)
    defaults = {key: value for key, value in defaults_of(chosen, definitions).items() if key not in constants}
    return TextSource(text, None, module, script, chosen, defaults)


@cache
def _parsed(file: str) -> tuple[str, syntax.Module]:
    path = resources.folder("kernels") / "ops" / f"{file}.tdsl"
    text = path.read_text(encoding="utf-8")
    return text, parse(text, path.name)
