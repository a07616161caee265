"""How a run is arranged: what is slow, who runs what, and handing nbval's outputs to the build."""

import copy
import os
from unittest import mock

import pytest
from filelock import FileLock
from nbval.plugin import IPyNbCell

from svmlib.language.pictures import EVERY_LANGUAGE

SLOW_FIXTURES = {"browser", "site_folder", "wheel"}


def pytest_collectstart(collector):
    # Notebooks store text only, so nbval has no picture to compare with.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml", "text/html", "text/markdown")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Share the tests between two processes. One builds the site while the other does the rest.

    The rest go file by file, because the cells of a notebook must run in order in one kernel.
    The tests that browse the site come last, singly, so that both processes finish together.
    """
    for item in items:
        if isinstance(item, IPyNbCell) or SLOW_FIXTURES & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)
    browsing = [item for item in items if "site_folder" in getattr(item, "fixturenames", ())]
    rest = [item for item in items if item not in browsing]
    # A process takes on more work when it has two tests left, so the builder gets three.
    for item in browsing[:3]:
        item.add_marker(pytest.mark.xdist_group("build"))
    for item in rest:
        item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))
    items[:] = browsing[:3] + rest + browsing[3:]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """A chapter's kernel starts here, and must draw all that the build would have it draw."""
    if not isinstance(item, IPyNbCell):
        return (yield)
    with mock.patch.dict(os.environ, {EVERY_LANGUAGE: "1"}):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Once every cell of a chapter has passed, keep its outputs, so the build need not run it."""
    yield  # A failure is raised here.
    if isinstance(item, IPyNbCell):
        passed = vars(item.parent).setdefault("passed_outputs", {})
        passed[item.cell_num] = item.test_outputs
        if len(passed) == sum(cell.cell_type == "code" for cell in item.parent.nb.cells):
            _keep_for_the_build(item, passed)


def _keep_for_the_build(item, outputs):
    from jupyter_cache import get_cache
    from jupyter_cache.base import CacheBundleIn
    from nbformat import from_dict

    from svmlib.site.extensions.outputs import cache_folder

    notebook, book = copy.deepcopy(item.parent.nb), item.config.rootpath
    for number, cell in enumerate(cell for cell in notebook.cells if cell.cell_type == "code"):
        is_run_by_the_build = "skip-execution" not in cell.metadata.get("tags", ())
        if is_run_by_the_build:
            cell.outputs = from_dict(outputs[number])
    (book / "_build").mkdir(exist_ok=True)
    with FileLock(book / "_build" / "outputs.lock"):
        cache = get_cache(cache_folder(book / "_build"))
        bundle = CacheBundleIn(notebook, str(item.path))
        cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
