import pytest
import staging
from browsing import DESKTOP_PYTHON, HOLD_PYTHON, served
from playwright.sync_api import expect

from svmlib.figures.scenes import SCENES
from svmlib.language import current_language


@pytest.fixture(scope="module")
def stage_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stage")
    staging.write_assets(folder)
    with served(folder) as address:
        yield folder, address


@pytest.fixture
def stage(stage_folder, visit, monkeypatch):
    """`stage(name)` gives the root of a live figure; with `loading`, of one on stored frames."""
    folder, address = stage_folder
    monkeypatch.setitem(SCENES, "trial", staging.TRIAL)
    visits = []

    def open_figure(name, link=None, loading=False, **options):
        (folder / f"{name}.html").write_text(
            staging.page(name, loading, current_language()), encoding="utf-8"
        )
        fragment = "" if link is None else staging.fragment(name, link)
        script = HOLD_PYTHON * loading + DESKTOP_PYTHON
        visits.append(visit(f"{address}{name}.html{fragment}", script=script, **options))
        root = visits[-1].figure(name, "static" if loading else "live")
        expect(root.locator(".svm-status")).to_contain_text("Loading" if loading else "Live")
        return root

    yield open_figure
    assert [problem for one in visits for problem in one.problems] == []
