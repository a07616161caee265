"""Every language has all of today's English, with the same formulas, numbers and links."""

import pytest
from browsing import ROOT

from svmlib.language import ENGLISH, LANGUAGES, catalogues
from svmlib.site.translation import upkeep
from svmlib.site.translation.originals import originals

REMEDY = "Run tools/update_translations.py, and see docs/translation.md."


@pytest.mark.slow
@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_no_translation_is_missing_stale_or_untrue(language):
    english = originals(ROOT)
    # The pictures' words are known only once they are drawn, so they have a test of their own.
    names = {*english, *catalogues.names(language)} - {"pictures"}
    found = [
        problem
        for name in sorted(names)
        for problem in upkeep.problems(language, name, english.get(name, []))
    ]
    assert not found, "\n".join([*found, REMEDY])
