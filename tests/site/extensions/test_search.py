import json
import re
from urllib.parse import quote

import pytest
from browsing import Visit

from svmlib.site.extensions import search

RESULTS = (
    "items => items.map(item => [item.querySelector('a').getAttribute('href'), item.innerText])"
)


@pytest.fixture(scope="module")
def find(site, browser):
    opened = Visit(browser, f"{site}search.html")

    def results(query):
        opened.page.goto(f"{site}search.html?q={quote(query)}")
        assert query in opened.page.locator("#search-results [role=status]").inner_text()
        assert opened.problems == []
        return dict(opened.page.locator("#search-results li").evaluate_all(RESULTS))

    yield results
    opened.page.context.close()


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("slack", "soft-margin.html#slack"),
        ("duality gap", "duality.html#close-the-gap-yourself"),
        ("KKT", "kkt.html#the-kkt-conditions"),
        ("grid_search", "reference.html#svmlib.grid_search"),
        ("Nystrom", "glossary.html#entry-nystrom-method"),
        ("对偶", "glossary.html#entry-dual-problem"),
        ("松弛", "glossary.html#entry-slack"),
        ("弛", "glossary.html#entry-slack"),
        ("lagrang", "primer.html#"),
    ],
)
def test_a_search_leads_to_the_place(find, query, place):
    assert any(url.startswith(f"chapters/{place}") for url in list(find(query))[:8])


def test_american_spellings_find_the_same_places(find):
    for british, american in [
        ("regularisation", "regularization"),
        ("standardised", "standardized"),
        ("tumours", "tumors"),
        ("centred", "centered"),
        ("labelled", "labeled"),
    ]:
        assert find(american).keys() == find(british).keys() != set()


def test_a_query_stays_text_and_nonsense_finds_nothing(find):
    assert find("<img src=x onerror=qqq()>") == find("?!") == find("偶对") == {}


def test_the_index_holds_real_anchors_and_readable_text(site_folder):
    script = (site_folder / "_static/svmlib/search-index.js").read_text("utf-8")
    places = json.loads(script[script.index("[") : script.rindex(";")])
    pages = {page: (site_folder / page).read_text("utf-8") for page in _pages(places)}
    for place in places:
        page, anchor = place["url"].split("#")
        assert f'id="{anchor}"' in pages[page]
        assert not re.search(r"\\\(|\\\[", " ".join([place["title"], *place["texts"]])), place
    assert len(places) > 300


def _pages(places):
    return {place["url"].split("#")[0] for place in places}


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\xi_i \ge 0", "ξᵢ ≥ 0"),
        (r"\tfrac12\|w\|^2", "1/2 ‖w‖²"),
        (r"(-\tfrac1n, \frac{a + b}{\sqrt2})", "(−1/n, (a+b)/(√2))"),
        (r"x_1, \dots, x_n", "x₁, …, xₙ"),
        (r"\ln 3", "ln 3"),
        (r"\nosuchcommand", "…"),
    ],
)
def test_a_formula_reads_as_plain_text(latex, text):
    assert search.readable(latex) == text


def test_a_solution_is_not_given_away():
    html = """<article><section id="a"><h1>Title</h1><p>Outer</p><section id="b"><h2>Task</h2>
        <p>Question</p><details class="svm-solution"><p>Answer</p></details></section></section>"""
    found = [(place["url"], place["texts"]) for place in search.places_on(html, "p.html")]
    assert found == [("p.html#a", ["Outer"]), ("p.html#b", ["Question"])]
