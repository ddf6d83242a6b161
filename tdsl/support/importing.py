"""Imports one module as soon as another, which may never be wanted, has been imported."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def import_after(awaited: str, follower: str) -> None:
    if getattr(sys.modules.get(awaited), "__spec__", None):
        import_module(follower)
    else:
        sys.meta_path.insert(0, _Finder(awaited, follower))


class _Finder:
    """Stays in `sys.meta_path`, since a search need not lead to an import, and others may be walking that list."""

    def __init__(self, awaited: str, follower: str) -> None:
        self._awaited, self._follower = awaited, follower

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != self._awaited:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and spec.origin:  # a mere folder of that name has none
            spec.loader = _Loader(spec.loader, self._follower)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, loader: Any, follower: str) -> None:
        self._loader, self._follower = loader, follower

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        import_module(self._follower)
