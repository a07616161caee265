"""No text of the Chinese edition comes out as an empty box."""

import io

import pytest
from fontTools.ttLib import TTFont

from svmlib.language import fonts


def characters_of(file):
    return set(map(chr, TTFont(file).getBestCmap()))


@pytest.fixture(scope="module")
def used():
    return {character for character in fonts.characters_used() if character >= fonts.FIRST_CHINESE}


@pytest.mark.slow
def test_the_font_has_every_chinese_character_of_the_catalogues(used):
    assert used - characters_of(fonts.FILE) == set(), "Run tools/make_font.py."


@pytest.mark.slow
def test_the_copy_for_the_web_has_them_too_and_keeps_its_licence(used):
    copy = fonts.for_the_web()
    assert used - characters_of(io.BytesIO(copy)) == set()
    assert len(copy) < fonts.FILE.stat().st_size / 4
    assert "SIL Open Font License" in TTFont(io.BytesIO(copy))["name"].getDebugName(13)
