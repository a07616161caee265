"""Race svmlib's kernel models against LIBSVM, scikit-learn-intelex and svmlib's own last release.

Prints the tables of docs/solver-benchmarks.md. Exits with 1 if an answer is worse than LIBSVM's.
"""

import argparse
import contextlib
import math
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
from solver_workloads import RACES, THREADED, Workload
from threadpoolctl import threadpool_limits

import svmlib

RELEASE = "0161534"
MODULES = {"svmlib": "svmlib", "LIBSVM": "sklearn.svm", "intelex": "sklearnex.svm"}
LEAST_SECONDS = 0.3  # A quicker job is repeated, so that the clock's grain does not show.
ENOUGH_SECONDS = 5  # A library that has run for this long on a row takes no more turns.
PEAK_FIT = """
from sklearn.datasets import make_classification
from {module} import SVC
SVC(cache_size=500).fit(*make_classification(50_000, 20, random_state=0))
"""


def released() -> Any:
    """The `svmlib` of `RELEASE`, from git. Its modules are kept apart from today's."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(__file__).parent.parent
        archive = subprocess.check_output(["git", "-C", root, "archive", RELEASE, "svmlib"])
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        with patch.dict(sys.modules), patch.object(sys, "path", [folder, *sys.path]):
            for name in [name for name in sys.modules if name.partition(".")[0] == "svmlib"]:
                del sys.modules[name]
            # Today's finder would send the old names of modules to their new places.
            finders = [f for f in sys.meta_path if not type(f).__module__.startswith("svmlib")]
            with patch.object(sys, "meta_path", finders):
                return import_module("svmlib")


def take_turns(
    jobs: Mapping[str, Callable[[], Any]], rounds: int, clock: Callable[[], float], enough: float
) -> tuple[dict[str, float], dict[str, Any]]:
    """Each job's median time, and its answer."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    answers = {}
    for _ in range(rounds):
        for name, job in jobs.items():
            if sum(times[name]) < enough:
                start, calls = clock(), 0
                while clock() - start < LEAST_SECONDS:
                    answers[name], calls = job(), calls + 1
                times[name].append((clock() - start) / calls)
    return {name: statistics.median(each) for name, each in times.items()}, answers


def print_row(*cells: str) -> None:
    print("|" + "".join(f" {cell} |" if cell else " |" for cell in cells), flush=True)


def print_head(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")


def race(workload: Workload, libraries: Mapping[str, Any], rounds: int) -> bool:
    """Print a row of the table, and say whether our answer is as good."""
    X, y = workload.data()
    jobs = {name: job for name, lib in libraries.items() if (job := workload.job(lib, X, y))}
    # On one thread, processor time is wall time less whatever else the machine was doing.
    times, answers = take_turns(jobs, rounds, time.process_time, ENOUGH_SECONDS)
    ours = times["svmlib"]
    peers = [
        f"{times[name]:.3g} s ({times[name] / ours:.1f}×)" if name in times else ""
        for name in list(libraries)[1:]
    ]
    is_as_good, difference = workload.judge(answers["svmlib"], answers["LIBSVM"], X, y)
    standing = workload.standing(times["LIBSVM"] / ours)
    print_row(workload.name, f"{ours:.3g} s", *peers, standing, difference)
    return is_as_good


def race_threads(workload: Workload, rounds: int) -> None:
    X, y = workload.data()
    if (job := workload.job(svmlib, X, y)) is None:
        return
    jobs = {str(threads): threadpool_limits.wrap(threads)(job) for threads in (1, 2)}
    one, two = take_turns(jobs, rounds, time.perf_counter, math.inf)[0].values()
    cells = f"{one:.3g} s", f"{two:.3g} s", f"{one / two:.2f}×", workload.standing(one / two)
    print_row(workload.name, *cells)


def peak_megabytes(module: str) -> float:
    """The most resident memory of a fresh process that fits 50,000 × 20."""
    process = psutil.Popen([sys.executable, "-c", PEAK_FIT.format(module=module)])
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, module)
    return peak / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="most turns for each (default 5)")
    parser.add_argument(
        "--only",
        nargs="+",
        default=["one thread", "two threads", "memory"],
        type=str.lower,
        metavar="TEXT",
        help='tables ("one thread", "two threads", "memory"), or parts of the names of rows',
    )
    options = parser.parse_args()
    only, rounds = options.only, max(options.rounds, 1)
    for text in set(only) - set(parser.get_default("only")):
        if not any(text in each.name.lower() for each in RACES):
            parser.error(f"No row has {text!r} in its name: {[each.name for each in RACES]}")
    races = [w for w in RACES if "one thread" in only or any(t in w.name.lower() for t in only)]

    # scikit-learn-intelex exists for x86 Linux and Windows only.
    modules = {name: m for name, m in MODULES.items() if find_spec(m.partition(".")[0])}
    packages = ["numpy", "scikit-learn", *["scikit-learn-intelex"] * ("intelex" in modules)]
    print(", ".join(f"{name} {version(name)}" for name in packages))
    warnings.simplefilter("error", svmlib.ConvergenceWarning)
    verdicts = []
    if races:
        libraries = {name: import_module(m) for name, m in modules.items()} | {RELEASE: released()}
        print_head("One thread", "Workload", *libraries, "Target, goal", "Difference")
        with threadpool_limits(1):
            verdicts = list(map(partial(race, libraries=libraries, rounds=rounds), races))
    if "two threads" in only:
        print_head("Two threads", "Workload", "One thread", "Two", "Speed-up", "Target, goal")
        for workload in THREADED:
            race_threads(workload, rounds)
    if "memory" in only:
        print_head("Peak memory", *modules)
        print_row(*(f"{peak_megabytes(module):,.0f} MB" for module in modules.values()))
    if not all(verdicts):
        print("An answer differs from LIBSVM's, and is not shown to be better.", file=sys.stderr)
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
