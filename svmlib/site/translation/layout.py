"""Where each edition lies in the site, and what its language is called there."""

from svmlib.language import ENGLISH, current_language

LOCALES = {ENGLISH: "en", "zh": "zh_CN"}  # Sphinx's names


def folder_of(language: str) -> str:
    """Empty, or ending in a slash."""
    return "" if language == ENGLISH else f"{language}/"


def way_up() -> str:
    """From the folder of the edition that is being built to the site's, which has `_static`."""
    return "../" * folder_of(current_language()).count("/")
