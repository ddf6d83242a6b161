import pytest

from tests.reliability.protections import ROOT
from tests.reliability.removals import REMOVALS


@pytest.mark.parametrize("name", REMOVALS)
def test_a_removal_names_code_and_a_test_that_exist(name):
    removal = REMOVALS[name]
    file, _, test = removal.test.partition("::")
    assert removal.old in (ROOT / removal.file).read_text()
    assert f"def {test.partition('[')[0]}(" in (ROOT / file).read_text()
