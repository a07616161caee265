"""What a translator is told after the English changes."""

import polib
import pytest

from svmlib.language import catalogues
from svmlib.site.translation import upkeep
from svmlib.site.translation.originals import marked_in
from svmlib.site.translation.pages import passages_of, translated_page

NAME = "chapters/page"


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    page = tmp_path / "page.md"
    page.write_text("# Streets\n\nThe street is always wide.\n")
    upkeep.update("zh", NAME, passages_of(page))
    entries = polib.pofile(str(catalogues.path_of("zh", NAME)))
    entries[0].msgstr, entries[1].msgstr = "街道", "街道总是很宽。"
    entries.save()
    return page


def test_wrapping_a_paragraph_anew_leaves_its_translation_good(page):
    page.write_text("# Streets\n\nThe street\nis always wide.\n")
    assert list(upkeep.problems("zh", NAME, passages_of(page))) == []
    assert translated_page(page, "zh") == '# 街道<a id="streets"></a>\n\n街道总是很宽。\n'


def test_a_changed_paragraph_is_named_and_shown_in_english_until_it_is_mended(page):
    page.write_text("# Streets\n\nThe street is never wide.\n")
    new, stale = upkeep.problems("zh", NAME, passages_of(page))
    assert "zh/chapters/page.po: “The street is never wide.” is new or changed" in new
    assert "always wide" in stale and "stale" in stale

    upkeep.update("zh", NAME, passages_of(page))
    entry = polib.pofile(str(catalogues.path_of("zh", NAME)))[1]
    assert (entry.fuzzy, entry.msgstr) == (True, "街道总是很宽。")
    assert entry.previous_msgid == "The street is always wide."
    assert list(upkeep.problems("zh", NAME, passages_of(page))) == [new]
    assert (
        translated_page(page, "zh") == '# 街道<a id="streets"></a>\n\nThe street is never wide.\n'
    )


def test_messages_are_found_in_python_and_in_scripts(tmp_path):
    (python := tmp_path / "a.py").write_text('A = translatable("One")\ntr("Two " "{n}", n=tr(A))')
    (script := tmp_path / "a.mjs").write_text('tr(\n"Say \\"{n}\\"" +\n" now", { n }); str("no")')
    assert [*marked_in(python), *marked_in(script)] == ["One", "Two {n}", 'Say "{n}" now']
    python.write_text('tr(f"{n} rows")')
    with pytest.raises(ValueError, match="line 1: an f-string"):
        list(marked_in(python))
