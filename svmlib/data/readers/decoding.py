"""From a file's bytes to its lines of text."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from svmlib.base.optional import require
from svmlib.data.readers.wording import FileFault, name_key, quoted, warn
from svmlib.language import tr, translatable

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = {
    "cp1252": translatable("Western European"),
    "cp1250": translatable("Central European"),
    "cp1251": translatable("Cyrillic"),
    "gb18030": translatable("Simplified Chinese"),
    "big5hkscs": translatable("Traditional Chinese"),
    "cp932": translatable("Japanese"),
    "cp949": translatable("Korean"),
}
# Western files are far more common, and chardet alone would read "naïve" as Czech "naďve".
PRIOR = {"cp1252": 3}
FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,30}[\x80-\xff][0-9@-\xff]*")


@dataclass(frozen=True)
class Text:
    """A file's lines. They are decoded on each pass, so that the text is never held whole."""

    content: bytes
    name: str
    encoding: str
    errors: str = "strict"

    def __iter__(self) -> Iterator[str]:
        # A CSV writer on Windows that forgets newline="" ends its lines with two returns.
        source = io.BytesIO(self.content.replace(b"\r\r\n", b"\n"))
        number = 0
        try:
            for number, line in enumerate(io.TextIOWrapper(source, self.encoding, self.errors), 1):
                if "\0" in line:
                    raise ValueError(
                        tr(
                            "{file}, line {number} has a zero byte, so the file is damaged or "
                            "is not text. Export the data again, as CSV.",
                            file=self.name,
                            number=number,
                        )
                    )
                yield line.strip("\ufeff\x1a\n")
        except LookupError:
            raise ValueError(
                tr("There is no encoding {encoding!r}. Try 'utf-8'.", encoding=self.encoding)
            ) from None
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                number += error.object.count(b"\n", 0, error.start)
            raise FileFault(
                tr(
                    "{file}, line {number} is not valid {encoding}. Save it as 'CSV UTF-8'.",
                    file=self.name,
                    number=number + 1,
                    encoding=self.encoding,
                ),
                encoding=tr("Or pass the right encoding=."),
            ) from None


def find_encoding(content: bytes) -> str:
    chardet = require("chardet", "chardet", "Reading a text file")
    guesses = chardet.detect_all(
        _sample(content), True, compat_names=False, include_encodings=[*UNICODE, *CODE_PAGES]
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * PRIOR.get(guess["encoding"], 1))
    return best["encoding"] or "utf-8"


def announce(text: Text, expected: Sequence[str]) -> None:
    """Warn that a code page is a guess, unless a name that the user typed is found by it."""
    if text.encoding not in CODE_PAGES:
        return
    words = _sample(text.content).decode(text.encoding, "replace")
    first = words.partition("\n")[0]
    if not any(name_key(name) in name_key(words) for name in expected if not name.isascii()):
        warn(
            tr(
                "{file} is not in UTF-8, and was taken to say {value} in {language}.",
                file=text.name,
                value=quoted(first),
                language=tr(CODE_PAGES[text.encoding]),
            ),
            encoding=tr(
                "If that is wrong, pass another than encoding={encoding!r}.", encoding=text.encoding
            ),
        )


def _sample(content: bytes) -> bytes:
    """The words that are not ASCII, since a table's digits would outweigh them."""
    if b"\0" in content[:4000]:  # UTF-16 and UTF-32 cannot be cut at a byte.
        return content[:4000]
    lines = (line for line in io.BytesIO(content) if not line.isascii())
    words = (word[0] for line in lines for word in FOREIGN_WORD.finditer(line))
    return b"".join(word + b"\n" for word in dict.fromkeys(islice(words, 2000)))
