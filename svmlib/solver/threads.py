"""Sharing the tiles of a large product among threads. NumPy lets them run at once.

BLAS would share out a matrix product by itself, but not the `exp` that follows. So a large fit
holds BLAS to one thread, and starts as many of its own as BLAS was allowed. Each tile is the same
sum whoever computes it, and so the answer does not depend on their number.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

import numpy as np

MOST = 8  # More would only queue for Python's lock.

_start_helpers: ContextVar[Callable] = ContextVar("start_helpers", default=lambda job: [])
_blas_lock = threading.Lock()  # BLAS has one setting for the whole process.


@cache
def _blas() -> Any:
    """None without threadpoolctl, as in the browser. BLAS then keeps its threads to itself."""
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:
        return None
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def threads() -> Iterator[None]:
    """Within this block, `each` has helpers."""
    limits = [library["num_threads"] or 1 for library in _blas().info()] if _blas() else []
    helpers = min(min(limits, default=1), MOST) - 1
    if helpers < 1 or not _blas_lock.acquire(blocking=False):
        yield
        return
    token = _start_helpers.set(lambda job: [pool.submit(job) for _ in range(helpers)])
    try:
        from concurrent.futures import ThreadPoolExecutor

        quiet = partial(np.seterr, all="ignore")  # As in the thread that called `fit`.
        with _blas().limit(limits=1), ThreadPoolExecutor(helpers, initializer=quiet) as pool:
            yield
    finally:
        _start_helpers.reset(token)
        _blas_lock.release()


def each(function: Callable[[Any], Any], items: Iterable) -> list:
    """`[function(item) for item in items]`. Whichever thread is idle takes the next item."""
    waiting = deque(enumerate(items))
    results = [None] * len(waiting)

    def work() -> None:
        while True:
            try:
                place, item = waiting.popleft()
            except IndexError:
                return
            results[place] = function(item)

    helpers = _start_helpers.get()(work) if len(waiting) > 1 else []
    try:
        work()
    finally:
        waiting.clear()  # After an interruption, the helpers stop too.
    for helper in helpers:
        if not helper.cancel():  # On a busy machine it may not have started.
            helper.result()
    return results
