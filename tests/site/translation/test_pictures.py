"""Every word in the book's pictures has a translation, and the catalogue has no others."""

import pytest
from browsing import ROOT

from svmlib.language import ENGLISH, LANGUAGES
from svmlib.language.pictures import CATALOGUE
from svmlib.site.extensions.outputs import cache_folder
from svmlib.site.translation import upkeep
from svmlib.site.translation.pictures import picture_originals


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_the_catalogue_matches_the_built_pictures(site_folder, language):
    texts = picture_originals(ROOT, cache_folder(site_folder.parent))
    problems = list(upkeep.problems(language, CATALOGUE, texts))
    assert not problems, "\n".join([*problems, "Run tools/update_picture_words.py."])


def test_a_notebook_that_has_not_run_is_named(tmp_path):
    with pytest.raises(LookupError, match=r"\.ipynb has not run .* make html"):
        picture_originals(ROOT, tmp_path)
