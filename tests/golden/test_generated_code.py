import pytest

from tests.golden.generating import FOLDERS, generated, path_of
from tests.golden.programs import PROGRAMS


@pytest.mark.parametrize("backend", FOLDERS)
@pytest.mark.parametrize("name", PROGRAMS)
def test_generated_code_is_unchanged(name, backend):
    kept = path_of(name, backend).read_text(encoding="utf-8")
    assert generated(name, backend) == kept, "if the change is meant, run `make golden`"
