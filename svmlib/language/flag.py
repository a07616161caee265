"""`--lang`, which every command spells alike."""

import argparse

from svmlib.language import LANGUAGES, language_tag


def add_language_flag(
    parser: argparse.ArgumentParser,
    meaning: str,
    dest: str = "language",
    default: str | None = None,
) -> None:
    parser.add_argument(
        "--lang", dest=dest, type=_language_named, choices=LANGUAGES, default=default, help=meaning
    )


def _language_named(text: str) -> str:
    """By its code, its tag or its own name: zh, zh-CN, zh_CN or 中文."""
    wanted = text.casefold().replace("_", "-")
    for code, name in LANGUAGES.items():
        if wanted in (code, language_tag(code).casefold(), name.casefold()):
            return code
    known = " or ".join(f"--lang {code} ({name})" for code, name in LANGUAGES.items())
    raise argparse.ArgumentTypeError(f"there is no language {text!r}. Write {known}")
