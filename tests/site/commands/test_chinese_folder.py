"""A folder from `svmlib init --lang zh`."""

import asyncio
import shutil
import threading
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest

from svmlib.site.commands import lab_contents, pictures
from svmlib.site.commands.folder import init, installed_book
from svmlib.site.commands.lab import START_PAGE
from svmlib.site.commands.serve import HOST, listen
from svmlib.site.errors import BookError

pytestmark = pytest.mark.slow
CHAPTER = "chapters/margin.ipynb"
CONTENTS = "format: jb-book\nroot: chapters/mine\nchapters:\n  - file: chapters/notes\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def written(full, tmp_path_factory):
    folder = tmp_path_factory.mktemp("书")
    done = full.run("init", folder, "--lang", "zh")
    assert "打开笔记本：svmlib lab" in done.stdout, done.stdout + done.stderr
    return folder


@pytest.fixture
def book(written, tmp_path):
    return shutil.copytree(written, tmp_path / "book")


def test_every_page_is_there_and_every_notebook_speaks_chinese(book):
    names = {path.name for path in (book / "chapters").iterdir()}
    assert names == {path.name for path in installed_book().glob("chapters/[!.]*.*")}
    for path in book.glob("chapters/*.ipynb"):
        code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        assert code[0].endswith('use_language("zh")'), path.name
    primer = nbformat.read(book / "chapters/primer.ipynb", 4)
    assert any('## 逻辑回归<a id="logistic-regression">' in cell.source for cell in primer.cells)
    assert "caption: 理论基础" in (book / "_toc.yml").read_text("utf-8")


def test_init_keeps_to_the_folder_s_language(book, tmp_path):
    before = contents(book)
    (book / CHAPTER).unlink()
    with pytest.raises(BookError, match="already holds the book in Chinese, and nothing was"):
        init(book, "en")
    (book / "_config.yml").unlink()  # The notebooks still tell.
    init(book)
    assert contents(book) == before

    init(english := tmp_path / "english")
    before = contents(english)
    with pytest.raises(BookError, match="已经有本书的英文版"):
        init(english, "zh")
    assert contents(english) == before


def test_lab_has_a_chinese_start_page_and_chinese_pictures(book, tmp_path, monkeypatch):
    for name in ("SVMLIB_CACHE", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "state"))
    manager = lab_contents.BookContents(root_dir=str(book), patience=300)
    start = asyncio.run(manager.get(START_PAGE))["content"]
    assert start.startswith("# 从这里开始") and "- [1. 间隔](margin.ipynb)" in start
    cells = asyncio.run(manager.get(CHAPTER))["content"].cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    plots = "".join(data.get("image/svg+xml", "") for data in shown)
    assert "逻辑回归" in plots and "logistic regression" not in plots.lower()
    assert not pictures.kept_at(installed_book() / CHAPTER).exists()


@pytest.mark.parametrize(("built", "linked"), [("zh/", ""), ("", "zh/")])
def test_a_report_s_link_leads_to_the_edition_that_there_is(tmp_path, built, linked):
    (tmp_path / built / "chapters").mkdir(parents=True)
    (tmp_path / built / "chapters/tuning.html").write_text("tuning")
    with listen(0, tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://{HOST}:{server.server_address[1]}/"
        with urlopen(f"{site}{linked}chapters/tuning.html") as page:
            assert (page.url, page.read()) == (f"{site}{built}chapters/tuning.html", b"tuning")
        with pytest.raises(HTTPError, match="404") as missing:
            urlopen(f"{site}{linked}chapters/nothing.html")
        missing.value.close()
        server.shutdown()


def test_the_site_comes_from_the_folder_s_own_notebooks(full, book):
    english = nbformat.read(book / CHAPTER, 4)
    cells = [
        nbformat.v4.new_markdown_cell(
            "# 我的笔记\n\n第一行，\n第二行。见[这里](notes.md#why-so)。"
        ),
        next(cell for cell in english.cells if cell.id == "language"),
        nbformat.v4.new_code_cell("import svmlib.language as l\nprint('in', l.current_language())"),
    ]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=english.metadata)
    nbformat.write(notebook, book / "chapters/mine.ipynb")
    (book / "chapters/notes.md").write_text('# 注\n\n## 为何 C？<a id="why-so"></a>\n', "utf-8")
    (book / "_toc.yml").write_text(CONTENTS)
    assert "make no edition in English" in full.refusal("build", book, "--lang", "en")

    done = full.run("build", book, "--strict")
    assert done.returncode == 0 and "网站已生成" in done.stdout, done.stdout + done.stderr
    site = book / "_build/html"
    page = (site / "zh/chapters/mine.html").read_text("utf-8")
    for part in 'lang="zh-CN"', "第一行，第二行", '"notes.html#why-so"', "in zh", "支持向量机":
        assert part in page
    assert "svm-switch" not in page and not (site / "chapters").exists()
    assert "url=zh/chapters/mine.html" in (site / "index.html").read_text()
