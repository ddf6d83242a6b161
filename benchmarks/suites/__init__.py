"""Each module here is a suite: it defines `SUITE`, and its name is a command."""

import importlib
import pkgutil

from benchmarks.rows import Suite


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def summary(name: str) -> str | None:
    return importlib.import_module(f"{__name__}.{name}").__doc__


def load(name: str) -> Suite:
    suite: Suite = importlib.import_module(f"{__name__}.{name}").SUITE
    return suite
