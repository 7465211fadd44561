import pytest

from paperfleet.solver import compiler


@pytest.fixture(params=["numpy", pytest.param("compiled", marks=pytest.mark.slow)], scope="module")
def both_ways(request):
    """Runs a test as if there were no Numba, and again with the compiled loops."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "numpy":
            patch.setattr(compiler, "loops", None)
            patch.setattr(compiler, "is_available", lambda: False)
        elif not compiler.load():
            pytest.skip("Numba is not installed")
        yield


@pytest.fixture(scope="module")
def loops():
    if not compiler.load():
        pytest.skip("Numba is not installed")
    return compiler.loops
