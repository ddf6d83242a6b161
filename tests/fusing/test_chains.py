import pytest

from tests.fusing.chains import check


@pytest.mark.parametrize("seed", [*range(12), 941])
def test_a_few_chains(seed):
    check(seed, "cython" if seed < 4 else "numpy", reprinted=True)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 2000, 100))
def test_chains(first):
    for seed in range(first, first + 100):
        check(seed, "cython" if seed % 10 == 0 else "numpy", reprinted=seed % 4 == 0)
