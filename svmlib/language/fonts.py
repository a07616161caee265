"""The Chinese font that comes with svmlib, so that nothing depends on an installed one.

tools/make_font.py cuts it from Noto Sans CJK SC. Its licence lies beside it.
"""

import io

from svmlib.language import catalogues

FAMILY = "svmlib Hans"
FILE = catalogues.FOLDER / "zh" / "svmlib-hans.ttf"
LICENCE = FILE.with_name("OFL.txt")
FIRST_CHINESE = "\u2e80"  # Symbols before this one come from the font of the Latin letters.


def characters_used() -> set[str]:
    """Every character of the Chinese catalogues."""
    texts = (catalogues.read("zh", name).values() for name in catalogues.names("zh"))
    return {character for group in texts for text in group for character in text}


def for_the_web() -> bytes:
    """A WOFF file of only those characters, which is a fraction of the size."""
    from fontTools import subset, ttLib  # Matplotlib brings it.

    font = ttLib.TTFont(FILE, recalcTimestamp=False, recalcBBoxes=False)
    cutter = subset.Subsetter(subset.Options(name_IDs=["*"]))
    cutter.populate(text="".join(characters_used()), unicodes=range(0x3000, 0x3020))
    cutter.subset(font)
    font.flavor = "woff"
    font.save(buffer := io.BytesIO())
    return buffer.getvalue()
