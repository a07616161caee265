"""Remake svmlib's Chinese font from Noto Sans CJK, as found in Debian's fonts-noto-cjk.

python tools/make_font.py /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc

It holds GB 2312, Latin and Greek letters, punctuation, and whatever else the catalogues use.
"""

import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

from svmlib.language import fonts

SOURCE = "Noto Sans CJK SC"
BLOCKS = [(0x20, 0xFF), (0x391, 0x3C9), (0x2010, 0x203B), (0x2212, 0x2212), (0x3000, 0x301F)]
ASCENT, DESCENT = 880, 120  # The ideographs' square. The source's lines are much taller.
# The copyright, the version, the trademark, the makers and the licence.
KEPT_NAMES = (0, 5, 7, 8, 9, 13, 14)


def wanted() -> set[int]:
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    standard = {character for pair in pairs for character in pair.decode("gb2312", "ignore")}
    blocks = {code for first, last in BLOCKS for code in range(first, last + 1)}
    return blocks | set(map(ord, standard | fonts.characters_used()))


def cut(source: TTFont) -> TTFont:
    """With TrueType outlines, since browsers and Matplotlib embed those best in a PDF."""
    known, shapes = source.getBestCmap(), source.getGlyphSet()
    names = {code: known[code] for code in sorted(wanted() & set(known))}
    glyphs = {}
    for name in dict.fromkeys([".notdef", *names.values()]):
        pen = TTGlyphPen(None)
        shapes[name].draw(Cu2QuPen(pen, max_err=2, reverse_direction=True))
        glyphs[name] = pen.glyph(dropImpliedOnCurves=True)
    builder = FontBuilder(source["head"].unitsPerEm)
    builder.updateHead(created=source["head"].created, modified=source["head"].modified)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (shapes[name].width, glyph.xMin) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable(
        {number: source["name"].getDebugName(number) for number in KEPT_NAMES}
        | dict.fromkeys(("familyName", "fullName", "uniqueFontIdentifier"), fonts.FAMILY)
        | {"styleName": "Regular", "psName": fonts.FAMILY.replace(" ", "-")},
        mac=False,
    )
    builder.setupOS2(
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        fsType=0,  # It may be embedded.
        fsSelection=0x40,  # Regular.
    )
    builder.setupPost(keepGlyphNames=False)
    return builder.font


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    collection = TTCollection(sys.argv[1], lazy=True)
    cut(next(font for font in collection if font["name"].getDebugName(1) == SOURCE)).save(
        fonts.FILE
    )
