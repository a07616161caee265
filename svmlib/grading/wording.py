"""Words that several parts of the grading share."""

import re

from svmlib.language import tr

HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")


def worth(points: object) -> str:
    return tr("{marks} point", marks=1) if points == 1 else tr("{marks} points", marks=points)
