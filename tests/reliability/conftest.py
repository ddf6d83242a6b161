from tests.runtime.conftest import cache_dir, installed_core, python

__all__ = ["cache_dir", "installed_core", "python"]
