"""What the browser needs to speak another language. Only that language's pages fetch it."""

import json
from collections.abc import Callable
from pathlib import Path

from svmlib.language import ENGLISH, LANGUAGES, catalogues, pictures

STATIC = Path(__file__).parents[1] / "static"
OTHER_LANGUAGES = [language for language in LANGUAGES if language != ENGLISH]
SCRIPT = "messages.js"
OF_SCRIPTS = ("code/site.static",)
NOT_OF_PYTHON = (
    *OF_SCRIPTS,
    "code/figures.static",
    "code/grading.marking",
    "code/grading.otter",
    "code/site.commands",
    "code/site.extensions",
    "code/site.printing",
    "exercises/written",
)


def write_script(folder: Path, language: str) -> None:
    """LANGUAGE/messages.js, which gives language.mjs its translations."""
    messages = _as_json(language, lambda name: name in OF_SCRIPTS)
    (folder / language).mkdir(parents=True, exist_ok=True)
    script = f"globalThis.svmMessages = {messages};\n"
    (folder / language / SCRIPT).write_text(script, encoding="utf-8")


def python_files(language: str, with_exercises: bool = True) -> list[tuple[str, bytes]]:
    """What svmlib reads there in place of the catalogues."""
    left_out = NOT_OF_PYTHON if with_exercises else (*NOT_OF_PYTHON, "exercises/")
    messages = _as_json(
        language, lambda name: catalogues.is_spoken_by_code(name) and not name.startswith(left_out)
    )
    files = {
        catalogues.COMPILED: messages,
        pictures.COMPILED: _as_json(language, lambda name: name == pictures.CATALOGUE),
    }
    return [(f"svmlib/language/{language}/{name}", text.encode()) for name, text in files.items()]


def classic_script(source: str) -> str:
    """A script that is not a module, with the functions of language.mjs."""
    functions = (STATIC / "language.mjs").read_text(encoding="utf-8").replace("\nexport ", "\n")
    return f"(() => {{\n{functions}\n{source}}})();\n"


def _as_json(language: str, is_wanted: Callable[[str], bool]) -> str:
    names = filter(is_wanted, catalogues.names(language))
    messages = dict(pair for name in names for pair in catalogues.read(language, name).items())
    return json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
