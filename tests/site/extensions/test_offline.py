"""The book without its server, a new edition, and what a page fetches unasked."""

import contextlib
import gzip
import json
import os
import shutil
import threading
import time
from functools import partial
from urllib.parse import urlsplit

import pytest
from browsing import PATIENCE_MS, ROOT, QuietHandler, QuietServer
from playwright.sync_api import expect

from svmlib.language import speaking
from svmlib.site.browser import messages
from svmlib.site.extensions.offline import write_edition

STORED = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const requests = await (await caches.open(name)).keys();
        found[name] = requests.map(({ url }) => url.split("/").at(-1)).sort();
    }
    return Object.values(found);
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => (worker.onstatechange = changed));
    }
    return worker.state;
}"""
WATCH_PROGRESS = """window.said = [];
new MutationObserver(() => said.push(document.querySelector(".svm-loading")?.textContent))
    .observe(document, { subtree: true, childList: true });"""
# Gzipped, what the first release's front page fetched. `benchmarks/figures.py` measures it.
RELEASED_BYTES = 10_738_000


class Host:
    """A server that logs what it sends, and can go away and come back at the same address."""

    def __init__(self, folder):
        self.is_up, self.sent = True, []
        host = self

        class Handler(QuietHandler):
            def handle(self):
                if host.is_up:
                    super().handle()

            def end_headers(self):
                self.send_header("Cache-Control", "no-cache")  # Only the worker's store can help.
                super().end_headers()

            def log_request(self, code, *_):
                if self.command == "GET" and code == 200:
                    host.sent.append(folder.parent / urlsplit(self.path).path[1:])

        self.server = QuietServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent))
        self.address = f"http://127.0.0.1:{self.server.server_port}/{folder.name}/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


def saved(page, what):
    expect(page.locator(".svm-offline")).to_have_attribute("data-saved", what, timeout=PATIENCE_MS)


def test_a_visited_page_works_offline_and_weighs_no_more_than_it_did(site_folder, visit):
    with contextlib.closing(Host(site_folder)) as host:
        address = f"{host.address}chapters/index.html"
        opened = visit(address, service_workers="allow", script=WATCH_PROGRESS)
        page = opened.page
        opened.figure("welcome")
        said = {text for text in page.evaluate("said") if text}
        assert "Starting Python…" in said and len([text for text in said if "%" in text]) > 2
        expect(page.locator(".svm-loading")).to_have_count(0)
        assert page.locator("svg.svg-inline--fa").count() > 5
        assert page.locator("svg.svg-inline--fa animate").count() == 0  # as for a missing icon

        python = json.loads((site_folder / "offline.json").read_bytes())["python"]
        names = {urlsplit(address).path.split("/")[-1] for address in python}
        for _ in range(PATIENCE_MS // 200):
            if names <= set().union(*page.evaluate(STORED)):
                break
            page.wait_for_timeout(200)
        # This is a private window, whose cache is too small to hand the largest file to the store.
        assert {path.suffix for path in host.sent if host.sent.count(path) > 1} <= {".wasm"}
        assert sum(len(gzip.compress(p.read_bytes(), 6)) for p in set(host.sent)) < RELEASED_BYTES

        host.is_up = False
        page.reload()
        opened.figure("welcome")
        page.locator("[data-run]").click()
        expect(page.locator(".svm-cell-output")).to_have_text("['low' 'high']", timeout=PATIENCE_MS)
        page.goto(f"{host.address}chapters/xor.html")
        expect(page.locator("h1")).to_have_text("This page is not saved")
        page.get_by_role("link", name="Support Vector Machines").click()
        page.wait_for_url(address)


@pytest.fixture
def booklet(tmp_path):
    """Two pages in each language, with the real scripts. `publish(n)` makes edition n."""
    site = tmp_path / "book"
    (ours := site / "_static/svmlib").mkdir(parents=True)
    for script in ("offline.mjs", "language.mjs"):
        shutil.copy(ROOT / "svmlib/site/static" / script, ours)
    messages.write_script(ours, "zh")
    (ours / "zh/words.zip").touch()
    (ours / "runtime.json").write_text('{"archives": [], "languages": {"zh": "zh/words.zip"}}')
    (site / "zh").mkdir()

    def publish(number):
        for name in ("one", "two"):
            (site / f"{name}-{number - 1}.css").unlink(missing_ok=True)
            (site / f"{name}-{number}.css").write_text(f"h1 {{ order: {number} }}")
            (site / f"{name}.html").write_text(
                f'<link rel="stylesheet" href="{name}-{number}.css"><h1>{name} {number}</h1>'
                '<div class="svm-figure"><button>Move</button></div>'
                '<footer class="bd-footer-content"></footer>'
                '<script type="module" src="_static/svmlib/offline.mjs"></script>'
            )
            english = (site / f"{name}.html").read_text().replace('="_', '="../_')
            (site / f"zh/{name}-zh.html").write_text(
                '<meta charset="utf-8"><script src="../_static/svmlib/zh/messages.js"></script>'
                + english.replace('href="', 'href="../')
            )
        write_edition(site, {"one.html": "One"})
        with speaking("zh"):
            write_edition(site, {"zh/one-zh.html": "第一页"})
        for path in site.rglob("*.*"):  # The server tells versions apart by whole seconds.
            os.utime(path, (time.time() + 5 * number,) * 2)

    publish(1)
    with contextlib.closing(Host(site)) as host:
        host.site, host.publish = site, publish
        yield host


def shows(page, address, words, order):
    page.goto(address)
    expect(page.locator("h1")).to_have_text(words)
    expect(page.locator("h1")).to_have_css("order", order)


def test_work_on_one_page_saves_all_and_a_new_edition_replaces_them(booklet, visit):
    page = visit(f"{booklet.address}one.html", service_workers="allow").page
    saved(page, "page")
    assert booklet.site / "two.html" not in booklet.sent
    page.get_by_role("button", name="Move").click()
    saved(page, "book")

    booklet.publish(2)
    shows(page, f"{booklet.address}one.html", "one 2", "2")  # At once, as after `svmlib serve`.
    assert page.evaluate(UPDATE) == "activated"
    [stored] = page.evaluate(STORED)
    assert [name for name in stored if name.endswith(".css")] == ["one-2.css", "two-2.css"]
    assert [path for path in booklet.sent if "zh" in path.relative_to(booklet.site).parts] == []
    booklet.is_up = False
    shows(page, f"{booklet.address}two.html", "two 2", "2")


def test_an_edition_that_is_half_published_leaves_the_stored_one_whole(booklet, visit):
    page = visit(f"{booklet.address}one.html", service_workers="allow").page
    page.get_by_role("button", name="Save the whole book").click()
    saved(page, "book")
    booklet.publish(2)
    (booklet.site / "two-2.css").write_text("half")
    assert page.evaluate(UPDATE) == "redundant"
    booklet.is_up = False
    for name in ("one", "two"):
        shows(page, f"{booklet.address}{name}.html", f"{name} 1", "1")


def test_a_chinese_reader_keeps_the_chinese_pages_and_no_others(booklet, visit):
    page = visit(f"{booklet.address}zh/one-zh.html", service_workers="allow").page
    saved(page, "page")
    booklet.is_up = False
    page.goto(f"{booklet.address}zh/two-zh.html")
    expect(page.locator("h1")).to_have_text("本页没有离线保存")
    booklet.is_up = True
    page.get_by_role("link", name="第一页").click()
    page.get_by_role("button", name="保存全书").click()
    saved(page, "book")

    booklet.publish(2)
    assert page.evaluate(UPDATE) == "activated"
    [stored] = page.evaluate(STORED)
    assert [name for name in stored if name.endswith(".html")] == ["one-zh.html", "two-zh.html"]
    assert "words.zip" in stored
    page.goto(f"{booklet.address}one.html")
    saved(page, "page")
    booklet.is_up = False
    shows(page, f"{booklet.address}zh/two-zh.html", "two 2", "2")
    shows(page, f"{booklet.address}one.html", "one 2", "2")


def test_each_language_s_list_has_all_that_its_pages_need_and_nothing_of_the_other(site_folder):
    english, chinese = (
        json.loads((site_folder / folder / "offline.json").read_bytes()) for folder in ("", "zh")
    )
    assert [path for path in english["hashes"] if "zh/" in path] == []
    assert {f"zh/{name}" for name in english["pages"]} == chinese["pages"].keys()
    assert {path.split("/")[0] for path in chinese["hashes"]} == {"zh", "_static"}
    own = {"messages.js", "messages.zip", "search-index.js", "svmlib-hans.woff"}
    assert {f"_static/svmlib/zh/{name}" for name in own} <= chinese["hashes"].keys()
    [words] = set(chinese["python"]) - set(english["python"])
    assert words.startswith("_static/svmlib/zh/messages.zip?")
