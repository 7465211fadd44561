import pytest

from paperfleet.solver import warm_up


@pytest.fixture(scope="session", autouse=True)
def compiled_kernels():
    warm_up()
