"""A large fit shares its work among as many threads as the user allows, to the same answer."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracles import blobs
from threadpoolctl import threadpool_info, threadpool_limits

from svmlib import SVC
from svmlib.solver import threads as module
from svmlib.solver.threads import each, threads


def blas_limits():
    return {lib["num_threads"] for lib in threadpool_info() if lib["user_api"] == "blas"}


pytestmark = pytest.mark.skipif(not blas_limits(), reason="This BLAS has no thread setting.")


@pytest.mark.parametrize("d", [30, 140], ids=["rows computed", "rows kept"])
def test_the_answer_does_not_depend_on_the_number_of_threads(d):
    X, y = blobs(0, n=2100, d=d)
    models = [threadpool_limits.wrap(count)(SVC().fit)(X, y) for count in (1, 3)]
    assert_array_equal(models[0].dual_coef_, models[1].dual_coef_)
    assert_array_equal(models[0].intercept_, models[1].intercept_)


@pytest.mark.parametrize("count", [1, 3])
def test_the_users_limit_is_the_number_of_threads_and_is_restored(count):
    together, before = threading.Barrier(count, timeout=30), threading.active_count()

    def meet(item):
        together.wait()
        return item, threading.get_ident()

    with threadpool_limits(count):
        with threads():
            items, names = zip(*each(meet, range(4 * count)), strict=True)
            assert 1 in blas_limits()
        assert blas_limits() == {count}
    assert items == tuple(range(4 * count))
    assert len(set(names)) == count
    assert threading.active_count() == before


def test_an_error_in_a_helper_reaches_the_caller():
    together = threading.Barrier(2, timeout=30)

    def fail_in_helper(item):
        together.wait()
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError

    with threadpool_limits(2):
        with pytest.raises(MemoryError), threads():
            each(fail_in_helper, range(2))
        assert blas_limits() == {2}


def test_fits_that_overlap_leave_the_limit_as_it_was():
    together = threading.Barrier(3, timeout=30)

    def overlap(size):
        with threads():
            together.wait()
            return each(np.negative, range(size))

    with threadpool_limits(2), ThreadPoolExecutor(3) as pool:
        assert list(pool.map(overlap, [1, 2, 3])) == [[0], [0, -1], [0, -1, -2]]
        assert blas_limits() == {2}


def test_without_threadpoolctl_there_is_one_thread(monkeypatch):
    monkeypatch.setattr(module, "_blas", lambda: None)
    with threadpool_limits(2), threads():
        assert set(each(lambda item: threading.get_ident(), range(9))) == {threading.get_ident()}
